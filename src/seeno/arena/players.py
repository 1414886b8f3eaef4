"""One entrant in one rotation, whatever its kind."""

import base64
import os
import re
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace

from seeno.arena.entrants import Entrant
from seeno.arena.host import NO_PLAY, RAISED
from seeno.arena.process import MisbehaviourError, Process
from seeno.bots import LevelBot
from seeno.bots.base import Effort
from seeno.errors import IllegalMoveError
from seeno.rules import State, View
from seeno.text import Message
from seeno.text.typed import printable, quote

# Loading a runtime or a network takes longer than a move.
START_UP_FACTOR = 3
_INTEGER = re.compile(r"[+-]?[0-9]{1,15}")


@dataclass(frozen=True, slots=True)
class Conditions:
    """The levels' `effort`, and the seconds that other bots have for a move and for loading."""

    effort: Effort
    timeout: float
    loading: float
    verbose: bool = False

    def start(self, entrant: Entrant, command: Sequence[str] | str, seed: int) -> Process:
        return Process(command, entrant.folder, seed, self.verbose)


class LevelPlayer:
    """A built-in level, which is trusted to run in the referee's own process."""

    process = None

    def __init__(self, conditions: Conditions, entrant: Entrant) -> None:
        self._effort, self._level = conditions.effort, entrant.name
        self.output = ""

    def renew(self, seed: int) -> None:
        self._bot = LevelBot(self._level, seed, replace(self._effort, in_bulk=True))

    def move(self, view: View) -> int:
        try:
            return self._bot.move(view)
        except Exception as error:
            self.output = traceback.format_exc()
            raise MisbehaviourError("arena.raised", why=repr(error)) from error

    def game_over(self, view: View) -> None:
        self._bot.game_over(view)


class ProgramPlayer:
    """A program that speaks as `seeno bot` does. It starts once and lasts the whole sitting."""

    def __init__(self, conditions: Conditions, entrant: Entrant) -> None:
        self._conditions, self._entrant = conditions, entrant
        # What it has for its next answer.
        self._seconds = conditions.loading
        self.process: Process | None = None

    @property
    def output(self) -> str:
        return self.process.output if self.process else ""

    def renew(self, seed: int) -> None:
        if self.process is None:
            self.process = self._conditions.start(self._entrant, self._entrant.command, seed)

    def move(self, view: View) -> int:
        answer = self._ask(view).strip()
        self._seconds = self._conditions.timeout
        if not _INTEGER.fullmatch(answer):
            raise MisbehaviourError("arena.not_a_number", answer=quote(answer))
        return int(answer)

    def game_over(self, view: View) -> None:
        assert self.process is not None
        self.process.tell(view, self._conditions.timeout)

    def _ask(self, request: object) -> str:
        assert self.process is not None
        return self.process.ask(request, self._seconds)


class PythonPlayer(ProgramPlayer):
    """Python code, served by `host`."""

    def renew(self, seed: int) -> None:
        is_new = self.process is None
        if is_new:
            self._start(seed)
        self._ask({"seed": seed})
        if is_new:
            self._seconds = self._conditions.timeout * START_UP_FACTOR

    def game_over(self, view: View) -> None:
        self._ask(view)

    def _ask(self, request: object) -> str:
        answer = super()._ask(request)
        if answer.startswith(RAISED):
            raise MisbehaviourError("arena.raised", why=printable(answer.removeprefix(RAISED)))
        return answer

    def _start(self, seed: int) -> None:
        entrant = self._entrant
        # -P: a file called random.py in the user's folder must not replace the library's.
        command = [sys.executable, "-P", "-u", "-X", "utf8", "-m", "seeno.arena.host"]
        self.process = self._conditions.start(entrant, command, seed)
        try:
            answer = self._ask(_where_to_find(entrant))
        except MisbehaviourError as error:
            if error.code == "raised":
                raise MisbehaviourError("arena.load_raised", **error.message.params) from error
            if error.code == "exited":
                raise MisbehaviourError("arena.cannot_load") from error
            raise
        if answer == NO_PLAY:
            raise MisbehaviourError("arena.no_play")


def _where_to_find(entrant: Entrant) -> dict[str, object]:
    if entrant.file:  # A file's name may be in any encoding, which JSON cannot carry.
        return {"file": os.fsencode(entrant.file).hex()}
    pickled = base64.b64encode(entrant.pickled).decode()
    return {"name": entrant.name, "pickled": pickled, "path": entrant.path}


Player = LevelPlayer | ProgramPlayer
_PLAYERS: dict[str, type[Player]] = {
    "level": LevelPlayer,
    "program": ProgramPlayer,
    "python": PythonPlayer,
}


def make_player(conditions: Conditions, entrant: Entrant) -> Player:
    return _PLAYERS[entrant.kind](conditions, entrant)


def legal_move(player: Player, state: State, seat: int) -> int:
    move = player.move(state.view(seat))
    try:
        state.check(seat, move)
    except IllegalMoveError as error:
        raise MisbehaviourError("arena.illegal", move=move, why=error.message) from error
    return move


def kind_of_fault(cause: Message) -> str:
    """The same for a fault that comes again, with whichever cards. Exceptions go by their class."""
    if cause.key != "arena.raised":
        return cause.key
    return f"{cause.key} {str(cause.params['why']).partition(':')[0]}"


def is_in_step(entrant: Entrant, error: MisbehaviourError) -> bool:
    """Whether its process can go on. A program's next line may belong to an earlier view."""
    return entrant.kind == "python" and error.code in ("raised", "illegal", "not_a_number")
