"""What a search maximises: the chance to win the game, and a little of the lead in bullheads."""

import math

import numpy as np

from seeno.bots.nimmt.position import Position
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.rules.nimmt import HAND_SIZE

# A player's bullheads in a round of good play: their mean and standard deviation, roughly.
ROUND_MEAN, ROUND_SPREAD = 11.0, 7.5
# A won game is worth this many bullheads of lead. The lead decides once the game is won or lost.
WIN_WORTH = 300.0
# Turns a standard deviation into the scale of the logistic curve that fits it best.
_LOGISTIC = 0.55
_LEAST_SPREAD = 0.5


def lead(points: Matrix) -> Matrix:
    """The others' mean bullheads less one's own. The last axis is the seat, one's own first."""
    weights = np.full(points.shape[-1], 1 / (points.shape[-1] - 1), np.float32)
    weights[0] = -1
    leads: Matrix = np.einsum("...s,s->...", points, weights)
    return leads


class Goal:
    """Turns the bullheads to come in this round into a worth, whose unit is about one bullhead."""

    def __init__(self, position: Position) -> None:
        self._position = position
        turns = HAND_SIZE if position.ask == "draft" else max(len(position.hand) - 1, 0)
        # Whole playouts carry the round's luck with them. Other estimates leave it to come.
        is_played_out = position.is_compiled and not position.is_learnt
        self._rounds_of_luck = 0.0 if is_played_out else turns / HAND_SIZE
        self._unit = 0.0

    def worth(self, points: Matrix) -> Matrix:
        # A game of one round is how a bot's lead is measured, and then the lead is the aim.
        if self._position.rules.rounds == 1:
            return lead(points)
        chance, scale = self.win_chance(points)
        if not self._unit:
            self._unit = 1 + WIN_WORTH * float((chance * (1 - chance)).mean()) / scale
        worth = (lead(points) + WIN_WORTH * chance) / self._unit
        return worth.astype(np.float32, copy=False)

    def win_chance(self, points: Matrix) -> tuple[Matrix, float]:
        """The chance, and about how many bullheads multiply the odds by e."""
        position, luck = self._position, self._rounds_of_luck
        # NumPy is much faster along the first axis than along a short last one.
        totals = points.T.copy()
        totals += np.array(position.scores, np.float32).reshape(-1, 1, 1)
        if position.rules.rounds is not None:
            scale = _scale(luck + max(position.rules.rounds - position.round - 1, 0))
            return _fewest(totals, scale).T, scale
        over = totals - (position.rules.end_score - 0.5)
        spread = _LOGISTIC * max(ROUND_SPREAD * math.sqrt(luck), _LEAST_SPREAD)
        goes_on = (0.5 - 0.5 * np.tanh(over / (2 * spread))).prod(axis=0)
        further = 1 + np.maximum(-over.max(axis=0) / ROUND_MEAN - 0.7, 0)
        now, later = _scale(luck), _scale(1) * np.sqrt(luck + further)
        chance = (1 - goes_on) * _fewest(totals, now) + goes_on * _fewest(totals, later)
        return chance.T, float(((1 - goes_on) * now + goes_on * later).mean())


def _scale(rounds: float) -> float:
    """The logistic scale of the difference between two players after so many rounds."""
    return _LOGISTIC * max(ROUND_SPREAD * math.sqrt(2 * rounds), _LEAST_SPREAD)


def _fewest(totals: Matrix, scale: float | Matrix) -> Matrix:
    odds = np.exp(np.clip((totals[0] - totals) / scale, -30, 30))
    chance: Matrix = 1 / odds.sum(axis=0)
    return chance
