"""The ladder of levels for this game."""

from collections.abc import Callable
from random import Random

from seeno.bots.base import Bot, Effort
from seeno.bots.geier.easy import EasyGeierBot


def make(level: str, rng: Random, effort: Callable[[], Effort]) -> Bot:
    """A bot of any level above ``random``. ``effort`` is asked anew for each move."""
    if level == "easy":
        return EasyGeierBot(rng)
    # Imported late, so that ``easy`` loads neither NumPy nor Numba.
    from seeno.bots.geier.normal import NormalBot
    from seeno.bots.geier.reader import ReadingBot

    if level == "normal":
        return NormalBot(rng)
    return ReadingBot(rng, effort, expert=level == "expert")
