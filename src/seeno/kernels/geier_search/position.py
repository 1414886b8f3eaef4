"""A position as one row of integers, and the turn that leads from one to the next.

Hands and unseen prizes are bit masks: bit 0 is the number 1, or the prize -5. A *pick* is the bit
of a card, so the number less one.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.jit import njit

Ints: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]

CARDS = 15
SEATS = 6
ALL = (1 << CARDS) - 1
MINUS_CARDS = 5
PRIZE_VALUES = np.array([*range(-5, 0), *range(1, 11)], np.int32)

# A column for each seat: the hand, the total, and the highest plus card taken.
HAND, SCORE, BEST = 0, SEATS, 2 * SEATS
# The unseen prizes; the pot's sum and highest plus card; then the rules.
UNSEEN, POT, POT_BEST, PLAYERS, DISCARDS, ZERO_TO_LOWEST, FINAL_TIE, WIDTH = range(18, 26)
EXCLUDE, BEST_PRIZE, SHARED = range(3)
NOBODY = -1

# What a position is worth to a seat: its share of the win, its points to come, and those points
# less the mean of the others'.
WIN, POINTS, MARGIN, MEASURES = range(4)


@njit
def count(mask: int) -> int:
    """How many cards a mask holds. LLVM turns this loop into one instruction."""
    total = 0
    while mask:
        mask &= mask - 1
        total += 1
    return total


@njit
def lowest(mask: int) -> int:
    return count((mask & -mask) - 1)


@njit
def goes_to_lowest(position: Ints) -> bool:
    return bool(position[POT] < 0 or (position[POT] == 0 and position[ZERO_TO_LOWEST] == 1))


@njit
def taker_of(position: Ints, picks: Ints) -> int:
    """The seat that takes the pot, or NOBODY."""
    once = twice = 0
    for seat in range(position[PLAYERS]):
        twice |= once & (1 << picks[seat])
        once |= 1 << picks[seat]
    to_lowest = goes_to_lowest(position)
    taker, best = NOBODY, -CARDS
    for seat in range(position[PLAYERS]):
        claim = -picks[seat] if to_lowest else picks[seat]
        if claim > best and not twice >> picks[seat] & 1:
            taker, best = seat, claim
    return taker


@njit
def takers(position: Ints, seats: Ints, picks: Ints, hands: Ints) -> Ints:
    """`[row, place]`: the taker if the row's seat plays that card against the others' picks."""
    result = np.empty((len(seats), hands.shape[1]), np.int32)
    trial = np.empty(SEATS, np.int32)
    for row in range(len(seats)):
        for other in range(len(hands)):
            trial[other] = picks[row, other]
        for place in range(hands.shape[1]):
            trial[seats[row]] = hands[seats[row], place]
            result[row, place] = taker_of(position, trial)
    return result


@njit
def settle(position: Ints, picks: Ints) -> None:
    """Play one turn, in place. The next prize stays face down."""
    taker = taker_of(position, picks)
    for seat in range(position[PLAYERS]):
        position[HAND + seat] &= ~(1 << picks[seat])
    if taker != NOBODY:
        position[SCORE + taker] += position[POT]
        position[BEST + taker] = max(position[BEST + taker], position[POT_BEST])
    if taker != NOBODY or position[DISCARDS]:
        position[POT] = position[POT_BEST] = 0


@njit
def turn_up(position: Ints, prize: int) -> None:
    """Add the prize with this bit to the pot, in place."""
    position[UNSEEN] &= ~(1 << prize)
    position[POT] += PRIZE_VALUES[prize]
    position[POT_BEST] = max(position[POT_BEST], PRIZE_VALUES[prize])


@njit
def win_share(position: Ints, seat: int) -> float:
    """The seat's share of the win if the game ends here. A game that nobody wins is a draw."""
    players, rule = position[PLAYERS], position[FINAL_TIE]
    top, holders, mine = -(1 << 30), 0, False
    for one in range(players):
        equals = 0
        for other in range(players):
            equals += position[SCORE + other] == position[SCORE + one]
        if rule == EXCLUDE and equals > 1:
            continue
        standing = position[SCORE + one] * 16 + position[BEST + one] * (rule == BEST_PRIZE)
        if standing > top:
            top, holders, mine = standing, 0, False
        if standing == top:
            holders += 1
            mine |= one == seat
    return mine / holders if holders else 1 / players


@njit
def try_cards(positions: Ints, seats: Ints, picks: Ints, after: Ints, gains: Floats) -> None:
    """For each row, play each card of the seat's hand against the others' `picks`.

    `after[row, place]` gets the next position and `gains[row, place]` what the turn earned. A last
    turn leaves no choice, so it is played too, and then the gains include the win.
    """
    trial = np.empty(SEATS, np.int32)
    for row in range(len(positions)):
        before, seat = positions[row], seats[row]
        players, hand = before[PLAYERS], before[HAND + seat]
        for place in range(after.shape[1]):
            position = after[row, place]
            for column in range(WIDTH):
                position[column] = before[column]
            for other in range(players):
                trial[other] = picks[row, other]
            trial[seat] = lowest(hand)
            hand &= hand - 1
            settle(position, trial)
            if count(position[UNSEEN]) == 1:
                turn_up(position, lowest(position[UNSEEN]))
                for other in range(players):
                    trial[other] = lowest(position[HAND + other])
                settle(position, trial)
            own, everyone = position[SCORE + seat] - before[SCORE + seat], 0
            for other in range(players):
                everyone += position[SCORE + other] - before[SCORE + other]
            gains[row, place, WIN] = 0.0 if position[UNSEEN] else win_share(position, seat)
            gains[row, place, POINTS] = own
            gains[row, place, MARGIN] = own - (everyone - own) / (players - 1)
