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
def chances(net: Matrix, scratch: Matrix, cards: int, temperature: float, out: Matrix) -> None:
    """How often each card is played after `think`. `temperature` is in bullheads."""
    best = -1e9
    for place in range(cards):
        out[place] = merit(net, scratch, place)
        best = max(best, out[place])
    total = 0.0
    for place in range(cards):
        out[place] = math.exp(max((out[place] - best) / temperature, -30.0))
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
def try_card(
    net: Matrix,
    table: int,
    seat: int,
    card: int,
    rest: CardSet,
    others: CardSet,
    owners: Integers,
    unseen: CardSet,
    choosy: bool,
    scratch: Matrix,
) -> tuple[int, int, int, float, float]:
    """Play `card` against the `others`' picks. If it is too low, a `choosy` seat takes the best
    row and any other the cheapest.

    `rest` and `unseen` are the seat's hand and unseen cards after the reveal. Returns what
    `play_turn` does, then the `outlook` for the turns that follow.
    """
    rivals = size(others)
    picks = toggled(others, card)
    chooses = choosy and card < row_at(table, 0)[0] and card == split_lowest(picks)[0]
    worth_weighing = -1e9
    for row in range(ROW_COUNT if chooses else 0):
        _, by_seat, total = play_turn(table, picks, owners, row)
        now = margin(taken_by(by_seat, seat), total, rivals)
        worth_weighing = max(worth_weighing, now - _ROW_SLACK)

    best, result = -1e9, (0, 0, 0, 0.0, 0.0)
    for row in range(ROW_COUNT if chooses else 1):
        after, by_seat, total = play_turn(table, picks, owners, row if chooses else CHEAPEST)
        now = margin(taken_by(by_seat, seat), total, rivals)
        if now < worth_weighing:
            continue
        later, own_later = 0.0, 0.0
        if size(rest):
            think(net, after, rest, unseen, rivals, scratch)
            later, own_later = outlook(net, scratch)
        if now + later > best:
            best, result = now + later, (after, by_seat, total, later, own_later)
    return result
