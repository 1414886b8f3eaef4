"""A learner's seat in each of many games: compiled where the bots and the rules allow it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from seeno.envs import compiled_bots
from seeno.envs.seat import LearnerSeat
from seeno.kernels import encoding
from seeno.kernels.batch import CompiledGames
from seeno.kernels.support import WHOLE_GAMES
from seeno.rules import State

Infos = dict[str, NDArray[np.generic]]


class PlainSeats:
    """As `LearnerSeat`, with arrays by game."""

    def __init__(
        self, blank: State, levels: Sequence[str], size: int, rng: np.random.Generator
    ) -> None:
        self._seats = [
            LearnerSeat(blank, levels, int(seed)) for seed in rng.integers(2**63, size=size)
        ]

    def reset(self, which: NDArray[np.bool_]) -> None:
        for index in np.flatnonzero(which):
            self._seats[index].reset()

    def step(self, actions: NDArray[np.int64]) -> NDArray[np.float64]:
        """The actions must be legal. A finished game waits."""
        moves = zip(self._seats, actions.tolist(), strict=True)
        return np.array([0.0 if seat.state.finished else seat.step(move) for seat, move in moves])

    def finished(self) -> NDArray[np.bool_]:
        return np.array([seat.state.finished for seat in self._seats])

    def observations(self, which: NDArray[np.bool_]) -> NDArray[np.float32]:
        views = (self._seats[index].view for index in np.flatnonzero(which))
        return np.array([encoding.encode_view(view) for view in views])

    def masks(self) -> NDArray[np.bool_]:
        return np.array([encoding.encode_mask(seat.view) for seat in self._seats], bool)

    def infos(self) -> Infos:
        return {
            "seat": np.array([seat.number for seat in self._seats]),
            "score": np.array([seat.score for seat in self._seats]),
            "won": np.array([seat.won for seat in self._seats]),
        }


class CompiledSeats:
    """The same, on the kernels of `Batch`."""

    def __init__(
        self, blank: State, levels: Sequence[str], size: int, rng: np.random.Generator
    ) -> None:
        self._blank, self._rng = blank, rng
        self._games = CompiledGames(blank, rng.integers(2**64, size=size, dtype=np.uint64), 1)
        self._bots_rng = rng.integers(2**64, size=1, dtype=np.uint64)
        round_the_table = [compiled_bots.LEARNER, *(compiled_bots.LEVELS[each] for each in levels)]
        self._levels_by_seat = np.array([np.roll(round_the_table, seat) for seat in blank.seats])
        self._all, self._seats = np.arange(size), np.zeros(size, np.int64)

    @staticmethod
    def can_play(blank: State, levels: Sequence[str]) -> bool:
        return blank.rules.are_within(WHOLE_GAMES) and set(levels) <= set(compiled_bots.LEVELS)

    def reset(self, which: NDArray[np.bool_]) -> None:
        self._seats[which] = self._rng.integers(len(self._blank.seats), size=which.sum())
        self._games.reset(which)
        self._play_until_asked()

    def step(self, actions: NDArray[np.int64]) -> NDArray[np.float64]:
        before = self._scores()
        self._play(self._games, self._seats, actions)
        self._play_until_asked()
        taken = self._scores() - before
        return (-taken if self._blank.fewest_wins else taken).astype(np.float64)

    def finished(self) -> NDArray[np.bool_]:
        return self._games.finished()

    def observations(self, which: NDArray[np.bool_]) -> NDArray[np.float32]:
        seats, players = self._seats[which], len(self._blank.seats)
        size = encoding.observation_size(self._blank.rules, players)
        out = np.empty((len(seats), players, size), np.float32)
        (self._games if which.all() else self._games.part(which)).observe(out)
        return out[np.arange(len(seats)), seats]

    def masks(self) -> NDArray[np.bool_]:
        shape = len(self._all), len(self._blank.seats), encoding.ACTIONS[self._blank.game]
        out = np.zeros(shape, bool)
        self._games.mask(out)
        return out[self._all, self._seats]

    def infos(self) -> Infos:
        won = self._games.winners()[self._all, self._seats]
        return {"seat": self._seats.copy(), "score": self._scores(), "won": won}

    def _scores(self) -> NDArray[np.int64]:
        return self._games.scores()[self._all, self._seats].astype(np.int64)

    def _play(self, games: CompiledGames, seats: NDArray[np.int64], own: NDArray[np.int64]) -> None:
        actions = np.zeros((len(seats), len(self._blank.seats)), np.int64)
        actions[np.arange(len(seats)), seats] = own
        choose, levels = getattr(compiled_bots, self._blank.game), self._levels_by_seat[seats]
        choose(games.records, games.packed_rules, self._bots_rng, levels, actions)
        games.step(actions)

    def _play_until_asked(self) -> None:
        """Bots choose their rows and draft, while the other games stand still."""
        while (which := self._games.waiting_for_others(self._seats)).any():
            games, seats = self._games.part(which), self._seats[which]
            self._play(games, seats, np.full(len(seats), encoding.WAIT))
            self._games.put(which, games)
