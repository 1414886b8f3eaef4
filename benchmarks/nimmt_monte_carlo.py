"""Flat Monte Carlo, to measure the 6 nimmt! bots against, for the standard rules and either deck.

For each move it samples 1,000 deals, plays each candidate card in each of them and then random
cards to the end of the round, always taking the cheapest row, and picks the card with the fewest
bullheads of its own less the others' mean. It shares no search code with the bots it measures.
"""

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.jit import njit
from seeno.kernels.rng import Rng, below, seeded, shuffle
from seeno.rules import View
from seeno.rules.nimmt import ROW_COUNT, ROW_LIMIT, NimmtRules, cheapest_row, cost

DEALS = 1000

Bytes = NDArray[np.uint8]
u8 = np.uint8

# All deals lie side by side in one array, a stripe for each field, so that LLVM vectorises.
LANES = 1024
END, LENGTH, STAKE = (ROW_COUNT * LANES * field for field in range(3))
OWN, OTHERS, MINE, CARRIED, RIVAL, SIZE = (LANES * (3 * ROW_COUNT + field) for field in range(6))
# Sorts after every card.
NO_CARD = 255


class FlatMonteCarlo:
    def __init__(self, seed: int | None = None) -> None:
        self._rng = seeded(seed)

    def move(self, view: View) -> int:
        rows, hand = view["rows"], view["hand"]
        if view["ask"] == "row":
            return cheapest_row(rows)
        if len(hand) == 1:
            return hand[0]
        seen = {*hand, *view["start"], *(card for turn in view["turns"] for card in turn["cards"])}
        players = len(view["players"])
        deck = NimmtRules.from_json(view["rules"]).cards(players)
        unseen = np.array([card for card in deck if card not in seen], u8)
        mine, theirs = sample_deals(np.array(hand, u8), unseen, players - 1, self._rng)
        table = np.array([[row[-1], len(row), cost(row)] for row in rows], u8)
        own, others = play_out(table, np.array(hand, u8), mine, theirs).sum(axis=2)
        return hand[int(np.argmin(own - others / (players - 1)))]


@njit
def sample_deals(hand: Bytes, unseen: Bytes, rivals: int, rng: Rng) -> tuple[Bytes, Bytes]:
    """One's own cards by [turn, deal], and the others' by [turn, place in the turn, deal]."""
    mine = np.ones((len(hand), LANES), u8)
    theirs = np.full((len(hand), rivals + 1, LANES), NO_CARD, u8)
    for deal in range(DEALS):
        shuffle(rng, unseen, len(hand) * rivals)
        for turn in range(len(hand)):
            other = below(rng, turn + 1)
            mine[turn, deal] = mine[other, deal]
            mine[other, deal] = hand[turn]
            for rival in range(rivals):
                theirs[turn, rival, deal] = unseen[turn * rivals + rival]
    for turn in range(len(hand)):
        for last in range(rivals - 1, 0, -1):
            for rival in range(last):
                low, high = theirs[turn, rival], theirs[turn, rival + 1]
                for deal in range(LANES):
                    low[deal], high[deal] = min(low[deal], high[deal]), max(low[deal], high[deal])
    return mine, theirs


@njit
def play_out(table: Bytes, hand: Bytes, mine: Bytes, theirs: Bytes) -> Bytes:
    """One's own bullheads and the others' sum, each by [candidate, deal]."""
    taken = np.zeros((2, len(hand), DEALS), u8)
    state = np.zeros(SIZE, u8)
    for candidate, first in enumerate(hand):
        for stripe in range(3 * ROW_COUNT + 2):
            value = table[stripe % ROW_COUNT, stripe // ROW_COUNT] if stripe < 3 * ROW_COUNT else 0
            state[stripe * LANES : (stripe + 1) * LANES] = value
        for turn in range(len(hand)):
            for deal in range(LANES):
                card, displaced = mine[turn, deal], mine[0, deal]
                card = first if turn == 0 else displaced if card == first else card
                state[MINE + deal] = state[CARRIED + deal] = card
            for place in range(theirs.shape[1]):
                for deal in range(LANES):
                    state[RIVAL + deal] = theirs[turn, place, deal]
                _place_lowest(state)
        for deal in range(DEALS):
            taken[0, candidate, deal] = state[OWN + deal]
            taken[1, candidate, deal] = state[OTHERS + deal]
    return taken


@njit
def _place_lowest(state: Bytes) -> None:
    """Place the lower of the carried card and the rival's, and carry the other on."""
    for deal in range(LANES):
        carried, rival = state[CARRIED + deal], state[RIVAL + deal]
        card = min(carried, rival)
        state[CARRIED + deal] = max(carried, rival)
        # Multiplying by an inverse modulo 256 tests divisibility without dividing.
        five, eleven = u8(card * 205) <= u8(51), u8(card * 163) <= u8(23)
        heads = u8(3 - (card & 1)) if five else u8(1)
        heads = (u8(7) if five else u8(5)) if eleven else heads
        nearest, least, cheap_end = u8(0), u8(255), u8(0)
        for row in range(ROW_COUNT):
            end, stake = state[END + row * LANES + deal], state[STAKE + row * LANES + deal]
            nearest = max(nearest, end if end < card else u8(0))
            cheap_end = end if stake < least else cheap_end
            least = min(least, stake)
        too_low = nearest == u8(0)
        target, taken = cheap_end if too_low else nearest, u8(0)
        for row in range(ROW_COUNT):
            at = row * LANES + deal
            end, length, stake = state[END + at], state[LENGTH + at], state[STAKE + at]
            hit = end == target
            takes = hit & (too_low | (length == u8(ROW_LIMIT)))
            taken = stake if takes else taken
            state[END + at] = card if hit else end
            state[LENGTH + at] = u8(1) if takes else u8(length + 1) if hit else length
            state[STAKE + at] = heads if takes else u8(stake + heads) if hit else stake
        own = card == state[MINE + deal]
        state[OWN + deal] += taken if own else u8(0)
        state[OTHERS + deal] += u8(0) if own else taken
