"""The shipped networks, which `python -m training.nimmt` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from seeno.kernels.nimmt_search import large_network
from seeno.kernels.nimmt_search.lanes import Matrix, matrix
from seeno.kernels.nimmt_search.styles import Networks

# The two small networks share a file, which the pocket edition carries too.
SMALL_FILE = Path(__file__).with_name("weights.npy")
SHARP_FILE = Path(large_network.__file__).with_name("sharp.npy")


@cache
def load_networks() -> Networks:
    sharp, (skilled, simple) = (np.load(f, allow_pickle=False) for f in (SHARP_FILE, SMALL_FILE))
    return Networks(*map(for_kernels, (sharp, skilled, simple)))


def for_kernels(weights: Matrix) -> Matrix:
    net = matrix(len(weights))
    net[:] = weights
    return net
