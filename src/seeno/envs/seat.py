"""A learner's seat at a table of built-in bots, played by the rules themselves."""

from collections.abc import Sequence
from numbers import Integral
from random import Random
from typing import Any

from seeno.bots import SEEDED_WORK, LevelBot, check_level
from seeno.bots.base import Effort
from seeno.errors import RulesError, SeenoError
from seeno.kernels import encoding
from seeno.kernels.counts import check_counts
from seeno.rules import Json, State, new_game
from seeno.rules.events import Events
from seeno.text.typed import quote

_PLAYERS = 4
_EFFORT = Effort(SEEDED_WORK, by_clock=False, in_bulk=True)


def set_table(
    game: str, players: int | None, opponents: str | Sequence[str], rules: Json
) -> tuple[State, list[str]]:
    """A game yet to be dealt, and the level of each seat after the learner's."""
    levels: list[Any] = list(opponents) if isinstance(opponents, list | tuple) else []
    if players is None:
        players = len(levels) + 1 if levels else _PLAYERS
    (players,) = check_counts(players=players)
    blank = new_game(game, [f"player_{seat}" for seat in range(players)], rules)
    if not isinstance(opponents, list | tuple):
        levels = [opponents] * (players - 1)
    for level in levels:
        check_level(level)
    if len(levels) != players - 1:
        raise RulesError("engine.opponent_count", players=players, n=players - 1, given=len(levels))
    return blank, levels


def plain_seed(seed: Any) -> int | None:
    """Gymnasium refuses a NumPy integer."""
    if seed is not None and not (isinstance(seed, Integral) and int(seed) >= 0):
        raise SeenoError("engine.bad_seed", value=quote(seed))
    return None if seed is None else int(seed)


class LearnerSeat:
    """One game after another. It stops only where the learner is asked, or at a game's end."""

    def __init__(self, blank: State, levels: Sequence[str], seed: int) -> None:
        self._blank, self._levels, self._rng = blank, levels, Random(seed)
        self.state, self.number = blank, 0
        self.events: Events = ()

    def reset(self) -> None:
        # A draft favours some seats, so the learner meets them all.
        self.number = self._rng.choice(self._blank.seats)
        count = len(self._blank.seats)
        self._bots = {
            (self.number + place) % count: LevelBot(level, self._rng.getrandbits(64), _EFFORT)
            for place, level in enumerate(self._levels, 1)
        }
        self.state, self.events = self._blank, ()
        self._play_until_asked()

    def step(self, action: int) -> float:
        """Take a legal action, and return the reward up to the learner's next decision."""
        before, self.events = self.score, ()
        self._play({self.number: encoding.move_of(action)})
        self._play_until_asked()
        return float(before - self.score if self.state.fewest_wins else self.score - before)

    @property
    def score(self) -> int:
        return self.state.scores[self.number]

    @property
    def won(self) -> bool:
        outcome = self.state.outcome
        return outcome is not None and self.number in outcome.winners

    def _play(self, moves: dict[int, int]) -> None:
        for seat in self.state.actors:
            if seat != self.number:
                moves[seat] = self._bots[seat].move(self.state.view(seat))
        self.state, events = self.state.play(moves)
        self.events += events

    def _play_until_asked(self) -> None:
        while not self.state.finished and self.number not in self.state.actors:
            if self.state.needs_deal:
                self.state = self.state.deal(self.state.shuffle(self._rng))
            else:
                self._play({})
        self.view = self.state.view(self.number)
