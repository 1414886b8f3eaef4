"""Two players: value iteration, where each turn is a matrix game that is solved exactly."""

from pathlib import Path

import numpy as np

from seeno.bots.geier.compiled.lookahead import TO_WIN, draw, duel_outcomes, for_the_other
from seeno.bots.geier.compiled.network import GeierNetwork
from seeno.kernels.geier_search.matrix import equilibria
from seeno.kernels.geier_search.position import CARDS, MEASURES, Floats
from training.geier.games import features_of, picks_at, settle_each, turn_up_prizes, varied_games
from training.geier.learner import Learner, train

WIDTHS = (128, 64, MEASURES)
# The first turns cost the most and differ the least, so games start few and then branch.
FIRST_GAMES, GAMES = 32, 512
# How often a card is picked at random, so that the network knows what follows a mistake.
STRAY = 0.2


def self_play(value: GeierNetwork, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Features of positions, and what one more turn of lookahead says they are worth."""
    positions = varied_games(FIRST_GAMES, 2, rng)
    features, targets = [], []
    for size in range(CARDS, 1, -1):
        features += [
            features_of(positions, np.full(len(positions), seat, np.int32)) for seat in (0, 1)
        ]
        turn_up_prizes(positions, rng)
        table = duel_outcomes(value, positions, 0)
        mixes = equilibria((table @ TO_WIN).astype(np.float64))
        own = (table * (mixes[:, 0, :, None] * mixes[:, 1, None])[..., None]).sum(axis=(1, 2))
        targets += [own, for_the_other(own)]
        if len(positions) < GAMES:
            positions, mixes = positions.repeat(2, axis=0), mixes.repeat(2, axis=0)
        places = draw((1 - STRAY) * mixes + STRAY / size, rng)
        settle_each(positions, picks_at(positions, places))
    return np.concatenate(features), np.concatenate(targets, dtype=np.float32)


def train_duel(folder: Path, lessons: int, seed: int) -> dict[str, GeierNetwork]:
    value = Learner(*WIDTHS, rate=3e-3)

    def lesson(progress: float, rng: np.random.Generator) -> str:
        error = value.fit_values(*self_play(value.network(), rng), rng, passes=3)
        return f"win error {error:.4f}"

    train(folder / "duel.pt", {"value": value}, lessons, seed, lesson)
    return {"duel_value": value.network()}
