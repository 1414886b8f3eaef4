"""A review as JSON. docs/review.md describes each key."""

from typing import Literal

from typing_extensions import TypedDict

from seeno.study.advice.shapes import Basis, CertainWin, Figures, Said, Verdict


class JudgedDecision(Figures):
    round: int
    turn: int
    played: int
    coach: int
    loss: float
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
    notes: list[ReviewedNote]
    reading: list[Said]
    habits: list[SeatHabits]
    unconfirmed: list[str]
