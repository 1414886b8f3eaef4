"""The built-in bots. Each gets its seat's view and nothing else."""

from importlib import import_module
from random import Random

from seeno.bots.base import Bot, Effort, tell_game_over
from seeno.bots.random import RandomBot
from seeno.errors import RulesError
from seeno.rules import View, make_rules
from seeno.rules.shapes import check_asked
from seeno.text.typed import quote

__all__ = ["LEVELS", "LIGHT_LEVELS", "Bot", "LevelBot", "check_level", "make_bot", "tell_game_over"]

LEVELS = ("random", "easy", "normal", "hard", "expert")
# These answer in microseconds and load neither NumPy nor Numba.
LIGHT_LEVELS = ("random", "easy")
THINK_MS = 300
SEEDED_WORK = 20


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise RulesError("bots.unknown_level", level=quote(level), known=", ".join(LEVELS))


class LevelBot:
    """One level, for whichever game it is shown. ``effort`` may be changed between moves."""

    def __init__(self, level: str, seed: int | None, effort: Effort) -> None:
        check_level(level)
        self.level = level
        self.effort = effort
        self._seed = seed
        self._players: dict[str, Bot] = {}

    def move(self, view: View) -> int:
        check_asked(view)
        return self._player(view).move(_with_every_option(view))

    def game_over(self, view: View) -> None:
        tell_game_over(self._player(view), _with_every_option(view))

    def _player(self, view: View) -> Bot:
        game = view["game"]
        if game not in self._players:
            make_rules(game)
            # The seat is in the seed: two Geier bots that drew alike would tie every turn.
            rng = Random(None if self._seed is None else f"{self._seed}/{view['seat']}")
            self._players[game] = (
                RandomBot(rng)
                if self.level == "random"
                else import_module(f"seeno.bots.{game}").make(self.level, rng, lambda: self.effort)
            )
        return self._players[game]


def make_bot(
    level: str, *, seed: int | None = None, think_ms: float | None = None, work: int | None = None
) -> Bot:
    """A bot of one of ``LEVELS``, for both games.

    ``think_ms`` limits a move by the clock. ``work`` fixes the amount of search instead, so that a
    seed gives the same moves every time; a seed alone implies a fixed amount.
    """
    return LevelBot(level, seed, choose_effort(seed, think_ms, work))


def choose_effort(seed: int | None, think_ms: float | None, work: int | None) -> Effort:
    if think_ms is not None and work is not None:
        raise RulesError("bots.clock_or_work")
    for name, amount in (("think_ms", think_ms), ("work", work)):
        if amount is not None and not 0 < amount < float("inf"):
            raise RulesError("bots.bad_effort", name=name, value=quote(amount))
    if think_ms is None and (work is not None or seed is not None):
        return Effort(work or SEEDED_WORK, by_clock=False)
    return Effort(think_ms or THINK_MS, by_clock=True)


def _with_every_option(view: View) -> View:
    return {**view, "rules": make_rules(view["game"], view["rules"]).to_json()}
