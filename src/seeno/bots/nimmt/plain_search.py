"""Search that asks only ``Rows`` where a card goes, and so is right under every variant."""

from collections.abc import Sequence
from random import Random

import numpy as np

from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.risks import random_picks
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.rng import Rng, next64

# Nominal microseconds to place one card.
PLAIN_COST = 5.0
# A bot that looks at this turn alone is hardly better than `easy`.
FEWEST_TURNS = 2


class NextTurns:
    """Random cards for a few turns. Many short tries tell more than a few noisy whole rounds."""

    def __init__(self, position: Position, rng: Rng, turns: int) -> None:
        self._position, self._rng = position, rng
        self._turns = min(turns, len(position.hand))

    def cost(self, moves: int) -> float:
        return PLAIN_COST * self._position.players * self._turns * moves

    def sample(self, moves: Sequence[int], deals: int) -> Matrix:
        """With no `moves`, one's own first card is random too."""
        position, dealer = self._position, Random(int(next64(self._rng)))
        points = np.zeros((deals, max(len(moves), 1), position.players), np.float32)
        for deal in range(deals):
            theirs = random_picks(position, dealer, self._turns)
            order = dealer.sample(position.hand, len(position.hand))
            for place, first in enumerate(moves or order[:1]):
                mine = [first, *(card for card in order if card != first)]
                rows, taken = position.rows, [0] * position.players
                for card, picks in zip(mine[: self._turns], theirs, strict=True):
                    rows = rows.play_cheaply([card, *picks], taken)
                points[deal, place] = taken
        return points
