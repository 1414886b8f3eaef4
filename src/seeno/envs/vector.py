"""One seat against built-in bots in many games at once, for Gymnasium."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from seeno.envs.illegal_actions import IllegalActions
from seeno.envs.seat import plain_seed, set_table
from seeno.envs.seats import CompiledSeats, PlainSeats
from seeno.envs.spaces import LegalInEachGame, observation_box
from seeno.errors import IllegalMoveError, SeenoError
from seeno.kernels import encoding
from seeno.kernels.batch import checked_array
from seeno.kernels.counts import check_counts
from seeno.rules import Json
from seeno.text.typed import quote

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]


class SeatVectorEnv(VectorEnv[Observations, Any, Any]):
    """`SeatEnv`, `num_envs` times over."""

    action_space: LegalInEachGame

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        players: int | None = None,
        opponents: str | Sequence[str] = "easy",
        *,
        strict: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
        **rules: Any,
    ) -> None:
        if render_mode is not None:
            raise SeenoError("engine.no_vector_rendering")
        try:
            self._autoreset = AutoresetMode(autoreset_mode)
        except ValueError:
            mode, known = quote(autoreset_mode), ", ".join(each.value for each in AutoresetMode)
            raise SeenoError("engine.bad_autoreset", mode=mode, known=known) from None
        self.metadata = {"autoreset_mode": self._autoreset, "render_modes": []}
        (self.num_envs,) = check_counts(num_envs=num_envs)
        self._blank, self._levels = set_table(game, players, opponents, rules)
        self._illegal = IllegalActions(strict)
        self._seats: CompiledSeats | PlainSeats | None = None
        self._all = np.ones(self.num_envs, bool)
        self.single_observation_space = observation_box(self._blank)
        self.single_action_space = spaces.Discrete(encoding.ACTIONS[game])
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = LegalInEachGame(np.full(self.num_envs, encoding.ACTIONS[game]))

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observations, Json]:
        """New games for all, or where `options["reset_mask"]` is true."""
        which = self._all
        if options and "reset_mask" in options:
            if seed is not None:
                raise SeenoError("engine.seed_for_some")
            which = checked_array(options["reset_mask"], which.shape, "b", "engine.bad_which")
        else:
            super().reset(seed=plain_seed(seed))
            fast = CompiledSeats.can_play(self._blank, self._levels)
            kind = CompiledSeats if fast else PlainSeats
            self._seats = kind(self._blank, self._levels, self.num_envs, self.np_random)
        self._seated().reset(np.array(which))
        return self._observe(), self._infos(which, illegal=~self._all)

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Json]:
        seats = self._seated()
        given = checked_array(actions, self._all.shape, "iu", "engine.bad_actions")
        over = seats.finished()
        if self._autoreset is AutoresetMode.DISABLED and over.any():
            raise IllegalMoveError("engine.needs_reset")
        given = np.where(over, encoding.WAIT, given).astype(np.int64)
        played = self._illegal.replace(given, self._masks)
        rewards, illegal = seats.step(played), played != given
        ended, last = seats.finished() & ~over, {}
        if self._autoreset is AutoresetMode.SAME_STEP and ended.any():
            last, over, illegal = self._last_steps(ended, illegal), ended, illegal & ~ended
        if over.any():
            seats.reset(over)
        return self._observe(), rewards, ended, ~self._all, self._infos(self._all, illegal) | last

    def action_masks(self) -> Flags:
        """True for each legal action, by game."""
        self._seated()
        return self._masks.copy()

    def _seated(self) -> CompiledSeats | PlainSeats:
        if self._seats is None:
            raise IllegalMoveError("engine.needs_reset")
        return self._seats

    def _observe(self) -> Observations:
        self._masks = self.action_space.legal = self._seated().masks()
        return self._seated().observations(self._all)

    def _infos(self, which: Flags, illegal: Flags) -> Json:
        """In Gymnasium's form: `_key` says which games have `key`."""
        infos = {**self._seated().infos(), "illegal": illegal}
        return infos | {f"_{key}": which.copy() for key in infos}

    def _last_steps(self, ended: Flags, illegal: Flags) -> Json:
        observations = np.full(self.num_envs, None, object)
        for index, seen in zip(*np.nonzero(ended), self._seated().observations(ended), strict=True):
            observations[index] = seen
        last = {"final_obs": observations, "final_info": self._infos(ended, illegal)}
        return last | {f"_{key}": ended.copy() for key in last}
