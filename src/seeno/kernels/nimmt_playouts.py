"""6 nimmt! played to the end of a round, 64 games at a time. Whoever must takes the cheapest row.

A block of `cards` is a stripe for each row's first card, then each seat's hand in the order in
which it will be played. So a shuffled deal is already a random playout.
"""

from collections.abc import Sequence

import numpy as np

from seeno.kernels.draws import draw, lead_with, shuffle
from seeno.kernels.jit import njit
from seeno.kernels.lanes import (
    LANES,
    Bytes,
    Lanes,
    blocks_for,
    higher,
    load,
    lower,
    splat,
    store,
    stripes,
    where,
)
from seeno.kernels.rng import Rng
from seeno.kernels.support import ONE_ROUND
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT, ROW_LIMIT, NimmtRules, Rows, cost

UNKNOWN = 0
# A table is four stripes, one a row, for each of these; then a stripe of points for each seat.
FRONT, BACK, LENGTH, HEADS, POINTS = range(0, 5 * ROW_COUNT, ROW_COUNT)
# A card goes to the row with the lowest key: twice its gap, plus one at the front. A row that it
# does not fit has this key plus its bullheads.
_NO_FIT = 2 * HIGHEST_CARD


@njit
def _bullheads(card: Lanes) -> Lanes:
    fives = where(card % 10 == 0, 3, where(card % 5 == 0, 2, 1))
    return where(card == 55, 7, where(card % 11 == 0, 5, fives))


@njit(inline="always")
def _place(table: Bytes, card: Lanes, both_ends: bool) -> Lanes:
    """Place a card, and return the bullheads that it takes."""
    best, chosen = splat(255), splat(0)
    for row in range(ROW_COUNT):
        back = load(table, BACK + row)
        key = where(back < card, (card - back) * 2, load(table, HEADS + row) + _NO_FIT)
        if both_ends:
            front = load(table, FRONT + row)
            key = where(card < front, (front - card) * 2 + 1, key)
        chosen = where(key < best, row, chosen)
        best = lower(key, best)
    heads, taken = _bullheads(card), splat(0)
    for row in range(ROW_COUNT):
        here = chosen == row
        length, pile = load(table, LENGTH + row), load(table, HEADS + row)
        takes = here & ((best >= _NO_FIT) | (length == ROW_LIMIT))
        taken = where(takes, pile, taken)
        store(table, LENGTH + row, where(takes, 1, where(here, length + 1, length)))
        store(table, HEADS + row, where(takes, heads, where(here, pile + heads, pile)))
        back = load(table, BACK + row)
        store(table, BACK + row, where(takes | (here & (back < card)), card, back))
        if both_ends:
            front = load(table, FRONT + row)
            store(table, FRONT + row, where(takes | (here & (card < front)), card, front))
    return taken


@njit
def play(table: Bytes, cards: Bytes, seats: int, turns: int, both_ends: bool) -> None:
    """Play out a block's hands on a table."""
    for turn in range(ROW_COUNT, ROW_COUNT + turns):
        card = splat(0)
        for _ in range(seats):
            placed, card = card, splat(255)
            for seat in range(seats):
                shown = load(cards, turn + seat * turns)
                card = where(shown > placed, lower(shown, card), card)
            taken = _place(table, card, both_ends)
            for seat in range(seats):
                points = load(table, POINTS + seat)
                owns = load(cards, turn + seat * turns) == card
                store(table, POINTS + seat, where(owns, points + taken, points))


@njit
def _start_rows(table: Bytes, cards: Bytes) -> None:
    for row in range(ROW_COUNT):
        card = load(cards, row)
        store(table, FRONT + row, card)
        store(table, BACK + row, card)
        store(table, LENGTH + row, 1)
        store(table, HEADS + row, _bullheads(card))
    for seat in range(POINTS, len(table)):
        store(table, seat, 0)


@njit
def _sort_start(cards: Bytes) -> None:
    """What a draft leaves over starts the rows in ascending order."""
    for last in range(ROW_COUNT - 1, 0, -1):
        for row in range(last):
            left, right = load(cards, row), load(cards, row + 1)
            store(cards, row, lower(left, right))
            store(cards, row + 1, higher(left, right))


@njit
def deal(rng: Rng, blocks: Bytes, highest: int, draft: bool) -> None:
    """Deal a fresh round into each block. A draft among random players is a random deal."""
    for block in range(len(blocks)):
        cards = blocks[block]
        draw(rng, cards, 0, len(cards), highest)
        for place in range(len(cards)):
            store(cards, place, load(cards, place) + 1)
        if draft:
            _sort_start(cards)


@njit
def _replay(rng: Rng, blocks: Bytes, both_ends: bool, table: Bytes, points: Bytes) -> None:
    seats = len(points)
    for block in range(len(blocks)):
        cards = blocks[block]
        for seat in range(seats):
            shuffle(rng, cards, ROW_COUNT + seat * HAND_SIZE, HAND_SIZE, table)
        _start_rows(table, cards)
        play(table, cards, seats, HAND_SIZE, both_ends)
        for seat in range(seats):
            store(points, seat * len(blocks) + block, load(table, POINTS + seat))


def replay(rng: Rng, blocks: Bytes, rules: NimmtRules) -> Bytes:
    """Play dealt blocks in a new random order, which stays in them. Bullheads by seat and game."""
    seats = (blocks.shape[1] - ROW_COUNT) // HAND_SIZE
    points = stripes(seats, len(blocks)).reshape(seats, -1)
    _replay(rng, blocks, _both_ends(rules), stripes(POINTS + seats), points)
    return points


def _both_ends(rules: NimmtRules) -> bool:
    rules.check_within(ONE_ROUND)
    return "both_ends" in rules.variants


@njit
def _sample(rng: Rng, known: Bytes, unseen: Bytes, hidden: int, cards: Bytes, drawn: Bytes) -> None:
    """Copy the `known` cards into a block, and deal its `hidden` gaps from `unseen`."""
    draw(rng, drawn, 0, hidden, len(unseen))
    whole_deck = len(unseen) > 0 and unseen[-1] == len(unseen)
    for place in range(len(known)):
        if known[place] != UNKNOWN:
            store(cards, place, known[place])
            continue
        hidden -= 1
        if whole_deck:
            store(cards, place, load(drawn, hidden) + 1)
        else:
            for lane in range(LANES):
                cards[place, lane] = unseen[drawn[hidden, lane]]


@njit
def _play_out(
    rng: Rng,
    rows: Bytes,
    known: Bytes,
    unseen: Bytes,
    leads: Bytes,
    draft: bool,
    both_ends: bool,
    spare: Bytes,
    points: Bytes,
) -> None:
    _, seats, games = points.shape
    turns, blocks = (len(known) - ROW_COUNT) // seats, games // LANES
    cards, drawn, table = spare[0], spare[1], spare[2, : POINTS + seats]
    hidden = 0
    for card in known:
        hidden += card == UNKNOWN
    for block in range(blocks):
        _sample(rng, known, unseen, hidden, cards, drawn)
        if draft:
            _sort_start(cards)
        for seat in range(seats):
            if turns and known[ROW_COUNT + seat * turns] != UNKNOWN:
                shuffle(rng, cards, ROW_COUNT + seat * turns, turns, drawn)
        for option in range(len(leads)):
            _start_rows(table, cards)
            for field in range(len(rows)):
                store(table, field, rows[field])
            if leads[option] != UNKNOWN:
                lead_with(cards, ROW_COUNT, turns, int(leads[option]))
            play(table, cards, seats, turns, both_ends)
            for seat in range(seats):
                store(points, (option * seats + seat) * blocks + block, load(table, POINTS + seat))


def play_out(
    rng: Rng,
    games: int,
    rules: NimmtRules,
    rows: Rows,
    hands: Sequence[Sequence[int]],
    unseen: Sequence[int],
    turns: int,
    leads: Sequence[int] = (),
) -> Bytes:
    """The bullheads still to be taken in `games` random playouts, by lead, seat and game.

    Each of `hands` is filled up to `turns` cards from `unseen`, and so are the rows during a
    draft. Seat 0 opens with each of `leads` in turn, on the same deals.

    >>> from seeno.kernels.rng import seeded
    >>> rows = Rows(((10,), (20,), (30,), (41, 42, 43, 44, 45)))
    >>> play_out(seeded(1), 3, NimmtRules(), rows, [[46], []], [11, 21], 1).tolist()
    [[[10, 10, 10], [0, 0, 0]]]
    """
    leads = leads or (UNKNOWN,)
    known = [row[0] for row in rows] or [UNKNOWN] * ROW_COUNT
    for hand in hands:
        known += [*hand, *[UNKNOWN] * (turns - len(hand))]
    # Compiled code checks no index.
    if len(known) != ROW_COUNT + turns * len(hands) or known.count(UNKNOWN) > len(unseen):
        raise ValueError("The rows, the hands and the unseen cards do not make a deal.")
    table = [(row[0], row[-1], len(row), cost(row)) for row in rows]
    points = stripes(len(leads), len(hands), blocks_for(games)).reshape(len(leads), len(hands), -1)
    _play_out(
        rng,
        np.array(table, np.uint8).T.flatten(),
        np.array(known, np.uint8),
        np.array(sorted(unseen), np.uint8),
        np.array(leads, np.uint8),
        not rows,
        _both_ends(rules),
        stripes(3, max(len(known), POINTS + len(hands))),
        points,
    )
    return points[..., :games]
