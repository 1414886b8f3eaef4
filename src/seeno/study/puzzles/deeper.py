"""A second opinion on a puzzle: more work than the coach's, on other samples.

The coach draws its samples from the position, so this asks about a twin of it: the same rows in
another order, or the same table seen from another seat.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from seeno.bots.geier.analysis import DEFAULT_WORK, SAMPLES_PER_WORK, Analyst
from seeno.bots.geier.judge import load_judge
from seeno.bots.nimmt.estimates import split
from seeno.bots.nimmt.quick_analysis import analyse_quickly
from seeno.rules import View
from seeno.rules.nimmt import ROW_COUNT
from seeno.rules.state import Turn
from seeno.study.advice.figures import NOISE, Advice
from seeno.study.puzzles.clarity import wrong_moves
from seeno.study.puzzles.positions import PuzzlePosition, reach

# So many times the work of the full coach, and of the quick one.
DEEPER, QUICKLY_DEEPER = 8, 4
# A wrong move must still be so many times the coach's noise behind.
_STILL_BEHIND = 2.0
_IN_MIX = 0.025
# How often the quick coach runs its network for a card of Hol's der Geier.
_QUICK_PASSES = 160
_ORDERS = list(permutations(range(ROW_COUNT)))[1:]


class Opinion(NamedTuple):
    """Each move's lead, and the moves that this search would play."""

    values: Mapping[int, float]
    plays: frozenset[int]

    def gap(self, advice: Advice, move: int) -> float:
        """How far it finds a move behind the coach's own play."""
        if not advice.mixes:
            return self.values[advice.favourite.move] - self.values[move]
        return sum(o.weight * self.values[o.move] for o in advice.options) - self.values[move]

    def agrees(self, advice: Advice, times_the_noise: float = _STILL_BEHIND) -> bool:
        return all(
            one.move not in self.plays
            and (
                one.certain_win == "gives_up"
                or self.gap(advice, one.move) > times_the_noise * NOISE * one.error
            )
            for one in wrong_moves(advice)
        )


def full_opinion(position: PuzzlePosition, times: float = DEEPER, twin: int = 0) -> Opinion:
    """By the full coach's search. Each ``twin`` has samples of its own."""
    if position.game == "geier":
        view, judge = _reseated(position, twin), load_judge(compiled=True)
        cards = Analyst(view, judge, DEFAULT_WORK * times).analyse().cards
        plays = frozenset(card.card for card in cards if card.weight >= _IN_MIX)
        return Opinion({card.card: card.value for card in cards}, plays)
    from seeno.bots.nimmt.analysis import WORK, analyse  # It loads NumPy and Numba.

    order = _ORDERS[twin]
    found = analyse(reach(_reordered(position, order)).state.view(0), WORK * times)
    is_row = found.ask == "row"
    return _of({order[one.move] if is_row else one.move: one.value for one in found.options})


def plain_opinion(position: PuzzlePosition) -> Opinion:
    """With the standard library alone. It has nothing to add in a duel of Hol's der Geier."""
    if position.game == "geier":
        view = _reseated(position, 0)
        work = QUICKLY_DEEPER * _QUICK_PASSES / len(view["hand"]) / SAMPLES_PER_WORK
        cards = _PlainAnalyst(view, load_judge(compiled=False), work).analyse().cards
        return _of({card.card: card.value for card in cards})
    if position.now.cards:
        return _of({row: _a_turn_further(position, row) for row in range(ROW_COUNT)})
    twins = (reach(_reordered(position, order)).state for order in _ORDERS[:QUICKLY_DEEPER])
    by_move = zip(*(analyse_quickly(twin.view(0)).options for twin in twins), strict=True)
    return _of({found[0].move: fmean(one.value for one in found) for found in by_move})


class _PlainAnalyst(Analyst):
    """Uncompiled, the searches for a certain win and for a slip would take a phone minutes."""

    def steps(self) -> int:
        return 1

    def most_replies(self) -> int:
        return _QUICK_PASSES // self.position.size


def _a_turn_further(position: PuzzlePosition, row: int) -> float:
    """The quick coach asks its network about the rows that are left. This plays a card on them."""
    before = reach(position).state
    after, _ = before.play({0: row})
    taken = split([now - then for now, then in zip(after.scores, before.scores, strict=True)])
    return taken.lead + (analyse_quickly(after.view(0)).best.value if after.ask == "card" else 0.0)


def _of(values: Mapping[int, float]) -> Opinion:
    return Opinion(values, frozenset({max(values, key=values.__getitem__)}))


def _reordered(position: PuzzlePosition, order: tuple[int, ...]) -> PuzzlePosition:
    def moved(turn: Turn) -> Turn:
        return replace(turn, take=tuple(map(order.index, turn.take)))

    start = tuple(position.start[row] for row in order)
    turns = tuple(map(moved, position.turns))
    return position._replace(start=start, turns=turns, now=moved(position.now))


def _reseated(position: PuzzlePosition, twin: int) -> View:
    seat = 1 + twin % (len(position.totals) - 1)

    def moved(by_seat: tuple[int, ...]) -> tuple[int, ...]:
        return by_seat[-seat:] + by_seat[:-seat]

    turns = tuple(replace(turn, cards=moved(turn.cards)) for turn in position.turns)
    return reach(position._replace(turns=turns, totals=moved(position.totals))).state.view(seat)
