"""Records to review."""

from seeno.records.reading import read_game
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.rules.nimmt.variants import VARIANTS
from seeno.study.review.report import Review
from tests.support.games import CASES, random_game
from tests.support.variants_of_rules import lasting

DRAFT = {"deck": "tactics", "draft": True}
# In turn 11 Aki's 15 wins whatever follows, and Aki plays the 8.
THROWN_AWAY = read_game(CASES / "thrown-away-win.csv").replay.record()


def record_of(game, players=3, seed=0, **rules):
    """A finished game of random moves between P1, P2 and so on, with every hand."""
    return write_record(random_game(game, players, {"rounds": 1, **rules}, seed))


def with_needs(name):
    """A variant's switch, and all that it needs."""
    options = {name: True}
    for needed, value in VARIANTS[name].needs.items():
        options |= with_needs(needed) if needed in VARIANTS else {needed: value}
    return options


def variant_record(name, players, seed=0):
    """As short a game as the variant allows."""
    return write_record(random_game("nimmt", players, lasting(1, with_needs(name)), seed))


def cut(record, turns, hands_of=()):
    """The record as it stood some turns into its last round, with only these seats' hands."""
    *earlier, last = record["rounds"]
    rounds = [*earlier, {**last, "turns": last["turns"][:turns]}]
    for index, entry in enumerate(rounds):
        if "hands" in entry:
            hands = [hand if seat in hands_of else None for seat, hand in enumerate(entry["hands"])]
            rounds[index] = {**entry, "hands": hands}
    return {**record, "rounds": rounds}


def report_of(record, seat=0):
    return Review.of(replay(record), seat).report()


def words(messages, language="en"):
    return " ".join(message.render(language) for message in messages)
