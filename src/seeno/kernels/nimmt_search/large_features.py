"""What the large network sees beyond `features`: neighbouring rows and cards, and the rivals."""

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.features import FEATURES, TABLE_ROW
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.table import (
    BULLHEADS,
    CardSet,
    card_set,
    cheapest,
    count_below,
    inner,
    row_at,
    row_for,
    size,
    split_lowest,
)
from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT, ROW_LIMIT

CARD_FEATURES = 48
# The table's features end with the share of the rivals who play in each of so many styles.
STYLES = 8
_FIRST_STYLE = 48
TABLE_FEATURES = _FIRST_STYLE + STYLES

_LOGS = np.log1p(np.arange(HIGHEST_CARD + 2), dtype=np.float32)
# The cards with 2 or 3 bullheads, and those with 5 or 7.
_DEAR = card_set(np.flatnonzero((BULLHEADS > 1) & (BULLHEADS < 5)).tolist())
_DEAREST = card_set(np.flatnonzero(BULLHEADS >= 5).tolist())


@njit(_nrt=False, no_cfunc_wrapper=True)
def expect_styles(shares: Matrix, out: Matrix) -> None:
    """This stays in `out` for every later position."""
    for style in range(STYLES):
        out[TABLE_ROW, _FIRST_STYLE + style] = 2 * shares[style]


@inner
def _count_between(cards: CardSet, among: CardSet, low: int, high: int) -> int:
    both = cards[0] & among[0], cards[1] & among[1]
    return count_below(both, high) - count_below(both, low)


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def describe_more(table: int, hand: CardSet, unseen: CardSet, rivals: int, out: Matrix) -> None:
    cards, hidden, cheap_row = size(hand), size(unseen), cheapest(table)
    floor, second_cheapest = count_below(unseen, row_at(table, 0)[0]), 99
    out[TABLE_ROW, FEATURES] = _LOGS[floor] * 0.7 - 1.3
    for row in range(ROW_COUNT):
        _, length, stake = row_at(table, row)
        ceiling = hidden if row == ROW_COUNT - 1 else count_below(unseen, row_at(table, row + 1)[0])
        first = FEATURES + 1 + 3 * row
        out[TABLE_ROW, first] = _LOGS[ceiling - floor] * 0.7 - 1.3
        out[TABLE_ROW, first + 1] = length == ROW_LIMIT - 2
        out[TABLE_ROW, first + 2] = row == cheap_row
        if row != cheap_row:
            second_cheapest = min(second_cheapest, stake)
        floor = ceiling
    out[TABLE_ROW, 45] = second_cheapest * 0.3 - 1.2
    out[TABLE_ROW, 46] = rivals == 1
    out[TABLE_ROW, 47] = cards == 3

    previous_rank = previous_row = -hidden
    for place in range(cards):
        card, hand = split_lowest(hand)
        row = row_for(table, card)
        end, length, _ = row_at(table, row) if row >= 0 else (0, ROW_LIMIT, 0)
        _, upper_length, upper_stake = row_at(table, row + 1) if row < ROW_COUNT - 1 else (0, 0, 0)
        lower_length = row_at(table, row - 1)[1] if row > 0 else 0
        rank = count_below(unseen, card)
        gap, room = rank - count_below(unseen, end), ROW_LIMIT - length
        dear = 1.5 * _count_between(unseen, _DEAR, end, card)
        dear += 4.3 * _count_between(unseen, _DEAREST, end, card)

        out[place, 32] = _LOGS[gap] * 0.7 - 1.3
        out[place, 33] = min(gap, rivals) < room
        out[place, 34] = row >= 0 and gap <= room
        out[place, 35] = dear / (1 + gap) - 0.5
        out[place, 36] = row == 1
        out[place, 37] = row == 2
        out[place, 38] = upper_length * 0.4 - 0.6
        out[place, 39] = upper_stake * 0.2 - 0.5
        out[place, 40] = upper_length == ROW_LIMIT
        out[place, 41] = row + 1 == cheap_row
        out[place, 42] = lower_length == ROW_LIMIT
        out[place, 43] = row - 1 == cheap_row
        # How safely this card could follow the one before it into a row.
        near = 2 / (1 + rank - previous_rank) if place else 0.0
        joined = near if row == previous_row else 0.0
        out[place, 44], out[place, 45] = near, joined
        out[place, 46] = out[place, 47] = 0
        out[max(place - 1, 0), 46], out[max(place - 1, 0), 47] = near, joined
        previous_rank, previous_row = rank, row
