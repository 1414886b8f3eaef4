import itertools

import numpy as np
import pytest

from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.features import FEATURES, describe
from seeno.rules.geier import PRIZES, TIE_RULES, settle_game
from tests.support.games import random_steps
from tests.support.geier_positions import RULE_SETS, contract_view, row_in, with_cards_left


def test_the_prizes_are_those_of_the_rules():
    assert tuple(at.PRIZE_VALUES) == PRIZES


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("players", range(2, 7))
def test_every_turn_is_settled_as_the_rules_settle_it(players, rules):
    for seed in range(20):
        for state, moves, after, _ in random_steps("geier", players, rules, seed):
            position = row_in(contract_view(state, 0))
            assert position[at.POT] == sum(state.pot)
            at.settle(position, np.array([moves[seat] - 1 for seat in state.seats], np.int32))
            assert tuple(position[at.SCORE :][:players]) == after.scores
            if state.rules.final_tie == "best_prize":
                assert tuple(position[at.BEST :][:players]) == after.best_prizes
            if not after.rounds[-1].over:
                assert position[at.POT] == sum(after.carried)
            assert list(position[:players]) == [sum(1 << c - 1 for c in h) for h in after.hands]


@pytest.mark.parametrize("rule", TIE_RULES)
def test_the_win_is_shared_as_the_rules_share_it(rule):
    position = row_in(with_cards_left(1, 4, {"final_tie": rule}).view(0))
    for scores in itertools.product((-3, 8, 10), repeat=4):
        for best in ((7, 9, 8, 0), (10, 10, 3, 10)):
            position[at.SCORE :][:4], position[at.BEST :][:4] = scores, best
            winners = settle_game(scores, best, rule).winners or range(4)
            shares = [at.win_share(position, seat) for seat in range(4)]
            assert shares == [(seat in winners) / len(winners) for seat in range(4)]


def test_the_features_do_not_depend_on_where_a_player_sits():
    position = row_in(with_cards_left(8, 4, seed=3).view(0))
    position[at.SCORE :][:4] = 3, 9, -2, 5
    turned = position.copy()
    for column in (at.HAND, at.SCORE, at.BEST):
        turned[column:][:4] = np.roll(position[column:][:4], 1)
    features = np.zeros((3, FEATURES), np.float32)
    describe(np.stack([position, turned, turned]), np.array([0, 1, 0], np.int32), features)
    assert features[0] == pytest.approx(features[1], abs=1e-6)
    assert features[0] != pytest.approx(features[2], abs=1e-6)
