"""Whether a card wins the game outright, whatever the others play and however the prizes fall."""

from bisect import bisect
from itertools import product

from seeno.bots.geier.position import Cards, Position


class _OutOfStepsError(Exception):
    pass


def certain_wins(position: Position, seat: int, steps: int) -> list[bool | None]:
    """For each place in the seat's hand; None where so many steps did not settle it."""
    search = _Search(seat)
    answers: list[bool | None] = []
    for place in reversed(range(position.size)):
        search.steps = steps // position.size
        try:
            answers.append(search.wins(position, place))
        except _OutOfStepsError:
            answers.append(None)
    return answers[::-1]


class _Search:
    """A win is certain if for every prize some card keeps it certain against every reply."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._known: dict[Position, bool] = {}
        self.steps = 0

    def wins(self, position: Position, place: int) -> bool:
        card = position.hands[self._seat][place]
        # The reply that is likeliest to hurt just beats the card.
        choices = [
            [place] if other == self._seat else _from_just_above(hand, card)
            for other, hand in enumerate(position.hands)
        ]
        return all(self._is_won(position.after(places)) for places in product(*choices))

    def _is_won(self, position: Position) -> bool:
        self.steps -= 1
        if self.steps < 0:
            raise _OutOfStepsError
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


def _from_just_above(hand: Cards, card: int) -> list[int]:
    first = bisect(hand, card)
    return [*range(first, len(hand)), *range(first)]
