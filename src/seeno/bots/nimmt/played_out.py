"""Rounds played to their end, which correct the network where it errs most: late in a round."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.race import trust
from seeno.bots.nimmt.samplers import Lookahead
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.rules.nimmt import HAND_SIZE

_MOST_ROUNDS = 512


class Correction(NamedTuple):
    """What to add to the network's `points`, by [block of rounds, move, seat]. The share `trusted`
    of the network's error is then gone from the gaps between the moves that were played out."""

    points: Matrix
    trusted: float


def correction(
    search: Lookahead, moves: Sequence[int], error: float, microseconds: float, blocks: int
) -> Correction:
    """For two or more `moves`, whose gaps the network misjudges by about `error`."""
    affordable = min(int(microseconds / search.cost(len(moves), HAND_SIZE)), _MOST_ROUNDS)
    rounds = max(affordable // blocks, 1) * blocks
    turns = search.turns(moves, rounds, HAND_SIZE)
    surprises = turns.deep_points - turns.points
    by_block = surprises.reshape(blocks, -1, *surprises.shape[1:]).mean(axis=1)
    leads = lead(by_block).astype(np.float64)
    noise = (leads[:, 1:] - leads[:, :1]).var(axis=0, ddof=1) / blocks
    trusted = float(trust(error**2, noise, rounds).mean())
    return Correction(trusted * by_block, trusted)
