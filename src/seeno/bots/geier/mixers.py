"""The ``normal`` and ``hard`` levels: a mix from self-play, with a blind spot or two."""

from random import Random

import numpy as np

from seeno.bots.geier.lookahead import draw
from seeno.bots.geier.reading import position_of
from seeno.bots.geier.safe import safe_strategy
from seeno.kernels.geier_search.position import HAND, PLAYERS
from seeno.rules import View


class MixBot:
    """Plays each turn for points, whatever the score, and remembers nobody.

    Unless it ``counts_cards``, it plays as if everyone held the same cards as itself.
    """

    def __init__(self, rng: Random, *, counts_cards: bool) -> None:
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._counts_cards = counts_cards

    def move(self, view: View) -> int:
        position, seat = position_of(view), view["seat"]
        if not self._counts_cards:
            position[HAND : HAND + position[PLAYERS]] = position[HAND + seat]
        mix = safe_strategy(position, to_win=False).mixes[seat]
        return sorted(view["legal"])[int(draw(mix, self._rng))]
