"""Equilibria of two-player zero-sum matrix games, by the simplex method."""

import numpy as np

from seeno.kernels.geier_search.position import CARDS, Doubles
from seeno.kernels.jit import njit

_TINY = 1e-9
# Bland's rule cannot cycle but is slow, so it takes over only after this many pivots.
_GREEDY_PIVOTS = 60
_MOST_PIVOTS = 2000
SCRATCH = (CARDS + 2, CARDS + 2)


@njit
def solve(payoffs: Doubles, size: int, table: Doubles, mixes: Doubles) -> float:
    """The value of `payoffs[:size, :size]` to the row player, who maximises.

    `mixes[0]` and `mixes[1]` get the strategies of the row and the column player. `table`, of
    shape `SCRATCH`, is overwritten; its last row and column say which move each line stands for.
    """
    least = most = payoffs[0, 0]
    for row in range(size):
        for column in range(size):
            least, most = min(least, payoffs[row, column]), max(most, payoffs[row, column])
    span = max(most - least, _TINY)
    names = CARDS + 1
    for row in range(size):
        for column in range(size):
            table[row, column] = (payoffs[row, column] - least) / span + 1.0
        table[row, size], table[size, row] = 1.0, -1.0
        table[row, names], table[names, row] = row, size + row
    table[size, size] = 0.0

    for pivots in range(_MOST_PIVOTS):
        enters, best = -1, np.inf
        for column in range(size):
            rank = table[size, column] if pivots < _GREEDY_PIVOTS else table[names, column]
            if table[size, column] < -_TINY and rank < best:
                enters, best = column, rank
        if enters < 0:
            break
        leaves, best = 0, np.inf
        for row in range(size):
            if table[row, enters] > _TINY:
                ratio = table[row, size] / table[row, enters]
                if ratio < best or (ratio == best and table[row, names] < table[leaves, names]):
                    leaves, best = row, ratio
        inverse = 1.0 / table[leaves, enters]
        for row in range(size + 1):
            if row != leaves:
                factor = table[row, enters] * inverse
                for column in range(size + 1):
                    table[row, column] -= factor * table[leaves, column]
                table[row, enters] = -factor
        for column in range(size + 1):
            table[leaves, column] *= inverse
        table[leaves, enters] = inverse
        table[leaves, names], table[names, enters] = table[names, enters], table[leaves, names]

    value = 1.0 / table[size, size]
    for line in range(size):
        mixes[0, line] = mixes[1, line] = 0.0
    for line in range(size):
        if table[names, line] < size:
            mixes[0, int(table[names, line])] = max(table[size, line], 0.0) * value
        if table[line, names] >= size:
            mixes[1, int(table[line, names]) - size] = max(table[line, size], 0.0) * value
    return float((value - 1.0) * span + least)


@njit
def _solve_each(games: Doubles, table: Doubles, mixes: Doubles) -> None:
    for game in range(len(games)):
        solve(games[game], games.shape[1], table, mixes[game])


def equilibria(games: Doubles) -> Doubles:
    """For a stack of square games, the row player's and the column player's mix in each.

    >>> equilibria(np.array([[[3.0, 0.0], [0.0, 1.0]]])).round(2).tolist()
    [[[0.25, 0.75], [0.25, 0.75]]]
    """
    mixes = np.empty((len(games), 2, games.shape[1]))
    _solve_each(np.ascontiguousarray(games, np.float64), np.empty(SCRATCH), mixes)
    mixes /= mixes.sum(axis=2, keepdims=True)
    return mixes
