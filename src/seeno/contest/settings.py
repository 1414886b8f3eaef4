"""What a contest's results depend on. It goes on from a stop only while all of that is the same."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from seeno.contest.entries import ContestEntry
from seeno.contest.limits import EntryLimits
from seeno.contest.result import Measure
from seeno.rules import GameId, Json, make_rules
from seeno.text import Language, Message
from seeno.text.typed import printable, quote

_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class ContestSettings:
    """What an entry is checked under, and then plays under. `rules` has every option."""

    game: GameId
    rules: Json
    seats: int
    limits: EntryLimits


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    """`review` is the number of rounds of each entry that the coach looks at."""

    settings: ContestSettings
    folder: Path
    out: Path
    games: int
    seed: int | None
    landmarks: Sequence[str]
    ranked_by: Measure
    review: int
    restart: bool
    ignore_changes: bool
    language: Language


def make_settings(game: GameId, options: Json, seats: int, limits: EntryLimits) -> ContestSettings:
    rules = make_rules(game, options)
    rules.for_players(seats)  # Refuses a table that these rules cannot seat.
    return ContestSettings(game, rules.to_json(), seats, limits)


def describe(contest: Contest, entries: Sequence[ContestEntry], seed: int) -> Json:
    """By the flag that sets each value."""
    settings = contest.settings
    limits, sandbox = settings.limits, settings.limits.sandbox
    return {
        "flags": {
            "GAME": settings.game,
            "--players": settings.seats,
            "--games": contest.games,
            "--seed": seed,
            **{f"--rule {name}": value for name, value in settings.rules.items()},
            "--timeout": limits.timeout,
            "--memory-mb": limits.memory_mb,
            "--output-kb": limits.output_kb,
            "--sandbox": sandbox if isinstance(sandbox, str) else shlex.join(sandbox),
            "--landmark": " ".join(entry.name for entry in entries if entry.is_landmark),
        },
        "entries": [entry.name for entry in entries],
    }


def changed_settings(before: Json, now: Json) -> Message | None:
    for flag, value in before["flags"].items():
        if now["flags"].get(flag) != value:
            was, asked = quote(value), quote(now["flags"].get(flag))
            return Message("contest.flag_changed", flag=flag, was=was, now=asked)
    if names := sorted({*before["entries"]} ^ {*now["entries"]}):
        return Message("contest.entries_changed", names=some_of(names))
    return None


def some_of(names: Sequence[str]) -> list[str]:
    return [*map(printable, names[:_MOST_NAMED]), *(["…"] if len(names) > _MOST_NAMED else [])]
