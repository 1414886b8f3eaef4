"""The `expert` level: race the moves on the same sampled deals, and drop those that fall behind."""

from collections.abc import Callable
from random import Random

import numpy as np

from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import Goal
from seeno.bots.nimmt.plain_search import FEWEST_TURNS, PLAIN_COST
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.race import Race, network_error
from seeno.bots.nimmt.samplers import Lookahead, candidates, make_sampler, merit_by_card
from seeno.kernels.rng import Rng, seeded
from seeno.rules import View
from seeno.rules.nimmt import HAND_SIZE

# The network seldom misjudges a card by this many bullheads.
SHORTLIST = 3.0
# A move is dropped once it is this many standard errors from gaining `NEGLIGIBLE` bullheads.
SURE, NEGLIGIBLE = 2.0, 0.05
# Rare disasters need this many deals to show at all.
TRUSTED_DEALS = 128
FEWEST_DEALS = 4
# Time goes into playing the round out once the gaps' noise is this share of the network's error.
SETTLED = 0.5
# Fewer rounds than this would hardly correct the network.
FEWEST_ROUNDS = 32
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
    error = network_error(len(position.hand))
    race = Race(moves, error)
    while len(race.moves) > 1:
        count, cost = race.shallow.count, sampler.cost(len(race.moves))
        fitting = int((budget.left() - BATCH_COST) / cost)
        deals = min(fitting, max(int(BATCH / cost), FEWEST_DEALS))
        if deals < FEWEST_DEALS:
            if count or position.has_first_impression:
                break
            deals = FEWEST_DEALS if position.is_compiled else 1
        deals = min(deals, max(count, TRUSTED_DEALS, int(3 * BATCH_COST / cost)))
        race.shallow.add(goal.worth(sampler.sample(race.moves, deals)))
        budget.charge(deals * cost + BATCH_COST)
        behind, noise, doubt = race.standing()
        if race.shallow.count < TRUSTED_DEALS and position.ask != "draft":
            continue
        if isinstance(sampler, Lookahead) and _has_time_to_play_out(sampler, budget):
            race.keep(SURE * np.sqrt(noise + doubt) - behind > NEGLIGIBLE)
            if race.standing()[1].max() < (SETTLED * error) ** 2:
                _play_out(race, sampler, goal, budget)
                break
        else:
            race.keep(SURE * np.sqrt(noise) - behind > NEGLIGIBLE)
    if race.shallow.count < TRUSTED_DEALS and position.has_first_impression:
        return moves[0]
    return race.best


def _has_time_to_play_out(sampler: Lookahead, budget: SearchBudget) -> bool:
    return budget.left() > FEWEST_ROUNDS * sampler.cost(2, HAND_SIZE)


def _play_out(race: Race, sampler: Lookahead, goal: Goal, budget: SearchBudget) -> None:
    while len(race.moves) > 1:
        cost = sampler.cost(len(race.moves), HAND_SIZE)
        deals = int(min(budget.left() - 2 * BATCH_COST, max(BATCH, FEWEST_ROUNDS * cost)) / cost)
        if deals < FEWEST_DEALS:
            return
        turns = sampler.turns(race.moves, deals, HAND_SIZE)
        worths = goal.worth(turns.points)
        race.shallow.add(worths)
        race.deeper.add(goal.worth(turns.deep_points) - worths)
        budget.charge(deals * cost + 2 * BATCH_COST)
        behind, noise, doubt = race.standing()
        race.keep(SURE * np.sqrt(noise + doubt) - behind > NEGLIGIBLE)


def _shortlist(position: Position) -> list[int]:
    """The moves worth searching, with the network's choice first."""
    if len(position.moves) == 1 or not position.has_first_impression:
        return candidates(position)
    merit = merit_by_card(position)
    moves = sorted(position.moves, key=merit.__getitem__, reverse=True)
    return [card for card in moves if merit[card] > merit[moves[0]] - SHORTLIST]
