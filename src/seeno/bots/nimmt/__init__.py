"""The ladder of levels for this game."""

from collections.abc import Callable
from random import Random

from seeno.bots.base import Bot, Effort
from seeno.bots.nimmt.easy import EasyNimmtBot


def make(level: str, rng: Random, effort: Callable[[], Effort]) -> Bot:
    """A bot of any level above ``random``. ``effort`` is asked anew for each move."""
    if level == "easy":
        return EasyNimmtBot(rng)
    # Only these levels load NumPy and Numba.
    from seeno.bots.nimmt.instinct import INSTINCTS, InstinctBot
    from seeno.bots.nimmt.search import ExpertBot

    return ExpertBot(rng, effort) if level == "expert" else InstinctBot(INSTINCTS[level], rng)
