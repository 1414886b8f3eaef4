"""Two-player endgames solved exactly, by backward induction over matrix games."""

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.geier_search.matrix import SCRATCH, solve
from seeno.kernels.geier_search.position import (
    BEST,
    BEST_PRIZE,
    CARDS,
    FINAL_TIE,
    HAND,
    POT,
    POT_BEST,
    PRIZE_VALUES,
    SCORE,
    UNSEEN,
    WIDTH,
    Doubles,
    Ints,
    count,
    lowest,
    settle,
    turn_up,
    win_share,
)
from seeno.kernels.jit import njit

# All that the prizes of a mask can still change a lead by.
AT_STAKE = ((np.arange(1 << CARDS)[:, None] >> np.arange(CARDS) & 1) @ abs(PRIZE_VALUES)).astype(
    np.int8
)
SCATTER = 0x2545F4914F6CDD1D
# Columns of the search stack: the prizes still to try, and the next cell of the matrix.
_PRIZES, _CELL = range(2)


class Endgame:
    """The exact payoffs of one turn to seat 0: its share of the win, or else its margin to come.

    The search can be run in slices, because it remembers the positions that it has solved.
    """

    def __init__(self, position: Ints, *, to_win: bool) -> None:
        size = int(position[HAND]).bit_count()
        slots = 1 << min(3 * size + 1, 20)
        self._position, self._to_win = position, to_win
        self._keys, self._values = np.zeros(slots, np.int64), np.empty(slots)
        self._stack = np.empty((size, WIDTH), np.int32), np.empty((size, 2), np.int32)
        self._games = np.empty((size, size, size))
        self._scratch = np.empty(size), np.empty(SCRATCH), np.empty((2, size))
        self._trial = np.empty(WIDTH, np.int32), np.empty(2, np.int32)

    def search(self, steps: int) -> Doubles | None:
        """`[seat 0's place, seat 1's place]`, or None if so many steps were not enough."""
        self._stack[0][0] = self._position
        memory = self._keys, self._values
        done = _search(
            self._to_win, steps, *memory, *self._stack, self._games, *self._scratch, *self._trial
        )
        return self._games[0] if done else None


@njit
def _key(position: Ints, to_win: bool) -> int:
    """Equal for positions that play alike: only the order of the two hands' cards counts."""
    own, other = position[HAND], position[HAND + 1]
    key, rest = 1, own | other
    while rest:
        bit = rest & -rest
        key = key * 3 + (own & bit != 0) + 2 * (other & bit != 0) - 1
        rest ^= bit
    key = ((key << CARDS) + position[UNSEEN]) * 71 + position[POT] + 15
    if to_win:
        key = key * 141 + position[SCORE] - position[SCORE + 1] + 70
        if position[FINAL_TIE] == BEST_PRIZE:
            best, holder = max(position[BEST], position[BEST + 1]), 1
            holder += np.sign(position[BEST] - position[BEST + 1])
            key = ((key * 11 + best) * 3 + holder) * 11 + position[POT_BEST]
    return int(key)


@njit
def nth(hand: int, place: int) -> int:
    for _ in range(place):
        hand &= hand - 1
    return lowest(hand)


@njit
def _search(
    to_win: bool,
    steps: int,
    keys: NDArray[np.int64],
    values: Doubles,
    positions: Ints,
    stack: Ints,
    games: Doubles,
    totals: Doubles,
    table: Doubles,
    mixes: Doubles,
    trial: Ints,
    picks: Ints,
) -> bool:
    """A depth-first search with its own stack, since Numba cannot cache a recursive function.

    `positions[0]` has its prize face up. Deeper ones do not, and average over the unseen prizes.
    """
    depth, stack[0, _CELL], stack[0, _PRIZES] = 0, 0, 0
    for _ in range(steps):
        position, size, cell = positions[depth], len(positions) - depth, stack[depth, _CELL]
        if cell == size * size:
            if depth == 0:
                return True
            totals[depth] += solve(games[depth], size, table, mixes)
            stack[depth, _PRIZES] &= stack[depth, _PRIZES] - 1
            stack[depth, _CELL] = 0
            if stack[depth, _PRIZES] == 0:
                # The parent tries its cell again, and now finds the answer in the memory.
                key = _key(position, to_win)
                slot = (key * SCATTER >> 40) & (len(keys) - 1)
                keys[slot], values[slot] = key, totals[depth] / size
                depth -= 1
            continue

        for column in range(WIDTH):
            trial[column] = position[column]
        if depth:
            turn_up(trial, lowest(stack[depth, _PRIZES]))
        row, column = cell // size, cell % size
        picks[0], picks[1] = nth(trial[HAND], row), nth(trial[HAND + 1], column)
        settle(trial, picks)
        if count(trial[UNSEEN]) == 1:
            turn_up(trial, lowest(trial[UNSEEN]))
            picks[0], picks[1] = lowest(trial[HAND]), lowest(trial[HAND + 1])
            settle(trial, picks)
        lead = trial[SCORE] - trial[SCORE + 1]
        value = 0.0 if to_win else float(lead - position[SCORE] + position[SCORE + 1])
        if to_win and abs(lead) > AT_STAKE[trial[UNSEEN]] + abs(trial[POT]):
            value = 1.0 if lead > 0 else 0.0
        elif trial[UNSEEN]:
            key = _key(trial, to_win)
            slot = (key * SCATTER >> 40) & (len(keys) - 1)
            if keys[slot] != key:
                depth += 1
                for column in range(WIDTH):
                    positions[depth, column] = trial[column]
                stack[depth, _PRIZES], stack[depth, _CELL], totals[depth] = trial[UNSEEN], 0, 0.0
                continue
            value += values[slot]
        elif to_win:
            value = win_share(trial, 0)
        games[depth, row, column] = value
        stack[depth, _CELL] += 1
    return False
