"""What the networks see of a position, from one seat.

Only the order of the numbers matters in this game, so a hand is described by how its highest,
second highest, … card compares with the other hands, beside the largest, second largest, … stake.
"""

import numpy as np

from seeno.kernels.geier_search.position import (
    CARDS,
    DISCARDS,
    EXCLUDE,
    FINAL_TIE,
    HAND,
    PLAYERS,
    POT,
    PRIZE_VALUES,
    SCORE,
    SEATS,
    UNSEEN,
    Floats,
    Ints,
    count,
    lowest,
)
from seeno.kernels.jit import njit

# Blocks with an entry for each place in the hand.
_EDGE, _TWINS, _RIVAL_EDGE, _STAKE, _MINUS = range(0, 5 * CARDS, CARDS)
# Blocks with an entry for each opponent, the best placed first.
_LEAD, _PROSPECT = 75, 80
_OWN_POWER, _RIVAL_POWER, _POT, _POT_SIZE, _POT_RANK, _MINUS_POT = range(85, 91)
_LEFT, _LATE, _DISCARDS, _EXCLUDES, _CROWD, _THREE, _SPREAD, _POT_SHARE = range(91, 99)
_GAP, _LEVEL, _PLUS_ABOVE, _MINUS_ABOVE, _POT_FIRST = range(99, 104)
FEATURES = 104

_BY_STAKE = np.argsort(-abs(PRIZE_VALUES), kind="stable")[:CARDS].astype(np.int32)
# Beyond this many spreads a lead is as good as any other.
_SURE = 3.0


@njit(fastmath=True)
def describe(positions: Ints, seats: Ints, features: Floats) -> None:
    """Fill a row of `features`, which must be zeros, for each position."""
    order = np.empty(SEATS, np.int32)
    power = np.empty(SEATS, np.float32)
    for row in range(len(positions)):
        position, seat, out = positions[row], seats[row], features[row]
        players, pot = position[PLAYERS], position[POT]
        left = count(position[HAND + seat])
        share = 1.0 / (players - 1)

        squares, place, plus_above, minus_above = pot * pot + 4.0, 0, 0, 0
        for prize in _BY_STAKE:
            if position[UNSEEN] >> prize & 1:
                value = PRIZE_VALUES[prize]
                out[_STAKE + place] = abs(value) * 0.15
                out[_MINUS + place] = min(value, 0) * -0.2
                squares += value * value
                plus_above += value > abs(pot)
                minus_above += -value > abs(pot)
                place += 1
        scale = 1.0 / np.sqrt(squares)

        opponents = 0
        for other in range(players):
            if other != seat:
                slot = opponents
                while slot and position[SCORE + order[slot - 1]] < position[SCORE + other]:
                    order[slot] = order[slot - 1]
                    slot -= 1
                order[slot] = other
                opponents += 1

        for one in range(players):
            hand, strength = position[HAND + one], 0.0
            for place in range(left - 1, -1, -1):
                pick = lowest(hand)
                hand &= hand - 1
                above, twins = -place, -1
                for other in range(players):
                    above += count(position[HAND + other] >> (pick + 1))
                    twins += position[HAND + other] >> pick & 1
                edge = place + 0.5 - (above + 0.5 * twins) * share
                strength += edge * (out[_STAKE + place] + 0.3)
                if one == seat:
                    out[_EDGE + place] = edge * 0.6
                    out[_TWINS + place] = twins * share
                elif one == order[0]:
                    out[_RIVAL_EDGE + place] = edge * 0.6
            power[one] = strength * scale * 6.0 / (left + 2)

        for slot in range(opponents):
            lead = (position[SCORE + seat] - position[SCORE + order[slot]]) * scale
            out[_LEAD + slot] = max(-_SURE, min(lead, _SURE))
            prospect = lead + power[seat] - power[order[slot]]
            out[_PROSPECT + slot] = max(-_SURE, min(prospect, _SURE))
        gap = position[SCORE + seat] - position[SCORE + order[0]]
        out[_GAP] = max(-_SURE, min(gap * 0.1, _SURE))
        out[_LEVEL] = gap == 0
        out[_OWN_POWER], out[_RIVAL_POWER] = power[seat], power[order[0]]
        out[_POT], out[_POT_SIZE], out[_MINUS_POT] = pot * 0.2, abs(pot) * 0.2, pot < 0
        out[_POT_SHARE] = 2.0 * abs(pot) * scale
        if pot:
            out[_POT_RANK] = 2.0 * (plus_above + minus_above) / left
            out[_PLUS_ABOVE], out[_MINUS_ABOVE] = plus_above * 0.3, minus_above * 0.3
            out[_POT_FIRST] = plus_above + minus_above == 0
        out[_LEFT], out[_LATE], out[_SPREAD] = left * 0.1, 3.0 / left, 0.1 / scale
        out[_DISCARDS] = position[DISCARDS]
        out[_EXCLUDES] = players > 2 and position[FINAL_TIE] == EXCLUDE
        out[_CROWD], out[_THREE] = (players - 2) * 0.5, players == 3


@njit(fastmath=True)
def rectify(sums: Floats, biases: Floats) -> None:
    """Finish a hidden layer in one pass; NumPy needs two, which cost more than the product."""
    for row in range(len(sums)):
        for unit in range(len(biases)):
            sums[row, unit] = max(sums[row, unit] + biases[unit], np.float32(0))
