"""The safe strategy: a mix that assumes nothing about the opponents."""

import functools
import time
from dataclasses import dataclass
from typing import Self

import numpy as np

from seeno.bots.base import Effort
from seeno.bots.geier import crowd
from seeno.bots.geier.lookahead import (
    FOR_POINTS,
    TO_WIN,
    fair_duel_outcomes,
    for_the_other,
    hand_size,
)
from seeno.bots.geier.network import shipped
from seeno.kernels.geier_search.endgame import Endgame
from seeno.kernels.geier_search.matrix import equilibria
from seeno.kernels.geier_search.position import (
    HAND,
    MARGIN,
    PLAYERS,
    UNSEEN,
    WIDTH,
    WIN,
    Doubles,
    Floats,
    Ints,
)

STEPS_PER_MS = 7000
# The work from which an endgame of so many cards is worth starting.
ENDGAME_WORK = {2: 0, 3: 0, 4: 1, 5: 5, 6: 50, 7: 500}
# The share of the time that searches may use; the rest is for the move's fixed costs.
SEARCH_SHARE = 0.7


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


@dataclass(frozen=True, slots=True)
class Safe:
    """`mixes[seat, place]`. Two players also have `table[place of 0, place of 1, measure]`."""

    mixes: Doubles
    table: Floats | None = None

    def seen_from(self, seat: int) -> Floats:
        """`[the seat's place, the other's place, measure]`, with the seat's own measures."""
        assert self.table is not None
        return self.table if seat == 0 else for_the_other(self.table.swapaxes(0, 1))


def aim(to_win: bool) -> Floats:
    return TO_WIN if to_win else FOR_POINTS


def safe_strategy(position: Ints, *, to_win: bool, budget: Budget | None = None) -> Safe:
    """Every seat's mix, playing for the win or for points. A budget pays for search."""
    players, size = int(position[PLAYERS]), hand_size(position[None])
    if size == 1:
        return Safe(np.ones((players, 1)))
    if players > 2:
        if budget is not None and budget.spend(crowd.WORK[players]):
            return Safe(crowd.balanced_mixes(position, players, aim(to_win)))
        return Safe(crowd.guessed_mixes(position, players, level=not to_win))
    table = fair_duel_outcomes(shipped("duel_value"), position[None], 0, level=not to_win)[0]
    if budget is not None and budget.work >= ENDGAME_WORK.get(size, np.inf):
        endgame = Endgame(position, to_win=to_win)
        while budget.spend(1):
            if (exact := endgame.search(STEPS_PER_MS)) is not None:
                table[..., WIN if to_win else MARGIN] = exact
                break
    return Safe(equilibria((table @ aim(to_win))[None].astype(np.float64))[0], table)


@functools.cache
def compile_searches(*, duel: bool) -> None:
    """Run each search once, so that the wait for Numba falls on a first move and no later one."""
    players, size = (2, 4) if duel else (4, 6)
    position = np.zeros(WIDTH, np.int32)
    position[HAND : HAND + players] = (1 << size) - 1
    position[[UNSEEN, PLAYERS]] = (1 << size - 1) - 1, players
    safe_strategy(position, to_win=True, budget=Budget(max(crowd.WORK.values()), None))
