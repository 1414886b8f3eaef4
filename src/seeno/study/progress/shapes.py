"""What is kept of a game, and a player's progress, as JSON. docs/progress.md describes each key."""

from typing import Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from seeno.rules import GameId
from seeno.study.advice.shapes import Said
from seeno.study.progress.mistakes import MistakeKind

Origin: TypeAlias = Literal["table", "pad", "file"]


class Mistake(TypedDict):
    """``decision`` is its place in the review. A clear one has a ``puzzle``'s code."""

    decision: int
    round: int
    turn: int
    kinds: list[MistakeKind]
    loss: float
    puzzle: str | None


class OpenPick(TypedDict):
    """A card of Hol's der Geier where the coach mixes, and plays no card more than ``top``.

    ``rules`` are the fixed guesses that named it.
    """

    pot: int
    card: int
    hand: list[int]
    top: float
    rules: list[str]


class KeptReview(TypedDict):
    """Sums over a game's real decisions, but for the ``left_out``: hinted, or made by a bot.

    A move's *slip* is the root of its loss, and ``blind`` is what ``random`` would slip there.
    """

    engine: str
    quick: bool
    decisions: int
    left_out: int
    loss: float
    loss_squares: float
    slips: float
    blind: float
    blind_squares: float
    slips_by_blind: float
    mistakes: list[Mistake]
    picks: list[OpenPick]


class Reviewed(NamedTuple):
    players: int
    review: KeptReview


class ResultSeat(TypedDict):
    """``place`` counts from 1, and is null in an unfinished game."""

    name: str
    bot: str | None
    score: int
    place: int | None


class KeptResult(TypedDict):
    """One game of one player. Files of the same game have the same ``fingerprint``."""

    id: str
    fingerprint: str
    game: GameId
    origin: Origin
    at: int
    changed_at: int
    seat: int
    seats: list[ResultSeat]
    review: KeptReview | None


class MeanLoss(TypedDict):
    """Per real decision, with its 95% interval."""

    mean: float
    low: float
    high: float


class LadderPlace(TypedDict):
    """0 is ``random`` and 4 is ``expert``. ``low`` and ``high`` are the 95% interval."""

    step: float
    low: float
    high: float
    games: int


class OwnPosition(TypedDict):
    game: str
    at: int
    decision: int
    round: int
    turn: int
    loss: float


class CostlyHabit(TypedDict):
    kind: MistakeKind
    count: int
    loss: float
    positions: list[OwnPosition]


class Predictability(TypedDict):
    """How often the best of a few fixed guesses named the card, and the coach's at most.

    ``given_away`` is the share of the picks by which it is clearly more. Each such pick would
    ``cost`` that much lead against a rival who knew it.
    """

    picks: int
    guessed: float
    coach: float
    rule: str
    given_away: float
    cost: float


class ChartPoint(TypedDict):
    """The recent loss per decision and the ladder's step, after so many ``games``."""

    games: int
    at: int
    loss: float
    step: float | None


class GameProgress(TypedDict):
    """``level`` is the nearest step of ``ladder``. Both are null until there is enough to go on."""

    games: int
    decisions: int
    left_out: int
    loss: MeanLoss | None
    level: str | None
    ladder: LadderPlace | None
    mistakes: list[CostlyHabit]
    predictability: Predictability | None
    chart: list[ChartPoint]
    next_bots: str
    engines: list[str]
    say: list[Said]
