"""The shipped networks, which `python -m training.nimmt` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from seeno.kernels.nimmt_search.lanes import WIDTH, Matrix, matrix
from seeno.kernels.nimmt_search.network import WEIGHT_ROWS

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")

# The skilled network plays as well as it can. The simple one judges a card as if everybody played
# at random from then on, which is a fair model of a player who does not plan ahead.
SKILLED, SIMPLE = range(2)


@cache
def load_networks(path: Path = WEIGHTS_FILE) -> Matrix:
    """Both networks, indexed by `SKILLED` and `SIMPLE`."""
    nets = matrix(2 * WEIGHT_ROWS).reshape(2, WEIGHT_ROWS, WIDTH)
    nets[:] = np.load(path, allow_pickle=False)
    return nets
