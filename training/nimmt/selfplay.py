"""Rounds of self-play in which every card of every hand is tried against the others' real picks.

One decision so yields a search of all its moves under the same luck, where a policy gradient
would learn about one move from the luck of a whole round.
"""

from typing import NamedTuple

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.features import TABLE_ROW
from seeno.kernels.nimmt_search.lanes import Matrix, matrix
from seeno.kernels.nimmt_search.large_features import CARD_FEATURES, TABLE_FEATURES, expect_styles
from seeno.kernels.nimmt_search.network import SCRATCH_ROWS, think
from seeno.kernels.nimmt_search.styles import BY_SHARP, JUDGES, TEMPERATURES, Networks, judge
from seeno.kernels.nimmt_search.table import (
    NO_CARDS,
    CardSet,
    Integers,
    differing,
    margin,
    new_table,
    split_lowest,
    taken_by,
    toggled,
)
from seeno.kernels.nimmt_search.turn import chances, draw, try_card
from seeno.kernels.rng import Rng, seeded, shuffle, uniform
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT
from training.nimmt.leagues import MOST_PLAYERS, League

GREEDY, AT_RANDOM = 0.05, 1000.0
# Cards within about this many bullheads of the best get most of the network's attention.
FOCUS = 1.5
# A card with less attention than this, beside the best card's, is tried only now and then.
_ALWAYS_TRIED = 0.3


class Batch(NamedTuple):
    """A row for each decision, or for each card of each decision."""

    table_features: Matrix
    outlooks: Matrix
    card_features: Matrix
    card_margins: Matrix
    card_attention: Matrix
    card_decisions: Integers


class SelfPlay:
    def __init__(self, league: League, hands: int) -> None:
        self._league, self._hands = league, hands
        decisions = (hands + MOST_PLAYERS) * HAND_SIZE
        cards = decisions * (HAND_SIZE + 1) // 2
        self._scratch = matrix(SCRATCH_ROWS)
        self._batch = Batch(
            np.zeros((decisions, TABLE_FEATURES), np.float32),
            np.zeros((decisions, 2), np.float32),
            np.zeros((cards, CARD_FEATURES), np.float32),
            np.zeros(cards, np.float32),
            np.zeros(cards, np.float32),
            np.zeros(cards, np.int64),
        )

    def batch(self, net: Matrix, rivals: Networks, seed: int, step: int) -> Batch:
        """Fresh rounds for the learning `net`."""
        rng, dealer = seeded(seed, step), np.random.default_rng([seed, step])
        decision = cards = 0
        while decision < self._hands * HAND_SIZE:
            decision, cards = _play_round(
                net,
                rivals,
                *self._league.seat(dealer),
                self._league.plans,
                rng,
                self._scratch,
                self._batch,
                decision,
                cards,
            )
        tables, outlooks, *by_card = self._batch
        filled = tables[:decision], outlooks[:decision], *(rows[:cards] for rows in by_card)
        return Batch(*(rows.copy() for rows in filled))


@njit
def _attend(scratch: Matrix, cards: int, rng: Rng, out: Matrix) -> None:
    """Each card's weight in the loss. One that is seldom tried weighs more when it is."""
    chances(scratch, cards, FOCUS, out)
    least = _ALWAYS_TRIED * out[:cards].max()
    for place in range(cards):
        if out[place] < least:
            out[place] = least * (uniform(rng) * least < out[place])


@njit
def _deal(
    players: int, deck_size: int, owners: Integers, rng: Rng
) -> tuple[int, list[CardSet], CardSet]:
    """The table, the hands, and the cards that are not on the table."""
    deck, dealt = np.arange(1, 1 + deck_size), players * HAND_SIZE + ROW_COUNT
    shuffle(rng, deck, dealt)
    hands = [NO_CARDS for _ in range(players)]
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
    return new_table(start), hands, live


@njit(fastmath=True)
def _play_round(
    net: Matrix,
    nets: Networks,
    deck_size: int,
    shares: Matrix,
    styles: Integers,
    plans: bool,
    rng: Rng,
    scratch: Matrix,
    out: Batch,
    decision: int,
    row: int,
) -> tuple[int, int]:
    players, rivals = len(styles), len(styles) - 1
    owners = np.zeros(HIGHEST_CARD + 1, np.int64)
    table, hands, live = _deal(players, deck_size, owners, rng)
    expect_styles(shares, scratch)
    choosy, learning = 0, net.ctypes.data == nets.sharp.ctypes.data
    for seat in range(players):
        choosy |= (JUDGES[styles[seat]] == BY_SHARP) << seat
    picked = np.zeros(players, np.int64)
    odds, greedy = np.zeros(HAND_SIZE, np.float32), np.zeros((players, HAND_SIZE), np.float32)

    for cards in range(HAND_SIZE, 0, -1):
        picks = NO_CARDS
        for seat, style in enumerate(styles):
            unseen = differing(live, hands[seat])
            think(net, table, hands[seat], unseen, rivals, scratch)
            for i in range(TABLE_FEATURES):
                out.table_features[decision + seat, i] = scratch[TABLE_ROW, i]
            for place in range(cards):
                for i in range(CARD_FEATURES):
                    out.card_features[row + seat * cards + place, i] = scratch[place, i]
            chances(scratch, cards, GREEDY if plans else AT_RANDOM, greedy[seat])
            _attend(scratch, cards, rng, out.card_attention[row + seat * cards :])
            if JUDGES[style] != BY_SHARP or not learning:
                judge(nets, JUDGES[style], table, hands[seat], unseen, rivals, scratch)
            chances(scratch, cards, TEMPERATURES[style], odds)
            picked[seat] = draw(hands[seat], odds, uniform(rng))
            picks = toggled(picks, picked[seat])

        next_table = table
        for seat in range(players):
            others = toggled(picks, picked[seat])
            unseen = differing(differing(live, hands[seat]), others)
            untried = hands[seat]
            out.outlooks[decision, 0] = out.outlooks[decision, 1] = 0
            for place in range(cards):
                card, untried = split_lowest(untried)
                out.card_decisions[row], out.card_margins[row] = decision, 0
                is_first = card == split_lowest(picks)[0]
                if out.card_attention[row] > 0 or is_first or not plans:
                    rest, choosers = toggled(hands[seat], card), choosy | plans << seat
                    after, by_seat, total, later, own_later = try_card(
                        net, table, card, rest, others, owners, unseen, choosers, scratch
                    )
                    # The lowest card's seat has chosen the row, if there was one to choose.
                    next_table = after if is_first else next_table
                    own = taken_by(by_seat, seat)
                    out.card_margins[row] = margin(own, total, rivals) + later
                    out.outlooks[decision, 0] += greedy[seat, place] * out.card_margins[row]
                    out.outlooks[decision, 1] += greedy[seat, place] * (own + own_later)
                row += 1
            hands[seat] = toggled(hands[seat], picked[seat])
            decision += 1
        table, live = next_table, differing(live, picks)
    return decision, row
