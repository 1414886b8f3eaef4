"""Seating, and the fairness of the standings."""

from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest

from seeno.clubs.seating import mixed, table_sizes
from seeno.clubs.standings import share_beaten, standings
from seeno.rules import GAMES, make_rules


@pytest.mark.parametrize("game", GAMES)
def test_any_crowd_gets_tables_of_even_size_within_the_games_limits(game):
    allowed = make_rules(game).seats
    for people, wanted in product(range(2, 61), range(2, 11)):
        sizes = table_sizes(people, wanted, allowed)
        assert (sum(sizes), set(sizes) <= set(allowed)) == (people, True)
        assert max(sizes) - min(sizes) <= 1
        if wanted in allowed and people % wanted == 0:
            assert set(sizes) == {wanted}


@pytest.mark.parametrize(("people", "size"), [(16, 4), (30, 5), (60, 6)])
def test_nobody_meets_anyone_twice_in_three_games(people, size):
    met, rng = Counter(), Random(1)
    for _ in range(3):
        tables = mixed(range(people), [size] * (people // size), met, rng)
        assert sorted(member for table in tables for member in table) == list(range(people))
        met.update(pair for table in tables for pair in permutations(table, 2))
    assert max(met.values()) == 1


def test_every_table_gives_out_a_half_for_each_player_whatever_its_size_and_ties():
    for size in range(2, 6):
        for places in product(range(1, size + 1), repeat=size):
            assert 2 * sum(share_beaten(place, places) for place in places) == size


def test_one_win_does_not_outrank_many_and_playing_on_at_the_average_earns_nothing():
    def duel(id, winner, loser):
        seats = [{"member": winner, "place": 1}, {"member": loser, "place": 2}]
        return {"id": id, "at": 0, "evening": 1, "finished": True, "struck": False, "seats": seats}

    duels = [(1, None), *[(2, None)] * 4, (None, 2)]
    duels += [
        pair for one, other in combinations((3, 4, 5), 2) for pair in ((one, other), (other, one))
    ]
    rows = standings(
        [duel(id, *pair) for id, pair in enumerate(duels)], dict(enumerate("-ABCDE")), rated=True
    )
    assert [(row["name"], row["place"], row["points"]) for row in rows] == [
        ("B", 1, 71.43),
        ("A", 2, 66.67),
        *((name, 3, 50) for name in "CDE"),
    ]


def test_among_newcomers_a_better_place_never_gets_a_lower_rating():
    for places in ([1, 1, 3, 4, 5], [1, 2, 2, 4, 5], [3, 1, 3, 1, 3]):
        seats = [{"member": member, "place": place} for member, place in enumerate(places, 1)]
        game = {"id": 0, "at": 0, "evening": 1, "finished": True, "struck": False, "seats": seats}
        rows = standings([game], dict(enumerate("-ABCDE")), rated=True)
        ratings = [row["rating"]["mu"] for row in rows]
        assert (ratings, len(set(ratings))) == (sorted(ratings, reverse=True), len(set(places)))
