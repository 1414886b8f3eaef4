"""The shipped networks, which `python -m training.nimmt` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from seeno.kernels.nimmt_search.lanes import WIDTH, Matrix, matrix
from seeno.kernels.nimmt_search.network import WEIGHT_ROWS

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")


@cache
def load_networks(path: Path = WEIGHTS_FILE) -> Matrix:
    """Both networks, indexed by `SKILLED` and `SIMPLE`."""
    nets = matrix(2 * WEIGHT_ROWS).reshape(2, WEIGHT_ROWS, WIDTH)
    nets[:] = np.load(path, allow_pickle=False)
    return nets
