"""The coach's figures as JSON. docs/review.md describes each key."""

from typing import Annotated, Any, Literal, TypeAlias

from typing_extensions import TypedDict

from seeno.rules import GameId
from seeno.rules.shapes import Ask
from seeno.text import Message, Sentence

Verdict: TypeAlias = Literal["forced", "best", "equal", "mix", "for_points", "slip", "miss"]
CertainWin: TypeAlias = Literal["keeps", "gives_up"] | None


class _DescribedAsSentence:
    """A hook that Pydantic looks for, so that this module need not import it."""

    def __get_pydantic_core_schema__(self, _kind: type, handler: Any) -> Any:
        return handler.generate_schema(Sentence)


# The terminal spells a message out, and the server sends it as a ``Sentence``.
Said: TypeAlias = Annotated[Message, _DescribedAsSentence()]


class MoveFigures(TypedDict):
    move: int
    value: float
    error: float
    noise: float
    weight: float
    loss: float
    full_loss: float
    own: float
    takes: float
    win_loss: float
    win: float | None
    certain_win: CertainWin
    verdict: Verdict


class Figures(TypedDict):
    """Every move of one decision."""

    ask: Ask
    options: list[MoveFigures]
    why_first: list[Said]


class Basis(TypedDict):
    """What figures count and rest on. Where the coach ``mixes``, no single move is the best.

    ``quick`` figures come without the long search, and are typically ``quick_error`` off.
    """

    engine: str
    game: GameId
    unit: str
    mixes: bool
    assumes: Said
    quick: bool
    quick_error: float | None
