"""The lessons' positions, with the full coach's verdict on each move.

`python -m training.strategy_examples` finds them. They are stored, so that a device without the
full coach teaches the same.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from seeno.rules import View
from seeno.study.puzzles.codes import view_of

EXAMPLES_FILE = files(__package__) / "examples.json"


class ExampleMove(NamedTuple):
    """``loss`` is the lead given up, and ``takes`` the chance of taking a row or the pot now."""

    move: int
    right: bool
    loss: float
    takes: float


class Example(NamedTuple):
    """``moves`` begin with the coach's own. Where the tip ``fails``, following it is a mistake."""

    code: str
    view: View
    fails: bool
    moves: tuple[ExampleMove, ...]


@cache
def examples(lesson: str) -> tuple[Example, ...]:
    """Those in which the tip holds, and then one in which it fails."""
    return tuple(
        Example(
            one["code"],
            view_of(one["code"]),
            one["fails"],
            tuple(ExampleMove(*move) for move in one["moves"]),
        )
        for one in json.loads(EXAMPLES_FILE.read_bytes())[lesson]
    )
