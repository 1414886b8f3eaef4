from random import Random

import numpy as np

from seeno.bots import make_bot
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.rivals import PRIOR, RivalReader
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.rng import seeded
from seeno.rules import new_game
from tests.support.games import names


def read_after(turns, seed, levels=("easy", "hard", "random")):
    """The game, and what seat 0 makes of a good player at seat 1 and a random one at seat 2."""
    bots = [make_bot(level, seed=seed) for level in levels]
    state, dealer = new_game("nimmt", names(len(levels)), {"rounds": 2}), Random(seed)
    while sum(len(played.turns) for played in state.rounds) < turns:
        if state.needs_deal:
            state = state.deal(state.shuffle(dealer))
        state, _ = state.play({seat: bots[seat].move(state.view(seat)) for seat in state.actors})
    reader = RivalReader(Position.from_view(state.view(0)), load_networks(), seeded(seed))
    list(reader.read())
    return state, reader.rivals()


def test_the_cards_that_a_good_player_really_holds_are_thought_likelier():
    games = [read_after(6, seed) for seed in range(30)]
    weights = []
    for state, (styles, holding) in games:
        usual = holding[0][:, Position.from_view(state.view(0)).unseen].mean(axis=1, keepdims=True)
        weights.append(styles[0] @ (holding[0][:, state.hand(1)] / usual))
    assert np.mean(weights) > 1.15


def test_last_round_tells_a_random_player_from_a_good_one():
    at_random = np.mean([read_after(11, seed)[1].styles[:, -1] for seed in range(10)], axis=0)
    assert at_random[0] < PRIOR[-1] / 2
    assert at_random[1] > PRIOR[-1] * 4


def test_a_table_of_random_players_is_known_sooner_than_one_of_them_alone():
    def first_rival_at_random(others):
        levels = ("easy", "random", *[others] * 4)
        return np.mean([read_after(2, seed, levels)[1].styles[0, -1] for seed in range(12)])

    assert first_rival_at_random("random") > first_rival_at_random("hard") + 0.2
