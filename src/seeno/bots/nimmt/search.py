"""The `expert` level: race the moves on the same sampled deals, and drop those that fall behind."""

from collections.abc import Callable
from random import Random

import numpy as np

from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import Goal
from seeno.bots.nimmt.plain_search import FEWEST_TURNS, PLAIN_COST
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import candidates, make_sampler, merit_by_card
from seeno.kernels.rng import Rng, seeded
from seeno.rules import View

# The network seldom misjudges a card by this many bullheads.
SHORTLIST = 3.5
# A move is dropped once it is this many standard errors from gaining `NEGLIGIBLE` bullheads.
SURE, NEGLIGIBLE = 2.0, 0.06
# Rare disasters need this many deals to show at all.
TRUSTED_DEALS = 128
FEWEST_DEALS = 4
# Nominal microseconds: the longest batch, and Python's share of a batch and of a move.
BATCH, BATCH_COST, MOVE_COST = 2500.0, 200.0, 400.0


class ExpertBot:
    def __init__(self, rng: Random, effort: Callable[[], Effort]) -> None:
        self._rng, self._effort = rng, effort

    def move(self, view: View) -> int:
        budget = SearchBudget(self._effort())
        return best_move(Position.from_view(view), seeded(self._rng.getrandbits(64)), budget)


def best_move(position: Position, rng: Rng, budget: SearchBudget) -> int:
    budget.charge(MOVE_COST)
    moves = _shortlist(position)
    if len(moves) == 1:
        return moves[0]
    # A plain search looks only as far ahead as leaves it enough deals.
    turn_cost = TRUSTED_DEALS * len(moves) * position.players * PLAIN_COST
    plain_turns = max(int(budget.left() / turn_cost), FEWEST_TURNS)
    sampler, goal = make_sampler(position, rng, budget, plain_turns), Goal(position)
    # Running sums of the worths and of their products keep the memory flat in a long search.
    count, sums, products = 0, np.zeros(len(moves)), np.zeros((len(moves), len(moves)))
    while len(moves) > 1:
        cost = sampler.cost(len(moves))
        fitting = int((budget.left() - BATCH_COST) / cost)
        deals = min(fitting, max(int(BATCH / cost), FEWEST_DEALS))
        if deals < FEWEST_DEALS:
            if count or position.has_first_impression:
                break
            deals = FEWEST_DEALS if position.is_compiled else 1
        deals = min(deals, max(count, TRUSTED_DEALS, int(3 * BATCH_COST / cost)))
        worths = goal.worth(sampler.sample(moves, deals)).astype(np.float64)
        budget.charge(deals * cost + BATCH_COST)
        count += deals
        sums += worths.sum(axis=0)
        # Unlike `@`, this never wakes the threads of a linear algebra library.
        products += np.einsum("di,dj->ij", worths, worths)
        best = int(sums.argmax())
        behind = (sums[best] - sums) / count
        squares = (products.diagonal() + products[best, best] - 2 * products[best]) / count
        errors = np.sqrt(np.maximum(squares - behind**2, 0) / count)
        if count >= TRUSTED_DEALS or position.ask == "draft":
            keep = SURE * errors - behind > NEGLIGIBLE
            keep[best] = True
            moves = [move for move, kept in zip(moves, keep, strict=True) if kept]
            sums, products = sums[keep], products[keep][:, keep]
    if count < TRUSTED_DEALS and position.has_first_impression:
        return moves[0]
    return moves[int(sums.argmax())]


def _shortlist(position: Position) -> list[int]:
    """The moves worth searching, with the network's choice first."""
    if len(position.moves) == 1 or not position.has_first_impression:
        return candidates(position)
    merit = merit_by_card(position)
    moves = sorted(position.moves, key=merit.__getitem__, reverse=True)
    return [card for card in moves if merit[card] > merit[moves[0]] - SHORTLIST]
