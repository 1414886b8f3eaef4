"""The vector environments for Stable-Baselines3, which has a vector interface of its own."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from seeno.errors import SeenoError
from seeno.extras import require
from seeno.rules import Json

try:
    from stable_baselines3.common.vec_env import VecEnv
except ImportError:  # `make_vec_env` says what is missing.
    VecEnv = object

__all__ = ["make_vec_env"]

_INFO = ("seat", "score", "won", "illegal")


def make_vec_env(env_id: str, n_envs: int = 1, *, seed: int | None = None, **options: Any) -> Any:
    """A monitored `VecEnv` whose masks MaskablePPO finds. `options` are `gymnasium.make`'s."""
    require("stable_baselines3", "sb3")
    from stable_baselines3.common.vec_env import VecMonitor

    env = _SeatVecEnv(gymnasium.make_vec(env_id, n_envs, autoreset_mode="SameStep", **options))
    if seed is not None:
        env.seed(seed)
    return VecMonitor(env)


class _SeatVecEnv(VecEnv):  # type: ignore[misc]
    def __init__(self, env: Any) -> None:
        self._env = env
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Any:
        observations, infos = self._env.reset(seed=self._seeds[0])
        self._reset_seeds()
        self.reset_infos = _by_game(infos)
        return observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[Json]]:
        observations, rewards, ended, _, infos = self._env.step(self._actions)
        by_game = _by_game(infos)
        for index in np.flatnonzero(ended):
            self.reset_infos[index] = by_game[index]
            by_game[index] = {key: infos["final_info"][key][index].item() for key in _INFO}
            by_game[index]["terminal_observation"] = infos["final_obs"][index]
            by_game[index]["TimeLimit.truncated"] = False
        return observations, rewards.astype(np.float32), ended, by_game

    def action_masks(self) -> Any:
        return self._env.action_masks()

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        if method_name == "action_masks":
            return list(self.action_masks()[list(self._get_indices(indices))])
        self._check_all(method_name, indices)
        return [getattr(self._env, method_name)(*args, **kwargs)] * self.num_envs

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self._env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        self._check_all(attr_name, indices)
        setattr(self._env, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._env.close()

    def _check_all(self, name: str, indices: Any) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise SeenoError("engine.all_games_or_none", name=name)


def _by_game(infos: Json) -> list[Json]:
    rows = zip(*(infos[key].tolist() for key in _INFO), strict=True)
    return [dict(zip(_INFO, row, strict=True)) for row in rows]
