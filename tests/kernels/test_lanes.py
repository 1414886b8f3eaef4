import numpy as np
import pytest

from seeno.kernels.jit import njit
from seeno.kernels.lanes import LANES, load, store, stripes, where


@njit(boundscheck=True)
def distance(cards, first, second, to):
    a, b = load(cards, first), load(cards, second)
    store(cards, to, where(a < b, b - a, a - b) + 200)


def test_lanes_are_unsigned_bytes_that_wrap():
    cards = stripes(3)
    a, b = cards[:2] = np.random.default_rng(1).integers(0, 256, (2, LANES))
    distance(cards, 0, 1, 2)
    assert cards[2].tolist() == ((abs(a - b) + 200) % 256).tolist()
    assert cards.ctypes.data % LANES == 0


@pytest.mark.parametrize("indices", [(0, 3, 2), (-1, 1, 2), (0, 1, 3)])
def test_a_bounds_checked_run_checks_vector_loads_and_stores(indices):
    with pytest.raises(IndexError):
        distance(stripes(3), *indices)
