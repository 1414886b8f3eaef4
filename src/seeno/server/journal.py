"""Group commit: whatever arrives while one batch is being written goes into the next."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic, perf_counter
from typing import Protocol

from seeno.server.store import Addition, Store
from seeno.server.tasks import Tasks
from seeno.tables.log import Entry
from seeno.tables.table import Table

# A commit costs CPU too. When several tables had to wait for the same one, the server
# is crowded, and lets the next batch grow. With 1,000 tables that takes a third off slow reveals.
_CROWD, _GATHER_SECONDS = 3, 0.01
_TRIAL_STANDS_SECONDS = 1.0


class OutdatedError(Exception):
    """Another process extended the log first. Read it, and decide again."""


class Writer(Protocol):
    table: Table

    def stored(self, entries: Sequence[Entry]) -> None: ...

    def not_stored(self) -> None: ...


@dataclass(slots=True)
class _Waiting:
    entries: list[Entry] = field(default_factory=list)
    callers: list[asyncio.Future[None]] = field(default_factory=list)


class Journal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.commits = 0
        self.entries = 0
        self.seconds = 0.0
        self.failures = 0
        self._waiting: dict[Writer, _Waiting] = {}
        self._task: asyncio.Task[None] | None = None

    def append(self, writer: Writer, entries: Sequence[Entry]) -> asyncio.Future[None]:
        """Done when these entries, and all of the writer's earlier ones, are on disk."""
        loop = asyncio.get_running_loop()
        waiting = self._waiting.get(writer) or self._waiting.setdefault(writer, _Waiting())
        waiting.entries += entries
        waiting.callers.append(done := loop.create_future())
        if self._task is None:
            self._task = loop.create_task(self._write_all())
        return done

    async def drain(self) -> None:
        if self._task is not None:
            await self._task

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, {}
                await self._write(batch)
                if len(batch) >= _CROWD:
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._task = None

    async def _write(self, batch: dict[Writer, _Waiting]) -> None:
        additions = [_addition(w.table, held.entries) for w, held in batch.items() if held.entries]
        began = perf_counter()
        try:
            outdated = await self.store.append(additions) if additions else set()
        except Exception as error:
            self.failures += 1
            for writer, waiting in batch.items():
                self._fail(writer, waiting, error)
            return
        self.commits += bool(additions)
        self.seconds += perf_counter() - began
        for writer, waiting in batch.items():
            if writer.table.code in outdated:
                self._fail(writer, waiting, OutdatedError())
                continue
            self.entries += len(waiting.entries)
            writer.stored(waiting.entries)
            for caller in waiting.callers:
                if not caller.done():
                    caller.set_result(None)

    def _fail(self, writer: Writer, waiting: _Waiting, error: Exception) -> None:
        # What the writer has queued since was decided on top of the failed entries.
        later = self._waiting.pop(writer, _Waiting())
        writer.not_stored()
        for caller in (*waiting.callers, *later.callers):
            if not caller.done():
                caller.set_exception(error)


def _addition(before: Table, entries: Sequence[Entry]) -> Addition:
    status = entries[-1].table.status
    is_news = status != before.status or entries[0].table.size == 1
    return Addition(before.code, entries, status if is_news else None)


class WriteCheck:
    """Whether a move could be stored just now.

    It writes for itself: a process that is sent no moves must still learn that it can again.
    Anyone may ask, so callers share one trial, and a success stands for a second.
    """

    def __init__(self, journal: Journal, tasks: Tasks) -> None:
        self._journal = journal
        self._tasks = tasks
        self._trial: asyncio.Task[None] | None = None
        self._good_until = 0.0
        self._failures_seen = 0

    async def check(self) -> None:
        """Raises the error that a move would get."""
        if monotonic() < self._good_until and self._journal.failures == self._failures_seen:
            return
        if self._trial is None or self._trial.done():
            self._trial = self._tasks.start(self._try())
        await asyncio.shield(self._trial)

    async def _try(self) -> None:
        failures = self._journal.failures
        await self._journal.store.try_writing()
        self._good_until, self._failures_seen = monotonic() + _TRIAL_STANDS_SECONDS, failures
