"""What is kept of a player's answers to one puzzle."""

from typing_extensions import TypedDict

from seeno.rules import GameId
from seeno.study.puzzles.codes import game_of

GRADES = range(1, 6)
# The days until a puzzle comes back, after a miss and after each right answer since.
INTERVALS = (1, 3, 7, 21, 60)
# Beyond this a player's puzzles go on, but no new one is remembered.
MOST_TRIES = 5_000
_TIMES = range(2**53)


class PuzzleTry(TypedDict):
    """Times are milliseconds since 1970. Of two with one ``code``, the later ``at`` is kept.

    The answer at ``first_at`` was ``first_right``, and moved the difficulty if it has a ``grade``.
    ``streak`` counts right answers since the last miss. ``due`` is null once it need not come back.
    """

    code: str
    game: GameId
    at: int
    first_at: int
    first_right: bool
    grade: int | None
    streak: int
    due: int | None


def checked_try(stored: object) -> PuzzleTry:
    """One from a backup. Raises ``ValueError`` if it is damaged."""
    match stored:
        case {
            "code": str(code),
            "game": game,
            "at": at,
            "first_at": first_at,
            "first_right": bool(first_right),
            "grade": grade,
            "streak": streak,
            "due": due,
        } if (
            game == game_of(code)
            and _is_in(at, _TIMES)
            and _is_in(first_at, _TIMES)
            and _is_in(streak, range(len(INTERVALS) + 1))
            and (grade is None or _is_in(grade, GRADES))
            and (due is None or _is_in(due, _TIMES))
        ):
            return {
                "code": code,
                "game": game_of(code),
                "at": at,
                "first_at": first_at,
                "first_right": first_right,
                "grade": grade,
                "streak": streak,
                "due": due,
            }
    raise ValueError("not a puzzle's try")


def _is_in(value: object, span: range) -> bool:
    return type(value) is int and value in span
