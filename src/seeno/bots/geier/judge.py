"""What the bots and the coach ask about a position.

Two judges answer, from the same networks: `plain.judge` with the standard library alone, and
`compiled.judge`, which is faster and can search but waits for Numba. Given no budget, they agree.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from operator import sub
from typing import NamedTuple, Protocol, Self, TypeAlias

from seeno.bots.base import Effort
from seeno.bots.geier.mixes import Mix, Places, blend
from seeno.bots.geier.position import OpenPosition

Grid: TypeAlias = Sequence[Sequence[float]]

# The value networks give the log-odds of the win, and points in this unit.
POINTS_UNIT = 10.0
# The share of the time that searches may use; the rest is for the move's fixed costs.
SEARCH_SHARE = 0.7


class Aim(NamedTuple):
    """A weight for each measure."""

    win: float
    points: float
    margin: float

    @classmethod
    def of(cls, to_win: bool) -> Self:
        """Points count a little towards the win, so that a decided game is played well too."""
        return cls(1.0, 0.0, 0.002) if to_win else cls(0.0, 0.0, 0.03)


class Outcomes(NamedTuple):
    """What a seat's cards are worth against some replies, each as `[reply][place]`.

    The measures are its share of the win, its points to come, and those less the others' mean.
    """

    wins: Grid
    points: Grid
    margins: Grid

    def values(self, aim: Aim) -> list[list[float]]:
        return [
            [aim.win * win + aim.points * own + aim.margin * margin for win, own, margin in cells]
            for cells in map(zip, *self)
        ]

    def mean(self, chances: Sequence[float]) -> "Outcomes":
        """Against the replies by these chances, as a single reply."""
        return Outcomes(*([blend(chances, grid)] for grid in self))

    def for_the_other(self) -> "Outcomes":
        """One duellist's outcomes against every place of the other, as the other's."""
        wins, points, margins = (list(zip(*grid, strict=True)) for grid in self)
        return Outcomes(
            [[1 - win for win in row] for row in wins],
            [list(map(sub, *rows)) for rows in zip(points, margins, strict=True)],
            [[-margin for margin in row] for row in margins],
        )


@dataclass(frozen=True, slots=True)
class Safe:
    """The safe strategy: for every seat, a mix that assumes nothing about the opponents.

    Two players also have a `table`: seat 0's outcomes against every place of seat 1.
    """

    mixes: Sequence[Mix]
    table: Outcomes | None = None

    def seen_from(self, seat: int) -> Outcomes:
        assert self.table is not None
        return self.table if seat == 0 else self.table.for_the_other()


@dataclass(slots=True)
class Budget:
    """What is left of one move's effort, in milliseconds of search."""

    work: float
    deadline: float | None

    @classmethod
    def start(cls, effort: Effort) -> Self:
        if not effort.by_clock:
            return cls(effort.amount, None)
        return cls(effort.amount, time.perf_counter() + SEARCH_SHARE * effort.amount / 1000)

    def spend(self, work: float) -> bool:
        """Whether so much more may be done."""
        if self.deadline is not None:
            return time.perf_counter() + work / 1000 < self.deadline
        if work > self.work:
            return False
        self.work -= work
        return True


class Judge(Protocol):
    def safe_strategy(
        self, position: OpenPosition, *, to_win: bool, budget: Budget | None = None
    ) -> Safe:
        """Playing for the win or for points. A budget pays for search."""

    def outcomes(
        self, position: OpenPosition, seat: int, replies: Sequence[Places], *, level: bool
    ) -> Outcomes:
        """For three players or more. With `level`, what follows is judged on equal totals."""

    def certain_wins(self, position: OpenPosition, seat: int, steps: int) -> list[bool | None]:
        """Whether each card wins the game outright; None where so many steps did not settle it."""


def load_judge(*, compiled: bool) -> Judge:
    judge: Judge = import_module(f"{__package__}.{'compiled' if compiled else 'plain'}.judge")
    return judge
