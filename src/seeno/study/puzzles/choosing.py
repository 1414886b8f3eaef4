"""Which puzzle comes next: one that is due, one of the player's own mistakes, or a new one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Self

from seeno.rules import GameId
from seeno.study.progress.mistakes import MistakeKind
from seeno.study.progress.shapes import KeptResult
from seeno.study.puzzles.bank import bank
from seeno.study.puzzles.schedule import is_due
from seeno.study.puzzles.tries import MOST_TRIES, PuzzleTry


class OwnMistake(NamedTuple):
    """``decision`` is its place in the review of the game ``result``."""

    result: str
    seat: int
    decision: int
    kinds: Sequence[MistakeKind]


@dataclass(frozen=True, slots=True)
class PuzzleHistory:
    """One player's, each by code. ``mistakes`` has the latest game's costliest first."""

    tries: Mapping[str, PuzzleTry] = field(default_factory=dict)
    mistakes: Mapping[str, OwnMistake] = field(default_factory=dict)

    @classmethod
    def of(cls, tries: Sequence[PuzzleTry], results: Sequence[KeptResult]) -> Self:
        mistakes: dict[str, OwnMistake] = {}
        for result in reversed(results):
            made = result["review"]["mistakes"] if result["review"] else []
            for one in sorted(made, key=lambda one: -one["loss"]):
                if one["puzzle"]:
                    own = OwnMistake(result["id"], result["seat"], one["decision"], one["kinds"])
                    mistakes.setdefault(one["puzzle"], own)
        return cls({tried["code"]: tried for tried in tries}, mistakes)

    def has_room_for(self, code: str) -> bool:
        return code in self.tries or len(self.tries) < MOST_TRIES

    def waiting(self, game: GameId, now: int) -> list[str]:
        """Those that are due, the longest first, and then the mistakes not yet tried."""
        due = [one for one in self.tries.values() if one["game"] == game and is_due(one, now)]
        due.sort(key=lambda tried: tried["due"] or 0)
        new = [code for code in self.mistakes if code not in self.tries and self.has_room_for(code)]
        return [*(tried["code"] for tried in due), *new]


class Wanted(NamedTuple):
    """What would suit a player now."""

    game: GameId
    grade: int
    habit: MistakeKind | None

    def misfit(self, grade: int, kinds: Collection[MistakeKind]) -> int:
        """0 for a perfect fit. The habit counts for more than any grade."""
        return abs(grade - self.grade) + 10 * (self.habit is not None and self.habit not in kinds)


def next_code(
    wanted: Wanted, history: PuzzleHistory, seen: Sequence[str], now: int, rng: Random
) -> str | None:
    """``seen`` are this sitting's. None if the bank has nothing left that fits."""
    shown = set(seen)
    waiting = [code for code in history.waiting(wanted.game, now) if code not in shown]
    if wanted.habit:
        waiting = [code for code in waiting if wanted.habit in _kinds(wanted.game, history, code)]
    elif seen and _is_from_the_past(history, seen[-1]):
        waiting = []  # A new puzzle in between, or a long list of old mistakes would be all.
    return waiting[0] if waiting else _from_bank(wanted, {*shown, *history.tries}, rng)


def _is_from_the_past(history: PuzzleHistory, code: str) -> bool:
    tried = history.tries.get(code)
    return code in history.mistakes or (tried is not None and tried["at"] != tried["first_at"])


def _kinds(game: GameId, history: PuzzleHistory, code: str) -> Collection[MistakeKind]:
    found = history.mistakes.get(code) or bank(game).get(code)
    return found.kinds if found else ()


def _from_bank(wanted: Wanted, used: Collection[str], rng: Random) -> str | None:
    entries = bank(wanted.game).values()
    # Some habits, such as being predictable, show in no single position.
    if not any(wanted.habit in entry.kinds for entry in entries):
        wanted = wanted._replace(habit=None)
    misfits = {e.code: wanted.misfit(e.grade, e.kinds) for e in entries if e.code not in used}
    least = min(misfits.values(), default=None)
    if least is None or least > (2 if wanted.habit else 1):
        return None
    return rng.choice([code for code, misfit in misfits.items() if misfit == least])
