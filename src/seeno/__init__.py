"""Seeno: 6 nimmt! and Hol's der Geier. The names in ``__all__`` are the public API."""

from seeno.bots import Bot, make_bot
from seeno.errors import IllegalMoveError, RecordError, RulesError, SeenoError
from seeno.records.game import Game
from seeno.rules import View

__all__ = [
    "Bot",
    "Game",
    "IllegalMoveError",
    "RecordError",
    "RulesError",
    "SeenoError",
    "View",
    "make_bot",
]
