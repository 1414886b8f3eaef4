"""What the rest of a round costs if everybody plays at random, under rules that no network knows.

Playing each move out is too slow without a kernel. Here one playout serves all moves: in each of
its turns, every card that is still held is asked what it would take if it were played just then.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean

from seeno.bots.nimmt.network import Bullheads
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.risks import random_picks, risks_against
from seeno.rules.nimmt import HAND_SIZE, Rows


class PlayoutMeans:
    """Means over the playouts that were added. The `watched` cards ascend."""

    def __init__(self, watched: Sequence[int]) -> None:
        self._watched = watched
        self._own: list[float] = []
        self._others: list[float] = []
        self._takes = dict.fromkeys(watched, 0.0)
        self._tries: Counter[int] = Counter()

    def add(self, rows: Rows, turns: Sequence[Sequence[int]], skip: int = 0) -> None:
        """`turns` hold one's own card first. So many are played without being counted."""
        held = [card for card in self._watched if not any(card in row for row in rows)]
        own, taken = 0.0, [0] * len(turns[0])
        for turn, cards in enumerate(turns):
            held = [card for card in held if card not in cards[1:]]
            if turn >= skip and held:
                takes = [risk.own_now for risk in risks_against(rows, held, cards[1:])]
                own += fmean(takes)
                self._tries.update(held)
                for card, take in zip(held, takes, strict=True):
                    self._takes[card] += take
            rows = rows.play_cheaply(cards, taken if turn >= skip else [0] * len(cards))
            held = [card for card in held if card != cards[0]]
        self._own.append(own)
        self._others.append(fmean(taken[1:]))

    def total(self) -> Bullheads:
        """`own` holds if the watched cards are one's hand."""
        return Bullheads(fmean(self._own), fmean(self._others))

    def burdens(self) -> list[float]:
        """For each watched card, how much more than their mean it takes when it is played."""
        usual = sum(self._takes.values()) / max(self._tries.total(), 1)
        # One more try with the usual result keeps a card that was seldom tried near the mean.
        means = [(self._takes[card] + usual) / (self._tries[card] + 1) for card in self._watched]
        return [mean - fmean(means) for mean in means]


def after_cards(position: Position, dealer: Random, deals: int) -> list[Bullheads]:
    """For each move, the turns after this one. A card that is played now is no burden later."""
    playouts = _play_hand(position, position.rows, dealer, deals, skip=1)
    own, others = playouts.total()
    burdens = dict(zip(position.hand, playouts.burdens(), strict=True))
    return [Bullheads(own - burdens[card], others) for card in position.moves]


def from_tables(
    position: Position, tables: Sequence[Rows], dealer: Random, deals: int
) -> list[Bullheads]:
    """For each table, all the turns that are left, on the same deals."""
    seed = dealer.getrandbits(64)
    totals = [_play_hand(position, rows, Random(seed), deals).total() for rows in tables]
    # What the others take differs far more by chance than by the table.
    others = fmean(total.others for total in totals)
    return [Bullheads(total.own, others) for total in totals]


def after_drafting(
    position: Position, cards: Sequence[int], dealer: Random, deals: int
) -> list[Bullheads]:
    """For each of these cards, the whole round. A burden that one takes, the others are spared."""
    playouts = PlayoutMeans(cards)
    for _ in range(deals):
        pool = dealer.sample(position.unseen, len(position.unseen))
        pool = [card for card in pool if not any(card in hand for hand in position.hands)]
        hands = [
            [*hand, *(pool.pop() for _ in range(HAND_SIZE - len(hand)))] for hand in position.hands
        ]
        orders = (dealer.sample(hand, HAND_SIZE) for hand in hands)
        playouts.add(
            position.rules.kind_of_rows.start(sorted(pool)), list(zip(*orders, strict=True))
        )
    usual, rivals = playouts.total().others, position.players - 1
    return [Bullheads(usual + more, usual - more / rivals) for more in playouts.burdens()]


def _play_hand(
    position: Position, rows: Rows, dealer: Random, deals: int, skip: int = 0
) -> PlayoutMeans:
    playouts, turns = PlayoutMeans(position.hand), len(position.hand)
    for _ in range(deals):
        mine, theirs = dealer.sample(position.hand, turns), random_picks(position, dealer, turns)
        playouts.add(rows, [(card, *picks) for card, picks in zip(mine, theirs, strict=True)], skip)
    return playouts
