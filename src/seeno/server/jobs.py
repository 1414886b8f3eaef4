"""Heavy calls, such as hints, sheets and reviews, in a few processes of low priority."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from seeno.server.workers import JOB_NICENESS, URGENT_NICENESS, Worker, WorkerLostError
from seeno.tables.errors import StorageError, TooManyError
from seeno.tables.limits import Limits

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class Line:
    """One address's part of a queue."""

    front: asyncio.Semaphore
    pending: int = 0


class FairQueue:
    """Only the first few of an address's line wait for the ``turns``, so addresses alternate."""

    def __init__(self, at_once: int, limits: Limits) -> None:
        self.pending = 0
        self.turns = asyncio.Semaphore(at_once)
        self._at_once = at_once
        self._limits = limits
        self._lines: dict[str, Line] = {}

    @contextmanager
    def joined(self, address: str) -> Iterator[Line]:
        """A place in the address's line, or a refusal if there is none."""
        line = self._lines.get(address) or Line(asyncio.Semaphore(self._at_once))
        if self.pending >= self._limits.job_queue or line.pending >= self._limits.jobs_per_address:
            raise TooManyError("server.too_busy")
        self._lines[address] = line
        self.pending += 1
        line.pending += 1
        try:
            yield line
        finally:
            self.pending -= 1
            line.pending -= 1
            if not line.pending:
                del self._lines[address]

    @asynccontextmanager
    async def turn_of(self, address: str) -> AsyncIterator[None]:
        with self.joined(address) as line:
            async with line.front, self.turns:
                yield


class Pool:
    """Workers of one priority, and the queue for them."""

    def __init__(self, niceness: int, limits: Limits) -> None:
        self.queue = FairQueue(limits.job_workers, limits)
        self._seconds = limits.job_seconds
        self._workers = [Worker(niceness) for _ in range(limits.job_workers)]
        # Last in, first out: a worker that has already compiled its kernels is used again.
        self._free = list(self._workers)

    async def run_for(self, address: str, work: Callable[[], T]) -> T:
        async with self.queue.turn_of(address):
            return await self._call(work)

    async def run_admitted(self, work: Callable[[], T]) -> T:
        """For part of something that has had its turn elsewhere. A full queue cannot refuse it."""
        async with self.queue.turns:
            return await self._call(work)

    async def _call(self, work: Callable[[], T]) -> T:
        worker = self._free.pop()
        try:
            return await worker.call(work, self._seconds)
        except WorkerLostError:
            raise TooManyError("server.job_failed") from None
        except MemoryError:
            raise StorageError("capacity.out_of_memory") from None
        finally:
            self._free.append(worker)

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()


class Jobs:
    """A table waits for a hint or a pad, so each has workers that no review or file can hold.

    Reviews have their own too, or the first of a class would wait for all its files to be read.
    """

    def __init__(self, limits: Limits) -> None:
        self.hints = Pool(URGENT_NICENESS, limits)
        self.pads = Pool(URGENT_NICENESS, limits)
        self.others = Pool(JOB_NICENESS, limits)
        self.review_pieces = Pool(JOB_NICENESS, limits)
        self.reviews = FairQueue(limits.job_workers, limits)
        # Each busy thread takes its share of the interpreter from the event loop.
        self.thread = FairQueue(1, limits)
        self._pools = (self.hints, self.pads, self.others, self.review_pieces)

    @property
    def pending(self) -> int:
        return self.reviews.pending + sum(pool.queue.pending for pool in self._pools)

    def stop(self) -> None:
        for pool in self._pools:
            pool.stop()


@dataclass(frozen=True, slots=True)
class CallerJobs:
    """The workers, as one address may use them."""

    jobs: Jobs
    address: str

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module-level function. Its arguments, result and errors must pickle."""
        return await self.jobs.others.run_for(self.address, partial(function, *args, **kwargs))

    async def run_here(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """On a thread, for work of a few milliseconds that anyone may ask for again and again."""
        async with self.jobs.thread.turn_of(self.address):
            return await asyncio.to_thread(function, *args, **kwargs)

    async def hint(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """As ``run``, for advice on one move, which never waits for a review or a file."""
        return await self.jobs.hints.run_for(self.address, partial(function, *args, **kwargs))
