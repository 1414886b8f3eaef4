"""Hol's der Geier for three or more, valued against players who think as people do.

The bots' equilibria are no use to a coach here. In one, everybody plays the 1 on a minus pot, and
whoever does not is the lone survivor. So each seat starts from the plain habit of matching the card
to the pot, and leans a few times towards the cards that do well against the others.
"""

import numpy as np

from seeno.bots.geier.analysis import NETWORK_ERROR, Analysis, CardAnalysis
from seeno.bots.geier.crowd import pot_chances, seeded_by
from seeno.bots.geier.lookahead import FOR_POINTS, TO_WIN, picks_in, sampled_outcomes, softmax
from seeno.bots.geier.views import is_last_round, position_of
from seeno.kernels.geier_search.position import HAND, MARGIN, POINTS, WIN, Doubles, Ints
from seeno.rules import View
from seeno.rules.geier import PRIZES

# How far the plain habit strays, as a share of the hand, and how often it plays any card at all.
_SPREAD, _WHIM = 0.2, 0.1
# A card that is better by this many points is leant towards e times as much.
_TEMPERATURE = 0.7
# The share of a mix that each step of leaning replaces.
_STEPS = (2 / 3, 2 / 5, 2 / 7)
_STEP_SAMPLES, _SAMPLES = 100, 600


def analyse(view: View) -> Analysis:
    """As the bots' ``analyse``, for other mixes. The network still values the later turns."""
    position, seat, to_win = position_of(view), view["seat"], is_last_round(view)
    mixes = _mixes(position, _plain_mix(view), len(view["players"]), to_win)
    rng, mix = seeded_by(position, seat), mixes[seat]
    table = sampled_outcomes(position, seat, mixes, _SAMPLES, rng, level=not to_win).astype(float)
    gaps = table[..., MARGIN] - (table[..., MARGIN] @ mix)[:, None]
    # With two cards left or fewer, the rules give the rest of the round and no network is asked.
    errors = np.sqrt(gaps.var(axis=0, ddof=1) / _SAMPLES + NETWORK_ERROR**2 * (len(mix) > 2))
    means = table.mean(axis=0)
    wins = means[:, WIN].clip(0, 1)
    hands = (picks_in(position[HAND : HAND + len(mixes)]) + 1).tolist()
    columns = (
        means[:, MARGIN].tolist(),
        errors.tolist(),
        mix.tolist(),
        means[:, POINTS].tolist(),
        wins.tolist() if to_win else [None] * len(mix),
        *(chances.tolist() for chances in pot_chances(position, seat, mixes)),
    )
    return Analysis(
        tuple(map(CardAnalysis, hands[seat], *columns)),
        value=float(mix @ means[:, MARGIN]),
        points=float(mix @ means[:, POINTS]),
        win=float(mix @ wins) if to_win else None,
        mixes=tuple(
            dict(zip(*pair, strict=True)) for pair in zip(hands, mixes.tolist(), strict=True)
        ),
    )


def prizes_to_come(view: View) -> list[int]:
    """Highest first."""
    shown = {*view["pot"], *(turn["prize"] for turn in view["turns"])}
    return [prize for prize in reversed(PRIZES) if prize not in shown]


def _plain_mix(view: View) -> Doubles:
    """By place in the hand: as high among the cards as the pot is among the prizes to come."""
    stakes, stake = np.abs(prizes_to_come(view)), abs(sum(view["pot"]))
    size, place = len(stakes) + 1, (stakes < stake).sum() + (stakes == stake).sum() / 2
    bell = softmax(-0.5 * ((np.arange(size) - place) / (_SPREAD * size)) ** 2)
    return (1 - _WHIM) * bell + _WHIM / size


def _mixes(position: Ints, plain: Doubles, players: int, to_win: bool) -> Doubles:
    """``[seat, place]``. In the last round people care about both the points and the win."""
    aim = ((TO_WIN + FOR_POINTS) / 2 if to_win else FOR_POINTS) / FOR_POINTS[MARGIN]
    mixes = np.tile(plain, (players, 1))
    for step, share in enumerate(_STEPS):
        worth = np.empty_like(mixes)
        for seat in range(players):
            rng = seeded_by(position, seat, 1 + step)
            table = sampled_outcomes(position, seat, mixes, _STEP_SAMPLES, rng, level=not to_win)
            worth[seat] = table.mean(axis=0) @ aim
        mixes += share * (softmax(np.log(plain) + worth / _TEMPERATURE) - mixes)
    return mixes
