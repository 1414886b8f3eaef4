"""The exact chances of a turn in which everyone mixes."""

import functools
import math
from collections.abc import Sequence

from seeno.bots.dense import dot
from seeno.bots.geier.mixes import Mix
from seeno.bots.geier.position import OpenPosition
from seeno.rules.geier import NUMBERS, pot_goes_to


def pot_chances(
    position: OpenPosition, seat: int, mixes: Sequence[Mix]
) -> tuple[list[float], list[float]]:
    """For each place in the seat's hand, the chance of taking the pot and of being left out.

    A card takes the pot if everyone else plays a worse one, or is left out with a better one.
    """
    others = [
        dict(zip(position.hands[other], mix, strict=True))
        for other, mix in enumerate(mixes)
        if other != seat
    ]
    to_highest = pot_goes_to(position.pot, position.rules) == "highest"
    best_first = NUMBERS[::-1] if to_highest else NUMBERS
    everyone = (1 << len(others)) - 1
    # By group of opponents, as a bit mask: the chance that all outside it are left out so far.
    still_in = [0.0] * everyone + [1.0]
    takes, left_out = {}, {}
    for rank, number in enumerate(best_first):
        chances = [other.get(number, 0.0) for other in others]
        worse = [sum(other.get(card, 0.0) for card in best_first[rank + 1 :]) for other in others]
        takes[number] = min(dot(still_in, _together(worse)), 1.0)
        left_out[number] = 1 - math.prod(max(1 - chance, 0.0) for chance in chances)
        level = _together(chances)
        for group in range(everyone + 1):
            for part in _pairs_or_more(group):
                still_in[group ^ part] += still_in[group] * level[part]
    hand = position.hands[seat]
    return [takes[card] for card in hand], [left_out[card] for card in hand]


def _together(chances: Sequence[float]) -> list[float]:
    """By group, the product of its members' chances."""
    products = [1.0]
    for chance in chances:
        products += [product * chance for product in products]
    return products


@functools.cache
def _pairs_or_more(group: int) -> list[int]:
    return [part for part in range(group + 1) if part & group == part and part.bit_count() > 1]
