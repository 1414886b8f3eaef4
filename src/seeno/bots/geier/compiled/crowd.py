"""The safe mixes of three or more players: the policy network's guess, balanced by search.

A card's worth is split in two. Who takes the pot is most of it, and depends sharply on the others'
mixes, so its chances are computed exactly. The rest, mainly the price of spending the card, is
sampled once; late in a round it is listed for every way that the others can play.
"""

import hashlib

import numpy as np

from seeno.bots.geier.compiled.expected_play import as_expected, plain_part
from seeno.bots.geier.compiled.lookahead import (
    draw,
    levelled,
    outcomes,
    picks_in,
    policy_mixes,
    worth,
)
from seeno.bots.geier.compiled.network import shipped
from seeno.kernels.geier_search.auction import SCRATCH, balance
from seeno.kernels.geier_search.position import (
    CARDS,
    DISCARDS,
    HAND,
    MARGIN,
    PLAYERS,
    POT,
    SCORE,
    WIN,
    Doubles,
    Floats,
    Ints,
    goes_to_lowest,
    takers,
)

# About what a search costs, in units of work, by the number of players.
WORK = {3: 6, 4: 6, 5: 7, 6: 10}
DRAWS, POT_DRAWS = 20, 3
MOST_LISTED = 4400
ROUNDS = 40
# The share of a guess that is spread over the hand, so that every card gets a hearing.
DOUBT = 0.1
# Both in proportion to what a seat has at stake in the turn.
STEP, SOFTNESS = 2.5, 0.06


def guessed_mixes(position: Ints, players: int, *, level: bool) -> Doubles:
    """`[seat, place]`, from the policy network alone."""
    seen = levelled(position) if level else position
    mixes: Doubles = policy_mixes(shipped("crowd_policy"), seen[None], players)[0]
    return mixes


def balanced_mixes(position: Ints, players: int, aim: Floats) -> Doubles:
    """`[seat, place]`, such that nobody gains much by another mix against the expected play."""
    level, seats = not aim[WIN], np.arange(players, dtype=np.int32)
    hands = picks_in(position[HAND : HAND + players])
    size = hands.shape[1]
    mixes: Doubles = (1 - DOUBT) * guessed_mixes(position, players, level=level) + DOUBT / size
    listed = players * size**players <= MOST_LISTED
    if listed:
        ways = np.indices((size,) * (players - 1)).reshape(players - 1, -1).T
        places = np.stack([np.insert(ways, seat, 0, axis=1) for seat in range(players)])
    else:
        expected = as_expected(position[None], mixes[None]).repeat(DRAWS, axis=0)
        drawn = draw(expected, _seeded_by(position))
        places = np.broadcast_to(drawn, (players, DRAWS, players))
    picks = hands[seats, places].reshape(-1, players).copy()
    positions, whose = np.tile(position, (len(picks), 1)), seats.repeat(places.shape[1])
    values = outcomes(shipped("crowd_value"), positions, whose, picks, level=level) @ aim
    stakes = np.ptp(values, axis=1).reshape(players, -1).max(axis=1) + 1e-3

    if listed:
        payoffs = np.zeros((players, players + 1))
        extras = values.reshape(players, -1, size)
    else:
        payoffs = _by_taker(position, picks[:POT_DRAWS], aim)
        rest = values - payoffs[whose[:, None], takers(position, whose, picks, hands)]
        extras = rest.reshape(players, -1, size).mean(axis=1, keepdims=True)
    # Unless it is tied to the guess, the search deals out roles: "you two fight, I stay out".
    softness = SOFTNESS * stakes.astype(np.float64)
    anchors = softness[:, None] * np.log(mixes)
    balance(
        mixes,
        plain_part(position[None])[0],
        _ranks(position, hands),
        payoffs,
        extras + anchors[:, None],
        places.astype(np.int32, order="C"),
        STEP / stakes.astype(np.float64),
        softness,
        ROUNDS,
        np.zeros((5, players, CARDS)),
        np.empty(SCRATCH),
    )
    return mixes


def _seeded_by(position: Ints) -> np.random.Generator:
    """From the cards and the totals alone, so that a new rule's column changes no draw."""
    digest = hashlib.sha256(position[: PLAYERS + 1].astype("<i4").tobytes()).digest()
    return np.random.default_rng(int.from_bytes(digest[:8]))


def _ranks(position: Ints, hands: Ints) -> Ints:
    return hands if goes_to_lowest(position) else CARDS - 1 - hands


def _by_taker(position: Ints, picks: Ints, aim: Floats) -> Doubles:
    """`[seat, taker]`: what the turn is worth if typical cards are spent. Nobody comes last."""
    players, pot = picks.shape[1], position[POT]
    taken = np.eye(players + 1, players, dtype=np.int32) * pot
    after = np.tile(position, (players, players + 1, len(picks), 1))
    after[..., HAND : HAND + players] -= 1 << picks
    after[..., SCORE : SCORE + players] += taken[:, None]
    after[:, : players + position[DISCARDS], :, POT] = 0
    after = (after if aim[WIN] else levelled(after)).reshape(-1, len(position))
    seats = np.arange(players, dtype=np.int32).repeat(len(after) // players)
    later = (worth(shipped("crowd_value"), after, seats) @ aim).reshape(players, players + 1, -1)
    margins = (players * taken.T - taken.sum(axis=1)) / (players - 1)
    payoffs: Doubles = later.mean(axis=2) + aim[MARGIN] * margins
    return np.ascontiguousarray(payoffs)
