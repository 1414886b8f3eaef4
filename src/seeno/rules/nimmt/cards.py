"""The cards of 6 nimmt!, and what they count."""

from collections.abc import Iterable

from seeno.errors import IllegalMoveError

HIGHEST_CARD = 104
HAND_SIZE = 10
ROW_COUNT = 4
ROW_LIMIT = 5


def bullheads(card: int) -> int:
    """
    >>> [bullheads(card) for card in (55, 22, 30, 15, 7)]
    [7, 5, 3, 2, 1]
    """
    if card == 55:
        return 7
    if card % 11 == 0:
        return 5
    if card % 10 == 0:
        return 3
    return 2 if card % 5 == 0 else 1


def cost(cards: Iterable[int]) -> int:
    return sum(map(bullheads, cards))


def check_cards(cards: Iterable[int], deck: range) -> None:
    """Raise unless all these cards can come from one deck."""
    seen = set()
    for card in cards:
        if card not in deck:
            raise IllegalMoveError("rules.no_such_card", card=card, highest=deck[-1])
        if card in seen:
            raise IllegalMoveError("rules.card_twice", card=card)
        seen.add(card)
