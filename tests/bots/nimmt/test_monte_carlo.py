import numpy as np
import pytest

from benchmarks.nimmt_monte_carlo import DEALS, FlatMonteCarlo, play_out, sample_deals
from seeno.kernels.rng import seeded
from seeno.rules.nimmt import NimmtRules, cheapest_row, cost
from tests.support.nimmt_bots import typed_view

ROWS = [[58, 80], [12, 14, 19], [37], [43, 44, 50, 54, 56]]


@pytest.mark.parametrize("rivals", [1, 3, 9])
def test_its_playouts_go_as_the_rules_say(rivals):
    hand = [3, 20, 55, 66, 81, 100]
    unseen = np.uint8(sorted({*range(1, 105)}.difference(hand, *ROWS)))
    mine, theirs = sample_deals(np.uint8(hand), unseen, rivals, seeded(rivals))
    table = np.uint8([[row[-1], len(row), cost(row)] for row in ROWS])
    taken = play_out(table, np.uint8(hand), mine, theirs)
    for deal in range(0, DEALS, 37):
        candidate, order = deal % len(hand), mine[:, deal].tolist()
        picks = theirs[:, :rivals, deal].tolist()
        assert sorted(order) == hand
        assert len({card for turn in picks for card in turn} - {*hand}) == rivals * len(hand)
        order[order.index(hand[candidate])], order[0] = order[0], hand[candidate]
        rows, points = ROWS, np.zeros(rivals + 1)
        for card, others in zip(order, picks, strict=True):
            too_low = min(card, *others) < min(row[-1] for row in rows)
            placing = NimmtRules().rows(rows).place([card, *others], [cheapest_row(rows)] * too_low)
            rows, points = placing.rows, points + placing.points
        assert taken[:, candidate, deal].tolist() == [points[0], points[1:].sum()]


def test_it_plays_the_card_with_the_best_playouts():
    view = typed_view(ROWS, [38, 57], start=[row[0] for row in ROWS])
    assert FlatMonteCarlo(1).move(view) == 38
