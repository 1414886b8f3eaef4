"""What a card takes in one turn. It asks only `Rows`, and so is right under every variant."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from seeno.bots.nimmt.position import Position
from seeno.rules.nimmt import Rows, cheapest_row, cost


class Risk(NamedTuple):
    """What a move takes in this very turn: its mean bullheads, and the chance of each cause.

    A card that is `too_low` lies below every row. `no_row` is any other that fits nowhere.
    """

    own_now: float
    sixth: float = 0.0
    too_low: float = 0.0
    no_row: float = 0.0


_SAFE = Risk(0)


def risks_of_moves(position: Position, picks: Iterable[Sequence[int]]) -> list[Risk]:
    """`picks` are the rivals' cards in sampled turns. Only a card's risk depends on them."""
    if position.ask == "row":
        return [Risk(cost(position.rows[row]), no_row=1) for row in position.moves]
    if position.ask == "draft":
        return [_SAFE] * len(position.moves)
    by_turn = (risks_against(position.rows, position.moves, theirs) for theirs in picks)
    return [Risk(*map(fmean, zip(*risks, strict=True))) for risks in zip(*by_turn, strict=True)]


def risks_against(rows: Rows, cards: Sequence[int], picks: Sequence[int]) -> Iterator[Risk]:
    """What each of `cards`, which ascend, would take if it were played beside these `picks`."""
    waiting = sorted(picks, reverse=True)
    for card in cards:
        while waiting and waiting[-1] < card:
            rows = rows.play_cheaply([waiting.pop()], [0])
        yield _risk_on(rows, card)


def _risk_on(rows: Rows, card: int) -> Risk:
    if spot := rows.find_spot(card):
        return Risk(cost(rows[spot.row]), sixth=1) if rows.is_full(spot.row) else _SAFE
    price = cost(rows[cheapest_row(rows)])
    is_too_low = rows.must_choose(0, card).why == "too_low"
    return Risk(price, too_low=1) if is_too_low else Risk(price, no_row=1)


def random_picks(position: Position, dealer: Random, turns: int) -> list[tuple[int, ...]]:
    """The rivals' cards, by turn."""
    if position.open_hands:
        hands = [dealer.sample(hand, turns) for hand in position.hands[1:]]
        return list(zip(*hands, strict=True))
    cards = dealer.sample(position.unseen, turns * (position.players - 1))
    return [tuple(cards[turn::turns]) for turn in range(turns)]
