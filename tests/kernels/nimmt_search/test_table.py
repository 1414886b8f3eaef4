from random import Random

import numpy as np
import pytest

from seeno.kernels.nimmt_search import table
from seeno.rules.nimmt import NimmtRules, cheapest_row, cost


def test_a_card_set_behaves_as_a_set():
    rng = Random(1)
    for size in (1, 2, 10, 60, 104):
        cards = sorted(rng.sample(range(1, 105), size))
        packed = table.card_set(cards)
        assert table.size(packed) == size
        assert table.split_lowest(packed) == (cards[0], table.card_set(cards[1:]))
        for card in range(1, 105):
            assert table.count_below(packed, card) == sum(other < card for other in cards)
            assert table.toggled(packed, card) == table.card_set({card} ^ {*cards})


@pytest.mark.parametrize("players", range(2, 11))
def test_turns_go_as_the_rules_say(players):
    rng = Random(players)
    for _ in range(40):
        deck = rng.sample(range(1, 105), 104)
        rows = sorted([deck.pop()] for _ in range(4))
        packed = table.new_table(table.card_set(row[0] for row in rows))
        for _ in range(10):
            cards = [deck.pop() for _ in range(players)]
            choice = rng.randrange(table.CHEAPEST, 4)
            row = cheapest_row(rows) if choice == table.CHEAPEST else choice
            take = [row] if min(cards) < rows[0][-1] else []
            placing = NimmtRules().rows(rows).place(cards, take)
            owners = np.zeros(105, np.int64)
            owners[cards] = range(players)
            packed, by_seat, total = table.play_turn(packed, table.card_set(cards), owners, choice)
            rows = sorted(placing.rows, key=lambda row: row[-1])
            assert [table.row_at(packed, i) for i in range(4)] == [
                (row[-1], len(row), cost(row)) for row in rows
            ]
            assert packed == table.pack_rows(placing.rows)
            assert tuple(table.taken_by(by_seat, seat) for seat in range(players)) == placing.points
            assert total == sum(placing.points)
