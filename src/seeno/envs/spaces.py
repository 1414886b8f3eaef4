"""The spaces of every environment, whose `sample()` draws legal actions."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import concatenate, iterate
from numpy.typing import NDArray

from seeno.kernels import encoding
from seeno.rules import State
from seeno.rules.geier import PRIZES
from seeno.rules.nimmt import HIGHEST_CARD, cost
from seeno.rules.ruleset import MOST_ROUNDS

# No total of any game under any options lies outside these.
_LEAST = MOST_ROUNDS * sum(prize for prize in PRIZES if prize < 0)
_MOST = MOST_ROUNDS * cost(range(1, HIGHEST_CARD + 1))
# Marks a `Drawn` action while a wrapper carries it in an array of integers.
_DRAWN_BIT = 1 << 40


def observation_box(blank: State, seats: int = 1) -> spaces.Space[Any]:
    """What so many seats observe, end to end."""
    size = encoding.observation_size(blank.rules, len(blank.seats))
    return spaces.Box(_LEAST, _MOST, (seats * size,), np.float32)


class LegalActions(spaces.Discrete):
    """One seat's actions. Samples a legal one when no mask is given."""

    legal: NDArray[np.int8] | None = None
    # What was sampled without a mask since the last step.
    drawn: frozenset[int] = frozenset()

    def allow(self, mask: NDArray[np.int8]) -> None:
        self.legal, self.drawn = mask, frozenset()

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is not None or probability is not None:
            return np.int64(super().sample(mask, probability))
        action = np.int64(super().sample(self.legal))
        self.drawn |= {int(action)}
        return action


class LegalInEachGame(spaces.MultiDiscrete):
    """An action for each game. Samples each from that game's own mask when none is given."""

    legal: NDArray[np.bool_] | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if mask is not None or probability is not None or self.legal is None:
            return super().sample(mask, probability)
        places = self.np_random.integers(self.legal.sum(axis=1))
        counts = self.legal.cumsum(axis=1, dtype=np.int8)
        return np.asarray((counts > places[:, None]).argmax(axis=1), np.int64)


class Drawn(int):
    """An action that was sampled without a mask, perhaps from the space of another seat.

    SuperSuit's vector wrappers offer the first seat's space for every seat of every copy, and a
    space cannot know for whom it is sampled. But they split and join actions with the two
    functions below, so the seat that gets such an action can tell it from a policy's mistake.
    """


def _split(space: LegalActions, actions: Iterable[Any]) -> Iterator[Any]:
    drawn, space.drawn = space.drawn, frozenset()

    def marked(action: Any) -> Any:
        if not isinstance(action, int | np.integer):
            return action
        if 0 <= (plain := int(action) ^ _DRAWN_BIT) < space.n:
            return Drawn(plain)
        return Drawn(action) if action in drawn else action

    return map(marked, actions)


def _join(space: LegalActions, actions: Iterable[Any], out: NDArray[Any]) -> NDArray[Any]:
    marked = [action | _DRAWN_BIT if isinstance(action, Drawn) else action for action in actions]
    return np.stack(marked, out=out)


iterate.register(LegalActions, _split)
concatenate.register(LegalActions, _join)
