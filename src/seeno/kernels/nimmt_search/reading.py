"""What a turn's picks say about each rival's style, and about the cards that they still hold."""

import math

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.network import merit
from seeno.kernels.nimmt_search.styles import BY_CHANCE, JUDGES, TEMPERATURES, Networks, judge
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
_MOST_GUESSES = 16
# The styles of one judge lie together: from its entry here up to the next.
_FIRST_STYLES = np.searchsorted(JUDGES, np.arange(BY_CHANCE + 1))


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def read_turn(
    nets: Networks,
    table: int,
    live: CardSet,
    known: Integers,
    picks: Integers,
    unseen: Integers,
    hidden: int,
    rng: Rng,
    scratch: Matrix,
    pulls: Matrix,
    evidence: Matrix,
) -> None:
    """Weigh each rival's pick from their `known` cards and `hidden` more, which are among the
    `unseen` now. `live` is the cards that had not been shown by then.

    `evidence[rival, style, 0]` is multiplied by the chance of the pick, and that of a card by how
    much likelier the pick is if the rival holds it: they seldom hold one that was better.
    """
    rivals = len(picks)
    guesses = (len(unseen) + hidden - 1) // hidden if hidden else 1
    for rival in range(rivals):
        shown = known[rival, 0], known[rival, 1]
        cards = size(shown) + hidden
        shuffle(rng, unseen, len(unseen))
        for guess in range(guesses):
            hand = shown
            for place in range(hidden):
                hand = toggled(hand, unseen[(guess * hidden + place) % len(unseen)])
            left_out = unseen[guess * hidden] if hidden else 0
            for by in range(BY_CHANCE):
                judge(nets, by, table, hand, differing(live, hand), rivals, scratch)
                for style in range(_FIRST_STYLES[by], _FIRST_STYLES[by + 1]):
                    pulls[style, 1, guess] = _pull(
                        scratch, hand, picks[rival], left_out, TEMPERATURES[style], pulls[style, 0]
                    )
        for style in range(_FIRST_STYLES[BY_CHANCE]):
            maybe_held = unseen if hidden else unseen[:0]
            _weigh(pulls[style], guesses, cards, maybe_held, evidence[rival, style])
        evidence[rival, _FIRST_STYLES[BY_CHANCE], 0] /= cards


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def _pull(
    scratch: Matrix, hand: CardSet, pick: int, left_out: int, temperature: float, out: Matrix
) -> float:
    """A card's pull is its chance over that of the pick. Returns their sum, with one `left_out`."""
    picked, total = merit(scratch, count_below(hand, pick)), 0.0
    for place in range(size(hand)):
        card, hand = split_lowest(hand)
        lead = (merit(scratch, place) - picked) / temperature
        out[card] = math.exp(np.float32(min(max(lead, -20.0), 20.0)))
        total += out[card] * (card != left_out)
    return total


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def _weigh(pulls: Matrix, guesses: int, cards: int, unseen: Integers, evidence: Matrix) -> None:
    """Row 0 of `pulls` has one for each card, and row 1 the sum for each guessed hand."""
    if not len(unseen):
        evidence[0] *= SLIP / cards + (1 - SLIP) / pulls[1, 0]
        return
    guesses, mean = min(guesses, _MOST_GUESSES), 0.0
    for card in unseen:
        chance = np.float32(0)
        for guess in range(guesses):
            chance += np.float32(1) / (pulls[1, guess] + pulls[0, card])
        pulls[0, card] = SLIP / cards + (1 - SLIP) * chance / guesses
        mean += pulls[0, card] / len(unseen)
    for card in unseen:
        evidence[card] *= pulls[0, card] / mean
    evidence[0] *= mean
