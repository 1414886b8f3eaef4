"""Whether a card wins the game outright, whatever the others play and however the prizes fall."""

import contextlib
import functools
from bisect import bisect
from itertools import product
from typing import TypeAlias

from seeno.bots.geier.mixes import Places
from seeno.bots.geier.position import Cards, OpenPosition
from seeno.rules.geier import taker_of

# Who takes a pot that goes to the highest card, and who one that goes to the lowest.
_Takers: TypeAlias = tuple[int | None, int | None]
# So many ways to play the last two turns are looked up in the time of one step.
_ENDINGS_PER_STEP = 8


class _OutOfStepsError(Exception):
    pass


def certain_wins(position: OpenPosition, seat: int, steps: int) -> list[bool | None]:
    """For each place in the seat's hand; None where so many steps did not settle it."""
    search = _Search(seat, steps)
    answers: list[bool | None] = [None] * position.size
    with contextlib.suppress(_OutOfStepsError):
        for place in reversed(range(position.size)):
            answers[place] = search.wins(position, place)
    return answers


class _Search:
    """A win is certain if for every prize some card keeps it certain against every reply."""

    def __init__(self, seat: int, steps: int) -> None:
        self._seat, self._steps = seat, steps
        self._known: dict[OpenPosition, bool] = {}
        self._endings: dict[OpenPosition, dict[tuple[_Takers, _Takers], bool]] = {}
        self._takers = functools.cache(_takers)

    def wins(self, position: OpenPosition, place: int) -> bool:
        if position.size == 2:
            return self._wins_the_ending(position, place)
        card = position.hands[self._seat][place]
        # The reply that is likeliest to hurt just beats the card.
        choices = [_from_just_above(hand, card) for hand in position.hands]
        choices[self._seat] = (place,)
        return all(self._is_won(position.after(places)) for places in product(*choices))

    def _wins_the_ending(self, position: OpenPosition, place: int) -> bool:
        """Most of the work lies in the last two turns, where all that counts is who takes them."""
        self._spend(2 ** (position.players - 1) // _ENDINGS_PER_STEP)
        known = self._endings.setdefault(position._replace(hands=()), {})
        now, last = list(position.hands), [hand[::-1] for hand in position.hands]
        now[self._seat], last[self._seat] = (now[self._seat][place],), (last[self._seat][place],)
        for cards, last_cards in zip(product(*now), product(*last), strict=True):
            takers = self._takers(cards), self._takers(last_cards)
            if takers not in known:
                places = list(map(tuple.index, position.hands, cards))
                known[takers] = self._is_won(position.after(places))
            if not known[takers]:
                return False
        return True

    def _is_won(self, position: OpenPosition) -> bool:
        self._spend(1)
        if not position.unseen:
            return position.win_share(self._seat) == 1
        others, at_stake = list(position.scores), position.at_stake
        lead = others.pop(self._seat) - max(others)
        leaders_can_drop_out = len(others) > 1 and position.rules.final_tie == "exclude"
        if lead > at_stake or (lead < -at_stake and not leaders_can_drop_out):
            return lead > 0
        position = position.in_short()
        known = self._known.get(position)
        if known is None:
            places = range(position.size - 1, -1, -1)
            turns = map(position.turned_up, position.unseen)
            known = all(any(self.wins(turn, place) for place in places) for turn in turns)
            self._known[position] = known
        return known

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _OutOfStepsError


def _takers(cards: Cards) -> _Takers:
    return taker_of(cards, "highest"), taker_of(cards, "lowest")


def _from_just_above(hand: Cards, card: int) -> Places:
    first = bisect(hand, card)
    return (*range(first, len(hand)), *range(first))
