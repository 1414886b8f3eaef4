"""Hol's der Geier one turn at a time, for `Batch`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seeno.kernels import encoding as code
from seeno.kernels.geier_playouts import TURNS, switches
from seeno.kernels.jit import njit
from seeno.kernels.rng import shuffle
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules

_SEATS = GeierRules().seats[-1]
_PRIZES = np.array(PRIZES, np.int8)
_WHOLE_HAND = sum(1 << number for number in NUMBERS)

GAME = np.dtype(
    [
        ("rng", np.uint64, 1),
        ("scores", np.int32, _SEATS),
        ("best_prizes", np.int32, _SEATS),
        ("hands", np.int32, _SEATS),  # A bit for each number.
        ("round", np.int32),
        ("turn", np.int32),
        ("ask", np.int32),
        ("pot_from", np.int32),  # The turn of the pot's oldest prize.
        ("order", np.int8, TURNS),  # The prize pile, as places in PRIZES.
    ],
    align=True,
)
RULES = np.dtype([(name, np.int64) for name in ("seats", "rounds", "carry", "zero_low")])


def pack(rules: GeierRules, seats: int) -> Any:
    return np.array((seats, rules.rounds, *switches(rules)), RULES)[()]


@njit
def _deal(game: Any) -> None:
    game.turn, game.pot_from, game.ask = 0, 0, code.CARD
    for turn in range(TURNS):
        game.order[turn] = turn
    shuffle(game.rng, game.order, len(game.order))
    for seat in range(_SEATS):
        game.hands[seat] = _WHOLE_HAND


@njit
def reset(games: Any, rules: Any, which: NDArray[np.bool_]) -> None:
    for index in range(len(games)):
        if which[index]:
            game = games[index]
            game.round = 0
            for seat in range(rules.seats):
                game.scores[seat] = game.best_prizes[seat] = 0
            _deal(game)


@njit
def _settle(game: Any, rules: Any, numbers: NDArray[np.int64]) -> None:
    pot = best_prize = played = equal = 0
    for turn in range(game.pot_from, game.turn + 1):
        prize = _PRIZES[game.order[turn]]
        pot, best_prize = pot + prize, max(best_prize, prize)
    for seat in range(rules.seats):
        bit = 1 << numbers[seat]
        game.hands[seat] &= ~bit
        equal |= played & bit
        played |= bit
    sign = -1 if pot < 0 or (pot == 0 and rules.zero_low) else 1
    taker = -1
    for seat in range(rules.seats):
        alone = not equal >> numbers[seat] & 1
        if alone and (taker < 0 or sign * numbers[seat] > sign * numbers[taker]):
            taker = seat
    game.turn += 1
    if taker >= 0:
        game.scores[taker] += pot
        game.best_prizes[taker] = max(game.best_prizes[taker], best_prize)
    if taker >= 0 or not rules.carry or game.turn == TURNS:
        game.pot_from = game.turn


@njit
def step(games: Any, rules: Any, actions: NDArray[np.int64]) -> None:
    """The actions must be legal."""
    for index in range(len(games)):
        game = games[index]
        if game.ask == code.NOTHING:
            continue
        _settle(game, rules, actions[index])
        if game.turn == TURNS and game.round + 1 == rules.rounds:
            game.ask = code.NOTHING
        elif game.turn == TURNS:
            game.round += 1
            _deal(game)


@njit
def mask(games: Any, rules: Any, out: NDArray[np.bool_]) -> None:
    for index in range(len(games)):
        game = games[index]
        for seat in range(rules.seats):
            out[index, seat, code.WAIT] = game.ask == code.NOTHING
            for number in range(1, TURNS + 1):
                out[index, seat, number] = game.hands[seat] >> number & 1


@njit
def observe(games: Any, rules: Any, out: NDArray[np.float32]) -> None:
    for index in range(len(games)):
        game = games[index]
        for seat in range(rules.seats):
            view = out[index, seat]
            view[code.ASK], view[code.ROUND], view[code.TURN] = game.ask, game.round, game.turn
            pot = 0
            for turn in range(TURNS):
                in_pot = game.pot_from <= turn <= game.turn
                state = code.IN_POT if in_pot else code.GONE if turn < game.turn else code.HIDDEN
                view[code.PRIZE_STATES + game.order[turn]] = state
                pot += _PRIZES[game.order[turn]] * in_pot
            view[code.POT_SUM] = pot
            for place in range(rules.seats):
                other, at = (
                    (seat + place) % rules.seats,
                    code.GEIER_SEATS + code.GEIER_PER_SEAT * place,
                )
                view[at], view[at + 1] = game.scores[other], game.best_prizes[other]
                for number in range(1, TURNS + 1):
                    view[at + 1 + number] = game.hands[other] >> number & 1
