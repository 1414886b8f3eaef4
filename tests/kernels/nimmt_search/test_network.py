import itertools
from collections import Counter
from random import Random

import numpy as np
import pytest

from seeno.bots.nimmt.weights import WEIGHTS_FILE, load_networks
from seeno.kernels.nimmt_search import network
from seeno.kernels.nimmt_search.features import FEATURES, TABLE_ROW
from seeno.kernels.nimmt_search.lanes import WIDTH, matrix
from seeno.kernels.nimmt_search.lookahead import redeal
from seeno.kernels.nimmt_search.reading import SLIP, read_pick
from seeno.kernels.nimmt_search.table import card_set, pack_rows
from seeno.kernels.rng import seeded

ROWS = [[12, 14, 19], [37], [43, 44, 50, 55, 56], [58, 80]]
FREE = sorted({*range(1, 105)}.difference(*ROWS))


def judge(hand, unseen, rivals, scratch=None):
    merits = np.zeros(len(hand), np.float32)
    scratch = matrix(network.SCRATCH_ROWS) if scratch is None else scratch
    sets = card_set(hand), card_set(unseen)
    network.judge_cards(load_networks()[0], pack_rows(ROWS), *sets, rivals, scratch, merits)
    return merits


@pytest.mark.parametrize("cards", range(1, 11))
def test_the_network_gives_what_plain_matrix_products_give(cards):
    net, scratch = load_networks()[0], matrix(network.SCRATCH_ROWS)
    scratch[:] = np.nan
    hand = Random(cards).sample(FREE, cards)
    merits = judge(hand, {*FREE} - {*hand}, 1 + cards % 9, scratch)

    def layer(first, inputs, bias):
        size = inputs.shape[-1]
        return inputs @ net[first : first + size] + (net[first + size] if bias else 0)

    shared = layer(network.TABLE_LAYER, scratch[TABLE_ROW, :FEATURES], True)
    first = np.maximum(layer(network.CARD_LAYER, scratch[:cards, :FEATURES], False) + shared, 0)
    shared = layer(network.HAND_LAYER, network.POOLING * first.sum(axis=0), True)
    second = np.maximum(layer(network.SECOND_LAYER, first, False) + shared, 0)
    summary = np.maximum(layer(network.VALUE_LAYER, network.POOLING * second.sum(axis=0), True), 0)
    assert merits == pytest.approx(second @ net[network.MERIT_HEAD], abs=1e-3)
    outlook = net[[network.MARGIN_HEAD, network.OWN_HEAD]] @ summary
    assert network.outlook(net, scratch) == pytest.approx(outlook, abs=1e-3)


def test_the_weights_are_small_and_hold_no_pickle():
    assert WEIGHTS_FILE.stat().st_size < 200_000
    assert np.load(WEIGHTS_FILE, allow_pickle=False).shape == (2, network.WEIGHT_ROWS, WIDTH)


def test_deals_come_as_often_as_the_product_of_their_weights():
    unseen, rng = np.arange(1, 6), seeded(1)
    holding = np.ones((3, 105), np.float32)
    holding[0, 1:6], holding[1, 1:6] = [4, 1, 1, 0.2, 1], [1, 3, 0.5, 1, 1]
    seen = Counter()
    for _ in range(20_000):
        redeal(unseen, 2, holding, rng)
        seen[frozenset(unseen[:2].tolist()), frozenset(unseen[2:4].tolist())] += 1
    weights = {
        (frozenset(deal[:2]), frozenset(deal[2:])): holding[[0, 0, 1, 1], deal].prod()
        for deal in itertools.permutations(range(1, 6), 4)
    }
    for deal, weight in weights.items():
        assert seen[deal] / 20_000 == pytest.approx(weight / sum(weights.values()), abs=0.01)


def test_reading_a_pick_is_bayes_rule_when_one_card_is_hidden():
    pick, unseen, temperature = 30, [3, 20, 38, 57, 81, 104], 0.8
    chances = []
    for card in unseen:
        hand = sorted([pick, card])
        odds = np.exp(judge(hand, {*FREE} - {*hand}, 3) / temperature)
        chances.append(SLIP / 2 + (1 - SLIP) * odds[hand.index(pick)] / odds.sum())
    evidence, pulls = np.ones((1, 105), np.float32), np.zeros((1, 2, 105), np.float32)
    facing = pack_rows(ROWS), card_set(FREE), card_set([pick]), pick, np.array(unseen), 1, 3
    spare = seeded(1), matrix(network.SCRATCH_ROWS), pulls
    read_pick(load_networks()[0], np.float32([temperature]), *facing, *spare, evidence)
    assert max(chances) > 3 * min(chances)
    assert evidence[0, 0] == pytest.approx(np.mean(chances), rel=1e-3)
    assert evidence[0, unseen] == pytest.approx(chances / np.mean(chances), rel=1e-3)
