"""Dense networks with the standard library alone, for play that loads neither NumPy nor Numba."""

import math
import re
import sys
from array import array
from collections.abc import Callable, Sequence
from importlib.resources import files
from io import BytesIO
from itertools import compress
from operator import mul
from struct import Struct
from typing import NamedTuple, TypeAlias
from zipfile import ZipFile

Vector: TypeAlias = Sequence[float]
# For each output, its weight for every input.
Weights: TypeAlias = Sequence[Vector]

_HEADER = re.compile(
    rb"\x93NUMPY\x01\x00..{'descr': '<f4', 'fortran_order': False, 'shape': \((.*?)\).*?\n",
    re.DOTALL,
)


class Array(NamedTuple):
    """``values`` are flat, with the last axis changing fastest."""

    shape: tuple[int, ...]
    values: Vector

    def columns(self, first: int = 0, rows: int | None = None) -> list[Vector]:
        """As ``Weights``, so many ``rows`` of a matrix that is stored as inputs by outputs."""
        width = self.shape[-1]
        start, end = first * width, None if rows is None else (first + rows) * width
        return [tuple(self.values[start + column : end : width]) for column in range(width)]

    def row(self, index: int = 0) -> Vector:
        width = self.shape[-1]
        return tuple(self.values[index * width : (index + 1) * width])


def read_npy(package: str, name: str) -> Array:
    """A file of ``numpy.save`` that is shipped in a package, which may lie in a zip."""
    return _parse(files(package).joinpath(name).read_bytes())


def read_npz(package: str, name: str) -> dict[str, Array]:
    with ZipFile(BytesIO(files(package).joinpath(name).read_bytes())) as archive:
        return {key.removesuffix(".npy"): _parse(archive.read(key)) for key in archive.namelist()}


def _parse(data: bytes) -> Array:
    header = _HEADER.match(data)
    if header is None:
        raise ValueError("Weights must be saved as float32, in C order.")
    values = array("f", data[header.end() :])
    if sys.byteorder == "big":
        values.byteswap()
    shape = tuple(map(int, re.findall(rb"\d+", header[1])))
    if len(values) != math.prod(shape):
        raise ValueError("The weights are cut short.")
    return Array(shape, values)


def _sum_of_products(left: Vector, right: Vector) -> float:
    total: float = sum(map(mul, left, right))
    return total


# `sumprod` came with Python 3.12. It is several times faster, but only if every number is a float.
dot: Callable[[Vector, Vector], float] = getattr(math, "sumprod", _sum_of_products)


def linear(weights: Weights, biases: Vector, inputs: Vector) -> list[float]:
    """
    >>> linear([(1.0, 2.0), (-1.0, 0.0)], (0.5, 0.0), (3.0, 1.0))
    [5.5, -3.0]
    """
    return [dot(column, inputs) + bias for column, bias in zip(weights, biases, strict=True)]


def rectified(weights: Weights, biases: Vector, inputs: Vector) -> list[float]:
    """
    >>> rectified([(1.0, 2.0), (-1.0, 0.0)], (0.5, 0.0), (3.0, 1.0))
    [5.5, 0.0]
    """
    return [total if total > 0 else 0.0 for total in linear(weights, biases, inputs)]


# A `PackedLayer` counts in whole numbers, and this stands for 1.
_BITS = 12
ONE = 1 << _BITS
_LANE_BITS = 32


class PackedLayer:
    """A layer that is over ten times as fast as `rectified`, and exact to about three decimals.

    An input's weights lie side by side in one long integer, 32 bits each, so that one product
    serves every output. A layer's sums must stay between -128 and 128.

    >>> layer = PackedLayer([(1.0, -1.0), (2.0, 0.0)], biases=(0.5, 0.0))
    >>> [signal / ONE for signal in layer.rectified(layer.sums(signals([3.0, 1.0])))]
    [5.5, 0.0]
    """

    def __init__(self, weights_by_input: Sequence[Vector], biases: Vector | None = None) -> None:
        outputs = len(weights_by_input[0])
        self._lanes = Struct(f"<{outputs}I")
        self._signs = self._join([1 << _LANE_BITS - 1] * outputs)
        # With its top bit added, a negative lane no longer borrows from its neighbour.
        self._lift = self._signs + self._join([ONE // 2] * outputs)
        self._weights = [self._pack(weights) for weights in weights_by_input]
        self._biases = ONE * self._pack(biases) if biases else 0

    def sums(self, inputs: Sequence[int]) -> int:
        """Packed. Those of two layers with as many outputs may be added."""
        products = map(mul, compress(self._weights, inputs), filter(None, inputs))
        total: int = sum(products, self._biases)
        return total

    def rectified(self, sums: int) -> Sequence[int]:
        lifted = sums + self._lift
        positive = lifted & self._signs
        # In a positive lane, the bits below the sign and above the fraction that is dropped.
        kept = positive - (positive >> _LANE_BITS - 1 - _BITS)
        return self._lanes.unpack(((lifted & kept) >> _BITS).to_bytes(self._lanes.size, "little"))

    def _pack(self, weights: Vector) -> int:
        lifted = [round(weight * ONE) + (1 << _LANE_BITS - 1) for weight in weights]
        return self._join(lifted) - self._signs

    def _join(self, lanes: Sequence[int]) -> int:
        return int.from_bytes(self._lanes.pack(*lanes), "little")


def signals(values: Vector) -> list[int]:
    """As the inputs of a `PackedLayer`."""
    return [int(value * ONE) for value in values]
