"""Every move of one decision, valued on what that seat could know. The coach builds on this."""

import hashlib
import json
from dataclasses import dataclass
from random import Random

import numpy as np

from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import Lookahead, Turns, make_sampler
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.rng import seeded
from seeno.rules import View
from seeno.rules.nimmt import cheapest_row, cost
from seeno.rules.shapes import Ask

# Changes whenever the search changes the figures.
ENGINE = "nimmt-1"
WORK = 30
# The network's typical error in a gap between two moves, which `MoveAnalysis.error` leaves out.
# `python -m benchmarks.nimmt_model_error` measures it.
MODEL_ERROR = 0.7
_FEWEST_DEALS, _MOST_DEALS = 32, 20_000
_BLOCKS, _RESAMPLES = 32, 200
# Where no network speaks, turns are placed by the rules, which can afford this many cards.
_PLACED_CARDS = 2500


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    """One legal move. All figures are expectations in bullheads, or chances.

    `value` is the others' mean bullheads less one's own, from now to the end of the round, so
    higher is better. `error` is the standard error of its gap to the best move; the best move has
    that of its gap to the second. `weight` is how often this search would end on the move.
    """

    move: int
    value: float
    error: float
    weight: float
    own: float
    own_now: float
    sixth: float
    too_low: float


@dataclass(frozen=True, slots=True)
class NimmtAnalysis:
    """`options` are in the order of the moves. `by_network` is false for random playouts."""

    ask: Ask
    options: tuple[MoveAnalysis, ...]
    by_network: bool

    @property
    def best(self) -> MoveAnalysis:
        return max(self.options, key=lambda option: option.value)


def analyse(view: View, work: float = WORK) -> NimmtAnalysis:
    """Value each legal move. The same knowledge and `work` always give the same figures."""
    position = Position.from_view(view)
    seed = _seed(position)
    budget, moves = SearchBudget(Effort(work, by_clock=False)), position.moves
    sampler = make_sampler(position, seeded(seed), budget)
    deals = min(max(int(budget.left() / sampler.cost(len(moves))), _FEWEST_DEALS), _MOST_DEALS)
    deals -= deals % _BLOCKS
    if isinstance(sampler, Lookahead):
        points, taken_now, too_low = sampler.turns(moves, deals)
    else:
        points, taken_now, too_low = _this_turn(position, sampler.sample(moves, deals), seed)

    values = lead(points).astype(np.float64)
    means = values.mean(axis=0)
    best, second = [*np.argsort(-means, kind="stable"), 0][:2]
    # Neighbouring deals resemble each other a little; the means of long blocks do not.
    blocks = values.reshape(_BLOCKS, -1, len(moves)).mean(axis=1)
    errors = (blocks - blocks[:, [best]]).std(axis=0, ddof=1) / np.sqrt(_BLOCKS)
    errors[best] = errors[second]
    resampled = blocks[np.random.RandomState(0).randint(_BLOCKS, size=(_RESAMPLES, _BLOCKS))]
    wins = np.bincount(resampled.mean(axis=1).argmax(axis=1), minlength=len(moves))
    columns = (
        means,
        errors,
        wins / _RESAMPLES,
        points[:, :, 0].mean(axis=0, dtype=np.float64),
        taken_now.mean(axis=0, dtype=np.float64),
        ((taken_now > 0) & (too_low == 0)).mean(axis=0),
        too_low.mean(axis=0, dtype=np.float64),
    )
    options = tuple(map(MoveAnalysis, moves, *(column.tolist() for column in columns)))
    return NimmtAnalysis(position.ask, options, by_network=position.is_learnt)


def _seed(position: Position) -> int:
    """From the cards and the options that were changed, so that a new option changes no draw."""
    cards = [position.moves, position.rows.cards, position.hands, position.unseen]
    known = json.dumps([position.ask, position.rules.changed(), cards], sort_keys=True)
    return int.from_bytes(hashlib.sha256(known.encode()).digest()[:8])


def _this_turn(position: Position, points: Matrix, seed: int) -> Turns:
    """What one's own card takes at once, where the sampler does not tell."""
    moves, rng = position.moves, Random(seed)
    deals = _PLACED_CARDS // (position.players * len(moves)) if position.ask == "card" else 1
    taken_now, too_low = np.zeros((2, deals, len(moves)), np.float32)
    if position.ask == "row":
        too_low[:] = 1
        taken_now[:] = [cost(position.rows[row]) for row in moves]
    for deal in range(deals if position.ask == "card" else 0):
        if position.open_hands:
            picks = [rng.choice(hand) for hand in position.hands[1:]]
        else:
            picks = rng.sample(position.unseen, position.players - 1)
        for move, card in enumerate(moves):
            rows = position.rows.play_cheaply([p for p in picks if p < card], [0] * len(picks))
            spot = rows.find_spot(card)
            if spot is None or rows.is_full(spot.row):
                taken_now[deal, move] = cost(rows[cheapest_row(rows) if spot is None else spot.row])
                too_low[deal, move] = spot is None
    return Turns(points, taken_now, too_low)
