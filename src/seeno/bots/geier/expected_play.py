"""How the others are expected to play: partly their mix, partly as a plain player does.

Pure self-play finds pacts. If everyone plays the 1 on a minus pot, all are left out, and whoever
breaks ranks takes it. That is an equilibrium, and ruinous at a table of people, so on a minus pot
the others are hardly counted on to mix as we do.
"""

import functools

from seeno.bots.geier.mixes import Mix, blend, softmax, strayed
from seeno.bots.geier.position import OpenPosition

PLAIN_ON_PLUS, PLAIN_ON_MINUS = 0.3, 0.85
# How many places in the hand a plain player strays.
SPREAD = 2.0
# In the chances that the coach states: how often a duellist plays the mix that the coach expects,
# the mix for points alone, plainly, and any card at all; and how often they stray from a mix.
AS_EXPECTED, FOR_POINTS, PLAINLY, ANY_CARD = 0.25, 0.4, 0.2, 0.15
STRAYS = 0.2
# With three or more players, how often each plays any card at all.
ANY_CARD_IN_CROWD = 0.1


@functools.cache
def around(place: int, size: int) -> Mix:
    """The mix of a plain player who means this place."""
    return softmax([-0.5 * ((other - place) / SPREAD) ** 2 for other in range(size)])


def as_expected(position: OpenPosition, mix: Mix) -> Mix:
    """What the others expect of a seat with this mix."""
    plainly = PLAIN_ON_MINUS if position.pot < 0 else PLAIN_ON_PLUS
    return blend((1 - plainly, plainly), (mix, around(position.pot_rank, len(mix))))


def as_people_play(position: OpenPosition, mix: Mix, for_points: Mix) -> Mix:
    """In a duel. An equilibrium never plays some cards that people often do.

    Above all, they still fight for a pot that the mix for the win would let go.
    """
    size = len(mix)
    meant = strayed(mix, STRAYS), strayed(for_points, STRAYS)
    unmixed = around(position.pot_rank, size), [1 / size] * size
    return blend((AS_EXPECTED, FOR_POINTS, PLAINLY, ANY_CARD), (*meant, *unmixed))


def with_any_card(mix: Mix) -> Mix:
    """For three or more players, whose mixes already allow for plain play."""
    return [(1 - ANY_CARD_IN_CROWD) * weight + ANY_CARD_IN_CROWD / len(mix) for weight in mix]
