"""`seeno.bots.geier.expected_play` for many positions at once."""

import functools

import numpy as np

from seeno.bots.geier.compiled.lookahead import hand_size
from seeno.bots.geier.expected_play import PLAIN_ON_MINUS, PLAIN_ON_PLUS, around
from seeno.kernels.geier_search.position import CARDS, POT, PRIZE_VALUES, UNSEEN, Doubles, Ints


def pot_ranks(positions: Ints) -> Ints:
    """How many of the unseen prizes matter less than the pot."""
    unseen = positions[..., UNSEEN, None] >> np.arange(CARDS) & 1
    ranks: Ints = (unseen * (abs(PRIZE_VALUES) < abs(positions[..., POT, None]))).sum(axis=-1)
    return ranks


def plain_part(positions: Ints) -> Doubles:
    """`[row, place]`: play by the pot's rank, weighted by how much of it is expected."""
    shares = np.where(positions[:, POT, None] < 0, PLAIN_ON_MINUS, PLAIN_ON_PLUS)
    part: Doubles = shares * _around(hand_size(positions))[pot_ranks(positions)]
    return part


def as_expected(positions: Ints, mixes: Doubles) -> Doubles:
    """`[row, seat, place]`: what the others expect of seats with these mixes."""
    plain = plain_part(positions)[:, None]
    expected: Doubles = (1 - plain.sum(axis=2, keepdims=True)) * mixes + plain
    return expected


@functools.cache
def _around(size: int) -> Doubles:
    return np.array([around(place, size) for place in range(size)])
