"""A bot in another program, such as an earlier release of Seeno."""

import contextlib
from random import Random

from seeno.arena.entrants import enter
from seeno.arena.process import Process
from seeno.rules import View

PATIENCE = 120.0


class Outsider:
    """A program that speaks as `seeno bot` does."""

    def __init__(self, command: str, rng: Random, closing: contextlib.ExitStack) -> None:
        (entrant,) = enter([f"cmd:{command.removeprefix('cmd:')}"])
        self._process = Process(entrant.command, entrant.folder, rng.getrandbits(31), verbose=False)
        closing.callback(self._process.close)

    def move(self, view: View) -> int:
        return int(self._process.ask(view, PATIENCE))

    def game_over(self, view: View) -> None:
        self._process.tell(view, PATIENCE)
