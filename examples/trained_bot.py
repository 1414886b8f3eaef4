"""The agent that train.py trains. It copies this file into an entry, beside the weights.

A small network scores each legal action from a few numbers about it, so one agent can sit at a
table of any size. docs/engine.md has the observations' layout. Playing needs no PyTorch.
"""

from functools import cache
from pathlib import Path

import numpy as np

from seeno import Batch, View

FEATURES = 10


def nimmt(seen: np.ndarray, action: np.ndarray) -> list[np.ndarray]:
    """The row that the action leads to, how many unseen cards could get there first, the turn."""
    each, card = np.arange(len(action)), np.minimum(action, 104)
    rows, heads = seen[:, 3:23].reshape(-1, 4, 5).astype(int), seen[:, 23:27]
    lower_ends = np.where(rows.max(2) < card[:, None], rows.max(2), 0)
    fits = lower_ends.any(1) & (action <= 104)
    row = np.select([fits, action > 104], [lower_ends.argmax(1), action - 105], heads.argmin(1))
    length = (rows[each, row] > 0).sum(1)
    unseen = (seen[:, 27:131] + seen[:, 131:235] == 0).cumsum(1)
    below = unseen[each, card - 1]
    between = fits * (below - unseen[each, lower_ends.max(1) - 1])
    the_row = [heads[each, row] / 5, length / 3, length == 5, np.log1p(between) / 2, fits]
    return [*the_row, action > 104, card / 50, below / 40, heads.min(1) / 3, seen[:, 2] / 5]


def geier(seen: np.ndarray, card: np.ndarray) -> list[np.ndarray]:
    """How high the card is in this hand and in the rivals', and the pot among those to come."""
    each, pot, to_come = np.arange(len(card)), seen[:, 3], seen[:, 4:19] == 0
    hands = seen[:, 19:].reshape(len(card), -1, 17)[:, :, 2:]
    left, rivals = hands[:, 0].sum(1), hands[:, 1:].mean(1)
    stakes = np.abs([*range(-5, 0), *range(1, 11)])
    smaller = (to_come & (stakes < abs(pot)[:, None])).sum(1) / left
    ranks = [hand.cumsum(1)[each, card - 1] / left for hand in (hands[:, 0], rivals)]
    the_card = [card / 8, *ranks, ranks[0] - smaller, rivals[each, card - 1]]
    return [*the_card, pot / 5, pot < 0, smaller, left / 8, to_come @ stakes / 35]


def describe(game: str, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """By game and action, FEATURES numbers. They are all 0 for an illegal action."""
    games, actions = np.nonzero(masks)
    features = {"nimmt": nimmt, "geier": geier}[game](observations[games], actions)
    described = np.zeros((*masks.shape, FEATURES), np.float32)
    described[games, actions] = np.transpose(features)
    return described


@cache
def weights(game: str) -> list[np.ndarray]:
    with np.load(Path(__file__).with_name(f"{game}.npz")) as arrays:
        return list(arrays.values())


def play(view: View) -> int:
    observation, mask = Batch.encode(view)
    features = describe(view["game"], observation[None], mask[None])[0, mask]
    w1, b1, w2, b2, w3, b3 = weights(view["game"])
    scores = np.maximum(np.maximum(features @ w1.T + b1, 0) @ w2.T + b2, 0) @ w3.T + b3
    return Batch.decode(np.flatnonzero(mask)[scores.argmax()])
