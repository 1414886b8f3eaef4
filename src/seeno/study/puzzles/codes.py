"""A puzzle's code: its whole position in letters and digits, so that a link needs no store.

A code is the game's letter, the version, one number in base 62, and three check digits. The
number's own digits, lowest first, each say which of the choices then open was made. Codes are in
links and in players' stores, so version 1 must read the same for ever.

>>> from seeno.rules import new_game
>>> code = code_of(new_game("geier", ["Aki", "Ben"]).deal({"prizes": [9]}).view(1))
>>> view = view_of(code)
>>> view["pot"], view["seat"], code_of(view) == code
([9], 0, True)
"""

import string
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from seeno.errors import SeenoError
from seeno.rules import GameId, Options, View
from seeno.rules.events import Cards
from seeno.rules.state import Turn
from seeno.study.puzzles.positions import PuzzlePosition, Reached, position_in, reach

Choice = TypeVar("Choice")

LONGEST_CODE = 200
_VERSION = "1"
_LETTERS: Mapping[GameId, str] = {"nimmt": "n", "geier": "g"}
_ALPHABET = string.digits + string.ascii_letters
_CHECK_DIGITS = 3
# The choices are written out here, and not taken from the rules, which may gain more.
_PLAYERS, _ROUNDS, _TOTALS, _COUNTS = range(2, 11), range(1000), range(-15_000, 55_001), range(16)
_SMALL_TOTALS, _ROWS, _NO_YES = range(-15, 113), range(4), (False, True)
_DECK, _NUMBERS, _PRIZES = range(1, 105), range(1, 16), (*range(-5, 0), *range(1, 11))
_HAND_SIZE = 10
_OPTIONS: Mapping[GameId, Mapping[str, Sequence[Any]]] = {
    "nimmt": {
        "end_score": range(1, 10_001),
        "rounds": range(1, 1001),
        "deck": ("tactics",),
        **dict.fromkeys(("draft", "both_ends", "even_odd", "tournament"), (True,)),
    },
    "geier": {
        "edition": ("amigo",),
        "rounds": range(1, 1001),
        "no_taker": ("discard",),
        "zero_pot": ("lowest",),
        "final_tie": ("best_prize", "shared"),
        "used_cards": ("open", "hidden"),
    },
}


def code_of(view: View) -> str | None:
    """None where there is no puzzle: a draft pick, a forced move, a typed position, a new rule."""
    position = position_in(view)
    try:
        return position and _written(position)
    except ValueError:
        return None


def view_of(code: str) -> View:
    """The position as its player sees it, from seat 0. Refuses a damaged or impossible code."""
    return reached_by(code).state.view(0)


def game_of(code: str) -> GameId:
    """Refuses a damaged code, but plays nothing through."""
    body, check = code[:-_CHECK_DIGITS], code[-_CHECK_DIGITS:]
    is_plain = len(code) <= LONGEST_CODE and code.isascii() and code.isalnum()
    if not is_plain or len(body) < 3 or check != _check(body):
        raise SeenoError("puzzles.damaged_link")
    game = next((game for game, letter in _LETTERS.items() if letter == body[0]), None)
    if game is None:
        raise SeenoError("puzzles.newer_link")
    return game


def reached_by(code: str) -> Reached:
    game, body = game_of(code), code[:-_CHECK_DIGITS]
    if body[1] != _VERSION:
        raise SeenoError("puzzles.newer_link")
    try:
        reached = reach(_read(game, _Digits(body[2:])))
    except ValueError:
        raise SeenoError("puzzles.impossible_link") from None
    # A position has only one code, so that a player's answers to it are kept together.
    if code_of(reached.state.view(0)) != code:
        raise SeenoError("puzzles.impossible_link")
    return reached


class _Digits:
    """A number whose digits each have a base of their own."""

    def __init__(self, text: str = "") -> None:
        self._number, self._unit = 0, 1
        for letter in text:
            self._number = self._number * len(_ALPHABET) + _ALPHABET.index(letter)

    def put(self, choice: Choice, among: Sequence[Choice]) -> None:
        self._number += self._unit * among.index(choice)
        self._unit *= len(among)

    def take(self, among: Sequence[Choice]) -> Choice:
        if not among:
            raise ValueError("no card is left")
        self._number, place = divmod(self._number, len(among))
        return among[place]

    def put_cards(self, cards: Iterable[Any], pile: list[int]) -> None:
        for card in cards:
            self.put(card, pile)
            pile.remove(card)

    def take_cards(self, count: int, pile: list[int]) -> Cards:
        return tuple(pile.pop(self.take(range(len(pile)))) for _ in range(count))

    def __str__(self) -> str:
        return _in_letters(self._number)


def _in_letters(number: int) -> str:
    higher, digit = divmod(number, len(_ALPHABET))
    return (_in_letters(higher) if higher else "") + _ALPHABET[digit]


def _check(body: str) -> str:
    number = zlib.crc32(body.encode()) % len(_ALPHABET) ** _CHECK_DIGITS
    return _in_letters(number).zfill(_CHECK_DIGITS)


def _written(position: PuzzlePosition) -> str | None:
    digits, known = _Digits(), _OPTIONS[position.game]
    if not position.options.keys() <= known.keys():
        return None
    digits.put(len(position.totals), _PLAYERS)
    for name, choices in known.items():
        digits.put(name in position.options, _NO_YES)
        if name in position.options:
            digits.put(position.options[name], choices)
    digits.put(position.round > 0, _NO_YES)
    if position.round:
        are_small = all(total in _SMALL_TOTALS for total in position.totals)
        digits.put(position.round, _ROUNDS)
        digits.put(are_small, _NO_YES)
        for total in position.totals:
            digits.put(total, _SMALL_TOTALS if are_small else _TOTALS)
    digits.put(len(position.turns), _COUNTS)
    (_put_nimmt if position.game == "nimmt" else _put_geier)(digits, position)
    body = f"{_LETTERS[position.game]}{_VERSION}{digits}"
    return body + _check(body)


def _read(game: GameId, digits: _Digits) -> PuzzlePosition:
    players = digits.take(_PLAYERS)
    options: Options = {
        name: digits.take(choices)
        for name, choices in _OPTIONS[game].items()
        if digits.take(_NO_YES)
    }
    round, totals = 0, (0,) * players
    if digits.take(_NO_YES):
        round = digits.take(_ROUNDS)
        span = _SMALL_TOTALS if digits.take(_NO_YES) else _TOTALS
        totals = tuple(digits.take(span) for _ in range(players))
    begun = PuzzlePosition(game, options, round, totals, (), (), Turn(()), ())
    return (_take_nimmt if game == "nimmt" else _take_geier)(digits, begun, digits.take(_COUNTS))


def _put_nimmt(digits: _Digits, position: PuzzlePosition) -> None:
    deck, is_open = list(_DECK), bool(position.now.cards)
    digits.put(is_open, _NO_YES)
    digits.put_cards(position.start, deck)
    for turn in (*position.turns, *[position.now] * is_open):
        digits.put_cards(turn.cards, deck)
        digits.put(len(turn.take), _COUNTS)
        for row in turn.take:
            digits.put(row, _ROWS)
    for hand in position.hands:
        digits.put_cards(hand, deck)


def _take_nimmt(digits: _Digits, begun: PuzzlePosition, played: int) -> PuzzlePosition:
    deck, players, is_open = list(_DECK), len(begun.totals), digits.take(_NO_YES)
    start, turns = digits.take_cards(len(_ROWS), deck), []
    for _ in range(played + is_open):
        cards = digits.take_cards(players, deck)
        turns.append(Turn(cards, tuple(digits.take(_ROWS) for _ in range(digits.take(_COUNTS)))))
    known = players if "draft" in begun.options else 1
    hands = tuple(digits.take_cards(_HAND_SIZE - len(turns), deck) for _ in range(known))
    now = turns.pop() if is_open else begun.now
    return begun._replace(start=start, turns=tuple(turns), now=now, hands=hands)


def _put_geier(digits: _Digits, position: PuzzlePosition) -> None:
    digits.put_cards((turn.prize for turn in (*position.turns, position.now)), list(_PRIZES))
    for seat in range(len(position.totals)):
        digits.put_cards((turn.cards[seat] for turn in position.turns), list(_NUMBERS))


def _take_geier(digits: _Digits, begun: PuzzlePosition, played: int) -> PuzzlePosition:
    *prizes, prize = digits.take_cards(played + 1, list(_PRIZES))
    by_seat = [digits.take_cards(played, list(_NUMBERS)) for _ in begun.totals]
    by_turn = zip(zip(*by_seat, strict=True), prizes, strict=True)
    turns = tuple(Turn(cards, prize=past) for cards, past in by_turn)
    return begun._replace(turns=turns, now=Turn((), prize=prize))
