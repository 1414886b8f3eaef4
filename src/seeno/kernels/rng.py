"""Random numbers for kernels, from a state that the caller holds (SplitMix64).

Numba's own generator belongs to a thread, so a result would depend on which thread ran it.

>>> below(seeded(7), 1000) == below(seeded(7), 1000)
True
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.jit import njit

Rng: TypeAlias = NDArray[np.uint64]

# Numba turns `uint64 + 1` into a float, so every constant has its type spelled out.
STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


def seeded(seed: int | None, *stream: int) -> Rng:
    """A new state. Each `stream` of one seed is unrelated to the others; None is a fresh seed."""
    entropy = None if seed is None else seed % 2**128
    words = np.random.SeedSequence(entropy, spawn_key=stream).generate_state(1, np.uint64)
    return words.astype(np.uint64)


@njit
def mix(bits: np.uint64) -> np.uint64:
    """Scramble 64 bits."""
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return bits ^ (bits >> np.uint64(31))


@njit
def next64(rng: Rng) -> np.uint64:
    """64 random bits."""
    rng[0] += STEP
    return mix(rng[0])


@njit
def below(rng: Rng, limit: int) -> int:
    """An integer from 0 to `limit` - 1, with a bias of at most `limit` in 2**32."""
    scaled = (next64(rng) >> np.uint64(32)) * np.uint64(limit)
    return int(np.int64(scaled >> np.uint64(32)))


@njit
def uniform(rng: Rng) -> float:
    """A number in [0, 1)."""
    return float(next64(rng) >> np.uint64(11)) * 2.0**-53


@njit
def shuffle(rng: Rng, items: NDArray[Any], count: int) -> None:
    """Move a random choice of `count` items, in random order, to the front."""
    for place in range(count):
        other = place + below(rng, len(items) - place)
        items[place], items[other] = items[other], items[place]


@njit
def fill(rng: Rng, words: NDArray[np.uint64]) -> None:
    """What `next64` would give for each word, but vectorised."""
    start = rng[0]
    for index in range(len(words)):
        words[index] = mix(start + np.uint64(index + 1) * STEP)
    rng[0] = start + np.uint64(len(words)) * STEP
