"""Rounds of self-play in which every card of every hand is tried against the others' real picks.

One decision so yields a comparison of all its moves under the same luck, where a policy gradient
would learn about one move from the luck of a whole round.
"""

from typing import NamedTuple

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.features import FEATURES, TABLE_ROW
from seeno.kernels.nimmt_search.lanes import Matrix, matrix
from seeno.kernels.nimmt_search.network import SCRATCH_ROWS, think
from seeno.kernels.nimmt_search.table import (
    CHEAPEST,
    NO_CARDS,
    Integers,
    differing,
    margin,
    new_table,
    play_turn,
    split_lowest,
    taken_by,
    toggled,
)
from seeno.kernels.nimmt_search.turn import chances, draw, try_card
from seeno.kernels.rng import Rng, below, shuffle, uniform
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT

# A table's size is drawn from these, which gives four players about a third of the hands.
TABLE_SIZES = np.repeat(np.arange(2, 11), [22, 16, 26, 7, 6, 2, 2, 1, 3])
MOST_PLAYERS = 10
TACTICS_SHARE = 0.1
# Each seat plays with a temperature from this range, so that the rivals are not all perfect.
SHARPEST, LOOSEST = 0.15, 1.0
CARELESS, CARELESS_SHARE = 4.0, 0.08
GREEDY, AT_RANDOM = 0.1, 1000.0


class Batch(NamedTuple):
    """A row for each decision, or for each card of each decision."""

    table_features: Matrix
    outlooks: Matrix
    card_features: Matrix
    card_margins: Matrix
    card_decisions: Integers


class SelfPlay:
    def __init__(self, hands: int) -> None:
        self._hands = hands
        decisions = (hands + MOST_PLAYERS) * HAND_SIZE
        cards = decisions * (HAND_SIZE + 1) // 2
        self._scratch = matrix(SCRATCH_ROWS)
        self._batch = Batch(
            np.zeros((decisions, FEATURES), np.float32),
            np.zeros((decisions, 2), np.float32),
            np.zeros((cards, FEATURES), np.float32),
            np.zeros(cards, np.float32),
            np.zeros(cards, np.int64),
        )

    def batch(self, net: Matrix, simple: Matrix | None, rng: Rng) -> Batch:
        """Fresh rounds, which the next call overwrites.

        Some seats play by the `simple` network. Without one, `net` is learning to be it: every
        seat plays at random.
        """
        skilled, simple = simple is not None, net if simple is None else simple
        decision = cards = 0
        while decision < self._hands * HAND_SIZE:
            decision, cards = _play_round(
                net, simple, skilled, rng, self._scratch, *self._batch, decision, cards
            )
        tables, outlooks, features, margins, decisions = self._batch
        return Batch(
            tables[:decision],
            outlooks[:decision],
            features[:cards],
            margins[:cards],
            decisions[:cards],
        )


@njit
def _temperature(rng: Rng) -> float:
    if uniform(rng) < CARELESS_SHARE:
        return CARELESS
    return float(SHARPEST * (LOOSEST / SHARPEST) ** uniform(rng))


@njit(fastmath=True)
def _play_round(
    net: Matrix,
    simple: Matrix,
    skilled: bool,
    rng: Rng,
    scratch: Matrix,
    table_features: Matrix,
    outlooks: Matrix,
    card_features: Matrix,
    card_margins: Matrix,
    card_decisions: Integers,
    decision: int,
    row: int,
) -> tuple[int, int]:
    players = TABLE_SIZES[below(rng, len(TABLE_SIZES))]
    rivals, dealt = players - 1, players * HAND_SIZE + ROW_COUNT
    deck = np.arange(1, 1 + (dealt if uniform(rng) < TACTICS_SHARE else HIGHEST_CARD))
    shuffle(rng, deck, dealt)
    hands = [NO_CARDS for _ in range(players)]
    owners = np.zeros(HIGHEST_CARD + 1, np.int64)
    start = live = NO_CARDS
    for place in range(len(deck)):
        card = int(deck[place])
        if place < ROW_COUNT:
            start = toggled(start, card)
            continue
        live = toggled(live, card)
        if place < dealt:
            owners[card] = place % players
            hands[owners[card]] = toggled(hands[owners[card]], card)
    table = new_table(start)
    temperatures = [_temperature(rng) for _ in range(players)]
    simple_share = uniform(rng)
    is_simple = [uniform(rng) < simple_share for _ in range(players)]
    picked = np.zeros(players, np.int64)
    odds, greedy = np.zeros(HAND_SIZE, np.float32), np.zeros((players, HAND_SIZE), np.float32)

    for cards in range(HAND_SIZE, 0, -1):
        picks = NO_CARDS
        for seat in range(players):
            unseen = differing(live, hands[seat])
            think(net, table, hands[seat], unseen, rivals, scratch)
            for i in range(FEATURES):
                table_features[decision + seat, i] = scratch[TABLE_ROW, i]
            for place in range(cards):
                for i in range(FEATURES):
                    card_features[row + seat * cards + place, i] = scratch[place, i]
            chances(net, scratch, cards, GREEDY if skilled else AT_RANDOM, greedy[seat])
            if is_simple[seat]:
                think(simple, table, hands[seat], unseen, rivals, scratch)
            temperature = temperatures[seat] if skilled else AT_RANDOM
            chances(simple if is_simple[seat] else net, scratch, cards, temperature, odds)
            picked[seat] = draw(hands[seat], odds, uniform(rng))
            picks = toggled(picks, picked[seat])

        for seat in range(players):
            others = toggled(picks, picked[seat])
            unseen = differing(differing(live, hands[seat]), others)
            untried = hands[seat]
            outlooks[decision, 0] = outlooks[decision, 1] = 0
            for place in range(cards):
                card, untried = split_lowest(untried)
                rest = toggled(hands[seat], card)
                _, by_seat, total, later, own_later = try_card(
                    net, table, seat, card, rest, others, owners, unseen, skilled, scratch
                )
                own = taken_by(by_seat, seat)
                card_margins[row] = margin(own, total, rivals) + later
                card_decisions[row] = decision
                outlooks[decision, 0] += greedy[seat, place] * card_margins[row]
                outlooks[decision, 1] += greedy[seat, place] * (own + own_later)
                row += 1
            hands[seat] = toggled(hands[seat], picked[seat])
            decision += 1
        table = play_turn(table, picks, owners, CHEAPEST)[0]
        live = differing(live, picks)
    return decision, row
