"""How first answers move the difficulty, and when a puzzle comes back."""

from collections.abc import Iterable
from typing import NamedTuple

from seeno.rules import GameId
from seeno.study.puzzles.codes import game_of
from seeno.study.puzzles.tries import GRADES, INTERVALS, PuzzleTry

# A right answer is a step up and a miss two down, so a player settles where 2 in 3 are right.
STEPS_PER_GRADE, _STEPS_DOWN = 3, 2
STEPS = range(STEPS_PER_GRADE * len(GRADES))
DAY = 24 * 3600 * 1000
# "Tomorrow" must hold for someone who played this evening and comes back after school.
_EARLY = DAY // 4


class GivenAnswer(NamedTuple):
    """A first try at a puzzle as it was posed. An ``own`` mistake has no ``grade``."""

    code: str
    right: bool
    grade: int | None = None
    own: bool = False


def grade_at(step: int) -> int:
    return GRADES[step // STEPS_PER_GRADE]


def step_after(step: int, grade: int | None, right: bool) -> int:
    """Solving an easier puzzle proves nothing, and nor does missing a harder one.

    The next grade counts as one's own, since it stands in when that has run out.
    """
    if grade is None:
        return step
    if right:
        return min(step + 1, STEPS[-1]) if grade >= grade_at(step) - 1 else step
    return max(step - _STEPS_DOWN, STEPS[0]) if grade <= grade_at(step) + 1 else step


def step_of(tries: Iterable[PuzzleTry], game: GameId) -> int:
    """Worked out from the answers and never stored, so two devices' backups merge."""
    step = STEPS[0]
    for tried in sorted(tries, key=lambda tried: (tried["first_at"], tried["code"])):
        if tried["game"] == game:
            step = step_after(step, tried["grade"], tried["first_right"])
    return step


def is_due(tried: PuzzleTry, now: int) -> bool:
    return tried["due"] is not None and tried["due"] <= now


def after_answer(before: PuzzleTry | None, answer: GivenAnswer, now: int) -> PuzzleTry:
    """An answer to a puzzle that is not due changes nothing, so one sent twice counts once."""
    if before and not is_due(before, now):
        return before
    if not answer.right:
        streak = 0
    elif before:
        streak = min(before["streak"] + 1, len(INTERVALS))
    else:
        streak = 1 if answer.own else len(INTERVALS)
    due = now + INTERVALS[streak] * DAY - _EARLY if streak < len(INTERVALS) else None
    return {**(before or _first(answer, now)), "at": now, "streak": streak, "due": due}


def put_aside(before: PuzzleTry | None, code: str, now: int) -> PuzzleTry:
    """For one that this coach cannot pose. Another device's coach, or a later one, may."""
    tried = before or _first(GivenAnswer(code, right=False), now)
    return {**tried, "at": now, "due": now + INTERVALS[-1] * DAY}


def days_until(tried: PuzzleTry, now: int) -> int | None:
    return None if tried["due"] is None else max(round((tried["due"] + _EARLY - now) / DAY), 1)


def _first(answer: GivenAnswer, now: int) -> PuzzleTry:
    return {
        "code": answer.code,
        "game": game_of(answer.code),
        "at": now,
        "first_at": now,
        "first_right": answer.right,
        "grade": answer.grade,
        "streak": 0,
        "due": None,
    }
