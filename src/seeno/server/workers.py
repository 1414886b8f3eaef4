"""Processes for work that must never hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

T = TypeVar("T")

# People first, then live tables' bots, then hints and pads, then reviews and files, and last
# what nobody has asked for yet.
BOT_NICENESS, URGENT_NICENESS, JOB_NICENESS, IDLE_NICENESS = 5, 8, 15, 19
_ASK_AGAIN_SECONDS = 0.1
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS")
_log = logging.getLogger("seeno.workers")
# Only in a worker.
_in_background: list[Future[None]] = []


class WorkerLostError(Exception):
    """The process died or ran out of time. The next call starts another."""


class Worker:
    """One process, started when it is first needed and again whenever it is lost."""

    def __init__(self, niceness: int) -> None:
        self.losses = 0
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    @property
    def is_running(self) -> bool:
        return self._pool is not None

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """For a caller without an event loop. It gets ``BrokenExecutor`` if the process died."""
        return self._started().submit(work)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _settle_in, (self._niceness,))
        return self._pool

    async def call(self, work: Callable[[], T], seconds: float) -> T:
        pool = self._started()
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.wrap_future(pool.submit(work))
        except (BrokenExecutor, TimeoutError) as error:
            if pool is self._pool:
                self._lose(error)
            raise WorkerLostError from None

    async def call_in_background(self, work: Callable[[], None], seconds: float) -> None:
        """Long work, one at a time, on a second thread. Meanwhile the process answers calls."""
        losses = self.losses
        try:
            async with asyncio.timeout(seconds):
                await self.call(partial(_begin_in_background, work), seconds)
                while self.losses == losses:
                    if await self.call(_background_is_done, seconds):
                        return
                    await asyncio.sleep(_ASK_AGAIN_SECONDS)
        except TimeoutError as error:
            self._lose(error)
        raise WorkerLostError

    def _lose(self, error: Exception) -> None:
        _log.warning("worker lost", extra={"why": type(error).__name__})
        self.losses += 1
        self.stop()

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            # Before Python 3.14 there is no public way to end a process that is busy.
            for process in list((pool._processes or {}).values()):
                process.kill()
            pool.shutdown(wait=False)


def _begin_in_background(work: Callable[[], None]) -> None:
    thread = ThreadPoolExecutor(1)
    _in_background.append(thread.submit(work))
    thread.shutdown(wait=False)


def _background_is_done() -> bool:
    """Raises what the work raised."""
    if not _in_background[-1].done():
        return False
    _in_background.pop().result()
    return True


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
