"""How finished games travel back while a sitting goes on, and how a match is called off.

A sitting may last for hours in a series, so its return value would come too late for a progress
bar or for Ctrl-C.
"""

import contextlib
import pickle
import queue
import threading
import uuid
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any, Protocol

_BACKLOG = 16


class Mailbox(Protocol):
    def post(self, letter: Any) -> None: ...

    def collect(self) -> Iterator[Any]:
        """What has arrived."""

    def stop(self) -> None: ...

    def stop_wanted(self) -> bool: ...


# Work for one worker, such as a sitting. It is given `stop_wanted`, and yields letters.
Task = Callable[[Callable[[], bool]], Generator[Any, None, None]]
# A mailbox, and the call that does all the tasks into it.
Crew = tuple[Mailbox, Callable[[], None]]


def do_task(task: Task, mailbox: Mailbox) -> None:
    if mailbox.stop_wanted():
        return
    with contextlib.closing(task(mailbox.stop_wanted)) as letters:
        for letter in letters:
            mailbox.post(letter)


class ThreadMailbox:
    def __init__(self) -> None:
        self._queue: queue.Queue[Any] = queue.Queue(_BACKLOG)
        self._stop = threading.Event()

    def post(self, letter: Any) -> None:
        self._queue.put(letter)

    def collect(self) -> Iterator[Any]:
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

    def post(self, letter: Any) -> None:
        draft = self._folder / uuid.uuid4().hex
        draft.write_bytes(pickle.dumps(letter))
        draft.rename(draft.with_suffix(".letter"))

    def collect(self) -> Iterator[Any]:
        for file in list(self._folder.glob("*.letter")):
            letter = pickle.loads(file.read_bytes())
            file.unlink()
            yield letter

    def stop(self) -> None:
        (self._folder / "running").unlink(missing_ok=True)

    def stop_wanted(self) -> bool:
        return not (self._folder / "running").exists()
