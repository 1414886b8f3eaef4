"""What becomes of a learner's illegal action.

By default it is no error, since Gymnasium's checker steps with one drawn for another deal.
"""

import warnings

import numpy as np
from numpy.typing import NDArray

from seeno.errors import IllegalMoveError
from seeno.text import Message

# More than a checker makes, and far fewer than a learner without masks.
_WARN_AFTER = 100


class IllegalActions:
    def __init__(self, strict: bool) -> None:
        self._strict, self._count = strict, 0

    def replace(self, actions: NDArray[np.int64], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        """For each game the nearest legal action, and of two the lower."""
        size = masks.shape[1]
        if (outside := (actions < 0) | (actions >= size)).any():
            action = str(actions[outside][0])
            raise IllegalMoveError("engine.not_an_action", action=action, last=size - 1)
        (wrong,) = np.nonzero(~masks[np.arange(len(actions)), actions])
        if not len(wrong):
            return actions
        if self._strict:
            game = int(wrong[0])
            key = "engine.illegal_in_game" if len(actions) > 1 else "engine.illegal_for_learner"
            legal = ", ".join(map(str, np.flatnonzero(masks[game])))
            raise IllegalMoveError(key, game=game, action=int(actions[game]), legal=legal)
        before, self._count = self._count, self._count + len(wrong)
        if before < _WARN_AFTER <= self._count:
            warnings.warn(Message("engine.many_illegal", n=self._count).render(), stacklevel=3)
        distances = np.abs(np.arange(size) - actions[wrong, None])
        nearest = actions.copy()
        nearest[wrong] = np.where(masks[wrong], distances, size).argmin(axis=1)
        return nearest
