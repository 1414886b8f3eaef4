"""Sampled turns and drafts, valued by the network. Every move meets the same samples.

Seat 0 is the one that searches. `points` gets the bullheads that each seat can expect for the rest
of the round, by [sample, move, seat].
"""

from typing import NamedTuple

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.network import merit, outlook, think
from seeno.kernels.nimmt_search.styles import (
    BY_CHANCE,
    BY_SHARP,
    JUDGES,
    TEMPERATURES,
    Networks,
    judge,
)
from seeno.kernels.nimmt_search.table import (
    NO_CARDS,
    CardSet,
    Integers,
    differing,
    inner,
    new_table,
    row_at,
    size,
    split_lowest,
    taken_by,
    toggled,
)
from seeno.kernels.nimmt_search.turn import chances, draw, try_card
from seeno.kernels.rng import Rng, below, shuffle, uniform
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT

_SWEEPS = 2


class Rivals(NamedTuple):
    """By rival: the chance of each style, and for each style a weight for holding each card."""

    styles: Matrix
    holding: Matrix


class Turns(NamedTuple):
    """By [sample, move]. `points` rest on the network after this turn, and `deep_points` after the
    further turns that were played. The rest is about one's own card in this turn."""

    points: Matrix
    deep_points: Matrix
    taken_now: Matrix
    too_low: Matrix


class SampledDeal(NamedTuple):
    """One sample: each rival's style, and their `luck` in each turn, which every move shares.

    The rivals' hands lie at the front of `unseen`. `owners` gives the seat of each such card.
    """

    styles: Integers
    unseen: Integers
    owners: Integers
    luck: Matrix


@inner
def redeal(deal: SampledDeal, cards: int, holding: Matrix, rng: Rng) -> None:
    """Stir a deal by Metropolis swaps, until hands are as likely as the product of `holding`."""
    unseen, rivals = deal.unseen, len(deal.styles)
    for _ in range(_SWEEPS):
        for rival in range(rivals):
            weights = holding[rival, deal.styles[rival]]
            for place in range(rival * cards, (rival + 1) * cards):
                other = below(rng, len(unseen))
                mine, theirs = unseen[place], unseen[other]
                before, after = weights[mine], weights[theirs]
                if other < rivals * cards:
                    holder = other // cards
                    before *= holding[holder, deal.styles[holder], theirs]
                    after *= holding[holder, deal.styles[holder], mine]
                swap = uniform(rng) * before < after
                unseen[place], unseen[other] = (theirs, mine) if swap else (mine, theirs)


@njit(no_cfunc_wrapper=True, fastmath=True)
def sample_turns(
    net: Matrix,
    nets: Networks,
    rivals: Rivals,
    open_hands: bool,
    table: int,
    hand: CardSet,
    unseen: Integers,
    moves: Integers,
    further_turns: int,
    rng: Rng,
    scratch: Matrix,
    out: Turns,
) -> None:
    """Draw the rivals' styles and hands, let them pick, and try the `moves` by one's own `net`."""
    count, cards = len(rivals.styles), size(hand)
    owners, luck = np.zeros(HIGHEST_CARD + 1, np.int64), np.zeros((cards, count), np.float32)
    deal = SampledDeal(np.zeros(count, np.int64), unseen, owners, luck)
    live = hand
    for card in unseen:
        live = toggled(live, card)
    for sample in range(len(out.points)):
        choosy = _draw_styles(rivals.styles, deal, rng)
        if not open_hands:
            redeal(deal, cards, rivals.holding, rng)
        picks = _pick(nets, deal, table, live, 0, scratch)
        floor = min(split_lowest(picks)[0], row_at(table, 0)[0])
        hidden = differing(differing(live, hand), picks)
        for move, first in enumerate(moves):
            points, deep_points = out.points[sample, move], out.deep_points[sample, move]
            after, rest, card, others, left = table, hand, first, picks, hidden
            for turn in range(min(1 + further_turns, cards)):
                if turn:
                    card = _best_card(net, after, rest, left, count, scratch)
                    others = _pick(nets, deal, after, differing(left, rest), turn, scratch)
                    left = differing(left, others)
                rest = toggled(rest, card)
                after, by_seat, _, later, own_later = try_card(
                    net, after, card, rest, others, owners, left, choosy, scratch
                )
                for seat in range(count + 1):
                    deep_points[seat] += taken_by(by_seat, seat)
                    if not turn:
                        points[seat] = deep_points[seat] + own_later + later * (seat > 0)
                if not turn:
                    out.taken_now[sample, move] = taken_by(by_seat, 0)
            for seat in range(count + 1):
                deep_points[seat] += own_later + later * (seat > 0)
            out.too_low[sample, move] = first < floor


@inner
def _draw_styles(styles: Matrix, deal: SampledDeal, rng: Rng) -> int:
    """Returns the seats that are choosy about rows, as bits."""
    choosy = 1
    for rival in range(len(styles)):
        style, luck = 0, uniform(rng)
        while style < len(JUDGES) - 1 and luck >= styles[rival, style]:
            luck -= styles[rival, style]
            style += 1
        deal.styles[rival] = style
        choosy |= (JUDGES[style] == BY_SHARP) << rival + 1
        for turn in range(len(deal.luck)):
            deal.luck[turn, rival] = uniform(rng)
    return choosy


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def _pick(
    nets: Networks, deal: SampledDeal, table: int, live: CardSet, turn: int, scratch: Matrix
) -> CardSet:
    """The rivals' cards in a turn, from what is still `live` of their hands."""
    (cards, rivals), picks, odds = deal.luck.shape, NO_CARDS, scratch[-1]
    for rival, style in enumerate(deal.styles):
        hand = NO_CARDS
        for place in range(rival * cards, (rival + 1) * cards):
            hand = toggled(hand, deal.unseen[place])
        hand = hand[0] & live[0], hand[1] & live[1]
        by = JUDGES[style] if size(hand) > 1 else BY_CHANCE
        judge(nets, by, table, hand, differing(live, hand), rivals, scratch)
        chances(scratch, size(hand), TEMPERATURES[style], odds)
        pick = draw(hand, odds, deal.luck[turn, rival])
        deal.owners[pick] = rival + 1
        picks = toggled(picks, pick)
    return picks


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def _best_card(
    net: Matrix, table: int, hand: CardSet, unseen: CardSet, rivals: int, scratch: Matrix
) -> int:
    think(net, table, hand, unseen, rivals, scratch)
    best, found = -1e9, 0
    for place in range(size(hand)):
        card, hand = split_lowest(hand)
        if merit(scratch, place) > best:
            best, found = merit(scratch, place), card
    return found


@njit(_nrt=False, no_cfunc_wrapper=True)
def sample_drafts(
    net: Matrix,
    deck: CardSet,
    held: CardSet,
    pool: Integers,
    moves: Integers,
    rng: Rng,
    scratch: Matrix,
    points: Matrix,
) -> None:
    """Take each of `moves` from the `pool`, finish the draft at random, and value the hand."""
    rivals, wanted = points.shape[2] - 1, HAND_SIZE - size(held)
    for sample in range(len(points)):
        shuffle(rng, pool, wanted + ROW_COUNT)
        for move in range(len(moves)):
            hand, start = toggled(held, moves[move]), NO_CARDS
            for place in range(1, wanted + ROW_COUNT):
                card = pool[0] if pool[place] == moves[move] else pool[place]
                if place < wanted:
                    hand = toggled(hand, card)
                else:
                    start = toggled(start, card)
            unseen = differing(differing(deck, hand), start)
            think(net, new_table(start), hand, unseen, rivals, scratch)
            lead, own = outlook(net, HAND_SIZE, scratch)
            for seat in range(rivals + 1):
                points[sample, move, seat] = own + lead * (seat > 0)
