"""What both of PettingZoo's interfaces share: agents, spaces, and a game played by the rules."""

import operator
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from seeno.envs.rendering import render_text
from seeno.errors import IllegalMoveError, RulesError
from seeno.kernels import encoding
from seeno.kernels.counts import check_counts
from seeno.rules import Json, State, new_game
from seeno.rules.events import Events
from seeno.rules.geier import PRIZES
from seeno.rules.nimmt import HIGHEST_CARD, cost
from seeno.rules.ruleset import MOST_ROUNDS
from seeno.text.typed import quote

RENDER_MODES = ["ansi", "human"]
# No total of any game under any options lies outside these.
_LEAST = MOST_ROUNDS * sum(prize for prize in PRIZES if prize < 0)
_MOST = MOST_ROUNDS * cost(range(1, HIGHEST_CARD + 1))


class LegalActions(spaces.Discrete):
    """Samples a legal action when no mask is given, since an illegal one is an error."""

    legal: NDArray[np.int8] | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if probability is not None:
            return np.int64(super().sample(mask, probability))
        return np.int64(super().sample(self.legal if mask is None else mask))


class Episodes:
    """One game after another. Observations are made from the seats' views and nothing else."""

    def __init__(
        self, game: str, players: int, rules: Mapping[str, Any], render_mode: str | None
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            known = ", ".join(RENDER_MODES)
            raise RulesError("engine.bad_render_mode", mode=quote(render_mode), known=known)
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
        self._dealer = Random()
        self._events: Events = ()
        self._observations: dict[str, Json] = {}
        size, actions = (
            encoding.observation_size(self._blank.rules, players),
            encoding.ACTIONS[game],
        )
        self.action_spaces = {agent: LegalActions(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(_LEAST, _MOST, (size,), np.float32),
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

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        if self.render_mode is None:
            return None
        text = render_text(self._state, self._events)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, seed: int | None) -> None:
        if seed is not None:
            self._dealer.seed(int(seed))
        self.agents = list(self.possible_agents)
        self._enter(self._blank, ())

    def _asked(self) -> list[str]:
        return [self.possible_agents[seat] for seat in self._state.actors]

    def _check(self, agent: str, action: Any) -> int:
        if agent not in self.possible_agents:
            raise IllegalMoveError("engine.unknown_agent", agent=quote(agent))
        legal = np.flatnonzero(self._observations[agent]["action_mask"]).tolist()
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
            mask = self.action_spaces[agent].legal = encoding.encode_mask(view)
            observation = encoding.encode_view(view)
            self._observations[agent] = {"observation": observation, "action_mask": mask}
        if self.render_mode == "human":
            self.render()

    def _infos(self) -> dict[str, Json]:
        state, outcome = self._state, self._state.outcome
        return {
            agent: {"score": state.scores[seat], "won": bool(outcome and seat in outcome.winners)}
            for seat, agent in enumerate(self.possible_agents)
        }
