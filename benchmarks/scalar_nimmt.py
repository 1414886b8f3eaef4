"""The baseline for the kernels: random rounds of 6 nimmt!, one at a time, without branches."""

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.jit import njit
from seeno.kernels.rng import Rng, shuffle
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT, ROW_LIMIT, bullheads

PLAYERS = 4
_BULLHEADS = np.array([0, *map(bullheads, range(1, HIGHEST_CARD + 1))])
# A card and its seat, or a row's key and its number, share one integer.
_TAG = 4
_NO_FIT = 128


@njit
def random_rounds(rng: Rng, rounds: int) -> NDArray[np.int64]:
    """Each seat's bullheads over all the rounds."""
    deck = np.arange(1, HIGHEST_CARD + 1)
    totals, shown = np.zeros(PLAYERS, np.int64), np.zeros(PLAYERS, np.int64)
    backs, lengths = np.zeros(ROW_COUNT, np.int64), np.zeros(ROW_COUNT, np.int64)
    heads = np.zeros(ROW_COUNT, np.int64)
    for _ in range(rounds):
        shuffle(rng, deck, ROW_COUNT + PLAYERS * HAND_SIZE)
        for row in range(ROW_COUNT):
            backs[row], lengths[row], heads[row] = deck[row], 1, _BULLHEADS[deck[row]]
        for turn in range(HAND_SIZE):
            for seat in range(PLAYERS):
                shown[seat] = deck[ROW_COUNT + turn * PLAYERS + seat] * _TAG + seat
            for a, b in ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2)):
                shown[a], shown[b] = min(shown[a], shown[b]), max(shown[a], shown[b])
            for place in range(PLAYERS):
                card, best = shown[place] >> 2, 1 << 20
                for row in range(ROW_COUNT):
                    gap = card - backs[row]
                    too_low = gap >> 63
                    key = (gap & ~too_low) | ((_NO_FIT + heads[row]) & too_low)
                    best = min(best, key * _TAG + row)
                row = best & (_TAG - 1)
                keeps = (best < _NO_FIT * _TAG) & (lengths[row] < ROW_LIMIT)
                totals[shown[place] & (_TAG - 1)] += heads[row] * (1 - keeps)
                heads[row] = heads[row] * keeps + _BULLHEADS[card]
                backs[row], lengths[row] = card, lengths[row] * keeps + 1
    return totals
