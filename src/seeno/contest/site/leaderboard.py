"""What the front page shows: who came where, and how the contest was run."""

from collections.abc import Iterator
from typing import NamedTuple

from seeno.arena.statistics import Estimate
from seeno.contest.result import ContestResult, EntryStanding, Measure
from seeno.contest.site.addresses import entry_stem
from seeno.contest.site.scale import Scale
from seeno.rules import GAMES, Json
from seeno.text import Message


class LeaderboardLine(NamedTuple):
    """`stem` is that of the entry's page. `figures` begin with the one that ranks."""

    standing: EntryStanding
    stem: str | None
    figures: list[Estimate]


def leaderboard(result: ContestResult) -> Json:
    lines = [line_of(result, entry) for entry in range(len(result.standings))]
    ranked = [line for line in lines if line.figures]
    best_first = -1 if result.ranked_by == "points" or not result.fewest_wins else 1
    ranked.sort(key=lambda line: (best_first * line.figures[0].mean, line.standing.place or 0))
    sound = [line.figures[0] for line in ranked if not line.standing.faults]
    faulty = [line.figures[0] for line in ranked if line.standing.faults]
    scale = Scale.over(sound, faulty) if ranked else None
    return {
        "ranked": ranked,
        "out": [line for line in lines if not line.figures],
        "scale": scale,
        "has_arrows": scale and any(scale.beyond(figure.mean) for figure in faulty),
        "better": Message("contest_site.lower" if best_first == 1 else "contest_site.higher"),
        "rules": list(_rules_in_words(result)),
    }


def line_of(result: ContestResult, entry: int) -> LeaderboardLine:
    standing = result.standings[entry]
    figures = [getattr(standing, measure) for measure in _measures(result)]
    stem = None if standing.is_landmark else entry_stem(entry, standing.name)
    return LeaderboardLine(standing, stem, [] if None in figures else figures)


def measure_names(result: ContestResult) -> list[Message]:
    """In the order of a line's figures."""
    names = {"score": f"arena.score_{result.game}", "points": "contest_site.points"}
    return [Message(names[measure]) for measure in _measures(result)]


def _measures(result: ContestResult) -> tuple[Measure, Measure]:
    return ("score", "points") if result.ranked_by == "score" else ("points", "score")


def _rules_in_words(result: ContestResult) -> Iterator[Message]:
    game, rules = result.game, result.rules
    options = GAMES[game].OPTIONS
    idle = {other for name, on in rules.items() if on is True for other in options[name].replaces}
    idle.add("used_cards")  # A bot's view has every card that was played.
    if rules.get("rounds"):
        idle.add("end_score")
    for name, value in rules.items():
        if not value or name in idle:
            continue
        if name == "rounds":
            yield Message(f"options.says_rounds_{game}", n=value)
        elif not isinstance(value, str):
            yield Message(f"options.says_{name}", n=value)
        elif name == "edition":
            yield Message(f"options.edition_{value}")
        elif "edition" in rules:
            chosen = Message(f"options.{name}_{value}")
            yield Message("options.says", name=Message(f"options.{name}"), value=chosen)
        else:
            yield Message(f"options.says_{name}_{value}")
