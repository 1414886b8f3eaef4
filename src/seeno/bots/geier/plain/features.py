"""What the networks see of a position, from one seat: `kernels/geier_search/features.py`."""

import functools
import math
from operator import mul
from typing import NamedTuple

from seeno.bots.geier.position import Cards, OpenPosition
from seeno.rules.geier import NUMBERS

_MOST_OPPONENTS = 5
# Beyond this many spreads a lead is as good as any other.
_SURE = 3.0


class _Stakes(NamedTuple):
    """What follows from the prizes alone, and so is alike for most cards of a turn."""

    by_place: list[float]
    weights: list[float]
    scale: float
    plus_above: int
    minus_above: int


@functools.lru_cache(64)
def _stakes(unseen: Cards, pot: int) -> _Stakes:
    prizes = _padded(sorted(unseen, key=abs, reverse=True))
    sizes = [abs(prize) * 0.15 for prize in prizes]
    return _Stakes(
        by_place=[*sizes, *(min(prize, 0) * -0.2 for prize in prizes)],
        weights=[size + 0.3 for size in sizes],
        scale=1 / math.sqrt(pot * pot + 4 + sum(prize * prize for prize in unseen)),
        plus_above=sum(prize > abs(pot) for prize in unseen) if pot else 0,
        minus_above=sum(-prize > abs(pot) for prize in unseen) if pot else 0,
    )


def describe(position: OpenPosition, seat: int) -> list[float]:
    hands, unseen, pot, _, scores, _, rules = position
    players, left = len(hands), len(hands[0])
    share = 1 / (players - 1)
    by_place, weights, scale, plus_above, minus_above = _stakes(unseen, pot)

    holders = [0] * (len(NUMBERS) + 1)
    for hand in hands:
        for card in hand:
            holders[card] += 1
    # For each number, all the cards above it and half of its twins.
    beaten_by, above = [0.0] * len(holders), 0
    for card in reversed(NUMBERS):
        beaten_by[card] = (above + 0.5 * (holders[card] - 1)) * share
        above += holders[card]
    edges = [
        [place * (1 + share) + 0.5 - beaten_by[card] for place, card in enumerate(hand[::-1])]
        for hand in hands
    ]
    power = [sum(map(mul, edge, weights)) * scale * 6 / (left + 2) for edge in edges]

    others = sorted(range(players), key=scores.__getitem__, reverse=True)
    others.remove(seat)
    rival = others[0]
    leads = [(scores[seat] - scores[other]) * scale for other in others]
    prospects = [lead + power[seat] - power[o] for lead, o in zip(leads, others, strict=True)]
    gap, bigger = scores[seat] - scores[rival], plus_above + minus_above
    return [
        *_padded([edge * 0.6 for edge in edges[seat]]),
        *_padded([(holders[card] - 1) * share for card in hands[seat][::-1]]),
        *_padded([edge * 0.6 for edge in edges[rival]]),
        *by_place,
        *_padded(list(map(_capped, leads)), _MOST_OPPONENTS),
        *_padded(list(map(_capped, prospects)), _MOST_OPPONENTS),
        *(power[seat], power[rival]),
        *(pot * 0.2, abs(pot) * 0.2, 2 * bigger / left, pot < 0),
        *(left * 0.1, 3 / left),
        *(rules.no_taker == "discard", players > 2 and rules.final_tie == "exclude"),
        *((players - 2) * 0.5, players == 3),
        *(0.1 / scale, 2 * abs(pot) * scale),
        *(_capped(gap * 0.1), gap == 0),
        *(plus_above * 0.3, minus_above * 0.3, pot != 0 and bigger == 0),
    ]


def _padded(values: list[float], length: int = len(NUMBERS)) -> list[float]:
    return values + [0] * (length - len(values))


def _capped(lead: float) -> float:
    return max(-_SURE, min(lead, _SURE))
