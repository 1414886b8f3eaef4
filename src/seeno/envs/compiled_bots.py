"""The levels `random` and `easy` again, for the games of a `Batch`.

A test gives these and the real bots the same random numbers, and holds them to the same moves.
Each kernel writes an action for every seat that is asked, and reads only what that seat may know.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seeno.bots.geier.easy import SPREAD
from seeno.bots.nimmt.easy import CARELESS, GUESSWORK
from seeno.kernels import encoding as code
from seeno.kernels.jit import njit
from seeno.kernels.nimmt_steps import _NOBODY, _find_row
from seeno.kernels.rng import Rng, below, uniform
from seeno.rules.geier import NUMBERS, PRIZES
from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT, ROW_LIMIT

# Who has a seat.
LEARNER, RANDOM, EASY = range(3)
LEVELS = {"random": RANDOM, "easy": EASY}

_PRIZES = np.array(PRIZES, np.int64)


@njit
def _cheapest_row(game: Any) -> int:
    best = 0
    for row in range(1, ROW_COUNT):
        if game.heads[row] < game.heads[best]:
            best = row
    return best


@njit
def _risk(game: Any, rules: Any, card: int) -> float:
    row = _find_row(game, rules, card)
    if row == _NOBODY:
        return float(game.heads[_cheapest_row(game)])
    room = ROW_LIMIT - game.lengths[row]
    gap = max(card - game.rows[row, game.lengths[row] - 1], game.rows[row, 0] - card)
    squeezed_in = (rules.seats - 1) * min(1.0, (gap - 1) / 40)
    return float((game.heads[row] + room) * min(1.0, squeezed_in / (room + 1)) ** room)


@njit
def _card(game: Any, rules: Any, rng: Rng, level: int, legal: NDArray[np.int64], count: int) -> int:
    if level == EASY and game.ask == code.DRAFT:
        return int(legal[count // 2 + below(rng, count - count // 2)])
    if level == RANDOM or uniform(rng) < CARELESS:
        return int(legal[below(rng, count)])
    best, least = 0, math.inf
    for place in range(count):
        risk = _risk(game, rules, legal[place]) + GUESSWORK * uniform(rng)
        if risk < least:
            best, least = legal[place], risk
    return best


@njit
def nimmt(games: Any, rules: Any, rng: Rng, levels: NDArray[Any], out: NDArray[np.int64]) -> None:
    legal = np.empty(HIGHEST_CARD + 1, np.int64)
    for index in range(len(games)):
        game = games[index]
        for seat in range(rules.seats):
            asked = game.ask == code.CARD or (game.ask != code.NOTHING and game.actor == seat)
            if not asked or levels[index, seat] == LEARNER:
                continue
            if game.ask == code.ROW:
                out[index, seat] = code.FIRST_ROW + _cheapest_row(game)
                continue
            holder, count = _NOBODY if game.ask == code.DRAFT else seat, 0
            for card in range(1, rules.highest + 1):
                legal[count] = card
                count += game.holder[card] == holder
            out[index, seat] = _card(game, rules, rng, levels[index, seat], legal, count)


@njit
def normal(rng: Rng) -> float:
    """A draw from the standard normal distribution (Box and Muller)."""
    return math.sqrt(-2 * math.log(1 - uniform(rng))) * math.cos(2 * math.pi * uniform(rng))


@njit
def _smaller_prizes(game: Any) -> int:
    """How many of the prizes to come matter less than the pot. Their order plays no part."""
    pot = smaller = 0
    for turn in range(game.pot_from, game.turn + 1):
        pot += _PRIZES[game.order[turn]]
    for turn in range(game.turn + 1, len(_PRIZES)):
        smaller += abs(_PRIZES[game.order[turn]]) < abs(pot)
    return smaller


@njit
def geier(games: Any, rules: Any, rng: Rng, levels: NDArray[Any], out: NDArray[np.int64]) -> None:
    hand = np.empty(len(NUMBERS) + 1, np.int64)
    for index in range(len(games)):
        game = games[index]
        smaller = 0 if game.ask == code.NOTHING else _smaller_prizes(game)
        for seat in range(rules.seats):
            if game.ask == code.NOTHING or levels[index, seat] == LEARNER:
                continue
            count = 0
            for number in NUMBERS:
                hand[count] = number
                count += game.hands[seat] >> number & 1
            if levels[index, seat] == RANDOM:
                place = below(rng, count)
            else:
                place = max(0, min(round(smaller + SPREAD * normal(rng)), count - 1))
            out[index, seat] = hand[place]
