from random import Random

import numpy as np

from seeno.bots import make_bot
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.rivals import PRIOR, RivalReader
from seeno.kernels.rng import seeded
from seeno.rules import new_game
from tests.support.games import names


def read_after(turns, seed):
    """The game, and what seat 0 makes of a good player at seat 1 and a random one at seat 2."""
    bots = [make_bot(level, seed=seed) for level in ("easy", "hard", "random")]
    state, dealer = new_game("nimmt", names(3), {"rounds": 2}), Random(seed)
    while sum(len(played.turns) for played in state.rounds) < turns:
        if state.needs_deal:
            state = state.deal(state.shuffle(dealer))
        state, _ = state.play({seat: bots[seat].move(state.view(seat)) for seat in state.actors})
    reader = RivalReader(Position.from_view(state.view(0)), seeded(seed))
    list(reader.read())
    return state, reader.rivals()


def test_the_cards_that_a_good_player_really_holds_are_thought_likelier():
    games = [read_after(6, seed) for seed in range(30)]
    weights = [rivals.holding[0, list(state.hand(1))] for state, rivals in games]
    # The mean weight of all unseen cards is 1.
    assert np.mean(weights) > 1.15


def test_last_round_tells_a_random_player_from_a_good_one():
    at_random = np.mean([read_after(11, seed)[1].styles[:, -1] for seed in range(10)], axis=0)
    assert at_random[0] < PRIOR[-1] / 2
    assert at_random[1] > PRIOR[-1] * 4
