"""Group commit: whatever arrives while one batch is being written goes into the next."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from time import perf_counter, sleep
from typing import Protocol

from seeno.server.store import Addition, Store
from seeno.tables.log import Entry
from seeno.tables.table import Table

# A commit costs far more than a move, so a busy server lets moves gather between commits.
# A table on its own never waits.
_GATHER_SECONDS_PER_TABLE, _MOST_GATHER_SECONDS = 0.003, 0.03
_BUSY_SECONDS = 0.2
_NAP_SECONDS, _READ_SECONDS = 0.012, 0.001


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
        self._busy: dict[str, float] = {}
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
                if pause := self._time_to_gather(batch):
                    await _gather(pause)
        finally:
            self._task = None

    def _time_to_gather(self, batch: Iterable[Writer]) -> float:
        now = perf_counter()
        self._busy = {code: at for code, at in self._busy.items() if now - at < _BUSY_SECONDS}
        self._busy.update((writer.table.code, now) for writer in batch)
        return min(_GATHER_SECONDS_PER_TABLE * (len(self._busy) - 1), _MOST_GATHER_SECONDS)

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


async def _gather(seconds: float) -> None:
    """Let moves arrive. Waking for each one is costly, so a long wait reads them in bursts."""
    until = perf_counter() + seconds
    while until - perf_counter() >= _NAP_SECONDS:
        sleep(_NAP_SECONDS)  # It holds up the whole loop, on purpose.
        await asyncio.sleep(_READ_SECONDS)
    await asyncio.sleep(max(until - perf_counter(), 0))


def _addition(before: Table, entries: Sequence[Entry]) -> Addition:
    status = entries[-1].table.status
    is_news = status != before.status or entries[0].table.size == 1
    return Addition(before.code, entries, status if is_news else None)
