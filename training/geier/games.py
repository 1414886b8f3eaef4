"""Many games side by side, as the kernels' positions."""

import numpy as np
from numpy.typing import NDArray

from seeno.bots.geier.compiled.lookahead import picks_in
from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.features import FEATURES, describe
from seeno.kernels.geier_search.position import Floats, Ints
from seeno.kernels.jit import njit

DISCARDING_GAMES = 0.12


def new_games(games: int, players: int) -> Ints:
    """Before the first prize, with pots carried and equal totals shared."""
    positions = np.zeros((games, at.WIDTH), np.int32)
    positions[:, at.HAND : at.HAND + players] = positions[:, [at.UNSEEN]] = at.ALL
    positions[:, at.PLAYERS] = players
    positions[:, at.FINAL_TIE] = at.SHARED
    return positions


def varied_games(games: int, players: int, rng: np.random.Generator) -> Ints:
    """New games under a mix of the rules that the networks can tell apart."""
    positions = new_games(games, players)
    positions[:, at.DISCARDS] = rng.random(games) < DISCARDING_GAMES
    positions[:, at.FINAL_TIE] = rng.choice([at.EXCLUDE, at.SHARED], games)
    return positions


def turn_up_prizes(positions: Ints, rng: np.random.Generator) -> None:
    unseen = picks_in(positions[:, at.UNSEEN])
    places = rng.integers(unseen.shape[1], size=len(unseen))
    _turn_up_each(positions, unseen[np.arange(len(unseen)), places])


def picks_at(positions: Ints, places: NDArray[np.intp]) -> Ints:
    """The picks for `places[row, seat]` in the hands."""
    players = places.shape[1]
    hands = picks_in(positions[:, at.HAND : at.HAND + players])
    return np.take_along_axis(hands, places[..., None], axis=2).reshape(-1, players)


def features_of(positions: Ints, seats: Ints) -> Floats:
    features = np.zeros((len(positions), FEATURES), np.float32)
    describe(positions, seats, features)
    return features


@njit
def _turn_up_each(positions: Ints, prizes: Ints) -> None:
    for row in range(len(positions)):
        at.turn_up(positions[row], prizes[row])


@njit
def settle_each(positions: Ints, picks: Ints) -> None:
    for row in range(len(positions)):
        at.settle(positions[row], picks[row])
