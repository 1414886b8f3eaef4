"""Heavy calls, such as reviews and hints, in a few processes of the lowest priority."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from seeno.tables.errors import TooManyError
from seeno.tables.limits import Limits
from seeno.tables.workers import JOB_NICENESS, Worker, WorkerLostError

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class _Line:
    """One address's jobs. Only its first few join the common queue, so addresses take turns."""

    turns: asyncio.Semaphore
    pending: int = 0


class Jobs:
    def __init__(self, limits: Limits) -> None:
        self.pending = 0
        self._limits = limits
        self._lines: dict[str, _Line] = {}
        self._workers = [Worker(JOB_NICENESS) for _ in range(limits.job_workers)]
        # A queue alone would let a newcomer take a worker from one who has been waiting.
        self._turns = asyncio.Semaphore(len(self._workers))
        # Last in, first out: a worker that has already compiled its kernels is used again.
        self._free = list(self._workers)

    async def run_for(self, address: str, work: Callable[[], T]) -> T:
        line = self._lines.get(address) or _Line(asyncio.Semaphore(len(self._workers)))
        if self.pending >= self._limits.job_queue or line.pending >= self._limits.jobs_per_address:
            raise TooManyError("server.too_busy")
        self._lines[address] = line
        self.pending += 1
        line.pending += 1
        try:
            async with line.turns, self._turns:
                return await self._call(work)
        finally:
            self.pending -= 1
            line.pending -= 1
            if not line.pending:
                del self._lines[address]

    async def _call(self, work: Callable[[], T]) -> T:
        worker = self._free.pop()
        try:
            return await worker.call(work, self._limits.job_seconds)
        except WorkerLostError:
            raise TooManyError("server.job_failed") from None
        finally:
            self._free.append(worker)

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()


@dataclass(frozen=True, slots=True)
class Share:
    """The workers, as one address may use them."""

    jobs: Jobs
    address: str

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module-level function. Its arguments, result and errors must pickle."""
        return await self.jobs.run_for(self.address, partial(function, *args, **kwargs))
