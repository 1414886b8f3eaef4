"""The compiled levels make the real ones' moves, given the same random numbers."""

from statistics import NormalDist

import numpy as np
import pytest

from seeno.bots.geier.easy import EasyGeierBot
from seeno.bots.nimmt.easy import EasyNimmtBot
from seeno.bots.random import RandomBot
from seeno.envs import compiled_bots
from seeno.kernels import encoding
from seeno.kernels.batch import CompiledGames
from seeno.kernels.rng import below, seeded, uniform
from seeno.kernels.support import WHOLE_GAMES
from seeno.rules import make_rules, new_game
from seeno.rules.geier import PRIZES
from tests.support.variants_of_rules import GEIER_OPTIONS, NIMMT_OPTIONS


class KernelsRandom:
    def __init__(self, rng):
        self.rng = rng

    def random(self):
        return uniform(self.rng)

    def choice(self, items):
        return items[below(self.rng, len(items))]

    def gauss(self, mean, spread):
        return mean + spread * compiled_bots.normal(self.rng)


def view_of(blank, observation, mask):
    """What the bots read of a view, from the seat's observation alone."""
    numbers = observation.astype(int).tolist()
    view = {**blank.view(0), "ask": [None, "card", "row", "draft"][numbers[encoding.ASK]]}
    view["legal"] = [encoding.move_of(action) for action in np.flatnonzero(mask).tolist()]
    if blank.game == "nimmt":
        rows = np.reshape(numbers[encoding.ROWS : encoding.ROW_HEADS], (4, 5)).tolist()
        return {**view, "rows": [[card for card in row if card] for row in rows]}
    prizes = list(zip(PRIZES, numbers[encoding.PRIZE_STATES : encoding.GEIER_SEATS], strict=True))
    view["pot"] = [prize for prize, state in prizes if state == encoding.IN_POT]
    return {**view, "turns": [{"prize": p} for p, state in prizes if state == encoding.GONE]}


@pytest.mark.parametrize(
    ("game", "rules", "players"),
    [
        (game, rules, players)
        for game, options in {"nimmt": NIMMT_OPTIONS, "geier": GEIER_OPTIONS}.items()
        for rules in options
        if make_rules(game, rules).are_within(WHOLE_GAMES)
        for players in (3, make_rules(game, rules).seats[-1])
    ],
)
def test_every_move_is_the_real_bots(game, rules, players):
    blank, size = new_game(game, [""] * players, {**rules, "rounds": 1}), 6
    games = CompiledGames(blank, np.arange(size, dtype=np.uint64) + np.uint64(players), 1)
    games.reset(np.ones(size, bool))
    levels = np.full((size, players), compiled_bots.EASY)
    levels[::2, 1] = compiled_bots.RANDOM
    rng, same = seeded(players), KernelsRandom(seeded(players))
    easy = (EasyNimmtBot if game == "nimmt" else EasyGeierBot)(same)
    real = {compiled_bots.EASY: easy, compiled_bots.RANDOM: RandomBot(same)}
    seen = np.empty((size, players, encoding.observation_size(blank.rules, players)), np.float32)
    while not games.finished().all():
        masks = np.zeros((size, players, encoding.ACTIONS[game]), bool)
        games.observe(seen)
        games.mask(masks)
        actions = np.zeros((size, players), np.int64)
        getattr(compiled_bots, game)(games.records, games.packed_rules, rng, levels, actions)
        asked = ~masks[:, :, encoding.WAIT]
        assert [encoding.move_of(action) for action in actions[asked]] == [
            real[level].move(view_of(blank, observation, mask))
            for level, observation, mask in zip(
                levels[asked], seen[asked], masks[asked], strict=True
            )
        ]
        games.step(actions)


def test_the_normal_draws_are_normal():
    rng = seeded(1)
    draws = np.array([compiled_bots.normal(rng) for _ in range(20_000)])
    for edge in (-2, -1, 0, 0.5, 1, 2):
        assert (draws < edge).mean() == pytest.approx(NormalDist().cdf(edge), abs=0.01)
