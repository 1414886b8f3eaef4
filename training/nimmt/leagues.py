"""Whom a network meets while it learns."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.table import Integers
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT

MOST_PLAYERS = 10
# A table's size is drawn from these, which gives four players two hands in five.
TABLE_SIZES = tuple(np.repeat(np.arange(2, 11), [20, 12, 38, 6, 6, 2, 2, 1, 3]).tolist())
TACTICS_SHARE = 0.08
# The higher, the closer a table's mix of styles stays to the league's.
_EVENNESS = 5.0


class Seating(NamedTuple):
    """The network is told the `shares` that the seats' `styles` were drawn by, but not those."""

    deck_size: int
    shares: Matrix
    styles: Integers


@dataclass(frozen=True)
class League:
    """`usual` is each style's share, and `alike` how often a table is mostly of that one.

    A network that `plans` expects to play its own best cards later. Any other expects random ones.
    """

    usual: tuple[float, ...]
    alike: tuple[float, ...]
    plans: bool = True
    table_sizes: tuple[int, ...] = TABLE_SIZES

    def seat(self, dealer: np.random.Generator) -> Seating:
        players = self.table_sizes[dealer.integers(len(self.table_sizes))]
        is_tactics = dealer.random() < TACTICS_SHARE
        # Drawn as a search finds them: from knowing nothing, to being sure of one style.
        mixed = dealer.dirichlet(_EVENNESS * np.array(self.usual))
        sureness = min(1.0, 1.2 * dealer.random())
        shares = sureness * dealer.multinomial(1, self.alike) + (1 - sureness) * mixed
        styles = np.repeat(np.arange(len(shares)), dealer.multinomial(players, shares))
        deck_size = players * HAND_SIZE + ROW_COUNT if is_tactics else HIGHEST_CARD
        return Seating(deck_size, shares.astype(np.float32), styles)


_RANDOM = (0, 0, 0, 0, 0, 0, 0, 1.0)
_EXPERTS = (0.5, 0.5, 0, 0, 0, 0, 0, 0)
_ITSELF_AND_SIMPLE = (0.2, 0.26, 0, 0, 0.2, 0.26, 0, 0.08)

LEAGUES = {
    "simple": League(_RANDOM, _RANDOM, plans=False),
    "skilled": League(_ITSELF_AND_SIMPLE, _ITSELF_AND_SIMPLE),
    "sharp": League(
        usual=(0.25, 0.25, 0.11, 0.1, 0.08, 0.07, 0.07, 0.07),
        alike=(0.33, 0.22, 0.08, 0.07, 0.06, 0.05, 0.06, 0.13),
    ),
    "best-response": League(_EXPERTS, _EXPERTS, table_sizes=(4,)),
}
