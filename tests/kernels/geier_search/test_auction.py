import itertools

import numpy as np
import pytest

from seeno.kernels.geier_search.auction import SCRATCH, expect
from seeno.rules.geier import GeierRules, settle_pot


@pytest.mark.parametrize("players", range(2, 7))
def test_the_expected_payoff_is_the_sum_over_all_that_the_others_can_play(players):
    rng = np.random.default_rng(players)
    seat, payoffs = players // 2, rng.normal(size=players + 1)
    hands = [rng.choice([0, 1, 5, 6, 14], 3, replace=False).tolist() for _ in range(players)]
    chances = np.zeros((players, 15))
    for row, hand in zip(chances, hands, strict=True):
        row[hand] = rng.dirichlet(np.ones(3))

    expected, hands[seat] = np.zeros(15), range(15)
    for ranks in itertools.product(*hands):
        taker = settle_pot([4], [15 - rank for rank in ranks], GeierRules()).taker
        chance = np.delete(chances[range(players), ranks], seat).prod()
        expected[ranks[seat]] += chance * payoffs[players if taker is None else taker]

    found = np.empty(15)
    expect(chances, seat, payoffs, np.full(SCRATCH, 7.0), found)
    assert found == pytest.approx(expected)
