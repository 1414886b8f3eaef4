"""Sets of cards and the four rows as plain integers, so that a search copies nothing.

A table holds each row's last card, length and bullheads, sorted by last card. That is all that
matters unless cards may also go in front of a row, which this module does not cover.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numpy.typing import NDArray

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import intrinsic
from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT, ROW_LIMIT, bullheads, cost

CardSet: TypeAlias = tuple[int, int]
Integers: TypeAlias = NDArray[np.int64]

NO_CARDS = (0, 0)
CHEAPEST = -1
BULLHEADS = np.array([0, *map(bullheads, range(1, HIGHEST_CARD + 1))], np.int64)

_FIRST_WORD = 56
_ROW_BITS, _ROW_MASK = 15, 2**15 - 1
_END, _LENGTH = 8, 5
_SEAT_BITS = 6

# Kernels that only other kernels call, and that allocate nothing, compile and run faster so.
inner = njit(_nrt=False, no_cfunc_wrapper=True, forceinline=True, fastmath=True)


def card_set(cards: Iterable[int]) -> CardSet:
    high, low = divmod(sum(1 << card for card in cards), 1 << _FIRST_WORD)
    return low, high


def pack_rows(rows: Iterable[Sequence[int]]) -> int:
    packed = sorted(row[-1] << _END | len(row) << _LENGTH | cost(row) for row in rows)
    return sum(row << _ROW_BITS * place for place, row in enumerate(packed))


@intrinsic
def _ones(_typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, given: builder.ctpop(given[0])


@inner
def toggled(cards: CardSet, card: int) -> CardSet:
    """The set with this card added, or taken away if it was there."""
    bit = 1 << card % _FIRST_WORD
    low = bit if card < _FIRST_WORD else 0
    return cards[0] ^ low, cards[1] ^ bit ^ low


@inner
def differing(cards: CardSet, others: CardSet) -> CardSet:
    """The cards that are in just one of two sets."""
    return cards[0] ^ others[0], cards[1] ^ others[1]


@inner
def size(cards: CardSet) -> int:
    return int(_ones(cards[0]) + _ones(cards[1]))


@inner
def count_below(cards: CardSet, card: int) -> int:
    low = min(card, _FIRST_WORD)
    return size((cards[0] & ((1 << low) - 1), cards[1] & ((1 << (card - low)) - 1)))


@inner
def split_lowest(cards: CardSet) -> tuple[int, CardSet]:
    """The lowest card, and the rest."""
    word, first = (cards[0], 0) if cards[0] else (cards[1], _FIRST_WORD)
    card = first + _ones(~word & (word - 1))
    return card, toggled(cards, card)


@inner
def row_at(table: int, row: int) -> tuple[int, int, int]:
    """A row's last card, length and bullheads."""
    packed = table >> _ROW_BITS * row & _ROW_MASK
    return packed >> _END, packed >> _LENGTH & 7, packed & 31


@inner
def row_for(table: int, card: int) -> int:
    """The row that a card joins, or -1 if it is too low."""
    row = -1
    for other in range(ROW_COUNT):
        row += row_at(table, other)[0] < card
    return row


@inner
def cheapest(table: int) -> int:
    best = row_at(table, 0)[2] * ROW_COUNT
    for row in range(1, ROW_COUNT):
        best = min(best, row_at(table, row)[2] * ROW_COUNT + row)
    return best % ROW_COUNT


@inner
def new_row(card: int) -> int:
    return int(card << _END | 1 << _LENGTH | BULLHEADS[card])


@inner
def new_table(start: CardSet) -> int:
    table = 0
    for row in range(ROW_COUNT):
        card, start = split_lowest(start)
        table |= new_row(card) << _ROW_BITS * row
    return table


@inner
def play_turn(table: int, picks: CardSet, owners: Integers, choice: int) -> tuple[int, int, int]:
    """The next table, the bullheads taken by seat (for `taken_by`), and their sum.

    `owners` gives the seat of each card. If the lowest is too low it takes the row `choice`.
    """
    by_seat = total = 0
    for _ in range(size(picks)):
        card, picks = split_lowest(picks)
        row = row_for(table, card)
        if row < 0:
            row = cheapest(table) if choice == CHEAPEST else choice
            taken = row_at(table, row)[2]
            lower = table & (1 << _ROW_BITS * row) - 1
            higher = table & -1 << _ROW_BITS * (row + 1)
            table = higher | lower << _ROW_BITS | new_row(card)
        else:
            _, length, stake = row_at(table, row)
            full = length == ROW_LIMIT
            taken = stake if full else 0
            grown = new_row(card) + (0 if full else length << _LENGTH | stake)
            table = table & ~(_ROW_MASK << _ROW_BITS * row) | grown << _ROW_BITS * row
        by_seat += taken << _SEAT_BITS * owners[card]
        total += taken
    return table, by_seat, total


@inner
def taken_by(by_seat: int, seat: int) -> int:
    return by_seat >> _SEAT_BITS * seat & (1 << _SEAT_BITS) - 1


@inner
def margin(own: int, total: int, rivals: int) -> float:
    """The others' mean bullheads less one's own."""
    return (total - own) / rivals - own
