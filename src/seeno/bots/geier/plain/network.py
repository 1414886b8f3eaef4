"""The trained networks, run on Python's long integers.

A turn takes hundreds of passes, too many to multiply float by float. So the weights that leave one
input are laid side by side in one integer, as 64-bit fixed-point numbers, and a single product
then serves every unit of the next layer. Inputs that are zero, as most are, cost nothing.
"""

import functools
from collections.abc import Sequence
from itertools import compress
from operator import mul
from struct import Struct

from seeno.bots.dense import Array, read_npz

# Bits after the point. A product has twice as many, which leaves room for sums up to 8 million.
_BITS = 20
_ONE = 1 << _BITS


class _Layer:
    def __init__(self, weights: Array, biases: Array) -> None:
        inputs, outputs = weights.shape
        self._lanes = Struct(f"<{outputs}q")
        self._signs = int.from_bytes(self._lanes.pack(*[-1 << 63] * outputs), "little")
        self._rows = [self._side_by_side(weights.row(row)) for row in range(inputs)]
        # With its sign bit added, no sum is negative, so none borrows from its neighbour.
        self._start = _ONE * self._side_by_side(biases.values) + self._signs

    def _side_by_side(self, numbers: Sequence[float]) -> int:
        packed = self._lanes.pack(*[round(number * _ONE) for number in numbers])
        return (int.from_bytes(packed, "little") ^ self._signs) - self._signs

    def __call__(self, inputs: Sequence[int]) -> tuple[int, ...]:
        products = map(mul, filter(None, inputs), compress(self._rows, inputs))
        sums = sum(products, self._start) ^ self._signs
        return self._lanes.unpack(sums.to_bytes(self._lanes.size, "little"))


class Perceptron:
    """Its hidden layers are rectified."""

    def __init__(self, name: str) -> None:
        arrays = read_npz("seeno.bots.geier", f"{name.partition('_')[0]}.npz")
        depth = sum(key.startswith(f"{name}.weights") for key in arrays)
        *self._hidden, self._last = (
            _Layer(arrays[f"{name}.weights{layer}"], arrays[f"{name}.biases{layer}"])
            for layer in range(depth)
        )

    def __call__(self, features: Sequence[float]) -> list[float]:
        signals = [round(feature * _ONE) if feature else 0 for feature in features]
        for layer in self._hidden:
            signals = [total >> _BITS if total > 0 else 0 for total in layer(signals)]
        return [total / _ONE**2 for total in self._last(signals)]


@functools.cache
def shipped(name: str) -> Perceptron:
    """`duel_value` for two players; `crowd_value` and `crowd_policy` for more."""
    return Perceptron(name)
