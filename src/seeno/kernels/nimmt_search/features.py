"""What the network sees: a row of numbers for each card in hand, and one for the table.

Distances are counted in unseen cards, not in face values, so that one network serves every deck
and every number of players.
"""

from math import comb

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.table import (
    BULLHEADS,
    CardSet,
    cheapest,
    count_below,
    row_at,
    row_for,
    size,
    split_lowest,
)
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT, ROW_LIMIT

FEATURES = 32
TABLE_ROW = HAND_SIZE
# Where a network leaves each card's merit. Its own working rows follow.
MERIT_ROW = TABLE_ROW + 1

_STEPS = 200
_SHARES = np.linspace(0, 1, _STEPS + 1)
_MOST_RIVALS = 9
_MEAN_BULLHEADS = 1.5
# [rivals, share, count]: the chance that so many rivals pick from this share of the unseen cards.
_EXACTLY = (
    np.array(
        [
            [comb(n, k) * _SHARES**k * (1 - _SHARES) ** max(n - k, 0) for k in range(ROW_LIMIT)]
            for n in range(_MOST_RIVALS + 1)
        ],
        np.float32,
    )
    .transpose(0, 2, 1)
    .copy()
)
_MORE_THAN = 1 - _EXACTLY.cumsum(axis=2)
# [cards in hand, share]: the chance that a rival holds a card from this share.
_HOLDS = np.array([1 - (1 - _SHARES) ** cards for cards in range(HAND_SIZE + 1)], np.float32)


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def describe(table: int, hand: CardSet, unseen: CardSet, rivals: int, out: Matrix) -> None:
    """Fill a row of `out` for each card, lowest first, and `TABLE_ROW`."""
    cards, hidden = size(hand), size(unseen)
    each = 1.0 / hidden
    # A share that lies exactly on a step must not fall below it by rounding.
    step = _STEPS * each + 1e-9
    cheap_row = cheapest(table)
    least = row_at(table, cheap_row)[2]
    lowest_end = row_at(table, 0)[0]
    too_low = count_below(unseen, lowest_end)

    out[TABLE_ROW, 0] = cards * 0.2 - 1
    out[TABLE_ROW, 1] = 2 / cards
    out[TABLE_ROW, 2] = cards == 1
    out[TABLE_ROW, 3] = cards == 2
    out[TABLE_ROW, 4] = rivals * 0.25 - 1
    out[TABLE_ROW, 5] = 2 / rivals - 0.7
    out[TABLE_ROW, 6] = rivals * cards * each * 2 - 0.7
    out[TABLE_ROW, 7] = least * 0.4 - 1
    out[TABLE_ROW, 8] = too_low * each * 3 - 0.7
    out[TABLE_ROW, 9] = _HOLDS[cards, int(too_low * step)]
    out[TABLE_ROW, 10] = count_below(hand, lowest_end) * 0.5
    out[TABLE_ROW, 11] = 1 - _EXACTLY[rivals, int(too_low * step), 0]
    floor = too_low
    for row in range(ROW_COUNT):
        _, length, stake = row_at(table, row)
        ceiling = hidden if row == ROW_COUNT - 1 else count_below(unseen, row_at(table, row + 1)[0])
        first = 12 + 5 * row
        out[TABLE_ROW, first] = (ceiling - floor) * each * 3 - 0.5
        out[TABLE_ROW, first + 1] = length * 0.5 - 1.5
        out[TABLE_ROW, first + 2] = length == ROW_LIMIT
        out[TABLE_ROW, first + 3] = length == ROW_LIMIT - 1
        out[TABLE_ROW, first + 4] = stake * 0.2 - 1
        floor = ceiling

    rest, previous = hand, -hidden
    for place in range(cards):
        card, rest = split_lowest(rest)
        row = row_for(table, card)
        fits = row >= 0
        end, length, stake = row_at(table, max(row, 0)) if fits else (0, 0, least)
        next_end = row_at(table, row + 1)[0] if row < ROW_COUNT - 1 else HIGHEST_CARD + 1
        _, lower_length, lower_stake = row_at(table, row - 1) if row > 0 else (0, 0, 0)
        rank = count_below(unseen, card)
        gap, above = rank - count_below(unseen, end), count_below(unseen, next_end) - rank
        room = ROW_LIMIT - length if fits else 0
        loss = (stake + room * _MEAN_BULLHEADS) * 0.3
        holds = _HOLDS[cards, int(gap * step)]
        # Real players land in a gap more often than chance, and less often than they could.
        by_chance = _EXACTLY[rivals, int(gap * step), room]
        by_choice = _EXACTLY[rivals, int(holds * _STEPS), room]
        height = rank * each

        out[place, 0] = height * 3 - 1.5
        out[place, 1] = BULLHEADS[card] * 0.4 - 0.6
        for count in range(ROW_LIMIT + 1):
            out[place, 2 + count] = 1.5 * (length == count)
        out[place, 8] = stake * 0.2 - 1
        out[place, 9] = gap * each * 4 - 0.7
        out[place, 10] = 2 / (1 + gap)
        out[place, 11] = holds * 2 - 1
        out[place, 12] = _EXACTLY[rivals, int(gap * step), 0] * 2 - 1
        out[place, 13] = by_chance * 2
        out[place, 14] = by_chance * loss
        out[place, 15] = by_choice * 2
        out[place, 16] = by_choice * loss
        out[place, 17] = _MORE_THAN[rivals, int(gap * step), room] * 2
        out[place, 18] = above * each * 4 - 0.7
        out[place, 19] = _HOLDS[cards, int(above * step)] * 2 - 1
        out[place, 20] = row == cheap_row
        out[place, 21] = row == ROW_COUNT - 1
        out[place, 22] = row == 0
        out[place, 23] = min(place - count_below(hand, end), 4) * 0.5
        out[place, 24] = min(count_below(hand, next_end) - place - 1, 4) * 0.5
        out[place, 25] = lower_length * 0.4 - 0.6
        out[place, 26] = lower_stake * 0.2 - 0.5
        out[place, 27] = 2 * (1 - height) ** 8
        out[place, 28] = 2 * height**8
        out[place, 29] = (2 * place + 1) / cards - 1
        closeness = 1.5 / (1 + (rank - previous) * each * 20) if place else 0.0
        out[place, 30] = closeness
        out[place, 31] = 0
        out[max(place - 1, 0), 31] = closeness
        previous = rank
