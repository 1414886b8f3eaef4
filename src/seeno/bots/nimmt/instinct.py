"""The `normal` and `hard` levels: the network's first impression, some chance and no search."""

import math
from random import Random
from typing import NamedTuple

from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import candidates, has_first_impression, make_sampler, merit_by_card
from seeno.kernels.rng import seeded
from seeno.rules import View
from seeno.rules.nimmt import cheapest_row


class Instinct(NamedTuple):
    """`temperature` is in bullheads. Where no network speaks, each move is tried on `deals`."""

    temperature: float
    deals: int
    weighs_rows: bool


INSTINCTS = {
    "normal": Instinct(temperature=0.75, deals=20, weighs_rows=False),
    "hard": Instinct(temperature=0.3, deals=64, weighs_rows=True),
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
        sampler = make_sampler(position, seeded(self._rng.getrandbits(64)), no_reading)
        return moves[int(lead(sampler.sample(moves, instinct.deals)).mean(axis=0).argmax())]
