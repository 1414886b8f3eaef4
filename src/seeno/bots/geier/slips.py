"""How a beaten side plays on: for a slip.

Against a leader who makes no mistake every card loses, so an equilibrium may as well throw away
the lowest. People play the card that would win if the leader slipped, and the coach expects that.
"""

import numpy as np
from numpy.typing import NDArray

from seeno.bots.geier.crowd import seeded_by
from seeno.bots.geier.lookahead import TO_WIN, outcomes, picks_in
from seeno.bots.geier.network import shipped
from seeno.bots.geier.safe import Safe
from seeno.kernels.geier_search.matrix import equilibria
from seeno.kernels.geier_search.position import HAND, WIN, Doubles, Floats, Ints

# From this chance for the leader on, the others play for a slip more and more; at 1, wholly.
FAR_AHEAD = 0.8
# With less of a chance than this, the coach itself plays for a slip.
ALL_BUT_LOST = 0.02
# A card is a slip if some reply takes this much off the chance of winning.
SLIP = 0.05
_MOST_REPLIES = 400


def wins_by_reply(position: Ints, seat: int, safe: Safe) -> tuple[Ints, Floats]:
    """Replies as `[reply, seat]` places in the hands, and the seat's `[reply, place]` wins."""
    players, size = safe.mixes.shape
    if size ** (players - 1) <= _MOST_REPLIES:
        others = np.indices((size,) * (players - 1)).reshape(players - 1, -1).T
    else:
        others = seeded_by(position, 0).integers(size, size=(_MOST_REPLIES, players - 1))
    replies = np.insert(others, seat, 0, axis=1).astype(np.int32)
    if safe.table is not None:
        return replies, safe.seen_from(seat)[..., WIN].T
    picks = picks_in(position[HAND : HAND + players])[np.arange(players), replies].copy()
    positions, seats = np.tile(position, (len(picks), 1)), np.full(len(picks), seat, np.int32)
    return replies, outcomes(shipped("crowd_value"), positions, seats, picks)[..., WIN]


def hoping_for_slips(
    mixes: Doubles, seat: int, win: float, replies: Ints, harms: Floats | Doubles
) -> Doubles:
    """The others' mixes against a seat that wins so often. `harms` is `[reply, slip]`.

    They allow for each slip equally, and answer it with each reply by the harm that it does.
    """
    harms = harms[:, harms.any(axis=0)]
    if not harms.size:
        return mixes
    weights = (harms / harms.sum(axis=0)).mean(axis=1, dtype=np.float64)
    weights /= weights.sum()
    hoping = np.stack([np.bincount(places, weights, mixes.shape[1]) for places in replies.T])
    hoping[seat] = mixes[seat]
    share = (win - FAR_AHEAD) / (1 - FAR_AHEAD)
    blended: Doubles = (1 - share) * mixes + share * hoping
    return blended


def best_try(table: Floats) -> Doubles | None:
    """A beaten duellist's best mix if the leader slips, or None if no card is a slip."""
    is_slip: NDArray[np.bool_] = table[..., WIN].max(axis=0) > SLIP
    if not is_slip.any():
        return None
    # The solver wants a square game, so the slips are repeated to fill it.
    slips = np.resize(np.flatnonzero(is_slip), len(table))
    mix: Doubles = equilibria((table[:, slips] @ TO_WIN)[None].astype(np.float64))[0, 0]
    return mix
