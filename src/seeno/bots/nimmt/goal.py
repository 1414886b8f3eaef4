"""What a search maximises: the chance to win the game, and a little of the lead in bullheads."""

import numpy as np

from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.winning import ROUND_MEAN, SOONER, WIN_WORTH, gap_scale, total_scale
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.rules.nimmt import HAND_SIZE


def lead(points: Matrix) -> Matrix:
    """The others' mean bullheads less one's own. The last axis is the seat, one's own first."""
    weights = np.full(points.shape[-1], 1 / (points.shape[-1] - 1), np.float32)
    weights[0] = -1
    leads: Matrix = np.einsum("...s,s->...", points, weights)
    return leads


class Goal:
    """Turns the bullheads to come in this round into a worth, whose unit is about one bullhead."""

    def __init__(self, position: Position, *, to_the_end: bool = False) -> None:
        """With `to_the_end`, a plain search too plays the whole round out."""
        self._position = position
        turns = HAND_SIZE if position.ask == "draft" else max(len(position.hand) - 1, 0)
        # Whole playouts carry the round's luck with them. Other estimates leave it to come.
        is_played_out = (position.is_compiled or to_the_end) and not position.is_learnt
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
        """As `winning.win_chance`, and about how many bullheads multiply the odds by e."""
        position, luck = self._position, self._rounds_of_luck
        # NumPy is much faster along the first axis than along a short last one.
        totals = points.T.copy()
        totals += np.array(position.scores, np.float32).reshape(-1, 1, 1)
        if position.rules.rounds is not None:
            scale = gap_scale(luck + max(position.rules.rounds - position.round - 1, 0))
            return _fewest(totals, scale).T, scale
        over = totals - (position.rules.end_score - 0.5)
        goes_on = (0.5 - 0.5 * np.tanh(over / (2 * total_scale(luck)))).prod(axis=0)
        further = 1 + np.maximum(-over.max(axis=0) / ROUND_MEAN - SOONER, 0)
        now, later = gap_scale(luck), gap_scale(1) * np.sqrt(luck + further)
        chance = (1 - goes_on) * _fewest(totals, now) + goes_on * _fewest(totals, later)
        return chance.T, float(((1 - goes_on) * now + goes_on * later).mean())


def _fewest(totals: Matrix, scale: float | Matrix) -> Matrix:
    odds = np.exp(np.clip((totals[0] - totals) / scale, -30, 30))
    chance: Matrix = 1 / odds.sum(axis=0)
    return chance
