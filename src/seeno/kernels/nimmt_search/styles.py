"""The ways in which a rival may play. The network trains among them, and a search expects them."""

from typing import NamedTuple

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.features import MERIT_ROW
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.network import think
from seeno.kernels.nimmt_search.table import (
    CardSet,
    cheapest,
    row_at,
    row_for,
    size,
    split_lowest,
)
from seeno.rules.nimmt import ROW_LIMIT

# What gives a rival's cards their merits: one of the `Networks`, a rule of thumb, or nothing.
BY_SHARP, BY_SKILLED, BY_SIMPLE, BY_HABIT, BY_CHANCE = range(5)

# A style is one of those and a temperature in bullheads. The order is the network's too.
JUDGES = np.array(
    [BY_SHARP, BY_SHARP, BY_SKILLED, BY_SKILLED, BY_SIMPLE, BY_SIMPLE, BY_HABIT, BY_CHANCE]
)
TEMPERATURES = np.array([0.15, 0.45, 0.3, 0.8, 0.3, 0.9, 0.7, 1.0], np.float32)


class Networks(NamedTuple):
    sharp: Matrix
    skilled: Matrix
    simple: Matrix


@njit(_nrt=False, no_cfunc_wrapper=True)
def judge(
    nets: Networks,
    by: int,
    table: int,
    hand: CardSet,
    unseen: CardSet,
    rivals: int,
    scratch: Matrix,
) -> None:
    """Leave each card's `merit` in `scratch`."""
    if by <= BY_SIMPLE:
        think(nets[by], table, hand, unseen, rivals, scratch)
        return
    for place in range(size(hand)):
        card, hand = split_lowest(hand)
        scratch[MERIT_ROW, place] = -_worry(table, card) if by == BY_HABIT else 0.0


@njit(_nrt=False, no_cfunc_wrapper=True)
def _worry(table: int, card: int) -> float:
    """As many people play: take no row, and stay close to the end of a short one."""
    row = row_for(table, card)
    end, length, stake = row_at(table, row if row >= 0 else cheapest(table))
    if row < 0 or length == ROW_LIMIT:
        return 1.5 + stake
    return min(card - end, 30) * length * length / 100
