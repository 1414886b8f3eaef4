import itertools
from collections import Counter
from random import Random

import numpy as np
import pytest

from seeno.bots.nimmt.rivals import scratch_for
from seeno.bots.nimmt.weights import SHARP_FILE, SMALL_FILE, load_networks
from seeno.kernels.nimmt_search import large_network, network, small_network
from seeno.kernels.nimmt_search.features import FEATURES, MERIT_ROW, TABLE_ROW
from seeno.kernels.nimmt_search.lanes import WIDTH
from seeno.kernels.nimmt_search.large_features import STYLES
from seeno.kernels.nimmt_search.lookahead import SampledDeal, redeal
from seeno.kernels.nimmt_search.reading import SLIP, read_turn
from seeno.kernels.nimmt_search.styles import JUDGES, TEMPERATURES, judge
from seeno.kernels.nimmt_search.table import card_set, pack_rows
from seeno.kernels.rng import seeded

ROWS = [[12, 14, 19], [37], [43, 44, 50, 55, 56], [58, 80]]
FREE = sorted({*range(1, 105)}.difference(*ROWS))


def think(net, cards):
    hand, scratch = Random(cards).sample(FREE, cards), scratch_for()
    scratch[MERIT_ROW:] = np.nan
    sets = card_set(hand), card_set({*FREE} - {*hand})
    network.think(net, pack_rows(ROWS), *sets, 1 + cards % 9, scratch)
    return scratch


@pytest.mark.parametrize("cards", range(1, 11))
def test_the_large_network_gives_what_plain_matrix_products_give(cards):
    net, large = load_networks().sharp, large_network
    scratch = think(net, cards)

    def layer(blocks, inputs):
        biases = blocks.first + blocks.outputs * blocks.inputs * WIDTH
        weights = np.hstack(np.split(net[blocks.first : biases], blocks.outputs))
        return inputs @ weights + net[biases : biases + blocks.outputs].ravel()

    table = scratch[TABLE_ROW]
    pool = np.concatenate([table, np.maximum(layer(large.TABLE_HIDDEN, table), 0)])
    by_card, pools = scratch[:cards], []
    for hand, card in (
        (large.TABLE_TO_FIRST, large.CARD_TO_FIRST),
        (large.HAND_TO_SECOND, large.CARD_TO_SECOND),
        (large.HAND_TO_THIRD, large.CARD_TO_THIRD),
    ):
        by_card = np.maximum(layer(hand, pool) + layer(card, by_card), 0)
        pools.append(pool := small_network.POOLING * by_card.sum(axis=0))
    merits = by_card @ net[large.MERIT_HEAD]
    assert scratch[MERIT_ROW, :cards] == pytest.approx(merits, abs=1e-3)
    summary = np.maximum(layer(large.HAND_TO_VALUE, pools[1]), 0)
    outlook = net[[large.MARGIN_HEAD, large.OWN_HEAD]] @ summary + [merits.max(), -merits.max()]
    assert network.outlook(net, cards, scratch) == pytest.approx(outlook, abs=1e-3)


@pytest.mark.parametrize("cards", range(1, 11))
def test_the_small_network_gives_what_plain_matrix_products_give(cards):
    net, small = load_networks().skilled, small_network
    scratch = think(net, cards)

    def layer(first, inputs, bias):
        size = inputs.shape[-1]
        return inputs @ net[first : first + size] + (net[first + size] if bias else 0)

    shared = layer(small.TABLE_LAYER, scratch[TABLE_ROW, :FEATURES], True)
    first = np.maximum(layer(small.CARD_LAYER, scratch[:cards, :FEATURES], False) + shared, 0)
    shared = layer(small.HAND_LAYER, small.POOLING * first.sum(axis=0), True)
    second = np.maximum(layer(small.SECOND_LAYER, first, False) + shared, 0)
    summary = np.maximum(layer(small.VALUE_LAYER, small.POOLING * second.sum(axis=0), True), 0)
    assert scratch[MERIT_ROW, :cards] == pytest.approx(second @ net[small.MERIT_HEAD], abs=1e-3)
    outlook = net[[small.MARGIN_HEAD, small.OWN_HEAD]] @ summary
    assert network.outlook(net, cards, scratch) == pytest.approx(outlook, abs=1e-3)


def test_the_weights_are_small_and_hold_no_pickle():
    assert SMALL_FILE.stat().st_size < 200_000
    assert SHARP_FILE.stat().st_size < 2_800_000
    assert np.load(SMALL_FILE, allow_pickle=False).shape == (2, small_network.WEIGHT_ROWS, WIDTH)
    assert np.load(SHARP_FILE, allow_pickle=False).shape == (large_network.WEIGHT_ROWS, WIDTH)


def test_deals_come_as_often_as_the_product_of_their_weights():
    unseen, rng = np.arange(1, 6), seeded(1)
    holding = np.ones((2, STYLES, 105), np.float32)
    holding[0, 3, 1:6], holding[1, 1, 1:6] = [4, 1, 1, 0.2, 1], [1, 3, 0.5, 1, 1]
    stirred = SampledDeal(np.array([3, 1]), unseen, np.zeros(0, int), np.zeros((0, 0), np.float32))
    seen = Counter()
    for _ in range(20_000):
        redeal(stirred, 2, holding, rng)
        seen[frozenset(unseen[:2].tolist()), frozenset(unseen[2:4].tolist())] += 1
    weights = {
        (frozenset(deal[:2]), frozenset(deal[2:])): holding[[0, 0, 1, 1], [3, 3, 1, 1], deal].prod()
        for deal in itertools.permutations(range(1, 6), 4)
    }
    for deal, weight in weights.items():
        assert seen[deal] / 20_000 == pytest.approx(weight / sum(weights.values()), abs=0.01)


def test_reading_a_pick_is_bayes_rule_when_one_card_is_hidden():
    pick, unseen, scratch, nets = 30, [3, 20, 38, 57, 81, 104], scratch_for(), load_networks()
    chances = np.zeros((STYLES, len(unseen)))
    for (style, place), _ in np.ndenumerate(chances):
        hand = sorted([pick, unseen[place]])
        sets = card_set(hand), card_set({*FREE} - {*hand})
        judge(nets, JUDGES[style], pack_rows(ROWS), *sets, 1, scratch)
        merits = scratch[MERIT_ROW, :2]
        odds = np.exp((merits - merits.max()) / TEMPERATURES[style])
        chances[style, place] = SLIP / 2 + (1 - SLIP) * odds[hand.index(pick)] / odds.sum()
    evidence, pulls = np.ones((1, STYLES, 105), np.float32), np.zeros((STYLES, 2, 105), np.float32)
    facing = pack_rows(ROWS), card_set(FREE), np.array([card_set([pick])]), np.array([pick])
    read_turn(nets, *facing, np.array(unseen), 1, seeded(1), scratch, pulls, evidence)
    assert (chances.max(axis=1) > 3 * chances.min(axis=1))[:-1].all()
    assert evidence[0, :, 0] == pytest.approx(chances.mean(axis=1), rel=1e-3)
    expected = chances / chances.mean(axis=1, keepdims=True)
    assert evidence[0][:, unseen] == pytest.approx(expected, rel=1e-3)
