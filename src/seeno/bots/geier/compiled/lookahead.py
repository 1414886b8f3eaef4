"""One turn of lookahead, for many positions at once. All must have equally many cards left."""

import numpy as np
from numpy.typing import NDArray

from seeno.bots.geier.compiled.network import GeierNetwork
from seeno.bots.geier.judge import POINTS_UNIT, Aim
from seeno.kernels.geier_search.position import (
    CARDS,
    HAND,
    MARGIN,
    MEASURES,
    POINTS,
    SCORE,
    SEATS,
    WIDTH,
    WIN,
    Doubles,
    Floats,
    Ints,
    try_cards,
)

TO_WIN, FOR_POINTS = (np.array(Aim.of(to_win), np.float32) for to_win in (True, False))


def hand_size(positions: Ints) -> int:
    return int(positions[0, HAND]).bit_count()


def picks_in(hands: Ints) -> Ints:
    """The picks of each mask, lowest first, along a new last axis.

    >>> picks_in(np.array([0b101, 0b110])).tolist()
    [[0, 2], [1, 2]]
    """
    held = hands[..., None] >> np.arange(CARDS) & 1
    picks = np.nonzero(held)[-1].astype(np.int32)
    return picks.reshape(*hands.shape, len(picks) // hands.size)


def draw(mixes: Floats | Doubles, rng: np.random.Generator) -> NDArray[np.intp]:
    """A place from each mix along the last axis."""
    totals = mixes.cumsum(axis=-1)
    chance = rng.random((*mixes.shape[:-1], 1)) * totals[..., -1:]
    places: NDArray[np.intp] = (totals[..., :-1] <= chance).sum(axis=-1)
    return places


def softmax(logits: Floats | Doubles) -> Doubles:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=np.float64)
    mixes: Doubles = weights / weights.sum(axis=-1, keepdims=True)
    return mixes


def levelled(positions: Ints) -> Ints:
    """The same positions with equal totals, as a player who ignores the score sees them."""
    level = positions.copy()
    level[..., SCORE : SCORE + SEATS] = 0
    return level


def worth(value: GeierNetwork, positions: Ints, seats: Ints) -> Floats:
    """Each measure, for positions whose next prize is still face down."""
    measures = value(positions, seats)
    measures[:, WIN] = 0.5 + 0.5 * np.tanh(0.5 * measures[:, WIN])
    measures[:, POINTS:] *= POINTS_UNIT
    return measures


def outcomes(
    value: GeierNetwork, positions: Ints, seats: Ints, picks: Ints, *, level: bool = False
) -> Floats:
    """`[row, place, measure]`: what each card of the seat is worth against the others' picks.

    With `level`, the rest of the round is judged as if the totals were equal.
    """
    size = hand_size(positions)
    after = np.empty((len(positions), size, WIDTH), np.int32)
    gains = np.empty((len(positions), size, MEASURES), np.float32)
    try_cards(positions, seats, picks, after, gains)
    if size > 2:
        later = (levelled(after) if level else after).reshape(-1, WIDTH)
        gains += worth(value, later, seats.repeat(size)).reshape(gains.shape)
    return gains


def duel_outcomes(
    value: GeierNetwork, positions: Ints, seat: int, *, level: bool = False
) -> Floats:
    """`[row, the seat's place, the other's place, measure]` for two players."""
    size = hand_size(positions)
    picks = np.zeros((len(positions) * size, SEATS), np.int32)
    picks[:, 1 - seat] = picks_in(positions[:, HAND + 1 - seat]).ravel()
    seats = np.full(len(picks), seat, np.int32)
    table = outcomes(value, positions.repeat(size, axis=0), seats, picks, level=level)
    return table.reshape(-1, size, size, MEASURES).swapaxes(1, 2)


def fair_duel_outcomes(
    value: GeierNetwork, positions: Ints, seat: int, *, level: bool = False
) -> Floats:
    """`duel_outcomes`, judged from both seats: the two errors partly cancel."""
    own = duel_outcomes(value, positions, seat, level=level)
    other = duel_outcomes(value, positions, 1 - seat, level=level).swapaxes(1, 2)
    return (own + for_the_other(other)) / 2


def for_the_other(measures: Floats) -> Floats:
    """One duellist's measures, as the other's."""
    win, points, margin = (measures[..., measure] for measure in (WIN, POINTS, MARGIN))
    return np.stack([1 - win, points - margin, -margin], axis=-1)


def policy_mixes(policy: GeierNetwork, positions: Ints, players: int) -> Doubles:
    """`[row, seat, place]`: the self-play mix of every seat, for three players or more."""
    size = hand_size(positions)
    seats = np.tile(np.arange(players, dtype=np.int32), len(positions))
    # The network counts places from the top of the hand.
    logits = policy(positions.repeat(players, axis=0), seats)[:, size - 1 :: -1]
    return softmax(logits).reshape(-1, players, size)
