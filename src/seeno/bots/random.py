"""The ``random`` level of both games."""

from random import Random

from seeno.rules import View
from seeno.rules.nimmt import cheapest_row


class RandomBot:
    """Any card, and the first of the cheapest rows."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def move(self, view: View) -> int:
        if view["ask"] == "row":
            return cheapest_row(view["rows"])
        return self._rng.choice(view["legal"])
