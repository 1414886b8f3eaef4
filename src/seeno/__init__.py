"""Seeno: 6 nimmt! and Hol's der Geier. The names in ``__all__`` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from seeno.bots import Bot, make_bot
from seeno.errors import IllegalMoveError, RecordError, RulesError, SeenoError
from seeno.records.game import Game
from seeno.rules import View

__all__ = [
    "ArenaResult",
    "Batch",
    "Bot",
    "Game",
    "IllegalMoveError",
    "RecordError",
    "RulesError",
    "SeenoError",
    "View",
    "make_bot",
    "run_arena",
]

# These load NumPy, which most commands never need.
_LAZY = {"ArenaResult": "arena.result", "Batch": "kernels.batch", "run_arena": "arena.run"}

if TYPE_CHECKING:
    from seeno.arena.result import ArenaResult
    from seeno.arena.run import run_arena
    from seeno.kernels.batch import Batch
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'seeno' has no attribute {name!r}")
        return getattr(import_module(f"seeno.{_LAZY[name]}"), name)
