"""What a contest's results depend on. It goes on from a stop only while all of that is the same."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from seeno.contest.entries import Entry
from seeno.contest.limits import Limits
from seeno.errors import SeenoError
from seeno.rules import GameId, Json, make_rules, new_game
from seeno.text import Message
from seeno.text.typed import printable, quote

_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class Settings:
    """What an entry is checked under, and then plays under. `rules` has every option."""

    game: GameId
    rules: Json
    seats: int
    limits: Limits


def make_settings(game: GameId, options: Json, seats: int, limits: Limits) -> Settings:
    make_rules(game, options).check_player_count(seats)
    new_game(game, [""] * seats, options)
    return Settings(game, make_rules(game, options).to_json(), seats, limits)


def describe(settings: Settings, entries: Sequence[Entry], games: int, seed: int) -> Json:
    """By the flag that sets each value."""
    limits, sandbox = settings.limits, settings.limits.sandbox
    return {
        "flags": {
            "GAME": settings.game,
            "--players": settings.seats,
            "--games": games,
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


def check_unchanged(before: Json, now: Json, digests: dict[str, str], out: str) -> None:
    """`digests` are those of the entries' files today."""
    change = _change(before, now, digests)
    if change is not None:
        raise SeenoError("contest.another_contest", folder=printable(out), change=change)


def _change(before: Json, now: Json, digests: dict[str, str]) -> Message | None:
    for flag, value in before["flags"].items():
        if now["flags"].get(flag) != value:
            was, asked = quote(value), quote(now["flags"].get(flag))
            return Message("contest.flag_changed", flag=flag, was=was, now=asked)
    if names := sorted({*before["entries"]} ^ {*now["entries"]}):
        return Message("contest.entries_changed", names=names[:_MOST_NAMED])
    if files := [file for file, digest in before["files"].items() if digests.get(file) != digest]:
        return Message("contest.files_changed", names=[*map(printable, files[:_MOST_NAMED])])
    return None
