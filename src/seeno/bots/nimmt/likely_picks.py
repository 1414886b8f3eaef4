"""What decent rivals may play in this turn, without Numba and without reading their past picks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from statistics import fmean

from seeno.bots.nimmt.network import SIMPLE, SKILLED, network
from seeno.bots.nimmt.position import Position

# As the expert's prior: each network's share of the picks at a temperature. The rest is any card.
_STYLES = {SKILLED: ((0.25, 0.25), (0.25, 0.8)), SIMPLE: ((0.2, 0.3), (0.22, 0.9))}
_CARELESS = 0.08
# Each unseen card is judged in so many hands.
_DEALINGS = 3


def likely_picks(position: Position, dealer: Random, turns: int) -> list[list[int]]:
    """So many samples of the rivals' cards."""
    if position.open_hands:
        odds = [_chances(position, hand) for hand in position.hands[1:]]
    else:
        odds = [_hidden_chances(position, dealer)] * (position.players - 1)
    rivals = [(list(chances), list(accumulate(chances.values()))) for chances in odds]
    samples = []
    for _ in range(turns):
        picks: list[int] = []
        while len(picks) < len(rivals):
            cards, running_sums = rivals[len(picks)]
            (card,) = dealer.choices(cards, cum_weights=running_sums)
            if card not in picks:
                picks.append(card)
        samples.append(picks)
    return samples


def _hidden_chances(position: Position, dealer: Random) -> dict[int, float]:
    """For each unseen card, the chance that a rival who holds it plays it."""
    unseen, size = position.unseen, len(position.hand)
    found = defaultdict(list)
    for _ in range(_DEALINGS if size > 1 else 1):
        # The last hand is filled up from the first.
        pile = dealer.sample(unseen, len(unseen)) * 2
        for first in range(0, len(unseen), size):
            for card, chance in _chances(position, sorted(pile[first : first + size])).items():
                found[card].append(chance)
    return {card: fmean(found[card]) for card in unseen}


def _chances(position: Position, hand: Sequence[int]) -> dict[int, float]:
    unseen = sorted({*position.unseen, *position.hand}.difference(hand))
    chances = dict.fromkeys(hand, _CARELESS / len(hand))
    for which, styles in _STYLES.items():
        merits = network(which).merits(position.rows, hand, unseen, position.players - 1)
        best = max(merits)
        for share, temperature in styles:
            odds = [math.exp((merit - best) / temperature) for merit in merits]
            for card, chance in zip(hand, odds, strict=True):
                chances[card] += share * chance / sum(odds)
    return chances
