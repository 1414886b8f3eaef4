"""A bot's process: one line in, one line out, and every way in which that can go wrong."""

import contextlib
import io
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, cast

import orjson

from seeno.arena import reaper
from seeno.errors import SeenoError
from seeno.text.typed import quote

_LONGEST_ANSWER = 1024
OUTPUT_KEPT = 2000
_SECONDS_TO_EXIT = 1.0
_WATCH_SECONDS = 0.1


class MisbehaviourError(SeenoError):
    """What a bot did wrong. The referee adds who and where."""


class Process:
    """Calls block, so they need a `Watch` to end a wait. Standard error may go to a `log`."""

    def __init__(
        self,
        command: Sequence[str] | str,
        folder: str,
        seed: int,
        verbose: bool,
        log: IO[bytes] | None = None,
        settings: Mapping[str, str] | None = None,
    ) -> None:
        seeds = {"SEENO_SEED": str(seed), "PYTHONHASHSEED": str(seed)}
        try:
            self._child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if verbose else log or subprocess.PIPE,
                cwd=folder if Path(folder).is_dir() else None,
                env={**os.environ, **(settings or {}), **seeds},
                # In a group of its own, Ctrl-C is not its crash and its children end with it.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except (OSError, ValueError) as error:
            raise MisbehaviourError("arena.cannot_start", why=str(error)) from error
        reaper.remember(self._child.pid)
        self._input = cast(io.FileIO, self._child.stdin)
        self._answers = cast(io.FileIO, self._child.stdout)
        self._deadline = math.inf
        self._output = b""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self._deadline

    @property
    def must_end(self) -> bool:
        return self.overdue

    @property
    def output(self) -> str:
        """The end of its standard error."""
        return self._output.decode(errors="replace").strip()

    def tell(self, request: object, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self._write(request)
        if self.overdue:
            raise self._silence(seconds)
        self._deadline = math.inf

    def ask(self, request: object, seconds: float) -> str:
        self._deadline = time.monotonic() + seconds
        self._write(request)
        answer = b""
        while b"\n" not in answer and len(answer) <= _LONGEST_ANSWER:
            if not (more := self._read()):
                raise self._silence(seconds)
            answer += more
        if self.overdue:
            raise self._silence(seconds)
        self._deadline = math.inf
        text = answer.decode("utf-8-sig", errors="replace").rstrip()
        if "\n" in text or len(answer) > _LONGEST_ANSWER:
            raise MisbehaviourError("arena.flooded", output=quote(text))
        return text

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                subprocess.run(tree, capture_output=True, check=False)
            else:
                os.killpg(self._child.pid, signal.SIGKILL)

    def hang_up(self) -> None:
        self._input.close()

    def close(self) -> None:
        """Leave it a moment to save what it has learnt, then end it."""
        self.hang_up()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(_SECONDS_TO_EXIT)
        self.kill()
        self._child.wait()
        reaper.forget(self._child.pid)
        self._listener.join(_SECONDS_TO_EXIT)
        self._answers.close()

    def _read(self) -> bytes:
        return self._answers.read(_LONGEST_ANSWER)

    def _write(self, request: object) -> None:
        line = memoryview(orjson.dumps(request, option=orjson.OPT_APPEND_NEWLINE))
        # If it has gone, reading its answer will say so.
        with contextlib.suppress(OSError):
            while line:
                line = line[self._input.write(line) :]

    def _silence(self, seconds: float) -> MisbehaviourError:
        if self.overdue:
            return MisbehaviourError("arena.hung", seconds=f"{seconds:g}")
        try:
            return MisbehaviourError("arena.exited", status=self._child.wait(_SECONDS_TO_EXIT))
        except subprocess.TimeoutExpired:
            return MisbehaviourError("arena.closed_output")

    def _listen(self) -> None:
        if self._child.stderr is not None:
            with self._child.stderr as stream:
                while more := stream.read(1 << 16):
                    self._output = (self._output + more)[-OUTPUT_KEPT:]


class Watch:
    """Ends each process that must end, and all of them once a stop is wanted."""

    def __init__(
        self,
        processes: Callable[[], Iterable[Process]],
        stop_wanted: Callable[[], bool] = lambda: False,
    ) -> None:
        self._processes, self._stop_wanted = processes, stop_wanted
        self.stopped = False

    @contextlib.contextmanager
    def kept(self) -> Iterator[None]:
        """On the way out, the processes are closed."""
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(done,), daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
            for process in self._processes():
                process.hang_up()
            for process in self._processes():
                process.close()

    def _watch(self, done: threading.Event) -> None:
        while not done.wait(_WATCH_SECONDS):
            self.stopped = self.stopped or self._stop_wanted()
            for process in self._processes():
                if self.stopped or process.must_end:
                    process.kill()
