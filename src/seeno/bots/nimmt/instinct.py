"""The `normal` and `hard` levels: the network's first impression, some chance and no search."""

import math
from random import Random
from typing import NamedTuple

from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.plain_search import FEWEST_TURNS
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import candidates, has_first_impression, make_sampler, merit_by_card
from seeno.kernels.rng import seeded
from seeno.rules import View
from seeno.rules.nimmt import cheapest_row


class Instinct(NamedTuple):
    """`temperature` is in bullheads. Where no network speaks, each move is tried on `deals`.

    Where no kernel knows the rules either, it is tried on `plain_deals`, for a few turns.
    """

    temperature: float
    deals: int
    plain_deals: int
    weighs_rows: bool


INSTINCTS = {
    "normal": Instinct(temperature=0.75, deals=20, plain_deals=32, weighs_rows=False),
    "hard": Instinct(temperature=0.3, deals=64, plain_deals=64, weighs_rows=True),
}


class InstinctBot:
    def __init__(self, instinct: Instinct, rng: Random) -> None:
        self._instinct, self._rng = instinct, rng

    def move(self, view: View) -> int:
        position, instinct = Position.from_view(view), self._instinct
        moves = candidates(position)
        if position.ask == "row" and not instinct.weighs_rows:
            return cheapest_row(position.rows)
        if has_first_impression(position):
            merit = merit_by_card(position)
            best = max(merit[card] for card in moves)
            odds = [math.exp((merit[card] - best) / instinct.temperature) for card in moves]
            return self._rng.choices(moves, odds)[0]
        no_reading = SearchBudget(Effort(0, by_clock=False))
        rng = seeded(self._rng.getrandbits(64))
        sampler = make_sampler(position, rng, no_reading, FEWEST_TURNS)
        deals = instinct.deals if position.is_compiled else instinct.plain_deals
        return moves[int(lead(sampler.sample(moves, deals)).mean(axis=0).argmax())]
