"""What each card is worth, judged only on what one seat can see.

Two players are both taken to play the safe strategy from here on; more play it as `company`
expects. Nothing is remembered between calls, and a position always gets the same figures.
"""

from dataclasses import dataclass

import numpy as np

from seeno.bots.geier.company import as_expected
from seeno.bots.geier.crowd import pot_chances, seeded_by
from seeno.bots.geier.lookahead import picks_in, sampled_outcomes
from seeno.bots.geier.safe import Budget, safe_strategy
from seeno.bots.geier.views import is_last_round, position_of
from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.position import MARGIN, POINTS, WIN, Doubles, Ints
from seeno.rules import View
from seeno.rules.view import check_asked

# Changes whenever the figures for a position can.
ENGINE = "geier-1"
DEFAULT_WORK = 20
SAMPLES_PER_WORK = 40
# How far the network's idea of a card is out, in points of margin, beside the sampling error.
# benchmarks/geier_calibration.py measures it.
NETWORK_ERROR = 0.4


@dataclass(frozen=True, slots=True)
class CardAnalysis:
    """
    `value` is the expected margin from this turn to the end of the round: own points less the mean
    of the others' points. Higher is better. `error` is the standard error of the difference
    between this value and the safe mix's, so that it serves for comparing cards.
    """

    card: int
    value: float
    error: float
    weight: float
    """How often the safe strategy plays it."""
    points: float
    """Own points expected from this turn to the end of the round."""
    win: float | None
    """The expected share of the win; None before the game's last round."""
    takes: float
    """The chance of taking this pot, be it plus or minus."""
    left_out: float
    """The chance that someone else plays the same number."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """The cards, lowest first; and `value`, `points` and `win` for the safe mix of them."""

    cards: tuple[CardAnalysis, ...]
    value: float
    points: float
    win: float | None
    mixes: tuple[dict[int, float], ...]
    """For every seat, how often the others expect each of its cards."""


def analyse(view: View, work: float = DEFAULT_WORK) -> Analysis:
    """A unit of `work` takes up to a millisecond."""
    check_asked(view)
    position, seat, to_win = position_of(view), view["seat"], is_last_round(view)
    players = len(view["players"])
    safe = safe_strategy(position, to_win=to_win, budget=Budget(work, None))
    hands, mix = picks_in(position[at.HAND : at.HAND + players]), safe.mixes[seat]
    mixes = safe.mixes if players == 2 else as_expected(position[None], safe.mixes[None])[0]
    if players == 2 and safe.table is not None:
        measures, variances = safe.mixes[1 - seat] @ safe.seen_from(seat), np.zeros(len(mix))
    else:
        samples = max(2, int(work * SAMPLES_PER_WORK))
        measures, variances = _sampled(position, seat, mixes, mix, samples, level=not to_win)
    if len(mix) > 2:
        variances += NETWORK_ERROR**2
    takes, left_out = pot_chances(position, seat, mixes)
    wins = measures[:, WIN].clip(0, 1)
    return Analysis(
        tuple(
            CardAnalysis(
                card=int(pick) + 1,
                value=float(measures[place, MARGIN]),
                error=float(np.sqrt(variances[place])),
                weight=float(mix[place]),
                points=float(measures[place, POINTS]),
                win=float(wins[place]) if to_win else None,
                takes=float(takes[place]),
                left_out=float(left_out[place]),
            )
            for place, pick in enumerate(hands[seat])
        ),
        value=float(mix @ measures[:, MARGIN]),
        points=float(mix @ measures[:, POINTS]),
        win=float(mix @ wins) if to_win else None,
        mixes=tuple(
            dict(zip((hand + 1).tolist(), weights.tolist(), strict=True))
            for hand, weights in zip(hands, mixes, strict=True)
        ),
    )


def _sampled(
    position: Ints, seat: int, mixes: Doubles, mix: Doubles, samples: int, *, level: bool
) -> tuple[Doubles, Doubles]:
    """Each card's mean measures against the same draws, and the variance of its gap to the mix."""
    rng = seeded_by(position, 1 + seat)
    table = sampled_outcomes(position, seat, mixes, samples, rng, level=level).astype(np.float64)
    gaps = table[..., MARGIN] - (table[..., MARGIN] @ mix)[:, None]
    return table.mean(axis=0), gaps.var(axis=0, ddof=1) / samples
