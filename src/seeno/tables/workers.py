"""Processes for work that must never hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# People first, then live tables' bots, then reviews and hints.
BOT_NICENESS, JOB_NICENESS = 5, 15
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS")
_log = logging.getLogger("seeno.workers")


class WorkerLostError(Exception):
    """The process died or ran out of time. The next call starts another."""


class Worker:
    """One process, started when it is first needed and again whenever it is lost."""

    def __init__(self, niceness: int) -> None:
        self.losses = 0
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    async def call(self, work: Callable[[], T], seconds: float) -> T:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _settle_in, (self._niceness,))
        pool = self._pool
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.wrap_future(pool.submit(work))
        except (BrokenExecutor, TimeoutError) as error:
            if pool is self._pool:
                _log.warning("worker lost", extra={"why": type(error).__name__})
                self.losses += 1
                self.stop()
            raise WorkerLostError from None

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            # Before Python 3.14 there is no public way to end a process that is busy.
            for process in list((pool._processes or {}).values()):
                process.kill()
            pool.shutdown(wait=False)


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in _THREAD_SETTINGS:
        os.environ.setdefault(name, "1")
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
