"""Spreads a match's sittings over threads, processes or a Dask cluster."""

import contextlib
import itertools
import signal
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

import joblib

from seeno.arena.mailboxes import Crew, FolderMailbox, Mailbox, ThreadMailbox
from seeno.arena.match import Match, Played, Sitting
from seeno.arena.referee import Referee
from seeno.errors import SeenoError
from seeno.extras import require

_POLL_SECONDS = 0.02
_STREAM = {"return_as": "generator_unordered", "batch_size": 1}


def spread(
    match: Match,
    workers: int | None,
    scheduler: str | None,
    receive: Callable[[Played | None], bool],
) -> None:
    """Play the match. `receive` gets finished games, or None while waiting; False calls it off."""
    crew = _cluster(match, scheduler) if scheduler is not None else _local(match, workers)
    with crew as (mailbox, work), ThreadPoolExecutor(1, "arena") as foreman:
        working = foreman.submit(work)
        try:
            done = False
            while not done:
                done = bool(wait([working], _POLL_SECONDS).done)
                for played in itertools.chain(mailbox.collect(), [None]):
                    if not receive(played):
                        mailbox.stop()
        finally:
            # After an error here, nobody may be left playing or waiting to post.
            mailbox.stop()
            while not wait([working], _POLL_SECONDS).done:
                list(mailbox.collect())
        if (error := working.exception()) is not None:
            raise SeenoError("arena.worker_failed", why=repr(error)) from error


def play_sitting(match: Match, sitting: Sitting, mailbox: Mailbox) -> None:
    if mailbox.stop_wanted():
        return
    if match.compiled:
        from seeno.arena.compiled import play_compiled  # Only these matches wait for Numba.

        results = play_compiled(match, sitting)
    else:
        results = Referee(match, sitting, mailbox.stop_wanted).play()
    with contextlib.closing(results):
        for played in results:
            mailbox.post(played)
            if match.compiled and mailbox.stop_wanted():
                break


@contextlib.contextmanager
def _local(match: Match, workers: int | None) -> Iterator[Crew]:
    count = min(workers or joblib.cpu_count(), match.sitting_count)
    if count == 1 or match.compiled:  # Kernels release the GIL, and threads start at once.
        mailbox: Mailbox = ThreadMailbox()
        yield mailbox, partial(_run, joblib.Parallel(count, "threading", **_STREAM), match, mailbox)
        return
    with tempfile.TemporaryDirectory(prefix="seeno-arena-") as folder:
        mailbox = FolderMailbox(Path(folder))
        # Ctrl-C reaches the workers too. They wait to be told, and hand in what they have.
        deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
        parallel = joblib.Parallel(count, "loky", **_STREAM, **deaf)
        yield mailbox, partial(_run, parallel, match, mailbox)


def _run(parallel: joblib.Parallel, match: Match, mailbox: Mailbox) -> None:
    sittings = itertools.takewhile(lambda _: not mailbox.stop_wanted(), match.sittings())
    for _ in parallel(joblib.delayed(play_sitting)(match, each, mailbox) for each in sittings):
        pass


def _cluster(match: Match, scheduler: str) -> contextlib.AbstractContextManager[Crew]:
    require("distributed", "dask")
    from seeno.arena.cluster import connect

    return connect(scheduler, play_sitting, match)
