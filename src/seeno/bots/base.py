"""What a bot is, and how long it may think."""

from dataclasses import dataclass
from typing import Protocol

from seeno.rules import View


class Bot(Protocol):
    """View in, move out. A bot that learns may also have ``game_over(view)``."""

    def move(self, view: View) -> int:
        """One of ``view["legal"]``."""


@dataclass(frozen=True, slots=True)
class Effort:
    """How much a searching bot may think about one move.

    With ``by_clock``, ``amount`` is milliseconds. Otherwise it is a fixed amount of work, so the
    same seed gives the same move on any day; one unit takes up to a millisecond on a desktop core.
    ``in_bulk`` says that so many games follow that compiling is worth the wait at any level.
    """

    amount: float
    by_clock: bool
    in_bulk: bool = False


def tell_game_over(bot: Bot, view: View) -> None:
    """Show a game's last view to a bot, if it cares."""
    game_over = getattr(bot, "game_over", None)
    if game_over is not None:
        game_over(view)
