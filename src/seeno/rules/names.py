"""Games and options as people type them."""

import re
from collections.abc import Iterable

from seeno.errors import RulesError
from seeno.rules.shapes import GameId, Json
from seeno.text.typed import fold, parse_int, quote

_NAMES: dict[GameId, tuple[str, ...]] = {
    "nimmt": ("nimmt", "6nimmt", "ニムト"),
    "geier": ("geier", "holsdergeier", "ハゲタカ", "ハゲタカのえじき", "ハゲタカの餌食"),
}
_WORDS = {"true": True, "false": False, "null": None, "none": None}


def parse_game(typed: str) -> GameId:
    """A game's id.

    >>> parse_game("6 Nimmt!"), parse_game("ハゲタカのえじき")
    ('nimmt', 'geier')
    """
    letters = re.sub(r"\W", "", fold(typed).lower())
    for game, names in _NAMES.items():
        if letters in names:
            return game
    raise RulesError("rules.unknown_game", game=quote(typed), known=", ".join(_NAMES))


def parse_options(settings: Iterable[str]) -> Json:
    """``NAME=VALUE`` settings, not yet checked against a game.

    >>> parse_options(["rounds=３", "draft=true", "deck=tactics"])
    {'rounds': 3, 'draft': True, 'deck': 'tactics'}
    """
    options: Json = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in fold(setting).lower().partition("="))
        if not equals:
            raise RulesError("rules.bad_setting", setting=quote(setting))
        number = parse_int(value)
        options[name.replace("-", "_")] = _WORDS.get(value, value) if number is None else number
    return options
