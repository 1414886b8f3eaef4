"""Who has won, for many finished games at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seeno.rules import Rules
from seeno.rules.geier import GeierRules


def winners(rules: Rules, scores: NDArray[Any], best_prizes: NDArray[Any]) -> NDArray[np.bool_]:
    """Every array is by seat and game.

    >>> winners(GeierRules(), np.array([[10], [10], [8]]), np.zeros((3, 1))).ravel().tolist()
    [False, False, True]
    """
    won: NDArray[np.bool_]
    if not isinstance(rules, GeierRules):
        won = scores == scores.min(axis=0)
    elif rules.final_tie == "exclude":
        won = _highest(scores, (scores[:, None] == scores).sum(axis=0, dtype=np.int8) == 1)
    else:
        won = scores == scores.max(axis=0)
        if rules.final_tie == "best_prize":
            won = _highest(best_prizes, won)
    return won


def _highest(values: NDArray[Any], among: NDArray[np.bool_]) -> NDArray[np.bool_]:
    top: NDArray[np.bool_] = values == np.where(among, values, values.min(initial=0)).max(axis=0)
    return among & top
