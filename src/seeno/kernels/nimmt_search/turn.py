"""One turn as the network plays and judges it. Training and search share these."""

import math

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.network import merit, outlook, think
from seeno.kernels.nimmt_search.table import (
    CHEAPEST,
    CardSet,
    Integers,
    inner,
    margin,
    play_turn,
    row_at,
    size,
    split_lowest,
    taken_by,
    toggled,
)
from seeno.rules.nimmt import HAND_SIZE, ROW_COUNT

# A row that costs this many more bullheads at once than the best is not worth weighing.
_ROW_SLACK = 2.5


@inner
def chances(scratch: Matrix, cards: int, temperature: float, out: Matrix) -> None:
    """How often each card is played, by its `merit`. `temperature` is in bullheads."""
    best = -1e9
    for place in range(cards):
        best = max(best, merit(scratch, place))
    total = 0.0
    for place in range(cards):
        out[place] = math.exp(max((merit(scratch, place) - best) / temperature, -30.0))
        total += out[place]
    for place in range(cards):
        out[place] /= total


@inner
def draw(hand: CardSet, odds: Matrix, luck: float) -> int:
    """The card that `luck`, from 0 to 1, picks by these odds."""
    card = 0
    for place in range(min(size(hand), HAND_SIZE)):
        card, hand = split_lowest(hand)
        luck -= odds[place]
        if luck < 0:
            break
    return card


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def row_choice(table: int, picks: CardSet, owners: Integers, choosy: int) -> int:
    """The `choice` for `play_turn`. A seat whose bit is in `choosy` takes the row that gains most
    in this turn, counting what the higher cards then take. Any other takes the cheapest."""
    card = split_lowest(picks)[0]
    seat = owners[card]
    if card > row_at(table, 0)[0] or not choosy >> seat & 1:
        return CHEAPEST
    best, choice = -1e9, 0
    for row in range(ROW_COUNT):
        _, by_seat, total = play_turn(table, picks, owners, row)
        gain = margin(taken_by(by_seat, seat), total, size(picks) - 1)
        if gain > best:
            best, choice = gain, row
    return choice


@njit(_nrt=False, no_cfunc_wrapper=True, fastmath=True)
def try_card(
    net: Matrix,
    table: int,
    card: int,
    rest: CardSet,
    others: CardSet,
    owners: Integers,
    unseen: CardSet,
    choosy: int,
    scratch: Matrix,
) -> tuple[int, int, int, float, float]:
    """Play `card` against the `others`' picks, with `choosy` as in `row_choice`. If the card's own
    seat is choosy, it also counts what the network makes of the table that each row leaves.

    `rest` and `unseen` are the seat's hand and unseen cards after the reveal. Returns what
    `play_turn` does, then the `outlook` for the turns that follow.
    """
    seat, rivals = owners[card], size(others)
    picks = toggled(others, card)
    choice = row_choice(table, picks, owners, choosy)
    chooses = choice != CHEAPEST and card == split_lowest(picks)[0]
    worth_weighing = -1e9
    if chooses:
        _, by_seat, total = play_turn(table, picks, owners, choice)
        worth_weighing = margin(taken_by(by_seat, seat), total, rivals) - _ROW_SLACK

    best, result = -1e9, (0, 0, 0, 0.0, 0.0)
    for row in range(ROW_COUNT if chooses else 1):
        after, by_seat, total = play_turn(table, picks, owners, row if chooses else choice)
        now = margin(taken_by(by_seat, seat), total, rivals)
        if now < worth_weighing:
            continue
        later, own_later = 0.0, 0.0
        if size(rest):
            think(net, after, rest, unseen, rivals, scratch)
            later, own_later = outlook(net, size(rest), scratch)
        if now + later > best:
            best, result = now + later, (after, by_seat, total, later, own_later)
    return result
