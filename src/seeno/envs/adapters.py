"""A game behind each of PettingZoo's two interfaces."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import AECEnv, ParallelEnv

from seeno.envs.episode import Episodes
from seeno.envs.owed_rewards import OwedRewards
from seeno.errors import IllegalMoveError
from seeno.kernels.encoding import WAIT
from seeno.rules import Json


class AtOnce(Episodes, ParallelEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: Json | None = None) -> tuple[Json, Json]:
        self._begin(seed)
        return self._observe_all(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[Json, Json, Json, Json, Json]:
        """An agent that is not asked may be left out. After an illegal action nothing has moved."""
        if not self.agents:
            raise IllegalMoveError("engine.needs_reset")
        given = {**dict.fromkeys(self.agents, WAIT), **dict.fromkeys(self._asked()), **actions}
        rewards = self._play({agent: self._check(agent, action) for agent, action in given.items()})
        terminations = dict.fromkeys(self.agents, self._state.finished)
        truncations = dict.fromkeys(self.agents, False)
        if self._state.finished:
            self.agents = []
        return self._observe_all(), rewards, terminations, truncations, self._infos()

    def _observe_all(self) -> Json:
        return {agent: self.observe(agent) for agent in self.possible_agents}


class InTurn(Episodes, AECEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        self._begin(seed)
        self._picks: dict[str, int] = {}
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = OwedRewards(self.agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self._move_on()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise IllegalMoveError("engine.needs_reset")
        if self._state.finished:
            self._was_dead_step(action)
            return
        agent = self.agent_selection
        pick = self._check(agent, action)
        self._cumulative_rewards.pick(agent)
        self._picks[agent] = pick
        self._clear_rewards()
        if len(self._picks) == len(self._asked()):
            self.rewards, self._picks = self._play(self._picks), {}
            self._cumulative_rewards.pay(self.rewards)
        self._move_on()

    def _move_on(self) -> None:
        self.terminations = dict.fromkeys(self.agents, self._state.finished)
        self.infos = self._infos()
        self.agent_selection: str = (self._asked() or self.agents)[len(self._picks)]
