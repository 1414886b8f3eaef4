"""What both of PettingZoo's interfaces share: agents, spaces, and a game played by the rules."""

import operator
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from seeno.envs.rendering import RENDER_MODES, check_render_mode, render
from seeno.envs.spaces import Drawn, LegalActions, observation_box
from seeno.errors import IllegalMoveError
from seeno.kernels import encoding
from seeno.kernels.counts import check_counts
from seeno.rules import Json, State, new_game
from seeno.rules.events import Events
from seeno.text.typed import quote


class Episodes:
    """One game after another. Observations are made from the seats' views and nothing else."""

    def __init__(
        self, game: str, players: int, rules: Mapping[str, Any], render_mode: str | None
    ) -> None:
        check_render_mode(render_mode)
        (players,) = check_counts(players=players)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": game == "geier",
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        self._blank = self._state = new_game(game, self.possible_agents, rules)
        self._dealer, self._redrawer = Random(), Random()
        self._events: Events = ()
        self._observations: dict[str, Json] = {}
        self._redrawn: dict[str, int] = {}
        actions = encoding.ACTIONS[game]
        self.state_space = observation_box(self._blank, players)
        self.action_spaces = {agent: LegalActions(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(self._blank),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> LegalActions:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Json:
        if not self._observations:
            raise IllegalMoveError("engine.needs_reset")
        return {key: array.copy() for key, array in self._observations[agent].items()}

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation in a row, for a central critic. It shows every hand."""
        seen = [self.observe(agent)["observation"] for agent in self.possible_agents]
        return np.concatenate(seen)

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        return render(self.render_mode, self._state, self._events)

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, seed: int | None) -> None:
        if seed is not None:
            self._dealer.seed(int(seed))
            self._redrawer.seed(f"redraw/{int(seed)}")
        self.agents, self._redrawn = list(self.possible_agents), {}
        self._enter(self._blank, ())

    def _asked(self) -> list[str]:
        return [self.possible_agents[seat] for seat in self._state.actors]

    def _check(self, agent: str, action: Any) -> int:
        if agent not in self.possible_agents:
            raise IllegalMoveError("engine.unknown_agent", agent=quote(agent))
        legal = np.flatnonzero(self._observations[agent]["action_mask"]).tolist()
        self._redrawn.pop(agent, None)
        if isinstance(action, Drawn) and action not in legal:
            self._redrawn[agent] = self._redrawer.choice(legal)
            return self._redrawn[agent]
        try:
            chosen = operator.index(action)
        except TypeError:
            chosen = None
        if chosen is None or chosen not in legal:
            shown, known = quote(action if chosen is None else chosen), ", ".join(map(str, legal))
            raise IllegalMoveError("engine.illegal_action", agent=agent, action=shown, legal=known)
        return chosen

    def _play(self, actions: Mapping[str, int]) -> dict[str, float]:
        """Apply checked actions, and return the rewards."""
        before = self._state
        moves = {s: encoding.move_of(actions[self.possible_agents[s]]) for s in before.actors}
        self._enter(*before.play(moves))
        sign = -1 if before.fewest_wins else 1
        changes = zip(self.possible_agents, before.scores, self._state.scores, strict=True)
        return {agent: float(sign * (new - old)) for agent, old, new in changes}

    def _enter(self, state: State, events: Events) -> None:
        if state.needs_deal:
            state = state.deal(state.shuffle(self._dealer))
        self._state, self._events = state, events
        for seat, agent in enumerate(self.possible_agents):
            view = state.view(seat)
            observation, mask = encoding.encode_view(view), encoding.encode_mask(view)
            self.action_spaces[agent].allow(mask)
            self._observations[agent] = {"observation": observation, "action_mask": mask}
        if self.render_mode == "human":
            self.render()

    def _infos(self) -> dict[str, Json]:
        state, outcome = self._state, self._state.outcome
        infos: dict[str, Json] = {
            agent: {"score": state.scores[seat], "won": bool(outcome and seat in outcome.winners)}
            for seat, agent in enumerate(self.possible_agents)
        }
        for agent, action in self._redrawn.items():
            infos[agent]["redrawn"] = action
        return infos
