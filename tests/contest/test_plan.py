from collections import Counter, defaultdict
from itertools import combinations

import pytest

from seeno.arena.entrants import enter
from seeno.contest.limits import make_limits
from seeno.contest.plan import fewest_games, make_plan, seat_games
from seeno.contest.settings import make_settings

FIELDS = [(20, 4, 2000), (15, 4, 2000), (7, 4, 840), (15, 2, 840), (11, 10, 500), (4, 4, 40)]


@pytest.mark.parametrize(("bots", "seats", "games"), [*FIELDS, (23, 6, 3001)])
def test_all_play_equally_often_and_meet_about_equally_often(bots, seats, games):
    planned = list(seat_games(bots, seats, games, seed=1))
    assert [game.number for game in planned] == list(range(games))
    assert all(len(set(game.bots)) == seats for game in planned)
    played = Counter(bot for game in planned for bot in game.bots)
    assert max(played.values()) - min(played[bot] for bot in range(bots)) <= seats + 1
    met = Counter(pair for game in planned for pair in combinations(sorted(game.bots), 2))
    meetings = [met[pair] for pair in combinations(range(bots), 2)]
    assert max(meetings) - min(meetings) <= 2 * seats + 2


@pytest.mark.parametrize(("bots", "seats", "games"), FIELDS)
def test_whoever_plays_a_deal_holds_each_of_its_hands_once(bots, seats, games):
    hands = defaultdict(list)
    for game in seat_games(bots, seats, games, seed=2):
        for seat, bot in enumerate(game.bots):
            hands[game.deal, bot].append(seat)
    assert {tuple(sorted(held)) for held in hands.values()} == {tuple(range(seats))}


@pytest.mark.parametrize(("bots", "seats"), [(5, 4), (7, 2), (20, 6), (11, 10)])
def test_the_fewest_games_seat_everyone_and_so_do_any_more(bots, seats):
    fewest = fewest_games(bots, seats)
    for games in range(fewest, fewest + 2 * seats):
        planned = seat_games(bots, seats, games, seed=games)
        assert {bot for game in planned for bot in game.bots} == set(range(bots))


def test_no_process_meets_a_deal_twice():
    settings = make_settings("nimmt", {}, 4, make_limits(1, 1, 1, None))
    sittings = make_plan(settings, dict(enumerate(enter(["easy"] * 9))), 1002, 3).sittings()
    assert sorted(game.number for each in sittings for game in each.games) == list(range(1002))
    assert len({each.number for each in sittings}) == len(sittings) == 16
    for sitting in sittings:
        seen = [(game.deal, bot) for game in sitting.games for bot in game.bots]
        assert len(seen) == len(set(seen))
