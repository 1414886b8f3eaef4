"""Spreads tasks, such as a match's sittings, over threads, processes or a Dask cluster."""

import contextlib
import itertools
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any

import joblib

from seeno.arena.mailboxes import Crew, FolderMailbox, Mailbox, Task, ThreadMailbox, do_task
from seeno.errors import SeenoError
from seeno.extras import require

_POLL_SECONDS = 0.02
_PARENT_SECONDS = 0.5
_SAFE_PATH = "PYTHONSAFEPATH"
_STREAM = {"return_as": "generator_unordered", "batch_size": 1}


def spread(
    tasks: Iterable[Task],
    count: int,
    workers: int | None,
    scheduler: str | None,
    receive: Callable[[Any], bool],
    *,
    in_threads: bool = False,
) -> None:
    """Do the `count` tasks. `receive` gets each letter, or None while waiting; False calls off."""
    if scheduler is not None:
        crew = _cluster(tasks, scheduler)
    else:
        crew = _local(tasks, min(workers or joblib.cpu_count(), count), in_threads)
    with crew as (mailbox, work), ThreadPoolExecutor(1, "arena") as foreman:
        working = foreman.submit(work)
        try:
            done = False
            while not done:
                done = bool(wait([working], _POLL_SECONDS).done)
                for letter in itertools.chain(mailbox.collect(), [None]):
                    if not receive(letter):
                        mailbox.stop()
        finally:
            # After an error here, nobody may be left playing or waiting to post.
            mailbox.stop()
            while not wait([working], _POLL_SECONDS).done:
                list(mailbox.collect())
        if (error := working.exception()) is not None:
            raise SeenoError("arena.worker_failed", why=repr(error)) from error


@contextlib.contextmanager
def _local(tasks: Iterable[Task], workers: int, in_threads: bool) -> Iterator[Crew]:
    if workers == 1 or in_threads:
        mailbox: Mailbox = ThreadMailbox()
        parallel = joblib.Parallel(workers, "threading", **_STREAM)
        yield mailbox, partial(_run, parallel, tasks, mailbox)
        return
    with tempfile.TemporaryDirectory(prefix="seeno-arena-") as folder, _safe_path() as is_ours:
        mailbox = FolderMailbox(Path(folder))
        settling = {"initializer": _settle_in, "initargs": (os.getpid(), is_ours)}
        parallel = joblib.Parallel(workers, "loky", **_STREAM, **settling)

        def work() -> None:
            # Workers inherit this, so that a Ctrl-C cannot break one that is still starting.
            _hold_back_ctrl_c(True)
            _run(parallel, tasks, mailbox)

        yield mailbox, work


def _hold_back_ctrl_c(held: bool) -> None:
    if sys.platform == "win32":
        return
    if held:
        resource_tracker.ensure_running()  # Were it started later, it would lift the hold.
    signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])


@contextlib.contextmanager
def _safe_path() -> Iterator[bool]:
    """Workers would otherwise take a random.py in the current folder for the library's."""
    if is_ours := _SAFE_PATH not in os.environ:
        os.environ[_SAFE_PATH] = "1"
    try:
        yield is_ours
    finally:
        if is_ours:
            del os.environ[_SAFE_PATH]


def _settle_in(parent: int, safe_path_is_ours: bool) -> None:
    if safe_path_is_ours:  # A bot's own `python bot.py` must find the files beside it.
        os.environ.pop(_SAFE_PATH, None)
    # Ctrl-C reaches the workers too. They wait to be told, and hand in what they have.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _hold_back_ctrl_c(False)
    if os.name == "posix":
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """After a kill, nobody is left to tell a worker to stop."""
    while os.getppid() == parent:
        time.sleep(_PARENT_SECONDS)
    os._exit(1)


def _run(parallel: joblib.Parallel, tasks: Iterable[Task], mailbox: Mailbox) -> None:
    wanted = itertools.takewhile(lambda _: not mailbox.stop_wanted(), tasks)
    for _ in parallel(joblib.delayed(do_task)(task, mailbox) for task in wanted):
        pass


def _cluster(tasks: Iterable[Task], scheduler: str) -> contextlib.AbstractContextManager[Crew]:
    require("distributed", "dask")
    from seeno.arena.cluster import connect

    return connect(scheduler, tasks)
