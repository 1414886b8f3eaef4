"""The ``easy`` level: the more a pot matters, the higher the card, give or take a little."""

from random import Random

from seeno.rules import View
from seeno.rules.geier import PRIZES

# How many places in the hand a pick strays, so that two of these seldom tie.
SPREAD = 1.5


class EasyGeierBot:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def move(self, view: View) -> int:
        hand = sorted(view["legal"])
        shown = {*view["pot"], *(turn["prize"] for turn in view["turns"])}
        stake = abs(sum(view["pot"]))
        smaller = sum(abs(prize) < stake for prize in PRIZES if prize not in shown)
        place = round(self._rng.gauss(smaller, SPREAD))
        return hand[max(0, min(place, len(hand) - 1))]
