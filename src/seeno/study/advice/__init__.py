"""What each move of one decision is worth, and why. Hints and reviews both rest on this.

A game's own module loads NumPy and Numba, so it is imported only when it is asked for.
"""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path

from seeno.rules import View
from seeno.study.advice.figures import UNITS, Advice
from seeno.study.advice.shapes import Basis

_PACKAGE = Path(__file__).parents[2]


def advise(view: View) -> Advice:
    """The same view always gets the same advice, and nothing but the view is read."""
    advice: Advice = import_module(f"{__name__}.{view['game']}").advise(view)
    return advice


def basis_of(advice: Advice) -> Basis:
    return {
        "engine": engine(advice.game),
        "game": advice.game,
        "unit": UNITS[advice.game],
        "mixes": advice.mixes,
        "assumes": advice.assumes,
    }


@cache
def engine(game: str) -> str:
    """The version of the figures. It holds a digest of the weights and the code behind them."""
    version = import_module(f"seeno.bots.{game}.analysis").ENGINE
    return f"{version}+{_digest(_PACKAGE, game)}"


def _digest(package: Path, game: str) -> str:
    digest = hashlib.sha256()
    shared = "rules/*", "kernels/*", "bots/*", "study/advice/*"
    for files in (*shared, f"rules/{game}/**/*", f"kernels/{game}_search/*", f"bots/{game}/*"):
        for file in sorted(package.glob(files), key=Path.as_posix):
            if file.suffix == ".py":
                digest.update(file.read_text("utf-8").encode())  # The same with any line ends.
            elif file.suffix in (".npy", ".npz"):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:8]
