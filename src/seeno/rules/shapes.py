"""A game as JSON: a seat's view, the public board, and a record's turns and rounds."""

from typing import Any, Literal, NotRequired, TypeAlias

# Before Python 3.12, Pydantic can describe only this TypedDict and not the standard one.
from typing_extensions import TypedDict

from seeno.errors import IllegalMoveError

Ask: TypeAlias = Literal["card", "row", "draft"]
GameId: TypeAlias = Literal["nimmt", "geier"]
# JSON that has not been checked yet. Whatever Seeno writes has a shape of its own.
Json: TypeAlias = dict[str, Any]
# A ruleset's options by name. Its ``OPTIONS`` declare them.
Options: TypeAlias = dict[str, Any]


class Note(TypedDict):
    seat: int
    guess: NotRequired[list[int | None]]
    text: NotRequired[str]
    shared: NotRequired[bool]


class RecordedTurn(TypedDict):
    prize: NotRequired[int]
    cards: list[int]
    take: NotRequired[list[int]]
    notes: NotRequired[list[Note]]


class RecordedRound(TypedDict, total=False):
    """Either its ``turns``, or only its ``scores`` and perhaps the cards ``taken``.

    Those two have None for a seat that was empty.
    """

    starting_scores: list[int | None]
    start: list[int]
    hands: list[list[int] | None]
    draft: list[int]
    turns: list[RecordedTurn]
    scores: list[int | None]
    taken: list[list[int] | None]


class ShownRow(TypedDict):
    """The marked row has ``marker``: a word for ``game.marker_WORD``."""

    cards: list[int]
    bullheads: int
    full: bool
    marker: NotRequired[str]


class Board(TypedDict):
    """What lies on the table for all to see, with every sum that a screen would need."""

    game: GameId
    step: int
    round: int
    turn: int
    turns_per_round: int
    ask: Ask | None
    actors: list[int]
    scores: list[int]
    round_scores: list[int]
    past_rounds: list[list[int]]
    taken: list[list[int]]
    # 6 nimmt!
    rows: NotRequired[list[ShownRow]]
    revealed: NotRequired[list[int] | None]
    pool: NotRequired[list[int]]
    hands: NotRequired[list[list[int]] | None]
    drafted_by: NotRequired[list[int]]
    # Hol's der Geier
    pot: NotRequired[list[int]]
    pot_sum: NotRequired[int]
    goes_to: NotRequired[Literal["highest", "lowest"]]
    prizes_left: NotRequired[int]
    spent: NotRequired[list[list[int]] | None]


class View(TypedDict):
    """All that one seat may know, and all that a bot ever gets. ``docs/python.md`` has more."""

    game: GameId
    rules: Options
    players: list[str]
    seat: int
    step: int
    round: int
    finished: bool
    ask: Ask | None
    legal: list[int]
    hand: list[int]
    scores: list[int]
    turns: list[RecordedTurn]
    last_round: RecordedRound | None
    # 6 nimmt!
    start: NotRequired[list[int]]
    rows: NotRequired[list[list[int]]]
    revealed: NotRequired[list[int] | None]
    # 6 nimmt! with a marker, as in Even/Odd
    marker: NotRequired[int | None]
    # 6 nimmt! with the draft, where every card lies face up
    draft: NotRequired[list[int]]
    hands: NotRequired[list[list[int]]]
    # Hol's der Geier
    pot: NotRequired[list[int]]
    best_prizes: NotRequired[list[int]]


def check_asked(view: View) -> Ask:
    """What the seat is asked for. Refused if that is nothing."""
    if view["ask"] is None:
        raise IllegalMoveError("rules.not_asked", name=view["players"][view["seat"]])
    return view["ask"]
