"""Thousands of games side by side on NumPy arrays, for training."""

import copy
import operator
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seeno.errors import IllegalMoveError, SeenoError
from seeno.kernels import encoding, geier_steps, nimmt_steps
from seeno.kernels.counts import check_counts
from seeno.kernels.jit import njit
from seeno.kernels.plain import PlainGames
from seeno.kernels.playouts import playouts
from seeno.kernels.rng import Rng, below, fill, seeded
from seeno.kernels.support import WHOLE_GAMES
from seeno.kernels.threads import in_threads
from seeno.kernels.winners import winners
from seeno.rules import State, View, new_game

_STEPS: dict[str, ModuleType] = {"nimmt": nimmt_steps, "geier": geier_steps}


class Batch:
    """`size` games of `"nimmt"` or `"geier"`. Arrays are by game, then seat.

    Observations and actions are those of the PettingZoo environments: an action is a card's
    number, 105 to 108 for a row, or 0 to wait. A finished game waits until it is `reset`.

    >>> batch = Batch("geier", 1000, players=3, seed=1)
    >>> while not batch.finished.all():
    ...     rewards = batch.step(batch.random_actions())
    >>> batch.scores.shape
    (1000, 3)
    """

    def __init__(
        self,
        game: str,
        size: int,
        players: int = 4,
        rules: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        threads: int = 1,
    ) -> None:
        size, players, threads = check_counts(size=size, players=players, threads=threads)
        seed = _plain_seed(seed)
        blank = new_game(game, [""] * players, rules)
        self._rules, self._shape = blank.rules, (size, players)
        # Each game deals from its own state, whatever the threads and the other games do.
        seeds = np.empty(size, np.uint64)
        fill(seeded(seed, 0), seeds)
        self._games: CompiledGames | PlainGames
        if blank.rules.are_within(WHOLE_GAMES):
            self._games = CompiledGames(blank, seeds, min(threads, size))
        else:
            self._games = PlainGames(blank, seeds)
        self._rng = seeded(seed, 1)
        self.reset()

    @property
    def finished(self) -> NDArray[np.bool_]:
        return self._games.finished()

    @property
    def scores(self) -> NDArray[np.int32]:
        """Running totals. Bullheads are positive numbers."""
        return self._games.scores()

    @property
    def winners(self) -> NDArray[np.bool_]:
        """True for each seat that has won a finished game, alone or not."""
        return self._games.winners()

    def observations(self) -> NDArray[np.float32]:
        """What each seat may know."""
        size = encoding.observation_size(self._rules, self._shape[1])
        observations = np.empty((*self._shape, size), np.float32)
        self._games.observe(observations)
        return observations

    def masks(self) -> NDArray[np.bool_]:
        """True for each legal action. A seat that is not asked may only wait."""
        return self._masks.copy()

    def random_actions(self) -> NDArray[np.int64]:
        """Any legal action for each seat."""
        actions = np.empty(self._shape, np.int64)
        _choose(self._rng, self._masks.reshape(actions.size, -1), actions.reshape(-1))
        return actions

    def step(self, actions: ArrayLike) -> NDArray[np.int32]:
        """Make one decision in every game, and return the points won: bullheads count minus.

        An illegal action raises `IllegalMoveError`, and no game moves.
        """
        chosen = checked_array(actions, self._shape, "iu", "engine.bad_actions")
        chosen = np.array(chosen, np.int64, order="C")
        wrong = _first_illegal(self._masks.reshape(chosen.size, -1), chosen.reshape(-1))
        if wrong >= 0:
            game, seat = divmod(wrong, self._shape[1])
            legal = ", ".join(map(str, np.flatnonzero(self._masks[game, seat])))
            action = int(chosen[game, seat])
            raise IllegalMoveError(
                "engine.illegal_in_batch", game=game, seat=seat, action=action, legal=legal
            )
        before = self.scores
        self._games.step(chosen)
        self._find_masks()
        return before - self.scores if self._rules.fewest_wins else self.scores - before

    def reset(self, which: ArrayLike | None = None) -> None:
        """Start new games: all of them, or those where `which` is true, such as `finished`."""
        size = self._shape[0]
        wanted = np.ones(size, bool) if which is None else which
        chosen = np.array(checked_array(wanted, (size,), "b", "engine.bad_which"))
        if chosen.any():
            self._games.reset(chosen)
            self._find_masks()

    @staticmethod
    def encode(view: View) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """A bot's view as an observation and a mask, to seat a trained policy at any table."""
        return encoding.encode_view(view), encoding.encode_mask(view).astype(bool)

    @staticmethod
    def decode(action: int) -> int:
        """An action as a bot's move."""
        return encoding.move_of(int(action))

    @staticmethod
    def playouts(
        view: View, games: int = 1000, *, seed: int | None = None, threads: int = 1
    ) -> dict[int, list[float]]:
        """For each legal move, the mean points that each seat takes in the rest of the round.

        Unseen cards are dealt at random, the same for each move, and everyone plays as the level
        `random` does. Bullheads are positive numbers.
        """
        games, threads = check_counts(games=games, threads=threads)
        return playouts(view, games, _plain_seed(seed), threads)

    def _find_masks(self) -> None:
        self._masks = np.zeros((*self._shape, encoding.ACTIONS[self._rules.game]), bool)
        self._games.mask(self._masks)


class CompiledGames:
    """The games of a `Batch`, as the records that the step kernels work on."""

    def __init__(self, blank: State, seeds: NDArray[np.uint64], threads: int) -> None:
        self._rules, self._players, self._threads = blank.rules, len(blank.seats), threads
        self.packed_rules = self._steps.pack(blank.rules, self._players)
        self.records = np.zeros(len(seeds), self._steps.GAME)
        self.records["rng"][:, 0] = seeds

    @property
    def _steps(self) -> ModuleType:
        """Not kept, since a module would stop a batch from being copied or pickled."""
        return _STEPS[self._rules.game]

    def finished(self) -> NDArray[np.bool_]:
        return np.asarray(self.records["ask"] == encoding.NOTHING)

    def scores(self) -> NDArray[np.int32]:
        return np.array(self.records["scores"][:, : self._players])

    def winners(self) -> NDArray[np.bool_]:
        scores = self.scores().T
        has_prizes = "best_prizes" in self._steps.GAME.names
        best = self.records["best_prizes"].T[: self._players] if has_prizes else scores
        return (winners(self._rules, scores, best) & self.finished()).T

    def observe(self, out: NDArray[np.float32]) -> None:
        self._run(self._steps.observe, out)

    def mask(self, out: NDArray[np.bool_]) -> None:
        self._run(self._steps.mask, out)

    def step(self, actions: NDArray[np.int64]) -> None:
        self._run(self._steps.step, actions)

    def reset(self, which: NDArray[np.bool_]) -> None:
        self._run(self._steps.reset, which)

    def waiting_for_others(self, seats: NDArray[np.int64]) -> NDArray[np.bool_]:
        """True for each game in which one seat is asked alone, and it is not the seat given."""
        if "actor" not in self._steps.GAME.names:
            return np.zeros(len(seats), bool)
        asks = self.records["ask"]
        alone = (asks == encoding.ROW) | (asks == encoding.DRAFT)
        return np.asarray(alone & (self.records["actor"] != seats))

    def part(self, which: NDArray[np.bool_]) -> "CompiledGames":
        """A copy of some of the games, which can move while the others stand still."""
        games = copy.copy(self)
        games.records = self._as_bytes()[which].view(self.records.dtype)
        return games

    def put(self, which: NDArray[np.bool_], part: "CompiledGames") -> None:
        self._as_bytes()[which] = part._as_bytes()

    def _as_bytes(self) -> NDArray[np.void]:
        """NumPy would copy records field by field."""
        return self.records.view(f"V{self.records.itemsize}")

    def _run(self, kernel: Callable[..., None], array: NDArray[Any]) -> None:
        def work(thread: int) -> None:
            part = slice(*(len(array) * edge // self._threads for edge in (thread, thread + 1)))
            kernel(self.records[part], self.packed_rules, array[part])

        in_threads(work, self._threads)


def _plain_seed(seed: int | None) -> int | None:
    """A NumPy integer would overflow where the seed is folded."""
    return None if seed is None else operator.index(seed)


def checked_array(given: ArrayLike, shape: tuple[int, ...], kinds: str, key: str) -> NDArray[Any]:
    array = np.asarray(given)
    if array.shape != shape or array.dtype.kind not in kinds:
        raise SeenoError(key, wanted=str(shape), shape=str(array.shape), dtype=str(array.dtype))
    return array


@njit
def _first_illegal(masks: NDArray[np.bool_], actions: NDArray[np.int64]) -> int:
    for index in range(len(actions)):
        if not (0 <= actions[index] < masks.shape[1] and masks[index, actions[index]]):
            return index
    return -1


@njit
def _choose(rng: Rng, masks: NDArray[np.bool_], actions: NDArray[np.int64]) -> None:
    legal = np.empty(masks.shape[1] + 1, np.int64)
    for index in range(len(actions)):
        count = 0
        for action in range(masks.shape[1]):
            legal[count] = action
            count += masks[index, action]
        actions[index] = legal[below(rng, count)]
