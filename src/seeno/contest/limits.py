"""An entry's process, held to its limits on time, output and memory."""

import contextlib
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from seeno.arena.entrants import Entrant, split_command
from seeno.arena.players import Conditions
from seeno.arena.process import OUTPUT_KEPT, MisbehaviourError, Process
from seeno.bots import SEEDED_WORK
from seeno.bots.base import Effort
from seeno.errors import SeenoError
from seeno.kernels.counts import check_counts
from seeno.text.typed import quote

LOADING_FACTOR = 10
LIMITS_MEMORY = sys.platform == "linux"
_KILOBYTE = 1024
_LOOK_MILLISECONDS = 100
_SETTLING_SECONDS = 0.3
# An entry gets one core, and its threads' buffers would count against its memory.
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryLimits(Conditions):
    """`output_kb` is for each game. `sandbox` goes in front of every entry's command."""

    memory_mb: int
    output_kb: int
    sandbox: tuple[str, ...] | str

    def start(self, entrant: Entrant, command: Sequence[str] | str, seed: int) -> Process:
        return LimitedProcess(self._confined(command, entrant.folder), entrant.folder, seed, self)

    def _confined(self, command: Sequence[str] | str, folder: str) -> Sequence[str] | str:
        if isinstance(self.sandbox, str):  # Windows programs split their own command line.
            line = command if isinstance(command, str) else subprocess.list2cmdline(command)
            return f"{self.sandbox.replace('{folder}', folder)} {line}"
        if isinstance(command, str):
            return command
        words = [*(word.replace("{folder}", folder) for word in self.sandbox), *command]
        if not LIMITS_MEMORY:
            return words
        program = str(Path(folder, words[0])) if "/" in words[0] else words[0]
        if shutil.which(program, path=_search_path()) is None:
            raise MisbehaviourError("contest.no_program", program=quote(words[0]))
        # The data segment and not the address space, of which Node and Java reserve gigabytes.
        script = f'ulimit -c 0; ulimit -d {self.memory_mb * _KILOBYTE}; exec "$@"'
        return ["/bin/sh", "-c", script, "sh", *words]


def make_limits(timeout: float, memory_mb: int, output_kb: int, sandbox: str | None) -> EntryLimits:
    check_counts(memory_mb=memory_mb, output_kb=output_kb)
    if not 0 < timeout < float("inf"):
        raise SeenoError("bots.bad_effort", name="timeout", value=quote(timeout))
    try:
        prefix = () if sandbox is None else split_command(sandbox)
    except SeenoError:
        raise SeenoError("contest.bad_sandbox", command=quote(sandbox)) from None
    if prefix and isinstance(prefix, tuple):
        if (program := shutil.which(prefix[0], path=_search_path())) is None:
            raise SeenoError("contest.no_sandbox", program=quote(prefix[0]))
        prefix = (str(Path(program).absolute()), *prefix[1:])  # It starts in an entry's folder.
    return EntryLimits(
        effort=Effort(SEEDED_WORK, by_clock=False),
        timeout=timeout,
        loading=timeout * LOADING_FACTOR,
        memory_mb=memory_mb,
        output_kb=output_kb,
        sandbox=prefix,
    )


class LimitedProcess(Process):
    """Its output goes to a file, so that all that came before an answer is counted with it."""

    def __init__(
        self, command: Sequence[str] | str, folder: str, seed: int, limits: EntryLimits
    ) -> None:
        self._output_kb = limits.output_kb
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 - until `close`
        self._game_began_at = 0
        self._is_killed = self._has_answered = False
        settings = {"PATH": _search_path(), **dict.fromkeys(_ONE_THREAD, "1")}
        super().__init__(command, folder, seed, False, self._log, settings)

    @property
    def must_end(self) -> bool:
        # The watch may ask while the process is being closed.
        with contextlib.suppress(OSError, ValueError):
            return self.overdue or self._wrote_too_much()
        return False

    @property
    def output(self) -> str:
        """The end of what it wrote in this game. Of a flood, the beginning."""
        first = self._game_began_at
        if not self._wrote_too_much():
            first = max(first, self._written() - OUTPUT_KEPT)
        self._log.seek(first)
        return self._log.read(OUTPUT_KEPT).decode(errors="replace").strip("\r\n").rstrip()

    def begin_counting(self) -> None:
        """What it writes from here on belongs to the next game."""
        self._game_began_at = self._written()
        if self._game_began_at > self._output_kb * _KILOBYTE:
            self._game_began_at = self._log.truncate(0)
            self._log.seek(0)

    def ask(self, request: object, seconds: float) -> str:
        try:
            # A line too many would be taken for this answer, and each later one be a view late.
            if self._has_answered and self._has_spoken(0) and (stray := self._read()):
                said = stray.decode(errors="replace").strip()
                raise MisbehaviourError("arena.flooded", output=quote(said))
            answer = super().ask(request, seconds)
            self._has_answered = True
            return answer
        finally:
            if self._wrote_too_much():
                raise MisbehaviourError("contest.too_much_output", kilobytes=self._output_kb)

    def check_it_waits(self) -> None:
        """Raise if a program answers a game's last view, or ends there. This takes a moment."""
        if self._has_spoken(_SETTLING_SECONDS * 1000):
            raise MisbehaviourError(
                "contest.answered_last_view" if self._read() else "contest.ended_at_last_view"
            )

    def kill(self) -> None:
        self._is_killed = True
        super().kill()

    def close(self) -> None:
        super().close()
        self._log.close()

    def _read(self) -> bytes:
        # A child that has left the process group could keep the pipe open after a kill.
        while sys.platform != "win32" and not self._has_spoken(_LOOK_MILLISECONDS):
            if self._is_killed:
                return b""
        return super()._read()

    def _has_spoken(self, milliseconds: float) -> bool:
        if sys.platform == "win32":
            return False
        answers = select.poll()
        answers.register(self._answers, select.POLLIN)
        return bool(answers.poll(milliseconds))

    def _written(self) -> int:
        return os.fstat(self._log.fileno()).st_size

    def _wrote_too_much(self) -> bool:
        return self._written() - self._game_began_at > self._output_kb * _KILOBYTE


def _search_path() -> str:
    """`python` in a command is the Python that runs Seeno."""
    return os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
