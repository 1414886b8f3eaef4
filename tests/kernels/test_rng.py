from collections import Counter

import numpy as np

from seeno.kernels import draws, rng
from seeno.kernels.lanes import stripes


def evenness(counts):
    """Chi-squared per degree of freedom, which is near 1 for a fair draw."""
    counts = np.asarray(counts, float)
    return ((counts - counts.mean()) ** 2 / counts.mean()).sum() / (counts.size - 1)


def test_the_generator_is_splitmix64():
    state, words = np.zeros(1, np.uint64), np.zeros(2, np.uint64)
    assert rng.next64(state) == 0xE220A8397B1DCDAF
    rng.fill(state, words)
    assert words.tolist() == [0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert rng.next64(state) == 0xF88BB8A8724C81EC


def test_seeds_and_streams_differ_and_repeat():
    keys = [(1,), (2,), (-1,), (1, 0), (1, 1), (None,), (None,)]
    assert len({int(rng.seeded(*key)[0]) for key in keys}) == len(keys)
    assert rng.seeded(1, 5) == rng.seeded(1, 5)


def test_every_order_of_a_hand_is_equally_likely():
    state, cards, orders = rng.seeded(1), stripes(5), Counter()
    for _ in range(600):
        cards[:] = np.array([3, 14, 15, 92, 65])[:, None]
        draws.shuffle(state, cards, 0, 5, stripes(5))
        orders.update(map(bytes, cards.T))
    assert len(orders) == 120
    assert 0.6 < evenness(list(orders.values())) < 1.4


def test_leading_with_a_card_leaves_the_rest_shuffled():
    state, cards, orders = rng.seeded(2), stripes(6), Counter()
    for _ in range(600):
        draws.draw(state, cards, 0, 6, 6)
        draws.lead_with(cards, 0, 6, 2)
        draws.lead_with(cards, 0, 6, 4)
        orders.update(map(bytes, cards.T))
    assert {order[0] for order in orders} == {4}
    assert len(orders) == 120
    assert 0.6 < evenness(list(orders.values())) < 1.4


def test_every_card_is_equally_likely_in_every_place_of_a_deal():
    state, deals = rng.seeded(3), stripes(500, 44)
    for cards in deals:
        draws.draw(state, cards, 0, 44, 104)
    assert (np.diff(np.sort(deals, axis=1), axis=1) > 0).all()
    counts = [np.bincount(deals[:, place].ravel(), minlength=104) for place in range(44)]
    assert 0.92 < evenness(counts) < 1.08
