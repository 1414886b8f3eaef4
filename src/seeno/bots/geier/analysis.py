"""What each card is worth, judged only on what one seat can see.

Two players are both taken to play the safe strategy from here on; more play it as `expected_play`
expects. A beaten side plays for a slip. Nothing is remembered between calls, and a position always
gets the same figures.
"""

from dataclasses import dataclass

import numpy as np

from seeno.bots.geier import slips
from seeno.bots.geier.crowd import pot_chances, seeded_by
from seeno.bots.geier.expected_play import as_expected, as_people_play, with_any_card
from seeno.bots.geier.lookahead import picks_in, sampled_outcomes
from seeno.bots.geier.safe import Budget, Safe, safe_strategy
from seeno.bots.geier.views import is_last_round, position_of
from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.certainty import certain_wins
from seeno.kernels.geier_search.position import MARGIN, POINTS, WIN, Doubles, Ints
from seeno.rules import View
from seeno.rules.shapes import check_asked

# Changes whenever the figures for a position can.
ENGINE = "geier-3"
DEFAULT_WORK = 20
SAMPLES_PER_WORK = 40
# How far the network's idea of a card is out, in points of margin, beside the sampling error.
# benchmarks/geier_calibration.py measures it.
NETWORK_ERROR = 0.4
# Where the win is at stake a duel gets more work, so that its endgame is solved sooner.
_WORK_FOR_THE_WIN = 10
# A certain win is always looked for in hands up to the first size, and up to the second if the
# network finds a win likely.
_SHORT_HAND, _LONGEST_SEARCHED, _LIKELY = 4, 10, 0.6
_STEPS_PER_WORK = 100_000
# A card with less weight is not one that the others expect.
_UNEXPECTED = 0.025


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
    certain: bool | None
    """Whether it wins the game outright whatever follows; None where that is not known."""
    takes: float
    """The chance of taking this pot, be it plus or minus."""
    taking_is_settled: bool
    """Whether `takes` is 0 or 1 whatever the others play."""
    left_out: float
    """The chance that someone else plays the same number."""


@dataclass(frozen=True, slots=True)
class GeierAnalysis:
    """The cards, lowest first; and `value`, `points` and `win` for the safe mix of them."""

    cards: tuple[CardAnalysis, ...]
    value: float
    points: float
    win: float | None
    mixes: tuple[dict[int, float], ...]
    """For every seat, how often the others expect each of its cards."""
    likely_mixes: tuple[dict[int, float], ...]
    """What `takes` and `left_out` rest on: the same, but a player may stray from the mix."""
    hopes_for_slip: bool
    """Whether the game is all but lost, so that the mix is the best try and not the safe one."""


def analyse(view: View, work: float = DEFAULT_WORK) -> GeierAnalysis:
    """A unit of `work` takes up to a millisecond."""
    check_asked(view)
    position, seat, to_win = position_of(view), view["seat"], is_last_round(view)
    players, size = len(view["players"]), len(set(view["legal"]))
    budget = Budget(work * (_WORK_FOR_THE_WIN if to_win and players == 2 else 1), None)
    safe = safe_strategy(position, to_win=to_win, budget=budget)
    hands, mix = picks_in(position[at.HAND : at.HAND + players]), safe.mixes[seat]
    mixes = safe.mixes if players == 2 else as_expected(position[None], safe.mixes[None])[0]

    def against(mixes: Doubles) -> Doubles:
        """`[draw, place, measure]`. A duel has one row, which is the exact mean."""
        if safe.table is not None:
            return np.array([mixes[1 - seat] @ safe.seen_from(seat)])
        samples, rng = max(2, int(work * SAMPLES_PER_WORK)), seeded_by(position, 1 + seat)
        table = sampled_outcomes(position, seat, mixes, samples, rng, level=not to_win)
        return table.astype(np.float64)

    draws = against(mixes)
    certain: list[bool | None] = [None] * size
    best_try = None
    if to_win:
        wins = draws[..., WIN].mean(axis=0)
        if size <= _SHORT_HAND or (size <= _LONGEST_SEARCHED and wins.max() > _LIKELY):
            certain = _certain(view, position, work)
        win = 1.0 if any(certain) else min(float(mix @ wins), 1.0)
        if win > slips.FAR_AHEAD and not all(certain) and size > 1:
            mixes = _hoping_for_slips(position, seat, safe, mixes, win, certain)
            draws = against(mixes)
        elif win < slips.ALL_BUT_LOST and safe.table is not None:
            best_try = slips.best_try(safe.seen_from(seat))
    measures = draws.mean(axis=0)
    if any(certain) and not all(certain):
        # A certain win needs no mixing: of the cards that keep it, the one with the most points.
        margins = np.where(np.array(certain, bool), measures[:, MARGIN], -np.inf)
        mix = np.eye(size)[margins.argmax()]
    elif best_try is not None:
        mix = best_try
    errors = _errors(draws[..., MARGIN], mix)
    if players == 2:
        for_points = safe_strategy(position, to_win=False) if to_win else safe
        likely_mixes = as_people_play(position, mixes, for_points.mixes)
    else:
        likely_mixes = with_any_card(mixes)
    takes, left_out = pot_chances(position, seat, likely_mixes)
    is_settled = _taking_is_settled(position, seat, players, size)
    wins = np.where(np.array(certain, bool), 1.0, measures[:, WIN].clip(0, 1))
    return GeierAnalysis(
        tuple(
            CardAnalysis(
                card=int(pick) + 1,
                value=float(measures[place, MARGIN]),
                error=float(errors[place]),
                weight=float(mix[place]),
                points=float(measures[place, POINTS]),
                win=float(wins[place]) if to_win else None,
                certain=certain[place],
                takes=float(takes[place]),
                taking_is_settled=is_settled[place],
                left_out=float(left_out[place]),
            )
            for place, pick in enumerate(hands[seat])
        ),
        value=float(mix @ measures[:, MARGIN]),
        points=float(mix @ measures[:, POINTS]),
        win=float(mix @ wins) if to_win else None,
        mixes=_by_card(hands, mixes),
        likely_mixes=_by_card(hands, likely_mixes),
        hopes_for_slip=best_try is not None,
    )


def _by_card(hands: Ints, mixes: Doubles) -> tuple[dict[int, float], ...]:
    return tuple(
        dict(zip((hand + 1).tolist(), weights.tolist(), strict=True))
        for hand, weights in zip(hands, mixes, strict=True)
    )


def _certain(view: View, position: Ints, work: float) -> list[bool | None]:
    if position[at.FINAL_TIE] == at.BEST_PRIZE and view["round"] and "best_prizes" not in view:
        # Who took which prize in earlier rounds is not known, so no tie is a certain win.
        position = position.copy()
        position[at.FINAL_TIE] = at.SHARED
    return certain_wins(position, view["seat"], int(work * _STEPS_PER_WORK))


def _hoping_for_slips(
    position: Ints, seat: int, safe: Safe, mixes: Doubles, win: float, certain: list[bool | None]
) -> Doubles:
    replies, wins = slips.wins_by_reply(position, seat, safe)
    harms = (win - wins).clip(0)
    if any(certain):
        is_slip = ~np.array(certain, bool)
    else:
        is_slip = (safe.mixes[seat] < _UNEXPECTED) & (harms.max(axis=0) > slips.SLIP)
    return slips.hoping_for_slips(mixes, seat, win, replies, harms[:, is_slip])


def _errors(margins: Doubles, mix: Doubles) -> Doubles:
    """The standard error of each card's gap to the mix, from `[draw, place]`."""
    variances = np.full(len(mix), NETWORK_ERROR**2 if len(mix) > 2 else 0.0)
    if len(margins) > 1:
        variances += (margins - (margins @ mix)[:, None]).var(axis=0, ddof=1) / len(margins)
    errors: Doubles = np.sqrt(variances)
    return errors


def _taking_is_settled(position: Ints, seat: int, players: int, size: int) -> list[bool]:
    """Against random cards, any one reply has a chance far above rounding."""
    takes, _ = pot_chances(position, seat, np.full((players, size), 1 / size))
    return [min(chance, 1 - chance) < 1e-9 for chance in takes.tolist()]
