"""A *mix* says how often each place in a hand is played."""

import math
from collections.abc import Sequence
from itertools import product
from random import Random
from typing import TypeAlias

from seeno.bots.dense import dot

Mix: TypeAlias = Sequence[float]
# A place for every seat.
Places: TypeAlias = tuple[int, ...]

_ROUNDING = 1e-6


def in_proportion(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def softmax(logits: Sequence[float]) -> list[float]:
    top = max(logits)
    return in_proportion([math.exp(logit - top) for logit in logits])


def only(place: int, size: int) -> list[float]:
    return [float(other == place) for other in range(size)]


def best_place(values: Sequence[float]) -> int:
    """The first of the best. Cards that play alike may differ in the kernels' last digit.

    >>> best_place([0.1, 0.4, 0.40000001])
    1
    """
    least = max(values) - _ROUNDING
    return next(place for place, value in enumerate(values) if value >= least)


def blend(shares: Sequence[float], rows: Sequence[Sequence[float]]) -> list[float]:
    """
    >>> blend([0.25, 0.75], [[1.0, 0.0], [0.0, 2.0]])
    [0.25, 1.5]
    """
    return [dot(shares, column) for column in zip(*rows, strict=True)]


def strayed(mix: Mix, how_often: float) -> list[float]:
    """The mix of a player who this often plays a neighbour of the card meant.

    >>> strayed([1.0, 0.0, 0.0], 0.5)
    [0.75, 0.25, 0.0]
    """
    shares = 1 - how_often, how_often / 2, how_often / 2
    return blend(shares, [mix, [mix[0], *mix[:-1]], [*mix[1:], mix[-1]]])


def draw(mix: Mix, rng: Random) -> int:
    return rng.choices(range(len(mix)), mix)[0]


def draw_replies(mixes: Sequence[Mix], seat: int, count: int, rng: Random) -> list[Places]:
    """A *reply* holds the others' places, and 0 for the seat's own."""
    places = [
        [0] * count if other == seat else rng.choices(range(len(mix)), mix, k=count)
        for other, mix in enumerate(mixes)
    ]
    return list(zip(*places, strict=True))


def every_reply(players: int, size: int, seat: int) -> list[Places]:
    return list(product(*(range(1 if other == seat else size) for other in range(players))))


def with_own(reply: Places, seat: int, place: int) -> Places:
    return (*reply[:seat], place, *reply[seat + 1 :])
