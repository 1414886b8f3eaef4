"""Hol's der Geier played to the end of a round, 64 games at a time.

A block of `cards` is a stripe for each prize, then each seat's hand in the order in which it will
be played. Prizes and points are signed bytes, which add up just as unsigned ones do.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.draws import draw, lead_with, shuffle
from seeno.kernels.jit import njit
from seeno.kernels.lanes import LANES, Bytes, blocks_for, higher, load, splat, store, stripes, where
from seeno.kernels.rng import Rng
from seeno.kernels.support import ONE_ROUND
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules

ANY_CARD = 0
TURNS = len(PRIZES)
_MINUS = 128
_MINUS_PRIZES = sum(prize < 0 for prize in PRIZES)
_MIRROR = NUMBERS[-1] + 1


@njit
def play(table: Bytes, cards: Bytes, seats: int, turns: int, carry: bool, zero_low: bool) -> None:
    """Play out a block. The table gets each seat's points, then each seat's best plus card."""
    for stripe in range(2 * seats):
        store(table, stripe, 0)
    pot, best_prize = splat(0), splat(0)
    for turn in range(turns):
        prize = load(cards, turn)
        pot, best_prize = pot + prize, where(prize < _MINUS, higher(best_prize, prize), best_prize)
        to_lowest = (pot - 1 >= _MINUS) if zero_low else (pot >= _MINUS)
        best, taker = splat(0), splat(seats)
        for seat in range(seats):
            number, equals = load(cards, (seat + 1) * turns + turn), splat(0)
            for other in range(seats):
                same = load(cards, (other + 1) * turns + turn) == number
                equals = where(same, equals + 1, equals)
            strength = where(equals == 1, where(to_lowest, _MIRROR - number, number), 0)
            taker, best = where(strength > best, seat, taker), higher(strength, best)
        for seat in range(seats):
            points, kept = load(table, seat), load(table, seats + seat)
            store(table, seat, where(taker == seat, points + pot, points))
            store(table, seats + seat, where(taker == seat, higher(kept, best_prize), kept))
        stays = (taker == seats) if carry else splat(0)
        pot, best_prize = pot & stays, best_prize & stays


@njit
def _deal_prizes(rng: Rng, cards: Bytes) -> None:
    draw(rng, cards, 0, TURNS, TURNS)
    for turn in range(TURNS):
        prize = load(cards, turn) - _MINUS_PRIZES
        store(cards, turn, where(prize < _MINUS, prize + 1, prize))


@njit
def deal(rng: Rng, blocks: Bytes) -> None:
    """Shuffle the prizes of each block."""
    for block in range(len(blocks)):
        _deal_prizes(rng, blocks[block])


@njit
def _replay(rng: Rng, blocks: Bytes, carry: bool, zero_low: bool, table: Bytes, out: Bytes) -> None:
    seats = len(table) // 2
    for block in range(len(blocks)):
        cards = blocks[block]
        for seat in range(seats):
            draw(rng, cards, (seat + 1) * TURNS, TURNS, TURNS)
        for place in range(TURNS, len(cards)):
            store(cards, place, load(cards, place) + 1)
        play(table, cards, seats, TURNS, carry, zero_low)
        for stripe in range(len(table)):
            store(out, stripe * len(blocks) + block, load(table, stripe))


def replay(rng: Rng, blocks: Bytes, rules: GeierRules) -> NDArray[np.int8]:
    """Play dealt blocks in a new random order, which stays in them.

    Returns the points and the best plus cards, each by seat and game.
    """
    seats = blocks.shape[1] // TURNS - 1
    out = stripes(2, seats, len(blocks)).reshape(2, seats, -1)
    _replay(rng, blocks, *switches(rules), stripes(2 * seats), out)
    return out.view(np.int8)


def switches(rules: GeierRules) -> tuple[bool, bool]:
    """Whether a pot is carried, and whether a pot of zero goes to the lowest."""
    rules.check_within(ONE_ROUND)
    return rules.no_taker == "carry", rules.zero_pot == "lowest"


@njit
def _play_out(
    rng: Rng,
    known: Bytes,
    shown: int,
    leads: Bytes,
    carry: bool,
    zero_low: bool,
    spare: Bytes,
    points: Bytes,
) -> None:
    _, seats, games = points.shape
    turns, blocks = len(known) // (seats + 1), games // LANES
    cards, drawn, table = spare[0], spare[1], spare[2]
    for place in range(len(known)):
        store(cards, place, known[place])
    for block in range(blocks):
        shuffle(rng, cards, shown, turns - shown, drawn)
        for seat in range(seats):
            shuffle(rng, cards, (seat + 1) * turns, turns, drawn)
        for option in range(len(leads)):
            if leads[option] != ANY_CARD:
                lead_with(cards, turns, turns, int(leads[option]))
            play(table, cards, seats, turns, carry, zero_low)
            for seat in range(seats):
                store(points, (option * seats + seat) * blocks + block, load(table, seat))


def play_out(
    rng: Rng,
    games: int,
    pot: Sequence[int],
    hands: Sequence[Sequence[int]],
    unseen: Sequence[int],
    rules: GeierRules,
    leads: Sequence[int] = (ANY_CARD,),
) -> NDArray[np.int8]:
    """The points still to be taken in `games` random playouts, by lead, seat and game.

    `pot` is empty if this turn's prize is still among the `unseen`. Seat 0 opens with each of
    `leads` in turn, against the same cards.

    >>> from seeno.kernels.rng import seeded
    >>> play_out(seeded(1), 2, [4, -5], [[3], [9]], [], GeierRules()).tolist()
    [[[-1, -1], [0, 0]]]
    """
    prizes = [sum(pot), *unseen] if pot else list(unseen)
    # Compiled code checks no index.
    if not prizes or any(len(hand) != len(prizes) for hand in hands):
        raise ValueError("Each hand must have a card for each prize.")
    known = np.array([prizes, *hands], np.int8).view(np.uint8).ravel()
    points = stripes(len(leads), len(hands), blocks_for(games)).reshape(len(leads), len(hands), -1)
    spare = stripes(3, max(len(known), 2 * len(hands)))
    _play_out(
        rng, known, int(bool(pot)), np.array(leads, np.uint8), *switches(rules), spare, points
    )
    return points.view(np.int8)[..., :games]
