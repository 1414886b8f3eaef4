"""6 nimmt! one decision at a time, for `Batch`: whole games, row choices and the draft included."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seeno.kernels import encoding as code
from seeno.kernels.jit import njit
from seeno.kernels.rng import shuffle
from seeno.kernels.support import WHOLE_GAMES
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD, ROW_COUNT, ROW_LIMIT, NimmtRules, bullheads

_SEATS = NimmtRules().seats[-1]
_BULLHEADS = np.array([0, *map(bullheads, range(1, HIGHEST_CARD + 1))], np.uint8)
_NOBODY, _START = -1, -2

GAME = np.dtype(
    [
        ("rng", np.uint64, 1),
        ("scores", np.int32, _SEATS),
        ("round", np.int64),
        ("turn", np.int64),
        ("ask", np.int64),
        ("actor", np.int64),
        ("drafted", np.int64),
        ("placed", np.int64),  # The highest card of this turn that has found its row.
        ("revealed", np.int64, _SEATS),
        ("rows", np.int8, (ROW_COUNT, ROW_LIMIT)),
        ("lengths", np.int8, ROW_COUNT),
        ("heads", np.int8, ROW_COUNT),
        ("holder", np.int8, HIGHEST_CARD + 1),
        ("played_by", np.int8, HIGHEST_CARD + 1),
    ],
    align=True,
)
_OPTIONS = ("seats", "highest", "end_score", "rounds", "draft", "both_ends")
RULES = np.dtype([(name, np.int64) for name in _OPTIONS])


def pack(rules: NimmtRules, seats: int) -> Any:
    rules.check_within(WHOLE_GAMES)
    switches = ("draft" in rules.variants, "both_ends" in rules.variants)
    options = (seats, rules.cards(seats)[-1], rules.end_score, rules.rounds or 0, *switches)
    return np.array(options, RULES)[()]


@njit
def _start_row(game: Any, row: int, card: int) -> None:
    for place in range(ROW_LIMIT):
        game.rows[row, place] = 0
    game.rows[row, 0], game.lengths[row], game.heads[row] = card, 1, _BULLHEADS[card]


@njit
def _deal(game: Any, rules: Any) -> None:
    game.turn = game.drafted = 0
    for card in range(HIGHEST_CARD + 1):
        game.holder[card] = game.played_by[card] = _NOBODY
    if rules.draft:
        for row in range(ROW_COUNT):
            _start_row(game, row, 0)
        game.ask, game.actor = code.DRAFT, game.round % rules.seats
        return
    deck = np.empty(rules.highest, np.int64)
    for index in range(rules.highest):
        deck[index] = index + 1
    shuffle(game.rng, deck, ROW_COUNT + HAND_SIZE * rules.seats)
    for row in range(ROW_COUNT):
        _start_row(game, row, deck[row])
        game.played_by[deck[row]] = _START
    for index in range(HAND_SIZE * rules.seats):
        game.holder[deck[ROW_COUNT + index]] = index // HAND_SIZE
    game.ask = code.CARD


@njit
def _draft(game: Any, rules: Any, card: int) -> None:
    game.holder[card] = game.actor
    game.drafted += 1
    game.actor = (game.actor + 1) % rules.seats
    if game.drafted == HAND_SIZE * rules.seats:
        row = 0
        for left in range(1, rules.highest + 1):
            if game.holder[left] == _NOBODY:
                _start_row(game, row, left)
                game.played_by[left] = _START
                row += 1
        game.ask = code.CARD


@njit
def _find_row(game: Any, rules: Any, card: int) -> int:
    best, found = 2 * HIGHEST_CARD, _NOBODY
    for row in range(ROW_COUNT):
        front, back = game.rows[row, 0], game.rows[row, game.lengths[row] - 1]
        if back < card and 2 * (card - back) < best:
            best, found = 2 * (card - back), row
        if rules.both_ends and card < front and 2 * (front - card) + 1 < best:
            best, found = 2 * (front - card) + 1, row
    return found


@njit
def _put(game: Any, seat: int, row: int, takes: bool) -> None:
    card, place = game.revealed[seat], game.lengths[row]
    game.placed = card
    if takes or place == ROW_LIMIT:
        game.scores[seat] += game.heads[row]
        _start_row(game, row, card)
        return
    while place > 0 and game.rows[row, place - 1] > card:
        game.rows[row, place] = game.rows[row, place - 1]
        place -= 1
    game.rows[row, place] = card
    game.lengths[row] += 1
    game.heads[row] += _BULLHEADS[card]


@njit
def _place_revealed(game: Any, rules: Any) -> None:
    """Go on until a card needs a choice or the turn is over."""
    while True:
        seat, card = _NOBODY, HIGHEST_CARD + 1
        for other in range(rules.seats):
            if game.placed < game.revealed[other] < card:
                seat, card = other, game.revealed[other]
        if seat == _NOBODY:
            break
        row = _find_row(game, rules, card)
        if row == _NOBODY:
            game.ask, game.actor = code.ROW, seat
            return
        _put(game, seat, row, False)
    most = 0
    for seat in range(rules.seats):
        game.revealed[seat], most = 0, max(most, game.scores[seat])
    game.turn += 1
    if game.turn < HAND_SIZE:
        game.ask = code.CARD
    elif game.round + 1 == rules.rounds or (not rules.rounds and most >= rules.end_score):
        game.ask = code.NOTHING
    else:
        game.round += 1
        _deal(game, rules)


@njit
def reset(games: Any, rules: Any, which: NDArray[np.bool_]) -> None:
    for index in range(len(games)):
        if which[index]:
            game = games[index]
            game.round = 0
            for seat in range(rules.seats):
                game.scores[seat] = game.revealed[seat] = 0
            _deal(game, rules)


@njit
def step(games: Any, rules: Any, actions: NDArray[np.int64]) -> None:
    """The actions must be legal."""
    for index in range(len(games)):
        game = games[index]
        if game.ask == code.DRAFT:
            _draft(game, rules, actions[index, game.actor])
        elif game.ask == code.ROW:
            _put(game, game.actor, actions[index, game.actor] - code.FIRST_ROW, True)
            _place_revealed(game, rules)
        elif game.ask == code.CARD:
            for seat in range(rules.seats):
                card = actions[index, seat]
                game.revealed[seat], game.holder[card], game.played_by[card] = card, _NOBODY, seat
            game.placed = 0
            _place_revealed(game, rules)


@njit
def _ask(game: Any, seat: int) -> int:
    return int(game.ask) if game.ask == code.CARD or game.actor == seat else code.NOTHING


@njit
def mask(games: Any, rules: Any, out: NDArray[np.bool_]) -> None:
    """`out` comes cleared."""
    for index in range(len(games)):
        game = games[index]
        for seat in range(rules.seats):
            ask = _ask(game, seat)
            if ask == code.NOTHING:
                out[index, seat, code.WAIT] = True
            elif ask == code.ROW:
                for row in range(ROW_COUNT):
                    out[index, seat, code.FIRST_ROW + row] = True
            else:
                holder = np.int8(_NOBODY if ask == code.DRAFT else seat)
                for card in range(rules.highest):
                    out[index, seat, card + 1] = game.holder[card + 1] == holder


@njit
def observe(games: Any, rules: Any, out: NDArray[np.float32]) -> None:
    seats = rules.seats
    for index in range(len(games)):
        game = games[index]
        for seat in range(seats):
            view = out[index, seat]
            view[code.ASK], view[code.ROUND] = _ask(game, seat), game.round
            view[code.TURN] = game.turn
            for row in range(ROW_COUNT):
                view[code.ROW_HEADS + row] = game.heads[row]
                for place in range(ROW_LIMIT):
                    view[code.ROWS + row * ROW_LIMIT + place] = game.rows[row, place]
            for card in range(HIGHEST_CARD):
                holder, player = game.holder[card + 1], game.played_by[card + 1]
                is_open = (holder == seat) | ((holder != _NOBODY) & (rules.draft != 0))
                view[code.HELD + card] = _counted_from(seat, holder, seats) * is_open
                played = _counted_from(seat, player, seats) * (player >= 0)
                view[code.SEEN + card] = played + (seats + 1) * (player == _START)
            for other in range(seats):
                at = code.NIMMT_SEATS + code.NIMMT_PER_SEAT * (
                    _counted_from(seat, other, seats) - 1
                )
                view[at], view[at + 1] = game.scores[other], game.revealed[other]


@njit
def _counted_from(seat: int, other: int, seats: int) -> int:
    return other - seat + 1 + seats * (other < seat)
