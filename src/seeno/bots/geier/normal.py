"""The ``normal`` level: a mix from self-play, with no eye for the score or for anyone's habits."""

from random import Random

import numpy as np

from seeno.bots.geier.lookahead import draw, strayed
from seeno.bots.geier.safe import safe_strategy
from seeno.bots.geier.views import position_of
from seeno.kernels.geier_search.position import HAND
from seeno.rules import View

# The two-player mix is too good for this level, so there it does not count the other's cards, and
# this often plays the card beside the one that it meant.
STRAYS_IN_DUEL = 0.25


class NormalBot:
    def __init__(self, rng: Random) -> None:
        self._rng = np.random.default_rng(rng.getrandbits(64))

    def move(self, view: View) -> int:
        position, seat, duel = position_of(view), view["seat"], len(view["players"]) == 2
        if duel:
            position[HAND + 1 - seat] = position[HAND + seat]
        mix = safe_strategy(position, to_win=False).mixes[seat]
        return sorted(view["legal"])[int(draw(strayed(mix, STRAYS_IN_DUEL * duel), self._rng))]
