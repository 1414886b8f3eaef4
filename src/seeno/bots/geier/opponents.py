"""What `expert` learns about the people it plays, by name.

Several *theories* of an opponent each say which number they will wish to play. A wish for a spent
number becomes the nearest card in hand. Theories are weighed by how well they have lately foretold
the opponent's cards, and the first of them is that the opponent plays the safe mix.
"""

import functools
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np

from seeno.bots.geier.expected_play import pot_ranks
from seeno.bots.geier.lookahead import softmax
from seeno.kernels.geier_search.position import CARDS, POT, PRIZE_VALUES, Doubles, Ints

MOST_OPPONENTS = 64

# Plays safe; plays well but only for points; plays anything; plays by the pot's rank among the
# prizes left.
SAFE, FOR_POINTS, ANY, BY_RANK = range(4)
# Has a habit for each prize, exact or rough, or for each sum; repeats their last card for the
# prize; counters our last card for it; counters our usual one.
HABIT, ROUGH_HABIT, POT_HABIT, REPEATS, COUNTERS_LAST, COUNTERS_USUAL = range(4, 10)
_PRIOR = np.log([0.45, 0.2, 0.03, 0.2, *[0.02] * 6])
# How much is left after each new turn of a theory's record, of a habit, and of an offset.
_RECORD_KEPT, _HABIT_KEPT, _OFFSET_KEPT = 0.99, 0.99, 0.998
# No theory's log likelihood falls further behind than this, so that a change of style is soon seen.
_MOST_BEHIND = 12.0
# Every theory allows for this much surprise, so that one odd card cannot rule it out.
_SURPRISE = 0.05
# Exploiting needs this much belief that the others do not play safe.
_TRUST = 0.8
# The account of what exploiting has lately earned, in wins: how it fades, its cap, its overdraft.
_PROFIT_KEPT, _MOST_PROFIT, _OVERDRAFT = 0.98, 1.0, 0.15

_NUMBERS = np.arange(CARDS)
_OFFSETS = np.arange(-CARDS + 1, CARDS)
_BLUR = softmax(-0.5 * ((_NUMBERS[:, None] - _NUMBERS) / 1.2) ** 2)


def _normal(weights: Doubles) -> Doubles:
    mixes: Doubles = weights / weights.sum(axis=-1, keepdims=True)
    return mixes


def _nearest(hand: Ints) -> Doubles:
    """`[wish, place]`: the chance that a wish becomes that card of the hand."""
    distances = abs(_NUMBERS[:, None] - hand)
    return _normal(distances == distances.min(axis=1, keepdims=True))


@functools.cache
def _shifts(size: int) -> Doubles:
    """`[start, offset, end]`: 1 where an offset leads from a start to that end, within a size."""
    shifts: Doubles = np.eye(size)[np.clip(_NUMBERS[:, None] + _OFFSETS, 0, size - 1)]
    return shifts


@dataclass(frozen=True, slots=True)
class Occasion:
    """A turn as theories see it: the newest prize, the prize most like the pot, and its rank."""

    prize: int
    like: int
    rank: int

    @classmethod
    def of(cls, position: Ints, prize: int) -> Self:
        return cls(prize, int(abs(PRIZE_VALUES - position[POT]).argmin()), int(pot_ranks(position)))


class Opponent:
    def __init__(self) -> None:
        self._records = np.zeros(len(_PRIOR))
        # By theory from HABIT to REPEATS, prize and wish.
        self._habits = np.full((4, CARDS, CARDS), 0.01)
        self._habits[ROUGH_HABIT - HABIT] *= 5
        self._rank_offsets = 12 * softmax(-0.5 * (_OFFSETS / 1.8) ** 2) + 0.01
        self._counter_offsets = np.tile(np.where(_OFFSETS == 1, 1.0, 0.05), (2, 1))
        # What they have seen us play: our last pick for each prize, and how often each.
        self._our_last = np.full(CARDS, CARDS // 2)
        self._our_counts = np.zeros((CARDS, CARDS))
        self.weights = softmax(_PRIOR)
        self.profit = 0.0

    def wishes(self, occasion: Occasion, hand: Ints, mixes: Doubles) -> Doubles:
        """`[theory, wish]`. `mixes` are the safe one and the one for points."""
        wishes = np.zeros((len(_PRIOR), CARDS))
        wishes[SAFE : FOR_POINTS + 1, hand], wishes[ANY, hand] = mixes, 1
        wishes[BY_RANK, hand] = self._rank_offsets @ _shifts(len(hand))[occasion.rank]
        wishes[HABIT : REPEATS + 1] = self._habits[:, occasion.prize]
        wishes[POT_HABIT] = self._habits[POT_HABIT - HABIT, occasion.like]
        wishes[ROUGH_HABIT] = wishes[ROUGH_HABIT] @ _BLUR
        wishes[COUNTERS_LAST:] = (self._counter_offsets[:, None] @ self._from_ours(occasion))[:, 0]
        return _normal(wishes)

    def belief(self, wishes: Doubles, hand: Ints) -> Doubles:
        """The chance of each card of their hand, over all theories."""
        return self.weights @ wishes @ _nearest(hand)

    def learn(self, occasion: Occasion, hand: Ints, wishes: Doubles, pick: int, ours: int) -> None:
        """They played `pick` from `hand` and we played `ours`; `wishes` is what was foretold."""
        place, size = hand.searchsorted(pick), len(hand)
        leads_to_pick = _nearest(hand)[:, place]
        fits = wishes * leads_to_pick
        chances = (1 - _SURPRISE) * fits.sum(axis=1) + _SURPRISE / size
        self._records = _RECORD_KEPT * self._records + np.log(chances)
        self._records = np.maximum(self._records - self._records.max(), -_MOST_BEHIND)
        self.weights = softmax(_PRIOR + self._records)

        # A pick from a small hand says little about the wish behind it.
        telling = size / CARDS
        likely = telling * _normal(fits[HABIT:REPEATS] + 1e-4 * leads_to_pick)
        habits = range(REPEATS - HABIT), (occasion.prize, occasion.prize, occasion.like)
        self._habits[habits] = _HABIT_KEPT * self._habits[habits] + likely
        self._habits[REPEATS - HABIT, occasion.prize] = pick == _NUMBERS
        for offsets, fitting in (
            (self._rank_offsets, _shifts(size)[occasion.rank, :, place]),
            (self._counter_offsets, self._from_ours(occasion) @ leads_to_pick),
        ):
            offsets *= _OFFSET_KEPT
            offsets += telling * _normal((offsets + 1e-3) * fitting)
        self._our_last[occasion.prize] = ours
        self._our_counts[occasion.prize, ours] += 1

    def note_gain(self, gain: float) -> None:
        self.profit = min(_PROFIT_KEPT * self.profit + gain, _MOST_PROFIT)

    def _from_ours(self, occasion: Occasion) -> Doubles:
        """`[our last card or our usual one, offset, wish]`."""
        ours = [self._our_last[occasion.like], self._our_counts[occasion.like].argmax()]
        return _shifts(CARDS)[ours]


def are_read(opponents: Collection[Opponent]) -> bool:
    """Whether the others, on the whole, clearly do not play safe."""
    return bool(sum(1 - one.weights[SAFE] for one in opponents) / len(opponents) > _TRUST)


def reading_pays(opponents: Collection[Opponent]) -> bool:
    """Whether replying to the theories has lately done as well as the safe mix, or nearly."""
    return sum(one.profit for one in opponents) / len(opponents) > -_OVERDRAFT


class Acquaintances:
    """The opponents met most lately, so that memory is bounded."""

    def __init__(self) -> None:
        self._known: OrderedDict[tuple[str, int, bool], Opponent] = OrderedDict()

    def __len__(self) -> int:
        return len(self._known)

    def at_table(self, players: list[str], seat: int) -> dict[int, Opponent]:
        """By seat. Namesakes are kept apart, and so are duels, which people play differently."""
        others = [other for other in range(len(players)) if other != seat]
        opponents = {}
        for number, other in enumerate(others):
            namesakes = sum(players[earlier] == players[other] for earlier in others[:number])
            key = players[other], namesakes, len(players) == 2
            opponents[other] = self._known[key] = self._known.get(key) or Opponent()
            self._known.move_to_end(key)
        while len(self._known) > MOST_OPPONENTS:
            self._known.popitem(last=False)
        return opponents
