"""The rewards that agents have yet to collect in the AEC interface."""

from collections.abc import Iterable, Mapping

from seeno.errors import SeenoError


class OwedRewards(dict[str, float]):
    """PettingZoo's `_cumulative_rewards`, which notices a learner that loses them.

    The wrapper of PettingZoo's MaskablePPO tutorial reads an agent's reward right after its pick,
    and never again. Here a pick has no reward until every card is turned over. A program that
    looks again before the agent's next move, as `last()` does, loses nothing and is left alone.
    """

    def __init__(self, agents: Iterable[str]) -> None:
        super().__init__(dict.fromkeys(agents, 0.0))
        self._face_down: set[str] = set()
        self._read_early: set[str] = set()

    def __getitem__(self, agent: str) -> float:
        if agent in self._face_down:
            self._read_early.add(agent)
        else:
            self._read_early.discard(agent)
        return super().__getitem__(agent)

    def pick(self, agent: str) -> None:
        """The agent moves, and is owed nothing any more."""
        if agent in self._read_early and self.get(agent):
            raise SeenoError("engine.reward_lost", agent=agent)
        self._read_early.discard(agent)
        self._face_down.add(agent)
        self[agent] = 0.0

    def pay(self, rewards: Mapping[str, float]) -> None:
        """The cards are turned over."""
        self._face_down.clear()
        for agent, reward in rewards.items():
            self[agent] = self.get(agent, 0.0) + reward
