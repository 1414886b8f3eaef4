"""The `normal` and `hard` levels: a first impression, some chance, and neither NumPy nor Numba."""

import math
from random import Random
from typing import NamedTuple

from seeno.bots.nimmt.estimates import estimate, merits, try_drafting
from seeno.bots.nimmt.position import Position
from seeno.rules import View
from seeno.rules.nimmt import cheapest_row

# How many cards of a draft are tried, and how many of them are kept after each heat.
_DRAFT_FIELD, _DRAFT_HEATS = 44, (8, 3, 1)


class Instinct(NamedTuple):
    """`temperature` is in bullheads. A draft's cards are first tried on `draft_deals`.

    Under rules that the network has not learnt, any other move is tried on `random_deals`.
    """

    temperature: float
    draft_deals: int
    random_deals: int
    weighs_rows: bool


INSTINCTS = {
    "normal": Instinct(temperature=0.75, draft_deals=1, random_deals=6, weighs_rows=False),
    "hard": Instinct(temperature=0.3, draft_deals=2, random_deals=16, weighs_rows=True),
}


class InstinctBot:
    def __init__(self, instinct: Instinct, rng: Random) -> None:
        self._instinct, self._rng = instinct, rng

    def move(self, view: View) -> int:
        position, instinct = Position.from_view(view), self._instinct
        if position.ask == "row" and not instinct.weighs_rows:
            return cheapest_row(position.rows)
        if position.has_first_impression:
            judged = merits(position)
            odds = [math.exp((merit - max(judged)) / instinct.temperature) for merit in judged]
            return self._rng.choices(position.moves, odds)[0]
        if position.ask == "draft":
            return self._draft(position)
        leads = [taken.lead for taken in estimate(position, self._rng, instinct.random_deals)]
        return position.moves[leads.index(max(leads))]

    def _draft(self, position: Position) -> int:
        """Many cards get a few deals, and then the best of them twice as many."""
        cards, deals = position.spread_moves(_DRAFT_FIELD), self._instinct.draft_deals
        leads = dict.fromkeys(cards, 0.0)
        for kept in _DRAFT_HEATS:
            tried = try_drafting(position, cards, self._rng, deals)
            for card, taken in zip(cards, tried, strict=True):
                leads[card] += taken.lead * deals
            cards = sorted(sorted(cards, key=leads.__getitem__)[-kept:])
            deals *= 2
        return cards[0]
