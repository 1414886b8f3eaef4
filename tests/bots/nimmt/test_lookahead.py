from random import Random

import numpy as np
import pytest

from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.race import Race
from seeno.bots.nimmt.samplers import Lookahead, read_rivals
from seeno.kernels.nimmt_search.lookahead import Rivals
from seeno.kernels.rng import seeded
from tests.support.nimmt_bots import typed_view


def lookahead(view, style):
    position, rng = Position.from_view(view), seeded(1)
    styles, holding = read_rivals(position, rng, SearchBudget(Effort(0, by_clock=False)))
    styles[:] = np.eye(styles.shape[1])[style]
    return Lookahead(position, rng, Rivals(styles, holding))


def test_further_turns_to_the_end_of_the_round_give_what_the_rules_give():
    rows = [[1, 2, 3, 4], [20, 21, 22], [40, 41, 42, 43, 44], [60, 61, 62, 63]]
    for seed in range(10):
        # Nobody is ever too low, so no row is chosen.
        cards = Random(seed).sample(range(23, 105), 40)
        cards = [card for card in cards if card > 44 and card not in rows[3]]
        mine, theirs = sorted(cards[:2]), sorted(cards[2:4])
        view = typed_view(rows, mine, 2)
        search = lookahead(view, style=-1).knowing([tuple(theirs)])
        found = search.turns(mine, 64, further_turns=3).deep_points
        for move, order in enumerate([mine, mine[::-1]]):
            expected = set()
            for picks in (theirs, theirs[::-1]):
                table, taken = Position.from_view(view).rows, [0, 0]
                for turn in zip(order, picks, strict=True):
                    table = table.play_cheaply(turn, taken)
                expected.add(tuple(taken))
            assert {*map(tuple, found[:, move].tolist())} == expected


@pytest.mark.parametrize(("style", "taken"), [(0, [15, 2]), (-1, [0, 1])])
def test_only_a_sharp_rival_is_expected_to_take_a_dearer_row_that_hurts(style, taken):
    # Without the 65, the 67 must follow the 33.
    view = typed_view([[9], [20, 21, 22, 23, 33], [65], [91]], [67], 2)
    points = lookahead(view, style).knowing([(2,)]).sample([67], 1)
    assert points[0, 0].tolist() == taken


def test_further_turns_count_as_they_firm_up():
    def gap_after(deals):
        race = Race([7, 9], error=0.3)
        race.shallow.add(np.tile(np.float32([0.3, 0]), (200, 1)))
        race.deeper.add(np.tile(np.float32([[0, 6], [0, -4]]), (deals // 2, 1)))
        behind = race.standing()[0]
        return race.best, behind[1] - behind[0]

    assert gap_after(20)[0] == 7
    assert gap_after(200_000) == (9, pytest.approx(0.3 - 1, abs=0.01))
