"""How the others are expected to play: partly their mix, partly as a plain player does.

Pure self-play finds pacts. If everyone plays the 1 on a minus pot, all are left out, and whoever
breaks ranks takes it. That is an equilibrium, and ruinous at a table of people, so on a minus pot
the others are hardly counted on to mix as we do.
"""

import functools

import numpy as np

from seeno.bots.geier.lookahead import hand_size, softmax, strayed
from seeno.kernels.geier_search.position import CARDS, POT, PRIZE_VALUES, UNSEEN, Doubles, Ints

PLAIN_ON_PLUS, PLAIN_ON_MINUS = 0.3, 0.85
# How many places in the hand a plain player strays.
SPREAD = 2.0
# In the chances that the coach states: how often a duellist plays the mix that the coach expects,
# the mix for points alone, plainly, and any card at all; and how often they stray from a mix.
AS_EXPECTED, FOR_POINTS, PLAINLY, ANY_CARD = 0.25, 0.4, 0.2, 0.15
STRAYS = 0.2
# With three or more players, how often each plays any card at all.
ANY_CARD_IN_CROWD = 0.1


def pot_ranks(positions: Ints) -> Ints:
    """How many of the unseen prizes matter less than the pot."""
    unseen = positions[..., UNSEEN, None] >> np.arange(CARDS) & 1
    ranks: Ints = (unseen * (abs(PRIZE_VALUES) < abs(positions[..., POT, None]))).sum(axis=-1)
    return ranks


def plain_part(positions: Ints) -> Doubles:
    """`[row, place]`: play by the pot's rank, weighted by how much of it is expected."""
    shares = np.where(positions[:, POT, None] < 0, PLAIN_ON_MINUS, PLAIN_ON_PLUS)
    part: Doubles = shares * _around(hand_size(positions))[pot_ranks(positions)]
    return part


def as_expected(positions: Ints, mixes: Doubles) -> Doubles:
    """`[row, seat, place]`: what the others expect of seats with these mixes."""
    plain = plain_part(positions)[:, None]
    expected: Doubles = (1 - plain.sum(axis=2, keepdims=True)) * mixes + plain
    return expected


def as_people_play(position: Ints, mixes: Doubles, for_points: Doubles) -> Doubles:
    """A duel's `[seat, place]`. An equilibrium never plays some cards that people often do.

    Above all, they still fight for a pot that the mix for the win would let go.
    """
    size = mixes.shape[1]
    meant = AS_EXPECTED * mixes + FOR_POINTS * for_points
    unmixed = PLAINLY * _around(size)[pot_ranks(position)] + ANY_CARD / size
    likely: Doubles = np.array([strayed(mix, STRAYS) for mix in meant]) + unmixed
    return likely


def with_any_card(mixes: Doubles) -> Doubles:
    """`[seat, place]` for three or more players, whose mixes already allow for plain play."""
    likely: Doubles = (1 - ANY_CARD_IN_CROWD) * mixes + ANY_CARD_IN_CROWD / mixes.shape[1]
    return likely


@functools.cache
def _around(size: int) -> Doubles:
    places = np.arange(size)
    return softmax(-0.5 * ((places[:, None] - places) / SPREAD) ** 2)
