"""What each move of one decision is worth, and why. Hints and reviews both rest on this.

Each game's module has ``advise``, whose search loads NumPy and Numba, and ``advise_quickly``, which
needs only the standard library.
"""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable

from seeno.rules import View
from seeno.study.advice.figures import UNITS, Advice
from seeno.study.advice.shapes import Basis

_PACKAGE = files("seeno")


def advise(view: View, *, quick: bool = False) -> Advice:
    """The same view always gets the same advice, and nothing but the view is read."""
    game = import_module(f"{__name__}.{view['game']}")
    advice: Advice = game.advise_quickly(view) if quick else game.advise(view)
    return advice


def basis_of(advice: Advice) -> Basis:
    return {
        "engine": engine(advice.game, quick=advice.quick),
        "game": advice.game,
        "unit": UNITS[advice.game],
        "mixes": advice.mixes,
        "assumes": advice.assumes,
        "quick": advice.quick,
        "quick_error": advice.quick_error,
    }


@cache
def engine(game: str, *, quick: bool = False) -> str:
    """The version of the figures. It holds a digest of the weights and the code behind them."""
    folders = ["rules", f"rules/{game}", f"rules/{game}/variants", "bots", f"bots/{game}"]
    folders.append(f"bots/{game}/plain")
    if quick:
        version = f"{game}-quick"
    else:
        version = import_module(f"seeno.bots.{game}.analysis").ENGINE
        folders += ["kernels", f"kernels/{game}_search", f"bots/{game}/compiled"]
    digest = hashlib.sha256()
    for folder in (*folders, "study/advice"):
        for content in _contents(_PACKAGE.joinpath(folder)):
            digest.update(content)
    return f"{version}+{digest.hexdigest()[:8]}"


def _contents(folder: Traversable) -> Iterator[bytes]:
    """In a browser the package lies in a zip, with bytecode beside it that must not count."""
    for file in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda file: file.name):
        if file.name.endswith(".py"):
            yield file.read_text("utf-8").encode()  # The same with any line ends.
        elif file.name.endswith((".npy", ".npz")):
            yield file.read_bytes()
