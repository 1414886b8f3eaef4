"""How finished games travel back while a sitting goes on, and how a match is called off.

A sitting may last for hours in a series, so its return value would come too late for a progress
bar or for Ctrl-C.
"""

import pickle
import queue
import threading
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

from seeno.arena.match import Played

_BACKLOG = 16


class Mailbox(Protocol):
    def post(self, played: Played) -> None: ...

    def collect(self) -> Iterator[Played]:
        """What has arrived."""

    def stop(self) -> None: ...

    def stop_wanted(self) -> bool: ...


# A mailbox, and the call that plays a whole match into it.
Crew = tuple[Mailbox, Callable[[], None]]


class ThreadMailbox:
    def __init__(self) -> None:
        self._queue: queue.Queue[Played] = queue.Queue(_BACKLOG)
        self._stop = threading.Event()

    def post(self, played: Played) -> None:
        self._queue.put(played)

    def collect(self) -> Iterator[Played]:
        return (self._queue.get() for _ in range(self._queue.qsize()))

    def stop(self) -> None:
        self._stop.set()

    def stop_wanted(self) -> bool:
        return self._stop.is_set()


class FolderMailbox:
    """For processes on this machine, through a private temporary folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        (folder / "running").touch()

    def post(self, played: Played) -> None:
        draft = self._folder / uuid.uuid4().hex
        draft.write_bytes(pickle.dumps(played))
        draft.rename(draft.with_suffix(".played"))

    def collect(self) -> Iterator[Played]:
        for letter in list(self._folder.glob("*.played")):
            played = pickle.loads(letter.read_bytes())
            letter.unlink()
            yield played

    def stop(self) -> None:
        (self._folder / "running").unlink(missing_ok=True)

    def stop_wanted(self) -> bool:
        return not (self._folder / "running").exists()
