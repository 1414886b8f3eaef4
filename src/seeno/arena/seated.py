"""Someone's own bot in a game with people, which must go on whatever the bot does."""

import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random

from seeno.arena.entrants import Entrant
from seeno.arena.players import (
    Conditions,
    Player,
    is_in_step,
    kind_of_fault,
    legal_move,
    make_player,
)
from seeno.arena.process import MisbehaviourError, Process, Watch
from seeno.bots import choose_effort
from seeno.rules import State, View, new_game
from seeno.text import Message

LOADING_FACTOR = 6
# Each of these keeps people waiting, so past them it sits out the rest of the game.
MOST_HANGS, MOST_CRASHES_IN_A_ROW = 2, 3
_TRIAL_PLAYERS = (4, 2, 3)
# A traceback comes by another pipe than the answer, and is read by another thread.
_OUTPUT_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class OwnBotFault:
    """``output`` is the end of what the bot has written, with its traceback."""

    cause: Message
    output: str

    @property
    def kind(self) -> str:
        return kind_of_fault(self.cause)

    @property
    def brief(self) -> "OwnBotFault":
        """Without the traceback, but for its last line if the cause does not tell as much."""
        lines = [] if self.cause.key == "arena.raised" else self.output.splitlines()
        return OwnBotFault(self.cause, next((line for line in lines[::-1] if "Error" in line), ""))


class OwnBotSeat:
    """One seat's process, started when it is needed and again if it is lost.

    Calls block, and come from one thread at a time. Only ``interrupt`` may come from another.
    """

    def __init__(self, entrant: Entrant, seconds: float, seed: int) -> None:
        self._entrant, self._seed = entrant, seed
        effort = choose_effort(None, None, None)
        self._conditions = Conditions(effort, seconds, seconds * LOADING_FACTOR)
        self._player: Player | None = None
        self._watching = ExitStack()
        self._interrupted = False
        self._hangs = self._crashes = 0
        self._fault: OwnBotFault | None = None
        self._output_told = ""

    @property
    def sits_out(self) -> bool:
        return self._hangs >= MOST_HANGS or self._crashes >= MOST_CRASHES_IN_A_ROW

    def load(self) -> OwnBotFault | None:
        if self._player is not None:
            return None
        self._player, self._output_told = make_player(self._conditions, self._entrant), ""
        self._watching.enter_context(Watch(self._processes, lambda: self._interrupted).kept())
        try:
            self._player.renew(self._seed)
        except MisbehaviourError as error:
            return self._failed(error, lives_on=False)
        return None

    def move(self, state: State, seat: int) -> int | OwnBotFault:
        """A legal move, or why there is none. The bot gets only the seat's view."""
        if self._fault and (self.sits_out or self._interrupted):
            return self._fault
        if fault := self.load():
            return fault
        assert self._player is not None
        try:
            move = legal_move(self._player, state, seat)
        except MisbehaviourError as error:
            return self._failed(error, lives_on=is_in_step(self._entrant, error))
        self._crashes = 0
        return move

    def game_over(self, view: View) -> OwnBotFault | None:
        try:
            if self._player is not None:
                self._player.game_over(view)
        except MisbehaviourError as error:
            return self._failed(error, lives_on=is_in_step(self._entrant, error))
        finally:
            self._hangs = self._crashes = 0
        return None

    def interrupt(self) -> None:
        """End the call that is under way, and any later one."""
        self._interrupted = True

    def close(self) -> None:
        self._watching.close()
        self._player = None

    def _processes(self) -> list[Process]:
        player = self._player
        return [player.process] if player and player.process else []

    def _failed(self, error: MisbehaviourError, *, lives_on: bool) -> OwnBotFault:
        player, cause = self._player, error.message
        assert player is not None
        if error.code == "hung":
            self._hangs += 1
            cause = Message("own_bots.hung", seconds=cause.params["seconds"])
        if lives_on:
            time.sleep(_OUTPUT_SECONDS)
        else:
            self._crashes += 1
            self.close()
        output = player.output
        self._fault = OwnBotFault(cause, output.removeprefix(self._output_told).strip("\n"))
        self._output_told = output
        return self._fault


def try_game(entrant: Entrant, game: str, seconds: float) -> OwnBotFault | None:
    """None if it makes a first move at some size of table. Raises ``CannotLoadError``."""
    bot, faults = OwnBotSeat(entrant, seconds, seed=0), []
    try:
        for state in _openings(game):
            if fault := bot.load():
                raise CannotLoadError(fault)
            if not isinstance(answer := bot.move(state, 0), OwnBotFault):
                return None
            faults.append(answer)
            if answer.cause.key == "own_bots.hung":
                break
    finally:
        bot.close()
    return faults[0]


class CannotLoadError(Exception):
    def __init__(self, fault: OwnBotFault) -> None:
        super().__init__(fault.cause.render())
        self.fault = fault


def _openings(game: str) -> Iterable[State]:
    for players in _TRIAL_PLAYERS:
        state = new_game(game, [f"Player {seat + 1}" for seat in range(players)], {})
        yield state.deal(state.shuffle(Random(0)))
