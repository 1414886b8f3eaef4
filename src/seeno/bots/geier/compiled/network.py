"""The trained networks, and running them with NumPy alone."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Self

import numpy as np

from seeno.kernels.geier_search.features import FEATURES, describe, rectify
from seeno.kernels.geier_search.position import Floats, Ints

# Products of this few rows stay on one thread in BLAS, whose own threads would spin on every core.
_BLOCK = 16
# Features for this many rows stay in the cache.
_CHUNK = 1024


@dataclass(frozen=True, slots=True)
class GeierNetwork:
    """A perceptron with rectified hidden layers: weights (inputs by outputs) and biases."""

    layers: tuple[tuple[Floats, Floats], ...]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Floats], name: str) -> Self:
        depth = sum(key.startswith(f"{name}.weights") for key in arrays)
        return cls(
            tuple(
                (arrays[f"{name}.weights{layer}"], arrays[f"{name}.biases{layer}"])
                for layer in range(depth)
            )
        )

    def to_arrays(self, name: str) -> dict[str, Floats]:
        return {
            f"{name}.{part}{layer}": array
            for layer, arrays in enumerate(self.layers)
            for part, array in zip(("weights", "biases"), arrays, strict=True)
        }

    def __call__(self, positions: Ints, seats: Ints) -> Floats:
        """A row of outputs for each position, as seen from its seat."""
        *hidden, (last_weights, last_biases) = self.layers
        outputs = np.empty((len(positions), len(last_biases)), np.float32)
        for start in range(0, len(positions), _CHUNK):
            rows = slice(start, start + _CHUNK)
            size = len(seats[rows])
            signals = np.zeros((-(-size // _BLOCK), _BLOCK, FEATURES), np.float32)
            describe(positions[rows], seats[rows], signals.reshape(-1, FEATURES))
            for weights, biases in hidden:
                signals = signals @ weights
                rectify(signals.reshape(-1, len(biases)), biases)
            outputs[rows] = (signals @ last_weights).reshape(-1, len(last_biases))[:size]
        outputs += last_biases
        return outputs


@functools.cache
def shipped(name: str) -> GeierNetwork:
    """`duel_value` for two players; `crowd_value` and `crowd_policy` for more."""
    with (
        files("seeno.bots.geier").joinpath(f"{name.partition('_')[0]}.npz").open("rb") as file,
        np.load(file, allow_pickle=False) as arrays,
    ):
        return GeierNetwork.from_arrays(arrays, name)
