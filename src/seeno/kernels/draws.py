"""Shuffling for 64 games at once, without the random access that vectors are bad at."""

import numpy as np

from seeno.kernels.jit import njit
from seeno.kernels.lanes import LANES, Bytes, load, splat, store, where
from seeno.kernels.rng import STEP, Rng, mix

_HALF = LANES // 2


@njit
def draw(rng: Rng, out: Bytes, first: int, count: int, among: int) -> None:
    """Fill `count` stripes from `first` with different numbers below `among`, in random order."""
    state = rng[0]
    for place in range(count):
        limit, stripe = np.uint64(among - place), np.uint64(first + place)
        for lane in range(_HALF):
            # 32 bits for each number keep the bias under one in forty million.
            bits = mix(state + np.uint64(lane + 1) * STEP)
            low, high = bits & np.uint64(0xFFFFFFFF), bits >> np.uint64(32)
            out[stripe, lane] = (low * limit) >> np.uint64(32)
            out[stripe, lane + _HALF] = (high * limit) >> np.uint64(32)
        state += np.uint64(_HALF) * STEP
    rng[0] = state
    # Each number counts among those not yet drawn (a Lehmer code): step over the earlier ones.
    for place in range(first + count - 2, first - 1, -1):
        drawn = load(out, place)
        for later in range(place + 1, first + count):
            number = load(out, later)
            store(out, later, where(number >= drawn, number + 1, number))


@njit
def shuffle(rng: Rng, cards: Bytes, first: int, count: int, spare: Bytes) -> None:
    """Put `count` stripes from `first` in a new order in each lane. Uses `count` spare stripes."""
    draw(rng, spare, 0, count, count)
    for place in range(count):
        wanted, card = load(spare, place), splat(0)
        for index in range(count):
            card = where(wanted == index, load(cards, first + index), card)
        store(spare, place, card)
    for place in range(count):
        store(cards, first + place, load(spare, place))


@njit
def lead_with(cards: Bytes, first: int, count: int, card: int) -> None:
    """Swap `card` to the front of a shuffled hand. The rest stays shuffled."""
    leading = load(cards, first)
    for place in range(first + 1, first + count):
        other = load(cards, place)
        store(cards, place, where(other == card, leading, other))
    store(cards, first, card)
