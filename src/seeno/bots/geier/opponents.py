"""What `hard` and `expert` learn about the people they play, by name.

Several *theories* of an opponent each say which number they will wish to play. A wish for a spent
number becomes the nearest card in hand. Theories are weighed by how well they have lately foretold
the opponent's cards, and the first of them is that the opponent plays the safe mix.
"""

import functools
import math
from collections import OrderedDict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import add
from typing import Self

from seeno.bots.dense import dot
from seeno.bots.geier.judge import Grid
from seeno.bots.geier.mixes import Mix, best_place, blend, in_proportion, only, softmax
from seeno.bots.geier.position import Cards, OpenPosition
from seeno.bots.geier.shifting_table import ShiftingTable
from seeno.rules.geier import NUMBERS, PRIZES

MOST_OPPONENTS = 64

# Plays safe; plays well but only for points; plays anything; plays by the pot's rank among the
# prizes left.
SAFE, FOR_POINTS, ANY, BY_RANK = range(4)
# Has a habit for each prize, exact or rough, or for each sum; repeats their last card for the
# prize; counters our last card for it; counters our usual one.
HABIT, ROUGH_HABIT, POT_HABIT, REPEATS, COUNTERS_LAST, COUNTERS_USUAL = range(4, 10)
# Shifts a table anew in each game. Only `expert` has this theory, and only in duels.
SHIFTS = 10
_PRIOR = [math.log(chance) for chance in (0.45, 0.2, 0.03, 0.2, *[0.02] * 7)]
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

# Wishes, like our own cards here, are places in a whole hand: the number less one.
_WISHES = len(NUMBERS)
_OFFSETS = range(-_WISHES + 1, _WISHES)
_BLUR = [softmax([-0.5 * ((to - wish) / 1.2) ** 2 for to in NUMBERS]) for wish in NUMBERS]
_FIRST_RANK_OFFSETS = [12 * w + 0.01 for w in softmax([-0.5 * (o / 1.8) ** 2 for o in _OFFSETS])]


def _leads_to(hand: Cards, place: int) -> list[float]:
    """For each wish, the chance that it becomes the card at this place."""
    card = hand[place]
    low = (hand[place - 1] + card) / 2 if place else 0
    high = (card + hand[place + 1]) / 2 if place + 1 < len(hand) else math.inf
    return [0.5 if wish in (low, high) else float(low < wish < high) for wish in NUMBERS]


def _shifted(offsets: Sequence[float], start: int, size: int) -> list[float]:
    """The weight with which offsets lead from a start to each place, within a size."""
    weights = [0.0] * size
    for end, weight in zip(_ends(start, size), offsets, strict=True):
        weights[end] += weight
    return weights


@functools.cache
def _ends(start: int, size: int) -> list[int]:
    return [max(0, min(start + offset, size - 1)) for offset in _OFFSETS]


def _by_wish(hand: Cards, weights: Sequence[float]) -> list[float]:
    wishes = [0.0] * _WISHES
    for card, weight in zip(hand, weights, strict=True):
        wishes[card - 1] = weight
    return wishes


@dataclass(frozen=True, slots=True)
class Occasion:
    """A turn as theories see it: the newest prize, the prize most like the pot, and its rank."""

    prize: int
    like: int
    rank: int

    @classmethod
    def of(cls, position: OpenPosition, prize: int) -> Self:
        like = min(PRIZES, key=lambda other: abs(other - position.pot))
        return cls(prize, like, position.pot_rank)

    def habits(self) -> dict[int, int]:
        """The prize that each kind of habit goes by."""
        return {HABIT: self.prize, ROUGH_HABIT: self.prize, POT_HABIT: self.like}


class Opponent:
    def __init__(self, *, may_shift: bool = False) -> None:
        self._shifting = ShiftingTable() if may_shift else None
        self._prior = _PRIOR if may_shift else _PRIOR[:SHIFTS]
        self._records = [0.0] * len(self._prior)
        # By theory and prize, the weight of each wish.
        self._habits = {
            theory: dict.fromkeys(PRIZES, [0.05 if theory == ROUGH_HABIT else 0.01] * _WISHES)
            for theory in (HABIT, ROUGH_HABIT, POT_HABIT, REPEATS)
        }
        one_higher = [1.0 if offset == 1 else 0.05 for offset in _OFFSETS]
        self._offsets = {
            BY_RANK: _FIRST_RANK_OFFSETS,
            COUNTERS_LAST: one_higher,
            COUNTERS_USUAL: one_higher,
        }
        # What they have seen us play: our last card for each prize, and how often each.
        self._our_last = dict.fromkeys(PRIZES, _WISHES // 2)
        self._our_counts = {prize: [0] * _WISHES for prize in PRIZES}
        self.weights = softmax(self._prior)
        self.profit = 0.0

    def wishes(self, occasion: Occasion, hand: Cards, safe: Mix, for_points: Mix) -> Grid:
        """`[theory][wish]`."""
        by_rank = _shifted(self._offsets[BY_RANK], occasion.rank, len(hand))
        wishes = [_by_wish(hand, mix) for mix in (safe, for_points, [1.0] * len(hand), by_rank)]
        wishes += [self._habits[theory][prize] for theory, prize in occasion.habits().items()]
        wishes[ROUGH_HABIT] = blend(wishes[ROUGH_HABIT], _BLUR)
        wishes.append(self._habits[REPEATS][occasion.prize])
        for theory, ours in self._countered(occasion).items():
            wishes.append(_shifted(self._offsets[theory], ours, _WISHES))
        wishes = list(map(in_proportion, wishes))
        if self._shifting:
            wishes.append(self._shifting.wishes(occasion.prize, len(hand), wishes[:BY_RANK]))
        return wishes

    def plays_safe(self, size: int) -> float:
        """The belief that they play the safe mix from a hand of this size."""
        if not self._shifting:
            return self.weights[SAFE]
        return self.weights[SAFE] + self.weights[SHIFTS] * self._shifting.safe_share(size)

    def belief(self, wishes: Grid, hand: Cards) -> Mix:
        """The chance of each card of their hand, over all theories."""
        wished = blend(self.weights, wishes)
        return [dot(wished, _leads_to(hand, place)) for place in range(len(hand))]

    def learn(self, occasion: Occasion, hand: Cards, wishes: Grid, card: int, ours: int) -> None:
        """They played `card` from `hand` and we played `ours`; `wishes` is what was foretold."""
        place, size = hand.index(card), len(hand)
        leads = _leads_to(hand, place)
        chances = [(1 - _SURPRISE) * dot(wished, leads) + _SURPRISE / size for wished in wishes]
        records = blend((_RECORD_KEPT, 1.0), (self._records, list(map(math.log, chances))))
        best = max(records)
        self._records = [max(record - best, -_MOST_BEHIND) for record in records]
        self.weights = softmax(list(map(add, self._prior, self._records)))

        # A card from a small hand says little about the wish behind it.
        telling = size / _WISHES
        for theory, prize in occasion.habits().items():
            habits, likely = self._habits[theory], _given(wishes[theory], 1e-4, leads)
            habits[prize] = _updated(habits[prize], _HABIT_KEPT, likely, telling)
        self._habits[REPEATS][occasion.prize] = only(card - 1, _WISHES)
        fitting = {BY_RANK: [float(end == place) for end in _ends(occasion.rank, size)]}
        for theory, start in self._countered(occasion).items():
            fitting[theory] = [leads[end] for end in _ends(start, _WISHES)]
        for theory, fits in fitting.items():
            kept = [_OFFSET_KEPT * weight for weight in self._offsets[theory]]
            self._offsets[theory] = _updated(kept, 1.0, _given(kept, 1e-3, fits), telling)
        if self._shifting:
            self._shifting.learn(occasion.prize, size, wishes[:BY_RANK], leads)
        self._our_last[occasion.prize] = ours - 1
        self._our_counts[occasion.prize][ours - 1] += 1

    def note_gain(self, gain: float) -> None:
        self.profit = min(_PROFIT_KEPT * self.profit + gain, _MOST_PROFIT)

    def _countered(self, occasion: Occasion) -> dict[int, int]:
        usual = best_place(self._our_counts[occasion.like])
        return {COUNTERS_LAST: self._our_last[occasion.like], COUNTERS_USUAL: usual}


def _given(weights: Sequence[float], floor: float, fits: Sequence[float]) -> list[float]:
    """How likely each is, now that the card is known."""
    return in_proportion([(w + floor) * fit for w, fit in zip(weights, fits, strict=True)])


def _updated(old: Sequence[float], kept: float, new: Mix, telling: float) -> list[float]:
    return [kept * before + telling * now for before, now in zip(old, new, strict=True)]


def are_read(opponents: Collection[Opponent], size: int = len(NUMBERS)) -> bool:
    """Whether the others, on the whole, clearly do not play safe from a hand of this size."""
    return bool(sum(1 - one.plays_safe(size) for one in opponents) / len(opponents) > _TRUST)


def reading_pays(opponents: Collection[Opponent]) -> bool:
    """Whether replying to the theories has lately done as well as the safe mix, or nearly."""
    return sum(one.profit for one in opponents) / len(opponents) > -_OVERDRAFT


class Acquaintances:
    """The opponents met most lately, so that memory is bounded."""

    def __init__(self, *, expert: bool = False) -> None:
        self._expert = expert
        self._known: OrderedDict[tuple[str, int, bool], Opponent] = OrderedDict()

    def __len__(self) -> int:
        return len(self._known)

    def at_table(self, players: list[str], seat: int) -> dict[int, Opponent]:
        """By seat. Namesakes are kept apart, and so are duels, which people play differently."""
        others = [other for other in range(len(players)) if other != seat]
        opponents, duel = {}, len(players) == 2
        for number, other in enumerate(others):
            namesakes = sum(players[earlier] == players[other] for earlier in others[:number])
            key = players[other], namesakes, duel
            if key not in self._known:
                self._known[key] = Opponent(may_shift=duel and self._expert)
            opponents[other] = self._known[key]
            self._known.move_to_end(key)
        while len(self._known) > MOST_OPPONENTS:
            self._known.popitem(last=False)
        return opponents
