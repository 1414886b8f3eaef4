"""What one pick says about a rival's style, and about the cards that they still hold."""

import math

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.network import merit, think
from seeno.kernels.nimmt_search.table import (
    CardSet,
    Integers,
    count_below,
    differing,
    size,
    split_lowest,
    toggled,
)
from seeno.kernels.rng import Rng, shuffle

# Whatever their style, people sometimes play any card.
SLIP = 0.03
_MOST_GUESSES = 12


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def read_pick(
    net: Matrix,
    temperatures: Matrix,
    table: int,
    live: CardSet,
    known: CardSet,
    pick: int,
    unseen: Integers,
    hidden: int,
    rivals: int,
    rng: Rng,
    scratch: Matrix,
    pulls: Matrix,
    evidence: Matrix,
) -> None:
    """Weigh a `pick` from the `known` cards and `hidden` more, which are among the `unseen` now.

    `live` is the cards that had not been shown by then. For each temperature, `evidence[0]` is
    multiplied by the chance of the pick, and `evidence[card]` by how much likelier the pick is if
    the rival holds that card: they seldom hold one that would have been better.
    """
    guesses = (len(unseen) + hidden - 1) // hidden if hidden else 1
    cards = size(known) + hidden
    shuffle(rng, unseen, len(unseen))
    # A card's pull is its chance over that of the pick. Row 0 has one for each unseen card, and
    # row 1 the sum for each guessed hand without its first hidden card.
    for guess in range(guesses):
        hand = known
        for place in range(hidden):
            hand = toggled(hand, unseen[(guess * hidden + place) % len(unseen)])
        left_out = unseen[guess * hidden] if hidden else 0
        think(net, table, hand, differing(live, hand), rivals, scratch)
        picked = merit(net, scratch, count_below(hand, pick))
        for style in range(len(temperatures)):
            pulls[style, 1, guess] = 0
        for place in range(cards):
            card, hand = split_lowest(hand)
            lead = merit(net, scratch, place) - picked
            for style in range(len(temperatures)):
                pull = math.exp(min(max(lead / temperatures[style], -20.0), 20.0))
                pulls[style, 0, card] = pull
                pulls[style, 1, guess] += pull * (card != left_out)

    guesses = min(guesses, _MOST_GUESSES)
    for style in range(len(temperatures)):
        mean = 0.0
        for card in unseen if hidden else unseen[:0]:
            chance = np.float32(0)
            for guess in range(guesses):
                chance += np.float32(1) / (pulls[style, 1, guess] + pulls[style, 0, card])
            pulls[style, 0, card] = SLIP / cards + (1 - SLIP) * chance / guesses
            mean += pulls[style, 0, card] / len(unseen)
        for card in unseen if hidden else unseen[:0]:
            evidence[style, card] *= pulls[style, 0, card] / mean
        evidence[style, 0] *= mean if hidden else SLIP / cards + (1 - SLIP) / pulls[style, 1, 0]
