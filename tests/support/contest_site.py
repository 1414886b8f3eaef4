"""A contest's result, made without running any entry, and a reader for the pages written of it."""

from html.parser import HTMLParser
from itertools import product
from statistics import fmean

from seeno import Game
from seeno.arena.statistics import Estimate
from seeno.contest.result import ContestGame, ContestResult, EntryStanding, Fault
from seeno.rules import make_rules
from seeno.text import Message

SCRIPT = "</script><img src=x onerror=alert(1)>\"'{{7*7}}"
NAMES = [SCRIPT, "=cmd|calc", "index", "..", "CON", "con", "はげたか\u202e\x1b", "n" * 200, " "]
OUTPUT = "<!-- </pre></script><b>bold</b>\n\x1b[2J\u202eend\udc80"
FORFEIT = 171


def made_up_result(game="nimmt", names=NAMES, deals=4, rules=None):
    """Three at a table, each playing its cards in an order of its own.

    The first entry has a fault in the second turn of each game of the first deal. After the
    ``names`` come a landmark and an entry that never played.
    """
    rules = make_rules(game, {"rounds": 1, **(rules or {})})
    names, games, records, faults = [*names, "easy"], [], [], []
    for deal, first in product(range(deals), range(len(names))):
        entries = tuple((first + seat) % len(names) for seat in range(3))
        table = Game(game, [names[entry] for entry in entries], rules.to_json(), seed=deal)
        views = {}
        while not table.finished:
            seat = table.waiting[0]
            view = table.view(seat)
            if (deal, entries[seat], len(view["turns"])) == (0, 0, 1):
                views[seat] = view
            table.move(seat, view["legal"][-entries[seat] % len(view["legal"])])
        records.append(table.record())
        cause = Message("arena.raised", why=SCRIPT)
        faults += [Fault(cause, OUTPUT, view, records[-1], len(games)) for view in views.values()]
        causes = tuple(cause.key if seat in views else None for seat in range(3))
        order = sorted(table.scores, reverse=not rules.fewest_wins)
        places = tuple(order.index(score) + 1 for score in table.scores)
        games.append(ContestGame(len(games), deal, entries, tuple(table.scores), places, causes))
    cannot_load = Fault(Message("arena.load_raised", why=SCRIPT), OUTPUT)
    out = EntryStanding(
        name="broken", is_landmark=False, why_out=cannot_load.cause, check_faults=(cannot_load,)
    )
    return ContestResult(
        game=game,
        rules=rules.to_json(),
        players=3,
        seed=7,
        deals=deals,
        fewest_wins=rules.fewest_wins,
        ranked_by="score",
        forfeit=FORFEIT,
        unconfirmed=tuple(rules.unconfirmed()),
        notes=(Message("arena.few_samples"),),
        standings=(*_standings(names, games, faults, rules.fewest_wins), out),
        games=tuple(games),
        record=records.__getitem__,
    )


def _standings(names, games, faults, fewest_wins):
    scores = [
        [game.scores[game.entries.index(entry)] for game in games if entry in game.entries]
        for entry in range(len(names))
    ]
    means = list(map(fmean, scores))
    for entry, (name, mean) in enumerate(zip(names, means, strict=True)):
        place = sorted(means, reverse=not fewest_wins).index(mean) + 1
        yield EntryStanding(
            name=name,
            is_landmark=name == "easy",
            place=place,
            likely_places=(1, place),
            games=len(scores[entry]),
            faults=0 if entry else len(faults),
            score=Estimate(mean, mean - 1, mean + 1),
            points=Estimate(90 - place, 0, 100),
            clean_score=mean,
            examples=() if entry else tuple(faults),
        )


class Page(HTMLParser):
    """Its ``elements`` as tag and attributes, its visible ``text``, and its inline ``scripts``."""

    def __init__(self, path):
        super().__init__()
        self.elements, self.text, self.scripts = [], "", []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.cdata_elem == "script":
            self.scripts.append(data)
        else:
            self.text += data

    def values(self, attribute):
        return [found[attribute] for _, found in self.elements if attribute in found]
