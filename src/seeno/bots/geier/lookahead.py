"""One turn of lookahead, for many positions at once. All must have equally many cards left."""

import numpy as np
from numpy.typing import NDArray

from seeno.bots.geier.network import GeierNetwork, shipped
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

# The value networks give the log-odds of the win, and points in this unit.
POINTS_UNIT = 10.0
# Aims: a weight for each measure. Points count a little, so that a decided game is played well too.
TO_WIN = np.array([1.0, 0.0, 0.002], np.float32)
FOR_POINTS = np.array([0.0, 0.0, 0.03], np.float32)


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


def strayed(mix: Doubles, how_often: float) -> Doubles:
    """The mix of a player who this often plays a neighbour of the card meant.

    >>> strayed(np.array([1.0, 0.0, 0.0]), 0.5).tolist()
    [0.75, 0.25, 0.0]
    """
    beside = np.concatenate((mix[:1], mix[:-1])) + np.concatenate((mix[1:], mix[-1:]))
    return (1 - how_often) * mix + how_often / 2 * beside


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


def sampled_outcomes(
    position: Ints,
    seat: int,
    mixes: Doubles,
    samples: int,
    rng: np.random.Generator,
    *,
    level: bool,
) -> Floats:
    """`[sample, place, measure]`: every card of the seat against draws from the others' mixes."""
    players = len(mixes)
    hands = picks_in(position[HAND : HAND + players])
    places = draw(np.broadcast_to(mixes, (samples, *mixes.shape)), rng)
    # Late in a round most draws repeat, and each is judged once.
    places[:, seat] = 0
    codes = places @ CARDS ** np.arange(players)
    _, first, again = np.unique(codes, return_index=True, return_inverse=True)
    picks = np.ascontiguousarray(hands[np.arange(players), places[first]])
    positions, seats = np.tile(position, (len(picks), 1)), np.full(len(picks), seat, np.int32)
    return outcomes(shipped("crowd_value"), positions, seats, picks, level=level)[again]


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
