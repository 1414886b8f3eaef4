"""What each move of one decision is worth, and why. Hints and reviews both rest on this.

A game's own module loads NumPy and Numba, so it is imported only when it is asked for.
"""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path

from seeno.rules import View
from seeno.study.advice.figures import Advice

_PACKAGE = Path(__file__).parents[2]


def advise(view: View) -> Advice:
    """The same view always gets the same advice, and nothing but the view is read."""
    advice: Advice = import_module(f"{__name__}.{view['game']}").advise(view)
    return advice


@cache
def engine(game: str) -> str:
    """The version of the figures. It holds a digest of the weights and the code behind them."""
    digest = hashlib.sha256()
    for folder in (f"bots/{game}", f"kernels/{game}_search", "study/advice"):
        for file in sorted((_PACKAGE / folder).iterdir(), key=lambda file: file.name):
            if file.suffix == ".py":
                digest.update(file.read_text("utf-8").encode())  # The same with any line ends.
            elif file.suffix in (".npy", ".npz"):
                digest.update(file.read_bytes())
    return f"{import_module(f'seeno.bots.{game}.analysis').ENGINE}+{digest.hexdigest()[:8]}"
