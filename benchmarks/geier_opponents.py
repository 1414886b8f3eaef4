"""Hol's der Geier players of the kinds found in contests. For measuring only, never training."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from seeno.bots.geier.judge import Budget, load_judge
from seeno.bots.geier.mixes import draw
from seeno.bots.geier.position import position_of
from seeno.rules import View
from seeno.rules.geier import NUMBERS, PRIZES

SENSIBLE = dict(zip((1, -1, 2, -2, 3, 4, -3, 5, -4, 6, -5, 7, 8, 9, 10), NUMBERS, strict=True))
ASCENDING = dict(zip(PRIZES, NUMBERS, strict=True))
# Enough to solve the last five cards.
SEARCH_WORK = 20


def shuffled_table(rng: Random) -> dict[int, int]:
    return dict(zip(PRIZES, rng.sample(NUMBERS, len(NUMBERS)), strict=True))


class Table:
    """Plays the card nearest to a table's number for the newest prize, plus Gaussian noise."""

    def __init__(self, rng: Random, table: Mapping[int, int], noise: float = 0.0) -> None:
        self._rng, self._table, self._noise = rng, table, noise

    def move(self, view: View) -> int:
        wish = self._rng.gauss(self._table[view["pot"][-1]], self._noise)
        return min(view["legal"], key=lambda card: abs(card - wish))


class SafeMix:
    """The expert's safe mix with its exact endings, and no reading."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def move(self, view: View) -> int:
        position, seat, judge = position_of(view), view["seat"], load_judge(compiled=True)
        safe = judge.safe_strategy(position, to_win=True, budget=Budget(SEARCH_WORK, None))
        return position.hands[seat][draw(safe.mixes[seat], self._rng)]


class Shifter:
    """Shifts a table by a fresh amount in each duel, and searches the last `searched` cards.

    A number shifted past either end comes round at the other if it `wraps`, or else stays there.
    """

    def __init__(
        self,
        rng: Random,
        table: Mapping[int, int],
        shifts: Sequence[int],
        *,
        wraps: bool = True,
        noise: float = 0.0,
        searched: int = 5,
    ) -> None:
        self._rng, self._table, self._shifts = rng, table, shifts
        self._wraps, self._noise, self._searched = wraps, noise, searched
        self._shift = 0

    def move(self, view: View) -> int:
        if not view["turns"]:
            self._shift = self._rng.choice(self._shifts)
        if len(view["legal"]) <= self._searched:
            return SafeMix(self._rng).move(view)
        number = self._table[view["pot"][-1]] + self._shift
        if self._wraps:
            number = (number - 1) % len(NUMBERS) + 1
        wish = self._rng.gauss(number, self._noise)
        return int(min(view["legal"], key=lambda card: abs(card - wish)))


class Learner:
    """Goes one higher than its opponent's usual card for the prize, or else throws its lowest.

    Each game, `kept` of its counts remain: 1 never forgets, and 0 knows the last game alone.
    """

    def __init__(self, kept: float = 1.0) -> None:
        self._kept = kept
        self._counts: defaultdict[int, dict[int, float]] = defaultdict(dict)

    def move(self, view: View) -> int:
        prize, hand = view["pot"][-1], view["legal"]
        counts = self._counts[prize]
        usual = max(counts, key=counts.__getitem__) if counts else SENSIBLE[prize] - 1
        return min((card for card in hand if card > usual), default=min(hand))

    def game_over(self, view: View) -> None:
        for turn in view["turns"]:
            counts, card = self._counts[turn["prize"]], turn["cards"][1 - view["seat"]]
            for known in counts:
                counts[known] *= self._kept
            counts[card] = counts.get(card, 0.0) + 1


class Turncoat:
    """Shows a fixed table for some games, then plays what beats those who counter it, and so on."""

    def __init__(self, spell: int) -> None:
        self._spell, self._games = spell, 0

    def move(self, view: View) -> int:
        raised = 2 * (self._games // self._spell)
        return (SENSIBLE[view["pot"][-1]] - 1 + raised) % len(NUMBERS) + 1

    def game_over(self, view: View) -> None:
        self._games += 1
