"""The ``normal`` level: a mix from self-play, with no eye for the score or for anyone's habits."""

from random import Random

from seeno.bots.geier.judge import Judge
from seeno.bots.geier.mixes import draw, strayed
from seeno.bots.geier.position import position_of
from seeno.rules import View

# The two-player mix is too good for this level, so there it does not count the other's cards, and
# this often plays the card beside the one that it meant.
STRAYS_IN_DUEL = 0.25


class NormalBot:
    def __init__(self, rng: Random, judge: Judge) -> None:
        self._rng, self._judge = rng, judge

    def move(self, view: View) -> int:
        position, seat, duel = position_of(view), view["seat"], len(view["players"]) == 2
        if duel:
            position = position._replace(hands=(position.hands[seat],) * 2)
        mix = self._judge.safe_strategy(position, to_win=False).mixes[seat]
        return sorted(view["legal"])[draw(strayed(mix, STRAYS_IN_DUEL * duel), self._rng)]
