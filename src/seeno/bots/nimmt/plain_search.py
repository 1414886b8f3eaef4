"""Search that asks only ``Rows`` where a card goes, and so is right under every variant."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from seeno.bots.nimmt.position import Position
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.rng import Rng, next64
from seeno.rules.nimmt import Rows, cheapest_row, cost

# Nominal microseconds to place one card.
PLAIN_COST = 5.0
# A bot that looks at this turn alone is hardly better than `easy`.
FEWEST_TURNS = 2


class Risk(NamedTuple):
    """What a move takes in this very turn: its mean bullheads, and the chance of each cause.

    A card that is `too_low` lies below every row. `no_row` is any other that fits nowhere.
    """

    own_now: float
    sixth: float = 0.0
    too_low: float = 0.0
    no_row: float = 0.0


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
            theirs = _rivals_cards(position, dealer, self._turns)
            order = dealer.sample(position.hand, len(position.hand))
            for place, first in enumerate(moves or order[:1]):
                mine = [first, *(card for card in order if card != first)]
                rows, taken = position.rows, [0] * position.players
                for cards in zip(mine[: self._turns], *theirs, strict=True):
                    rows = rows.play_cheaply(cards, taken)
                points[deal, place] = taken
        return points


def card_risks(position: Position, dealer: Random, deals: int) -> list[Risk]:
    """For each move, against random cards."""
    totals = np.zeros((len(position.moves), len(Risk._fields)))
    for _ in range(deals):
        rows = position.rows
        waiting = sorted(cards[0] for cards in _rivals_cards(position, dealer, 1))
        for place, card in enumerate(position.moves):
            while waiting and waiting[0] < card:
                rows = rows.play_cheaply([waiting.pop(0)], [0])
            if risk := _risk_on(rows, card):
                totals[place] += risk
    return [Risk(*means) for means in (totals / deals).tolist()]


def _risk_on(rows: Rows, card: int) -> Risk | None:
    if spot := rows.find_spot(card):
        return Risk(cost(rows[spot.row]), sixth=1) if rows.is_full(spot.row) else None
    price = cost(rows[cheapest_row(rows)])
    is_too_low = rows.must_choose(0, card).why == "too_low"
    return Risk(price, too_low=1) if is_too_low else Risk(price, no_row=1)


def _rivals_cards(position: Position, dealer: Random, turns: int) -> list[list[int]]:
    if position.open_hands:
        return [dealer.sample(hand, turns) for hand in position.hands[1:]]
    cards = dealer.sample(position.unseen, turns * (position.players - 1))
    return [cards[first : first + turns] for first in range(0, len(cards), turns)]
