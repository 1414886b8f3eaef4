"""The levels that need no search: random and easy."""

import pytest

from seeno import Game, make_bot
from tests.support.games import names
from tests.support.records import GEIER_RULES, NIMMT_RULES, refused


def play(game, levels, rules, seed):
    table = Game(game, names(len(levels)), rules, seed=seed)
    bots = [make_bot(level, seed=seed) for level in levels]
    while not table.finished:
        for seat in table.waiting:
            table.move(seat, bots[seat].move(table.view(seat)))
    return table


@pytest.mark.parametrize(
    ("game", "rules"),
    [*(("nimmt", rules) for rules in NIMMT_RULES), *(("geier", rules) for rules in GEIER_RULES)],
)
def test_they_finish_a_game_under_every_option_and_a_seed_repeats_it(game, rules):
    first, again = (play(game, ["easy", "random", "easy"], rules, 1) for _ in range(2))
    assert first.finished
    assert first.record() == again.record()


@pytest.mark.parametrize("level", ["random", "easy"])
def test_geier_bots_with_one_seed_do_not_tie_every_turn(level):
    games = [play("geier", [level] * 2, {}, seed).record() for seed in range(10)]
    turns = [turn["cards"] for game in games for turn in game["rounds"][0]["turns"]]
    assert sum(a == b for a, b in turns) < len(turns) / 2


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_easy_beats_random(game):
    winners = [play(game, ["easy", "random"], {"rounds": 2}, seed).winners for seed in range(60)]
    assert winners.count([0]) > 1.5 * winners.count([1])


def test_random_takes_the_first_of_the_cheapest_rows():
    view = Game("nimmt", names(2)).view(0)
    view |= {"ask": "row", "legal": [0, 1, 2, 3], "rows": [[55], [12, 13], [15], [20]]}
    assert make_bot("random").move(view) == 1


def test_an_unknown_level_is_refused():
    assert refused(make_bot, "genius").code == "unknown_level"
