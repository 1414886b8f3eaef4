"""What each move of one decision is worth, and why. Hints and reviews both rest on this.

A game's own module loads NumPy and Numba, so it is imported only when it is asked for.
"""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path

from seeno import bots
from seeno.rules import View
from seeno.study.advice.figures import Advice

# Changes whenever the coach draws other figures from the same analysis.
_METHOD = "coach-1"


def advise(view: View) -> Advice:
    """The same view always gets the same advice, and nothing but the view is read."""
    advice: Advice = import_module(f"{__name__}.{view['game']}").advise(view)
    return advice


@cache
def engine(game: str) -> str:
    """The version of the figures: the coach's method, the analysis, and the shipped weights."""
    files = sorted(Path(bots.__file__).with_name(game).glob("*.np[yz]"))
    weights = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]
    return f"{_METHOD}/{import_module(f'seeno.bots.{game}.analysis').ENGINE}/{weights}"
