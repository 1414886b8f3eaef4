"""One seat against built-in bots, for Gymnasium."""

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from seeno.envs.illegal_actions import IllegalActions
from seeno.envs.rendering import RENDER_MODES, check_render_mode, render
from seeno.envs.seat import LearnerSeat, plain_seed, set_table
from seeno.envs.spaces import LegalActions, observation_box
from seeno.errors import IllegalMoveError
from seeno.kernels import encoding
from seeno.rules import Json
from seeno.text.typed import quote

Observation = NDArray[np.float32]


class SeatEnv(gymnasium.Env[Observation, np.int64]):
    """An episode is a whole game, and a step is one decision of the learner's."""

    # Gymnasium warns where there is no frame rate, though text has no use for one.
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    action_space: LegalActions

    def __init__(
        self,
        game: str,
        players: int | None = None,
        opponents: str | Sequence[str] = "easy",
        *,
        strict: bool = False,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        # Stable-Baselines3 asks every id for pictures, so that is refused only when one is wanted.
        check_render_mode(None if render_mode == "rgb_array" else render_mode)
        self.render_mode = render_mode
        self._blank, self._levels = set_table(game, players, opponents, rules)
        self._illegal = IllegalActions(strict)
        self._seat: LearnerSeat | None = None
        self.observation_space = observation_box(self._blank)
        self.action_space = LegalActions(encoding.ACTIONS[game])

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        super().reset(seed=plain_seed(seed))
        self._seat = LearnerSeat(self._blank, self._levels, int(self.np_random.integers(2**63)))
        self._seat.reset()
        return self._show(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        seat = self._seated()
        if seat.state.finished:
            raise IllegalMoveError("engine.needs_reset")
        try:
            given = np.array([operator.index(action)], np.int64)
        except (TypeError, OverflowError):
            shown, last = quote(action), int(self.action_space.n) - 1
            raise IllegalMoveError("engine.not_an_action", action=shown, last=last) from None
        played = int(self._illegal.replace(given, self.action_masks()[None])[0])
        reward = seat.step(played)
        observation, info = self._show(illegal=played != int(given[0]))
        return observation, reward, seat.state.finished, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action."""
        return encoding.encode_mask(self._seated().view).astype(bool)

    def render(self) -> Any:
        """The table as a spectator sees it."""
        check_render_mode(self.render_mode)
        seat = self._seated()
        return render(self.render_mode, seat.state, seat.events)

    def _seated(self) -> LearnerSeat:
        if self._seat is None:
            raise IllegalMoveError("engine.needs_reset")
        return self._seat

    def _show(self, illegal: bool) -> tuple[Observation, Json]:
        seat = self._seated()
        self.action_space.allow(encoding.encode_mask(seat.view))
        if self.render_mode == "human":
            self.render()
        info = {"seat": seat.number, "score": seat.score, "won": seat.won, "illegal": illegal}
        return encoding.encode_view(seat.view), info
