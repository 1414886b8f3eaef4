"""The ladder of levels for this game."""

from collections.abc import Callable
from random import Random

from seeno.bots.base import Bot, Effort
from seeno.bots.geier.easy import EasyGeierBot
from seeno.rules import View


def make(level: str, rng: Random, effort: Callable[[], Effort]) -> Bot:
    """A bot of any level above ``random``. ``effort`` is asked anew for each move."""
    if level == "easy":
        return EasyGeierBot(rng)
    # Imported late, so that each level loads only what it needs.
    from seeno.bots.geier.judge import Budget, load_judge
    from seeno.bots.geier.normal import NormalBot
    from seeno.bots.geier.reader import ReadingBot

    if level != "expert":
        judge = load_judge(compiled=effort().in_bulk)
        return NormalBot(rng, judge) if level == "normal" else ReadingBot(rng, judge)
    from seeno.bots.geier.compiled import judge as compiled

    def search(view: View) -> Budget:
        compiled.compile_searches(duel=len(view["players"]) == 2)
        return Budget.start(effort())

    return ReadingBot(rng, compiled, search)
