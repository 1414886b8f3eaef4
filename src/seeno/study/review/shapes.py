"""A review as JSON. docs/review.md describes each key."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from seeno.study.advice.shapes import Basis, CertainWin, Figures, Said, Verdict

Ending: TypeAlias = Literal["won", "shared", "lost", "no_winner"]


class JudgedDecision(Figures):
    round: int
    turn: int
    played: int
    coach: int
    loss: float
    full_loss: float | None
    win: float | None
    win_loss: float
    certain_win: CertainWin
    verdict: Verdict | Literal["covered"]
    why: list[Said]


class LeadParts(TypedDict):
    """``expected`` is the coach's forecast for a round, so 0 on all but its first decision."""

    expected: float
    loss: float
    luck: float
    lead: float


class ResultParts(TypedDict):
    """They add up to ``lead``. One that is null is not told apart from ``others``."""

    deal: float | None
    choices: float
    others: float
    chance: float | None
    lead: float


class RoundParts(ResultParts):
    round: int


class ResultSplit(TypedDict):
    """The finished rounds."""

    rounds: list[RoundParts]
    total: ResultParts


class LevelLoss(TypedDict):
    level: str
    mean: float


class LossPerDecision(TypedDict):
    """With its 95% interval. ``levels`` is what the bots lose at such a table, the most first."""

    decisions: int
    mean: float
    low: float
    high: float
    levels: list[LevelLoss]


class MarkedGuess(TypedDict):
    seat: int
    guess: int
    played: int
    mark: str


class ReviewedNote(TypedDict):
    round: int
    turn: int
    seat: int
    text: str | None
    shared: bool
    guesses: list[MarkedGuess]


class SeatHabits(TypedDict):
    seat: int
    say: list[Said]


class Report(Basis):
    players: list[str]
    seat: int
    say: list[Said]
    missing: list[Said]
    key: list[int]
    decisions: list[JudgedDecision]
    outcomes: list[LeadParts | None]
    totals: LeadParts
    loss_per_decision: LossPerDecision | None
    split: ResultSplit | None
    win_share: float | None
    ending: Ending | None
    winning: list[Said]
    notes: list[ReviewedNote]
    reading: list[Said]
    habits: list[SeatHabits]
    unconfirmed: list[str]
