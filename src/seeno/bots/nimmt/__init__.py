"""The ladder of levels for this game."""

from collections.abc import Callable
from random import Random

from seeno.bots.base import Bot, Effort
from seeno.bots.nimmt.easy import EasyNimmtBot


def make(level: str, rng: Random, effort: Callable[[], Effort]) -> Bot:
    """A bot of any level above ``random``. ``effort`` is asked anew for each move."""
    if level == "easy":
        return EasyNimmtBot(rng)
    if level == "expert":
        from seeno.bots.nimmt.search import ExpertBot  # Only this level loads NumPy and Numba.

        return ExpertBot(rng, effort)
    from seeno.bots.nimmt.instinct import INSTINCTS, InstinctBot

    return InstinctBot(INSTINCTS[level], rng)
