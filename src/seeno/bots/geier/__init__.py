"""The ladder of levels for this game."""

from collections.abc import Callable
from random import Random

from seeno.bots.base import Bot, Effort
from seeno.bots.geier.easy import EasyBot


def make(level: str, rng: Random, effort: Callable[[], Effort]) -> Bot:
    """A bot of any level above ``random``. ``effort`` is asked anew for each move."""
    if level == "easy":
        return EasyBot(rng)
    # Imported late, so that ``easy`` loads neither NumPy nor Numba.
    from seeno.bots.geier.normal import NormalBot
    from seeno.bots.geier.reader import Reader

    if level == "normal":
        return NormalBot(rng)
    return Reader(rng, effort, expert=level == "expert")
