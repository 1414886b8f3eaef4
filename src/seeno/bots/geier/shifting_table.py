"""The theory that a duellist plays a table of their own, shifted by a fresh amount in each game.

A game's first cards give its shift away. When the game is over, hindsight says which shift it was
and which cards came from the table, and the theory learns from that: the table, the usual shifts,
and for each size of hand how often they leave the table, as one who searches the ending does.
"""

from collections.abc import Sequence
from typing import NamedTuple

from seeno.bots.dense import dot
from seeno.bots.geier.judge import Grid
from seeno.bots.geier.mixes import Mix, blend, in_proportion, softmax
from seeno.rules.geier import NUMBERS, PRIZES

# A wish shifted past the highest number comes round to the lowest.
_SHIFTS = _WISHES = range(len(NUMBERS))
# Where a card comes from, and the first weight of each: the table, then the rival mixes, which are
# the safe mix, the mix for points and any card.
_FIRST_SOURCES = (1.0, 0.2, 0.2, 0.1)
_SAFE = 1
# How much of what was learnt is left after each game. No weight fades below its floor, so that a
# change of style can still be learnt.
_KEPT = 0.98
_LEAST_HABIT, _LEAST_SHIFT, _LEAST_SOURCE = 0.005, 0.1, 0.1
# For how many cards the shifted table counts, beside the cards seen under that very shift.
_TABLE_WEIGHT = 3.0
# A shift less likely than this is not worth learning from.
_UNLIKELY = 0.01


def _first_habit(prize: int) -> list[float]:
    """Before any game: roughly, the more a prize matters, the higher the card."""
    rank = sum(abs(other) < abs(prize) for other in PRIZES)
    around = softmax([-0.5 * ((wish - rank) / 1.5) ** 2 for wish in _WISHES])
    return [0.3 * weight + _LEAST_HABIT for weight in around]


class _Card(NamedTuple):
    """A card of this game, and how well each explanation foretold it."""

    prize: int
    size: int
    # `[shift][wish]`: the chance that the table gave that wish, and the wish this card.
    by_table: Grid
    # The chance that each rival mix gave it.
    by_rivals: Sequence[float]


class ShiftingTable:
    """`rivals` are the wishes of the rival mixes, and `size` is that of the hand."""

    def __init__(self) -> None:
        self._table = {prize: _first_habit(prize) for prize in PRIZES}
        # By shift and prize, the wishes seen. They cover a table that stops at the ends, or
        # changes in other ways from game to game.
        self._seen = [dict.fromkeys(PRIZES, [0.0] * len(_WISHES)) for _ in _SHIFTS]
        self._usual_shifts = [0.5, *[_LEAST_SHIFT] * (len(_SHIFTS) - 1)]
        self._sources = {size: list(_FIRST_SOURCES) for size in NUMBERS}
        self._game: list[_Card] = []
        self._shifts = in_proportion(self._usual_shifts)

    def wishes(self, prize: int, size: int, rivals: Grid) -> list[float]:
        """The chance of each wish."""
        by_table = blend(self._likely_shifts(size), self._shifted(prize))
        return blend(in_proportion(self._sources[size]), [by_table, *rivals])

    def safe_share(self, size: int) -> float:
        """How often they play the safe mix from a hand of this size."""
        return in_proportion(self._sources[size])[_SAFE]

    def learn(self, prize: int, size: int, rivals: Grid, leads: Sequence[float]) -> None:
        """`leads` has each wish's chance of becoming the card that they played."""
        shifts = self._likely_shifts(size)
        if not self._continues(size):
            self._game = []
        table_share, *shares = in_proportion(self._sources[size])
        card = _Card(
            prize,
            size,
            [
                [table_share * wish * lead for wish, lead in zip(wishes, leads, strict=True)]
                for wishes in self._shifted(prize)
            ],
            [share * dot(wishes, leads) for share, wishes in zip(shares, rivals, strict=True)],
        )
        self._game.append(card)
        self._shifts = in_proportion(
            [chance * _chance_of(card, shift) for shift, chance in enumerate(shifts)]
        )
        if size == 1:
            self._learn_from_game()

    def _continues(self, size: int) -> bool:
        return bool(self._game) and size < self._game[-1].size

    def _likely_shifts(self, size: int) -> Mix:
        return self._shifts if self._continues(size) else in_proportion(self._usual_shifts)

    def _shifted(self, prize: int) -> Grid:
        """`[shift][wish]`."""
        habit = [_TABLE_WEIGHT * weight for weight in in_proportion(self._table[prize])]
        return [
            in_proportion(_added(self._seen[shift][prize], 1.0, _rolled(habit, shift)))
            for shift in _SHIFTS
        ]

    def _learn_from_game(self) -> None:
        likely = {shift: chance for shift, chance in enumerate(self._shifts) if chance > _UNLIKELY}
        self._usual_shifts = _faded(self._usual_shifts, self._shifts, _LEAST_SHIFT)
        # The last card is no choice.
        for card in self._game[:-1]:
            unshifted, sources = [0.0] * len(_WISHES), [0.0] * len(_FIRST_SOURCES)
            for shift, chance in likely.items():
                scale = chance / _chance_of(card, shift)
                wishes = [scale * weight for weight in card.by_table[shift]]
                seen = self._seen[shift]
                seen[card.prize] = _added(wishes, _KEPT**chance, seen[card.prize])
                unshifted = _added(unshifted, 1.0, _rolled(wishes, -shift))
                sources = _added(sources, scale, [sum(card.by_table[shift]), *card.by_rivals])
            self._table[card.prize] = _faded(self._table[card.prize], unshifted, _LEAST_HABIT)
            self._sources[card.size] = _faded(self._sources[card.size], sources, _LEAST_SOURCE)
        self._game = []


def _chance_of(card: _Card, shift: int) -> float:
    return sum(card.by_table[shift]) + sum(card.by_rivals)


def _rolled(wishes: Sequence[float], shift: int) -> list[float]:
    """
    >>> _rolled([1.0, 2.0, 3.0], 1), _rolled([1.0, 2.0, 3.0], -1)
    ([3.0, 1.0, 2.0], [2.0, 3.0, 1.0])
    """
    return [*wishes[-shift:], *wishes[:-shift]]


def _added(weights: Sequence[float], times: float, more: Sequence[float]) -> list[float]:
    return [weight + times * extra for weight, extra in zip(weights, more, strict=True)]


def _faded(old: Sequence[float], new: Sequence[float], floor: float) -> list[float]:
    return [max(weight, floor) for weight in _added(new, _KEPT, old)]
