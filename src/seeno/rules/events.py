"""What happened, step by step. Animation, narration and the referee all read these."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Cards: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Revealed:
    cards: Cards
    type: Literal["revealed"] = field(default="revealed", init=False)


@dataclass(frozen=True, slots=True)
class Drafted:
    seat: int
    card: int
    type: Literal["drafted"] = field(default="drafted", init=False)


@dataclass(frozen=True, slots=True)
class Placed:
    seat: int
    card: int
    row: int
    end: Literal["back", "front"]
    beside: int
    type: Literal["placed"] = field(default="placed", init=False)


@dataclass(frozen=True, slots=True)
class PassedRow:
    """The card is nearest to this row, which will not have it. ``game.passed_WHY`` says so."""

    seat: int
    card: int
    row: int
    why: str
    type: Literal["passed_row"] = field(default="passed_row", init=False)


@dataclass(frozen=True, slots=True)
class MustChoose:
    """The card fits nowhere, so its player chooses a row. ``game.WHY`` says so."""

    seat: int
    card: int
    why: Literal["too_low", "fits_nowhere", "no_row_takes"]
    both_ends: bool = False
    type: Literal["must_choose"] = field(default="must_choose", init=False)


@dataclass(frozen=True, slots=True)
class TookRow:
    """``cards`` go to the seat, and ``card`` starts the row anew."""

    seat: int
    card: int
    row: int
    cards: Cards
    bullheads: int
    why: Literal["sixth", "chosen"]
    type: Literal["took_row"] = field(default="took_row", init=False)


@dataclass(frozen=True, slots=True)
class MarkerMoved:
    """``game.marker_WORD`` says what it stands for beside its new row."""

    row: int
    word: str
    type: Literal["marker_moved"] = field(default="marker_moved", init=False)


@dataclass(frozen=True, slots=True)
class PotRead:
    pot: Cards
    total: int
    goes_to: Literal["highest", "lowest"]
    type: Literal["pot_read"] = field(default="pot_read", init=False)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Everyone who played ``number``."""

    seats: tuple[int, ...]
    number: int
    type: Literal["left_out"] = field(default="left_out", init=False)


@dataclass(frozen=True, slots=True)
class TookPot:
    seat: int
    number: int
    pot: Cards
    total: int
    why: Literal["highest", "lowest", "alone"]
    type: Literal["took_pot"] = field(default="took_pot", init=False)


@dataclass(frozen=True, slots=True)
class NoTaker:
    pot: Cards
    total: int
    fate: Literal["carried", "discarded", "unclaimed"]
    type: Literal["no_taker"] = field(default="no_taker", init=False)


@dataclass(frozen=True, slots=True)
class RoundEnded:
    round: int
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    type: Literal["round_ended"] = field(default="round_ended", init=False)


Event: TypeAlias = (
    Revealed
    | Drafted
    | Placed
    | PassedRow
    | MustChoose
    | TookRow
    | MarkerMoved
    | PotRead
    | LeftOut
    | TookPot
    | NoTaker
    | RoundEnded
)
Events: TypeAlias = tuple[Event, ...]


def event_json(event: Event) -> dict[str, Any]:
    return {name: getattr(event, name) for name in event.__slots__}
