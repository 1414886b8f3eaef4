"""What each card is worth, judged only on what one seat can see.

Two players are both taken to play the safe strategy from here on; more play it as `expected_play`
expects. A beaten side plays for a slip. Nothing is remembered between calls, and a position always
gets the same figures.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import mul, sub
from random import Random

from seeno.bots.dense import dot
from seeno.bots.geier import slips
from seeno.bots.geier.chances import pot_chances
from seeno.bots.geier.expected_play import as_expected, as_people_play, with_any_card
from seeno.bots.geier.judge import Budget, Grid, Judge, Outcomes, Safe, load_judge
from seeno.bots.geier.mixes import Mix, Places, best_place, draw_replies, every_reply, only
from seeno.bots.geier.position import is_last_round, position_of
from seeno.rules import View
from seeno.rules.shapes import check_asked

# Changes whenever the figures for a position can.
ENGINE = "geier-4"
DEFAULT_WORK = 20
SAMPLES_PER_WORK = 40
# How far the network's idea of a card is out, in points of margin, beside the sampling error.
# benchmarks/geier_calibration.py measures it.
NETWORK_ERROR = 0.4
# Where the win is at stake a duel gets more work, so that its endgame is solved sooner.
_WORK_FOR_THE_WIN = 10
# A certain win is always looked for in a short hand, and in a longer one if the network finds a
# win likely.
_SHORT_IN_DUEL, _SHORT_IN_CROWD, _LONGEST_SEARCHED, _LIKELY = 6, 4, 10, 0.6
_STEPS_PER_WORK = 100_000
# How many replies are searched for one that punishes a slip.
_MOST_REPLIES = 400
# A card with less weight is not one that the others expect.
_UNEXPECTED = 0.025


@dataclass(frozen=True, slots=True)
class CardAnalysis:
    """
    `value` is the expected margin from this turn to the end of the round: own points less the mean
    of the others' points. Higher is better. `error` is the standard error of the difference
    between this value and the safe mix's, so that it serves for comparing cards.
    """

    card: int
    value: float
    error: float
    weight: float
    """How often the safe strategy plays it."""
    points: float
    """Own points expected from this turn to the end of the round."""
    win: float | None
    """The expected share of the win; None before the game's last round."""
    certain: bool | None
    """Whether it wins the game outright whatever follows; None where that is not known."""
    takes: float
    """The chance of taking this pot, be it plus or minus."""
    taking_is_settled: bool
    """Whether `takes` is 0 or 1 whatever the others play."""
    left_out: float
    """The chance that someone else plays the same number."""


@dataclass(frozen=True, slots=True)
class GeierAnalysis:
    """The cards, lowest first; and `value`, `points` and `win` for the safe mix of them."""

    cards: tuple[CardAnalysis, ...]
    value: float
    points: float
    win: float | None
    mixes: tuple[dict[int, float], ...]
    """For every seat, how often the others expect each of its cards."""
    likely_mixes: tuple[dict[int, float], ...]
    """What `takes` and `left_out` rest on: the same, but a player may stray from the mix."""
    hopes_for_slip: bool
    """Whether the game is all but lost, so that the mix is the best try and not the safe one."""
    win_error: float = 0.0
    """How far a card's `win` may be out beside the mix's, beyond the network's own error."""


def analyse(view: View, work: float = DEFAULT_WORK) -> GeierAnalysis:
    """A unit of `work` takes up to a millisecond."""
    return Analyst(view, load_judge(compiled=True), work).analyse()


@dataclass(frozen=True, slots=True)
class Forecast:
    """A seat's outcomes against some replies, which make up these shares of so many draws.

    With no draws the shares are the replies' exact chances.
    """

    replies: Sequence[Places]
    shares: Sequence[float]
    outcomes: Outcomes
    draws: int = 0

    def means(self) -> list[Sequence[float]]:
        """`[measure][place]`."""
        return [mean for (mean,) in self.outcomes.mean(self.shares)]

    def variances(self, mix: Mix) -> list[float]:
        """What drawing adds to the error of each card's gap to the mix."""
        if not self.draws:
            return [0.0] * len(mix)
        usual = [dot(margins, mix) for margins in self.outcomes.margins]
        variances = []
        for margins in zip(*self.outcomes.margins, strict=True):
            gaps = list(map(sub, margins, usual))
            spread = dot(self.shares, list(map(mul, gaps, gaps))) - dot(self.shares, gaps) ** 2
            variances.append(max(spread, 0.0) / (self.draws - 1))
        return variances


class Analyst:
    """Works out one decision. `quick_analysis` overrides the parts that take long."""

    def __init__(self, view: View, judge: Judge, work: float) -> None:
        check_asked(view)
        self.view, self.judge, self.work = view, judge, work
        self.position, self.seat = position_of(view), view["seat"]
        self.to_win = is_last_round(view)

    def analyse(self) -> GeierAnalysis:
        position, seat, size = self.position, self.seat, self.position.size
        safe = self.safe_strategy()
        mixes, mix = safe.mixes, safe.mixes[seat]
        if position.players > 2:
            mixes = [as_expected(position, one) for one in mixes]
        forecast = self.forecast(safe, mixes)
        mix = self.own_mix(mix, forecast)
        certain: list[bool | None] = [None] * size
        best_try = None
        if self.to_win:
            wins, *_ = forecast.means()
            short = _SHORT_IN_DUEL if position.players == 2 else _SHORT_IN_CROWD
            if size <= short or (size <= _LONGEST_SEARCHED and max(wins) > _LIKELY):
                certain = self._certain()
            win = 1.0 if any(certain) else min(dot(mix, wins), 1.0)
            if win > slips.FAR_AHEAD and not all(certain) and size > 1:
                mixes = self._hoping_for_slips(safe, mixes, mix, win, certain)
                forecast = self.forecast(safe, mixes)
            elif win < slips.ALL_BUT_LOST and safe.table is not None:
                best_try = slips.best_try(safe.seen_from(seat))
        wins, points, margins = forecast.means()
        wins = [1.0 if certain[place] else max(0.0, min(wins[place], 1.0)) for place in range(size)]
        if any(certain) and not all(certain):
            # A certain win needs no mixing: of the cards that keep it, that with the most points.
            keeping = [margins[place] if certain[place] else -math.inf for place in range(size)]
            mix = only(best_place(keeping), size)
        elif best_try is not None:
            mix = best_try
        likely_mixes = self._likely(safe, mixes)
        takes, left_out = pot_chances(position, seat, likely_mixes)
        is_settled = self._taking_is_settled()
        variances, network_error = forecast.variances(mix), NETWORK_ERROR * (size > 2)
        return GeierAnalysis(
            tuple(
                CardAnalysis(
                    card=card,
                    value=margins[place],
                    error=math.sqrt(network_error**2 + variances[place]),
                    weight=mix[place],
                    points=points[place],
                    win=wins[place] if self.to_win else None,
                    certain=certain[place],
                    takes=takes[place],
                    taking_is_settled=is_settled[place],
                    left_out=left_out[place],
                )
                for place, card in enumerate(position.hands[seat])
            ),
            value=dot(mix, margins),
            points=dot(mix, points),
            win=dot(mix, wins) if self.to_win else None,
            mixes=self._by_card(mixes),
            likely_mixes=self._by_card(likely_mixes),
            hopes_for_slip=best_try is not None,
        )

    def safe_strategy(self) -> Safe:
        is_for_the_win = self.to_win and self.position.players == 2
        budget = Budget(self.work * (_WORK_FOR_THE_WIN if is_for_the_win else 1), None)
        return self.judge.safe_strategy(self.position, to_win=self.to_win, budget=budget)

    def own_mix(self, mix: Mix, forecast: Forecast) -> Mix:
        return mix

    def forecast(self, safe: Safe, mixes: Sequence[Mix]) -> Forecast:
        if safe.table is None:
            return self.against_crowd(mixes)
        replies = every_reply(2, self.position.size, self.seat)
        return Forecast(replies, mixes[1 - self.seat], safe.seen_from(self.seat))

    def against_crowd(self, mixes: Sequence[Mix]) -> Forecast:
        return self.drawn(mixes, max(2, int(self.work * SAMPLES_PER_WORK)))

    def drawn(self, mixes: Sequence[Mix], draws: int) -> Forecast:
        # Late in a round most draws repeat, and each is judged once.
        counts = Counter(draw_replies(mixes, self.seat, draws, self._rng()))
        replies, shares = list(counts), [count / draws for count in counts.values()]
        return Forecast(replies, shares, self.outcomes(replies), draws)

    def outcomes(self, replies: Sequence[Places]) -> Outcomes:
        return self.judge.outcomes(self.position, self.seat, replies, level=not self.to_win)

    def steps(self) -> int:
        """For the search for a certain win."""
        return int(self.work * _STEPS_PER_WORK)

    def most_replies(self) -> int:
        return _MOST_REPLIES

    def _rng(self) -> Random:
        """From the cards and the totals alone, so that a new rule changes no draw."""
        position = self.position
        return Random(repr((position.hands, position.unseen, position.scores, self.seat)))

    def _certain(self) -> list[bool | None]:
        position, view = self.position, self.view
        if position.rules.final_tie == "best_prize" and view["round"] and "best_prizes" not in view:
            # Who took which prize in earlier rounds is not known, so no tie is a certain win.
            position = position._replace(rules=replace(position.rules, final_tie="shared"))
        return self.judge.certain_wins(position, self.seat, self.steps())

    def _hoping_for_slips(
        self, safe: Safe, mixes: Sequence[Mix], mix: Mix, win: float, certain: list[bool | None]
    ) -> Sequence[Mix]:
        players, size, seat = self.position.players, self.position.size, self.seat
        if size ** (players - 1) <= self.most_replies():
            replies = every_reply(players, size, seat)
        else:
            replies = draw_replies([[1.0] * size] * players, seat, self.most_replies(), self._rng())
        table = self.outcomes(replies) if safe.table is None else safe.seen_from(seat)
        harms: Grid = [
            [max(win - one, 0.0) for one in wins] for wins in zip(*table.wins, strict=True)
        ]
        if any(certain):
            harms = [harm for harm, is_won in zip(harms, certain, strict=True) if not is_won]
        else:
            unexpected = [harm for harm, w in zip(harms, mix, strict=True) if w < _UNEXPECTED]
            harms = [harm for harm in unexpected if max(harm) > slips.SLIP]
        return slips.hoping_for_slips(mixes, seat, win, replies, harms)

    def _likely(self, safe: Safe, mixes: Sequence[Mix]) -> list[Mix]:
        if self.position.players > 2:
            return list(map(with_any_card, mixes))
        for_points = self.judge.safe_strategy(self.position, to_win=False) if self.to_win else safe
        pairs = zip(mixes, for_points.mixes, strict=True)
        return [as_people_play(self.position, *pair) for pair in pairs]

    def _taking_is_settled(self) -> list[bool]:
        """Against random cards, any one reply has a chance far above rounding."""
        players, size = self.position.players, self.position.size
        takes, _ = pot_chances(self.position, self.seat, [[1 / size] * size] * players)
        return [min(chance, 1 - chance) < 1e-9 for chance in takes]

    def _by_card(self, mixes: Sequence[Mix]) -> tuple[dict[int, float], ...]:
        hands = self.position.hands
        return tuple(dict(zip(*pair, strict=True)) for pair in zip(hands, mixes, strict=True))
