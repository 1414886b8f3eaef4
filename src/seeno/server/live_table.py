"""One table while it is in use. Decide, commit, and only then acknowledge and broadcast."""

import asyncio
import json
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol, TypeVar

from seeno.server.journal import Journal, OutdatedError
from seeno.server.store import PAGE_ROWS, Row, Store
from seeno.server.watchers import Watcher, Watchers
from seeno.tables import snapshot
from seeno.tables.errors import ConflictError, NotFoundError, StorageError
from seeno.tables.log import Change, Entry, apply, first_table
from seeno.tables.table import Table

T = TypeVar("T")

# Each lost race means that someone else's command went through, and a table has few people.
_MOST_TRIES = 30
_log = logging.getLogger("seeno.tables")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Observer(Protocol):
    def table_changed(self, live_table: "LiveTable") -> None: ...

    def presence_changed(self, live_table: "LiveTable") -> None: ...


def _replay_row(code: str, table: Table | None, row: Row) -> Entry:
    """A log that cannot be applied is refused, and left as it is."""
    try:
        body = json.loads(row.body)  # orjson reports a lack of memory as bad JSON.
        if row.number != (table.size if table else 0):
            raise ValueError("an entry is missing")
        table = first_table(code, body) if table is None else apply(table, body, row.at)
    except MemoryError:
        raise
    except Exception as error:
        # Only its kind is logged: its text may name a card.
        facts = {"table": code, "entry": row.number, "why": type(error).__name__}
        _log.error("damaged table", extra=facts)
        raise ConflictError("server.damaged_table") from None
    return Entry(row.at, body, table)


def replay_rows(code: str, table: Table | None, rows: Sequence[Row]) -> list[Entry]:
    """Stored entries, applied in order. Each holds a whole table, so they should be few."""
    entries = []
    for row in rows:
        entries.append(_replay_row(code, table, row))
        table = entries[-1].table
    return entries


async def read_table(store: Store, code: str, table: Table | None = None) -> Table:
    """The table at the end of its log, read on from ``table``. The tables between are dropped."""
    while rows := await store.read(code, table.size if table else 0):
        for row in rows:
            table = _replay_row(code, table, row).table
    if table is None:
        raise NotFoundError("server.no_such_table")
    return table


@contextmanager
def refusing_without_memory(code: str) -> Iterator[None]:
    """Around the reading of a log, which is intact and may well open later."""
    try:
        yield
    except MemoryError:
        _log.error("out of memory", extra={"table": code})
        raise StorageError("capacity.out_of_memory") from None


class LiveTable:
    """``table`` is on disk, and is all that anyone is shown.

    Commands are decided against ``_head``, which also has the entries on their way to disk. So
    they need no lock, and picks made in the same instant share one commit.
    """

    def __init__(self, table: Table, journal: Journal, observer: Observer) -> None:
        self.table = table
        self.watchers = Watchers()
        self.used_at = time.monotonic()
        # When a change last could not be stored, so that no clock runs through an outage.
        self.failed_at = 0
        self.rematching = asyncio.Lock()
        self._head = table
        self._journal = journal
        self._observer = observer

    @property
    def is_idle(self) -> bool:
        return not self.watchers.sockets and self._head is self.table

    async def run(self, command: Callable[[Change], T]) -> T:
        """Carry out a command. When this returns, all that its answer rests on is stored."""
        for _ in range(_MOST_TRIES):
            change = Change(self._head, now_ms())
            answer = command(change)
            if change.table is self.table:
                return answer
            self._head = change.table
            try:
                await self._journal.append(self, change.entries)
            except OutdatedError:
                await self.catch_up()
            except StorageError:
                self.failed_at = now_ms()
                raise
            else:
                return answer
        raise StorageError("server.database_locked")

    async def catch_up(self) -> None:
        """Read what other processes have added."""
        with refusing_without_memory(self.table.code):
            await self._read_news()

    async def _read_news(self) -> None:
        store, code = self._journal.store, self.table.code
        rows = await store.read(code, self.table.size - 1)
        if not rows:
            self.close()
            raise NotFoundError("server.no_such_table")
        if len(rows) == PAGE_ROWS:
            table = await read_table(store, code, self.table)
            if table.size > self.table.size:
                self.close()  # Too much to push. Its pages reconnect, and get the table whole.
                self._advance_to(table)
                self._observer.table_changed(self)
        elif news := [row for row in rows if row.number >= self.table.size]:
            self.stored(replay_rows(code, self.table, news))

    def _advance_to(self, table: Table) -> None:
        self.table = table
        if self._head.size <= table.size:
            self._head = table

    def stored(self, entries: Sequence[Entry]) -> None:
        news = [entry for entry in entries if entry.table.size > self.table.size]
        before = self.table
        self._advance_to(news[-1].table if news else before)
        try:
            self.watchers.push(before, news, now_ms())
            self._observer.table_changed(self)
        except Exception:
            # The other tables of this commit must still hear of theirs.
            _log.exception("table cannot be shown", extra={"table": self.table.code})
            self.close()

    def not_stored(self) -> None:
        self._head = self.table

    def visit(self, key: str | None) -> None:
        """Check a request's token, and count its sender as present."""
        self.table.check_known(key)
        if self.watchers.polled(self.table, key):
            self.recount()

    def show(self, key: str | None) -> snapshot.TableSnapshot:
        return snapshot.whole(self.table, key, self.watchers.online, now_ms())

    def watch(self, watcher: Watcher) -> None:
        self.watchers.polled(self.table, watcher.key)
        self.recount()  # The others hear of the arrival; the newcomer's first message is whole.
        self.watchers.sockets.append(watcher)
        self.recount()
        self.watchers.greet(watcher, self.table, now_ms())

    def unwatch(self, watcher: Watcher) -> None:
        self.used_at = time.monotonic()
        if watcher in self.watchers.sockets:
            self.watchers.sockets.remove(watcher)
            self.recount()

    def recount(self) -> None:
        here = self.watchers.here
        if self.watchers.recount(self.table):
            self.watchers.push_seats(self.table)
        if self.watchers.here != here:
            self._observer.presence_changed(self)
        self._observer.table_changed(self)

    def close(self) -> None:
        for watcher in self.watchers.sockets:
            watcher.close()
        self.watchers.sockets.clear()
