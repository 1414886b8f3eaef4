"""The analysis with no compiler, and within a phone's patience.

A duel loses the exact endgames of six cards. Three or more players are taken to play the policy
network's guess, with no search for an equilibrium, and far fewer replies are drawn. In a long hand,
a certain win is seldom found.
"""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from operator import sub

from seeno.bots.dense import dot
from seeno.bots.geier.analysis import DEFAULT_WORK, Analyst, Forecast, GeierAnalysis
from seeno.bots.geier.chances import pot_chances
from seeno.bots.geier.judge import Aim, Grid, Outcomes, load_judge
from seeno.bots.geier.mixes import Mix, blend, every_reply, softmax, with_own
from seeno.bots.geier.plain.judge import LONGEST_SOLVED
from seeno.rules import View

# How far a card's gap to the mix is from the full analysis's: in points, by the number of players,
# and in the chance of winning. benchmarks/geier_quick.py measures them.
_ERRORS, _WIN_ERROR = {2: 0.2, 3: 0.8, 4: 0.6, 5: 0.6, 6: 0.5}, 0.02
# By the number of players, the longest hand whose search for a certain win is never cut short.
ALWAYS_SEARCHED = {2: 7, 3: 4, 4: 4, 5: 3, 6: 3}
# A hand with one card more gets the first number of steps, and a longer one the second.
_STEPS_NEAR, _STEPS_FAR = 8000, 1500
# How often the network may run for one forecast, and for finding the replies that punish a slip.
_PASSES, _PASSES_FOR_SLIPS = 160, 120
# The share of the guess that is spread over the hand, and how much better
# a card must look, as a share of what is at stake, to get e times its weight.
_DOUBT, _SOFTNESS = 0.1, 0.2


def analyse_quickly(view: View) -> GeierAnalysis:
    """Its errors include its distance from the full analysis."""
    found = _QuickAnalyst(view, load_judge(compiled=False), DEFAULT_WORK).analyse()
    players, size = len(view["players"]), len(found.cards)
    if size == 1 or (players == 2 and size <= LONGEST_SOLVED):
        return found
    error = quick_error(players)
    cards = tuple(replace(card, error=math.hypot(card.error, error)) for card in found.cards)
    return replace(found, cards=cards, win_error=_WIN_ERROR)


def quick_error(players: int) -> float:
    return _ERRORS[players]


class _QuickAnalyst(Analyst):
    def steps(self) -> int:
        beyond = self.position.size - ALWAYS_SEARCHED[self.position.players]
        return sys.maxsize if beyond <= 0 else _STEPS_NEAR if beyond == 1 else _STEPS_FAR

    def most_replies(self) -> int:
        players, size = self.position.players, self.position.size
        if players == 2 or size <= ALWAYS_SEARCHED[players]:
            return super().most_replies()
        return _PASSES_FOR_SLIPS // size

    def own_mix(self, mix: Mix, forecast: Forecast) -> Mix:
        """The guess, leaning towards the cards that do best against the others' guesses."""
        if self.position.players == 2:
            return mix
        table = forecast.outcomes.values(Aim.of(self.to_win))
        softness = _SOFTNESS * (max(max(row) - min(row) for row in table) + 1e-3)
        doubted = [(1 - _DOUBT) * weight + _DOUBT / len(mix) for weight in mix]
        pairs = zip(doubted, blend(forecast.shares, table), strict=True)
        return softmax([math.log(weight) + value / softness for weight, value in pairs])

    def against_crowd(self, mixes: Sequence[Mix]) -> Forecast:
        players, size = self.position.players, self.position.size
        draws = _PASSES // size
        if size ** (players - 1) > draws:
            return self._steadied(self.drawn(mixes, draws), mixes)
        replies = every_reply(players, size, self.seat)
        others = [other for other in range(players) if other != self.seat]
        chances = [math.prod(mixes[other][reply[other]] for other in others) for reply in replies]
        return Forecast(replies, chances, self.outcomes(replies))

    def _steadied(self, forecast: Forecast, mixes: Sequence[Mix]) -> Forecast:
        """Most of a draw's luck is in who takes the pot, and that chance is known exactly."""
        position, seat, shares = self.position, self.seat, forecast.shares
        takes, _ = pot_chances(position, seat, mixes)
        luck = [
            [
                (position.taker(with_own(reply, seat, own)) == seat) - p
                for own, p in enumerate(takes)
            ]
            for reply in forecast.replies
        ]
        grids = (_without_luck(grid, luck, shares) for grid in forecast.outcomes)
        return replace(forecast, outcomes=Outcomes(*grids))


def _without_luck(grid: Grid, luck: Grid, shares: Sequence[float]) -> Grid:
    """What a unit of luck is worth is fitted by least squares, within each card's draws."""
    usual = blend(shares, luck)
    covariance = variance = 0.0
    for share, values, lucks in zip(shares, grid, luck, strict=True):
        offsets = list(map(sub, lucks, usual))
        covariance += share * dot(offsets, values)
        variance += share * dot(offsets, offsets)
    worth = covariance / variance if variance > 1e-9 else 0.0
    return [blend((1.0, -worth), both) for both in zip(grid, luck, strict=True)]
