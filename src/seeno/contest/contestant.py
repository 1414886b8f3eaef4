"""An entry at the table, and the stand-in that moves for it after a fault."""

from seeno.arena.entrants import Entrant
from seeno.arena.players import is_in_step, legal_move, make_player
from seeno.arena.process import MisbehaviourError
from seeno.bots import LevelBot
from seeno.contest.limits import EntryLimits, LimitedProcess
from seeno.contest.result import Fault
from seeno.rules import State, View
from seeno.text import Message

STAND_IN = "easy"
# Waiting for an entry that keeps hanging would take hours. A rare time-out costs only its game.
MOST_TIME_OUTS, GAMES_PER_TIME_OUT = 3, 10


class Contestant:
    """It lasts for a sitting. `faults` and `covered`, the stand-in's steps, are of one game."""

    def __init__(self, limits: EntryLimits, entrant: Entrant) -> None:
        self._limits, self._entrant = limits, entrant
        self._player = make_player(limits, entrant)
        self._games = self._time_outs = self._seed = 0
        self._is_ready = False
        self._stand_in: LevelBot | None = None
        self.faults: list[Fault] = []
        self.covered: list[int] = []

    @property
    def process(self) -> LimitedProcess | None:
        process = self._player.process
        return process if isinstance(process, LimitedProcess) else None

    def begin(self, seed: int) -> None:
        self.faults, self.covered = [], []
        self._seed, self._is_ready, self._stand_in = seed, False, None
        if self._hangs_too_often():
            self.faults.append(Fault(Message("contest.not_asked")))
        else:
            self._games += 1

    def move(self, state: State, seat: int) -> int:
        if self._is_asked(state, seat) and self._get_ready():
            try:
                return self._own_move(state, seat)
            except MisbehaviourError as error:
                self._blame(error, state.view(seat))
        if self._stand_in is None:
            self._stand_in = LevelBot(STAND_IN, self._seed, self._limits.effort)
        self.covered.append(state.step)
        return self._stand_in.move(state.view(seat))

    def end(self, state: State, seat: int) -> None:
        if self._is_ready:
            try:
                self._show_end(state.view(seat))
            except MisbehaviourError as error:
                self._blame(error, state.view(seat))
        if self.process is not None and self._entrant.kind == "python":
            self.process.begin_counting()

    def _hangs_too_often(self) -> bool:
        return self._time_outs >= max(MOST_TIME_OUTS, self._games / GAMES_PER_TIME_OUT)

    def _is_asked(self, state: State, seat: int) -> bool:
        return not self.faults

    def _get_ready(self) -> bool:
        if not self._is_ready:
            try:
                self._player.renew(self._seed)
                self._is_ready = True
            except MisbehaviourError as error:
                self._blame(error, None)
        return self._is_ready

    def _own_move(self, state: State, seat: int) -> int:
        return legal_move(self._player, state, seat)

    def _show_end(self, view: View) -> None:
        # A program does not answer this view, so what it then writes is seen in the next game.
        if self.process is not None and self._entrant.kind == "program":
            self.process.begin_counting()
        self._player.game_over(view)

    def _blame(self, error: MisbehaviourError, view: View | None) -> None:
        cause = error.message
        is_out_of_memory = "MemoryError" in str(cause.params.get("why", "")).partition(":")[0]
        if is_out_of_memory:
            cause = Message("contest.out_of_memory", megabytes=self._limits.memory_mb)
        elif error.code == "hung" and self._entrant.kind == "python":  # It has nothing to flush.
            cause = Message("contest.hung", **cause.params)
        elif error.code == "illegal" and view is not None:  # People count rows from 1, bots from 0.
            cause = Message("contest.illegal", move=cause.params["move"], legal=str(view["legal"]))
        self.faults.append(Fault(cause, self._player.output, view))
        self._time_outs += error.code == "hung"
        self._is_ready = False
        if (process := self.process) is None:
            return
        if is_in_step(self._entrant, error) and not is_out_of_memory:
            process.begin_counting()
        else:
            self._player = make_player(self._limits, self._entrant)
            process.kill()
            process.close()
