"""Whether a card wins the game outright, whatever the others play and however the prizes fall."""

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.geier_search.endgame import AT_STAKE, SCATTER, nth
from seeno.kernels.geier_search.position import (
    BEST,
    BEST_PRIZE,
    CARDS,
    EXCLUDE,
    FINAL_TIE,
    HAND,
    PLAYERS,
    POT,
    POT_BEST,
    SCORE,
    SEATS,
    UNSEEN,
    WIDTH,
    Ints,
    count,
    lowest,
    settle,
    turn_up,
    win_share,
)
from seeno.kernels.jit import njit

_NO, _YES, _UNKNOWN = range(3)
_SLOTS = 1 << 17
# Columns of the search stack: the prizes still to try, the cards tried, and the replies tried.
_PRIZES, _CARD, _REPLY = range(3)


def certain_wins(position: Ints, seat: int, steps: int) -> list[bool | None]:
    """For each place in the seat's hand; None where so many steps did not settle it."""
    size = int(position[HAND + seat]).bit_count()
    positions, stack = np.tile(position, (size, 1)), np.empty((size, 3), np.int32)
    memory = np.zeros(_SLOTS, np.int64), np.empty(_SLOTS, np.int8)
    scratch = np.empty(WIDTH, np.int32), np.empty(SEATS, np.int32)
    answers = [
        _search(seat, tried, steps // size, *memory, positions, stack, *scratch)
        for tried in range(size)
    ]
    return [None if answer == _UNKNOWN else answer == _YES for answer in reversed(answers)]


@njit
def _key(position: Ints, seat: int) -> int:
    """A hash that is equal for positions that play alike: only the order of the cards counts."""
    players = position[PLAYERS]
    key = (position[UNSEEN] * 128 + position[POT]) * SCATTER
    for pick in range(CARDS):
        holders = 0
        for other in range(players):
            holders = 2 * holders + (position[HAND + other] >> pick & 1)
        if holders:
            key = (key ^ key >> 32 ^ holders) * SCATTER
    for other in range(players):
        key = (key ^ key >> 32) * SCATTER + position[SCORE + seat] - position[SCORE + other]
        if position[FINAL_TIE] == BEST_PRIZE:
            key = (key ^ key >> 32) * SCATTER + position[BEST + other] * 16 + position[POT_BEST]
    return int(key * SCATTER)


@njit
def _by_the_scores(position: Ints, seat: int) -> int:
    """The answer, if the game is over or too little is left to change it."""
    if not position[UNSEEN]:
        return _YES if win_share(position, seat) == 1 else _NO
    at_stake = AT_STAKE[position[UNSEEN]] + abs(position[POT])
    lead = 1 << 30
    for other in range(position[PLAYERS]):
        if other != seat:
            lead = min(lead, position[SCORE + seat] - position[SCORE + other])
    if lead > at_stake:
        return _YES
    leaders_can_drop_out = position[PLAYERS] > 2 and position[FINAL_TIE] == EXCLUDE
    return _NO if lead < -at_stake and not leaders_can_drop_out else _UNKNOWN


@njit
def _play(position: Ints, seat: int, tried: int, reply: int, picks: Ints) -> None:
    """Play the seat's cards from the top. The first reply, the likeliest to hurt, just beats it."""
    size = count(position[HAND + seat])
    picks[seat] = nth(position[HAND + seat], size - 1 - tried)
    for other in range(position[PLAYERS]):
        if other != seat:
            hand = position[HAND + other]
            not_higher = count(hand & (2 << picks[seat]) - 1)
            picks[other] = nth(hand, (not_higher + reply) % size)
            reply //= size
    settle(position, picks)
    if size == 2:
        turn_up(position, lowest(position[UNSEEN]))
        for other in range(position[PLAYERS]):
            picks[other] = lowest(position[HAND + other])
        settle(position, picks)


@njit
def _search(
    seat: int,
    tried: int,
    steps: int,
    keys: NDArray[np.int64],
    answers: NDArray[np.int8],
    positions: Ints,
    stack: Ints,
    trial: Ints,
    picks: Ints,
) -> int:
    """A win is certain if for every prize some card keeps it certain against every reply.

    `positions[0]` has its prize face up and its card chosen. Deeper ones have neither.
    """
    depth, stack[0, _CARD], stack[0, _REPLY] = 0, tried, 0
    for _ in range(steps):
        for column in range(WIDTH):
            trial[column] = positions[depth, column]
        if depth:
            turn_up(trial, lowest(stack[depth, _PRIZES]))
        _play(trial, seat, stack[depth, _CARD], stack[depth, _REPLY], picks)
        answer = _by_the_scores(trial, seat)
        if answer == _UNKNOWN:
            key = _key(trial, seat)
            slot = key >> 40 & _SLOTS - 1
            if keys[slot] != key:
                depth += 1
                for column in range(WIDTH):
                    positions[depth, column] = trial[column]
                stack[depth, _PRIZES] = trial[UNSEEN]
                stack[depth, _CARD] = stack[depth, _REPLY] = 0
                continue
            answer = answers[slot]

        # Hand the answer up, until a position has something left to try.
        while True:
            size = len(positions) - depth
            stack[depth, _REPLY] += 1
            if answer == _YES and stack[depth, _REPLY] < size ** (trial[PLAYERS] - 1):
                break
            if depth == 0:
                return answer
            stack[depth, _REPLY] = 0
            if answer == _YES:
                stack[depth, _PRIZES] &= stack[depth, _PRIZES] - 1
                stack[depth, _CARD] = 0
            else:
                stack[depth, _CARD] += 1
            if stack[depth, _PRIZES] and stack[depth, _CARD] < size:
                break
            key = _key(positions[depth], seat)
            slot = key >> 40 & _SLOTS - 1
            keys[slot], answers[slot] = key, answer
            depth -= 1
    return _UNKNOWN
