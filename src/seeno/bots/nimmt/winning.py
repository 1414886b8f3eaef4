"""The chance of winning the game, from the totals that this round is expected to end on.

`goal.py` has the same for many deals at once. `python -m benchmarks.review_calibration` checks it.
"""

import math
from collections.abc import Sequence

from seeno.rules.nimmt import NimmtRules

# A player's bullheads in a round of good play: their mean and standard deviation, roughly.
ROUND_MEAN, ROUND_SPREAD = 11.0, 7.5
# A won game is worth this many bullheads of lead. The lead decides once the game is won or lost.
WIN_WORTH = 300.0
# Turns a standard deviation into the scale of the logistic curve that fits it best.
_LOGISTIC = 0.55
_LEAST_SPREAD = 0.5
# Somebody usually takes more than the mean, so a game ends this many rounds sooner.
SOONER = 0.7


def win_chance(rules: NimmtRules, round: int, totals: Sequence[float], luck: float) -> float:
    """For the first seat. `luck` is the share of a round that may still move the `totals`."""
    if rules.rounds is not None:
        return _fewest(totals, gap_scale(luck + max(rules.rounds - round - 1, 0)))
    over, spread = [total - (rules.end_score - 0.5) for total in totals], total_scale(luck)
    goes_on = math.prod(0.5 - 0.5 * math.tanh(one / (2 * spread)) for one in over)
    further = 1 + max(-max(over) / ROUND_MEAN - SOONER, 0)
    now, later = _fewest(totals, gap_scale(luck)), _fewest(totals, gap_scale(luck + further))
    return (1 - goes_on) * now + goes_on * later


def total_scale(rounds: float) -> float:
    """The logistic scale of one player's total after so many rounds."""
    return _LOGISTIC * max(ROUND_SPREAD * math.sqrt(rounds), _LEAST_SPREAD)


def gap_scale(rounds: float) -> float:
    """The same for the difference between two players."""
    return total_scale(2 * rounds)


def _fewest(totals: Sequence[float], scale: float) -> float:
    return 1 / sum(math.exp(min((totals[0] - total) / scale, 30)) for total in totals)
