"""Sampled turns and drafts, valued by the network. Every move meets the same samples.

Seat 0 is the one that searches. `points` gets the bullheads that each seat can expect for the rest
of the round, by [sample, move, seat].
"""

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.network import outlook, think
from seeno.kernels.nimmt_search.table import (
    NO_CARDS,
    CardSet,
    Integers,
    differing,
    inner,
    new_table,
    size,
    split_lowest,
    taken_by,
    toggled,
)
from seeno.kernels.nimmt_search.turn import chances, draw, try_card
from seeno.kernels.rng import Rng, below, shuffle, uniform
from seeno.rules.nimmt import HAND_SIZE, ROW_COUNT

_SWEEPS = 2


@inner
def redeal(unseen: Integers, cards: int, holding: Matrix, rng: Rng) -> None:
    """Stir a deal by Metropolis swaps, towards hands as likely as the product of their `holding`.

    The rivals' hands lie at the front of `unseen`. The last row of `holding` is for undealt cards.
    """
    rivals = len(holding) - 1
    for _ in range(_SWEEPS):
        for rival in range(rivals):
            for place in range(rival * cards, (rival + 1) * cards):
                other = below(rng, len(unseen))
                holder = min(other // cards, rivals)
                mine, theirs = unseen[place], unseen[other]
                before = holding[rival, mine] * holding[holder, theirs]
                swap = uniform(rng) * before < holding[rival, theirs] * holding[holder, mine]
                unseen[place], unseen[other] = (theirs, mine) if swap else (mine, theirs)


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def sample_turns(
    nets: Matrix,
    style_nets: Integers,
    temperatures: Matrix,
    styles: Matrix,
    holding: Matrix,
    open_hands: bool,
    table: int,
    hand: CardSet,
    unseen: Integers,
    moves: Integers,
    rng: Rng,
    scratch: Matrix,
    owners: Integers,
    points: Matrix,
    taken_now: Matrix,
    lowest_picks: Integers,
) -> None:
    """Deal the rivals' hands, let each pick in a style drawn from `styles`, and try the `moves`."""
    rivals, cards = len(styles), size(hand)
    hidden = NO_CARDS
    for card in unseen:
        hidden = toggled(hidden, card)
    live = differing(hidden, hand)
    odds = scratch[-1]
    for sample in range(len(points)):
        if not open_hands:
            redeal(unseen, cards, holding, rng)
        picks = NO_CARDS
        for rival in range(rivals):
            theirs = NO_CARDS
            for place in range(rival * cards, (rival + 1) * cards):
                theirs = toggled(theirs, unseen[place])
            style, luck = 0, uniform(rng)
            while style < len(style_nets) - 1 and luck >= styles[rival, style]:
                luck -= styles[rival, style]
                style += 1
            net = nets[style_nets[style]]
            think(net, table, theirs, differing(live, theirs), rivals, scratch)
            chances(net, scratch, cards, temperatures[style], odds)
            pick = draw(theirs, odds, uniform(rng))
            owners[pick] = rival + 1
            picks = toggled(picks, pick)
        lowest_picks[sample] = split_lowest(picks)[0]
        still_hidden = differing(hidden, picks)
        for move in range(len(moves)):
            card = moves[move]
            rest = toggled(hand, card)
            _, by_seat, _, later, own_later = try_card(
                nets[0], table, 0, card, rest, picks, owners, still_hidden, True, scratch
            )
            taken_now[sample, move] = taken_by(by_seat, 0)
            for seat in range(rivals + 1):
                points[sample, move, seat] = (
                    taken_by(by_seat, seat) + own_later + later * (seat > 0)
                )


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
            lead, own = outlook(net, scratch)
            for seat in range(rivals + 1):
                points[sample, move, seat] = own + lead * (seat > 0)
