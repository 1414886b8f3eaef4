"""Every move of one decision, valued on what that seat could know. The coach builds on this."""

from random import Random

import numpy as np

from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.findings import MODEL_ERROR, MoveAnalysis, NimmtAnalysis, seed_of
from seeno.bots.nimmt.goal import Goal, lead
from seeno.bots.nimmt.played_out import correction
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.race import Figures, network_error
from seeno.bots.nimmt.risks import Risk, random_picks, risks_of_moves
from seeno.bots.nimmt.samplers import Lookahead, make_sampler
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.lookahead import Turns
from seeno.kernels.rng import seeded
from seeno.rules import View

# Changes whenever the search changes the figures.
ENGINE = "nimmt-3"
WORK = 30
_BLOCKS, _RESAMPLES = 32, 200
_FEWEST_DEALS, _MOST_DEALS = 32, 20_000
# Plain search is slow, so it gets more work; but an endgame needs no more deals than this.
_PLAIN_WORK, _MOST_PLAIN_DEALS = 5, 256
# Where no network speaks, a card's risk in this turn is tried on so many deals for a unit of work.
_RISK_DEALS = 8
# From hands of these sizes, so many of the best cards are played out, with this much more work.
_PLAYED_OUT, _CONTENDERS, _PLAYING_OUT_WORK = range(2, 7), 3, 2
# Reading the rivals is sampled too, and another reading moves a gap by about this much.
_READING_ERROR = 0.3


def analyse(view: View, work: float = WORK) -> NimmtAnalysis:
    """Value each legal move. The same knowledge and `work` always give the same figures."""
    position = Position.from_view(view)
    seed = seed_of(position)
    budget, moves = SearchBudget(Effort(work, by_clock=False)), position.moves
    sampler = make_sampler(position, seeded(seed), budget)
    affordable, most = budget.left() / sampler.cost(len(moves)), _MOST_DEALS
    if not position.is_compiled:
        affordable, most = affordable * _PLAIN_WORK, _MOST_PLAIN_DEALS
    plays_out = isinstance(sampler, Lookahead) and len(position.hand) in _PLAYED_OUT
    if plays_out:
        affordable /= 2
    deals = min(max(int(affordable), _FEWEST_DEALS), most)
    deals -= deals % _BLOCKS
    if isinstance(sampler, Lookahead):
        turns = sampler.turns(moves, deals)
        points, risks = turns.points, _risks_in(turns)
        model_errors = np.full(len(moves), network_error(len(position.hand)))
        if plays_out:
            points, model_errors = _corrected(position, sampler, points, work)
        model_errors = np.hypot(model_errors, _READING_ERROR)
    else:
        points, risks = sampler.sample(moves, deals), _risks_by_rules(position, seed, work)
        model_errors = np.full(len(moves), MODEL_ERROR)

    values = lead(points).astype(np.float64)
    means = values.mean(axis=0)
    best, second = [*np.argsort(-means, kind="stable"), 0][:2]
    # Neighbouring deals resemble each other a little; the means of long blocks do not.
    blocks = values.reshape(_BLOCKS, -1, len(moves)).mean(axis=1)
    errors = (blocks - blocks[:, [best]]).std(axis=0, ddof=1) / np.sqrt(_BLOCKS)
    errors[best] = errors[second]
    resampled = blocks[np.random.RandomState(0).randint(_BLOCKS, size=(_RESAMPLES, _BLOCKS))]
    wins = np.bincount(resampled.mean(axis=1).argmax(axis=1), minlength=len(moves))
    chances, _ = Goal(position, to_the_end=True).win_chance(points)
    chances = chances.reshape(_BLOCKS, -1, len(moves)).mean(axis=1)
    columns = (
        means,
        errors,
        wins / _RESAMPLES,
        np.maximum(points[:, :, 0].mean(axis=0, dtype=np.float64), [r.own_now for r in risks]),
        *np.transpose(risks),
        chances.mean(axis=0),
        (chances - chances[:, [best]]).std(axis=0, ddof=1) / np.sqrt(_BLOCKS),
        np.maximum(model_errors, model_errors[best]),
    )
    options = tuple(map(MoveAnalysis, moves, *(column.tolist() for column in columns)))
    return NimmtAnalysis(position.ask, options, by_network=position.is_learnt)


def _corrected(
    position: Position, search: Lookahead, points: Matrix, work: float
) -> tuple[Matrix, Figures]:
    """The points after the best cards were played out, and the error that is left for each card."""
    error, microseconds = network_error(len(position.hand)), 1000 * _PLAYING_OUT_WORK * work
    places = np.argsort(-lead(points).mean(axis=0), kind="stable")[:_CONTENDERS]
    contenders = [position.moves[place] for place in places]
    found = correction(search, contenders, error, microseconds, _BLOCKS)
    # What the network misses about the hands is partly the same for every card.
    shifts = found.points.mean(axis=1, keepdims=True).repeat(len(position.moves), axis=1)
    shifts[:, places] = found.points
    errors = np.full(len(position.moves), error)
    errors[places] *= 1 - found.trusted
    return points + shifts.repeat(len(points) // _BLOCKS, axis=0), errors


def _risks_in(turns: Turns) -> list[Risk]:
    sixth = (turns.taken_now > 0) & (turns.too_low == 0)
    means = (m.mean(axis=0, dtype=np.float64) for m in (turns.taken_now, sixth, turns.too_low))
    return list(map(Risk, *means))


def _risks_by_rules(position: Position, seed: int, work: float) -> list[Risk]:
    dealer, deals = Random(seed), max(int(work * _RISK_DEALS), _FEWEST_DEALS)
    return risks_of_moves(position, (random_picks(position, dealer, 1)[0] for _ in range(deals)))
