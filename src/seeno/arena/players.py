"""One entrant in one rotation, whatever its kind."""

import base64
import re
import sys
import traceback
from dataclasses import replace

from seeno.arena.entrants import Entrant
from seeno.arena.match import Match
from seeno.arena.process import MisbehaviourError, Process
from seeno.bots import LevelBot
from seeno.rules import View
from seeno.text.typed import quote

# Loading a runtime or a network takes longer than a move.
START_UP_FACTOR = 3
_INTEGER = re.compile(r"[+-]?[0-9]{1,15}")


class LevelPlayer:
    """A built-in level, which is trusted to run in the referee's own process."""

    process = None

    def __init__(self, match: Match, entrant: Entrant) -> None:
        self._match, self._level = match, entrant.name
        self.output = ""

    def renew(self, seed: int) -> None:
        self._bot = LevelBot(self._level, seed, replace(self._match.effort, in_bulk=True))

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

    def __init__(self, match: Match, entrant: Entrant) -> None:
        self._match, self._entrant = match, entrant
        self._has_moved = False
        self.process: Process | None = None

    @property
    def output(self) -> str:
        return self.process.output if self.process else ""

    def renew(self, seed: int) -> None:
        if self.process is None:
            entrant = self._entrant
            self.process = Process(entrant.command, entrant.folder, seed, self._match.verbose)

    def move(self, view: View) -> int:
        answer = self._ask(view).strip()
        self._has_moved = True
        if not _INTEGER.fullmatch(answer):
            raise MisbehaviourError("arena.not_a_number", answer=quote(answer))
        return int(answer)

    def game_over(self, view: View) -> None:
        assert self.process is not None
        self.process.tell(view, self._match.timeout)

    def _ask(self, request: object) -> str:
        assert self.process is not None
        seconds = self._match.timeout * (1 if self._has_moved else START_UP_FACTOR)
        return self.process.ask(request, seconds)


class PythonPlayer(ProgramPlayer):
    """Python code, served by `host`."""

    def renew(self, seed: int) -> None:
        if self.process is None:
            self._start(seed)
        self._ask({"seed": seed})

    def game_over(self, view: View) -> None:
        self._ask(view)

    def _start(self, seed: int) -> None:
        entrant = self._entrant
        # -P: a file called random.py in the user's folder must not replace the library's.
        command = [sys.executable, "-P", "-u", "-X", "utf8", "-m", "seeno.arena.host"]
        self.process = Process(command, entrant.folder, seed, self._match.verbose)
        pickled = base64.b64encode(entrant.pickled).decode()
        try:
            self._ask({"name": entrant.name, "pickled": pickled, "path": entrant.path})
        except MisbehaviourError as error:
            if error.code != "exited":
                raise
            raise MisbehaviourError("arena.cannot_load") from error


Player = LevelPlayer | ProgramPlayer
PLAYERS: dict[str, type[Player]] = {
    "level": LevelPlayer,
    "program": ProgramPlayer,
    "python": PythonPlayer,
}
