"""All the tables in use in this process. The store is the truth, and this is its cache."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from seeno.application.tables import Sender, setup
from seeno.server.botpool import BotPool
from seeno.server.database import Database
from seeno.server.journal import Journal, OutdatedError
from seeno.server.live_table import LiveTable, now_ms, read_table, refusing_without_memory
from seeno.server.own_bots import OwnBot
from seeno.server.scheduler import Scheduler
from seeno.server.store import Store
from seeno.server.tasks import Tasks
from seeno.tables import codes
from seeno.tables.entries import OpenEntry
from seeno.tables.errors import NotFoundError, StorageError, TooManyError
from seeno.tables.limits import Limits
from seeno.tables.log import Change

T = TypeVar("T")

TICK_SECONDS = 0.1
SWEEP_SECONDS = 60
# An unwatched table leaves memory after the first; after the second, if its place is needed.
IDLE_SECONDS, CROWDED_IDLE_SECONDS = 600, 15
_HOUR_MS = 3_600_000
# Codes grow a character longer when this many in a row were taken.
_TRIES_PER_LENGTH = 4
_REMATCH_TRIES = 5


class OpenTables:
    def __init__(
        self,
        database: Database,
        limits: Limits,
        keep_days: int | None = None,
        own_bots: Sequence[OwnBot] = (),
    ) -> None:
        self.limits = limits
        self.process = secrets.token_hex(4)
        self.store = Store(database, self.process)
        self.journal = Journal(self.store)
        self.tasks = Tasks()
        self.bots = BotPool(limits, self.tasks, own_bots)
        # Whether other processes write to the store, so that memory may be behind it.
        self.is_shared = not database.is_sqlite
        self.on_presence: Callable[[str], None] = lambda code: None
        self.on_results: Callable[[], None] = lambda: None
        self._keep_days = keep_days
        self._schedulers: dict[str, Scheduler] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}

    @property
    def live_tables(self) -> list[LiveTable]:
        return [scheduler.live_table for scheduler in self._schedulers.values()]

    def loaded(self, code: str) -> LiveTable | None:
        scheduler = self._schedulers.get(code)
        return scheduler.live_table if scheduler else None

    async def find(self, typed: str) -> LiveTable:
        """The table with this code, however it was typed, as the store now has it."""
        code = typed if typed in self._schedulers else codes.read_code(typed)
        live_table = self.loaded(code)
        if live_table is None:
            if code not in self._loading:
                self._loading[code] = self.tasks.start(self._load(code))
            live_table = await asyncio.shield(self._loading[code])
        if self.is_shared:
            await live_table.catch_up()
        live_table.used_at = monotonic()
        return live_table

    async def _load(self, code: str) -> LiveTable:
        try:
            with refusing_without_memory(code):
                if not (code and await self.store.read(code)):
                    raise NotFoundError("server.no_such_table")
                self._make_room()  # Before a long log is read for nothing.
                table = await read_table(self.store, code)
                return self._admit(LiveTable(table, self.journal, self))
        finally:
            del self._loading[code]

    async def create(
        self, opening: OpenEntry, command: Callable[[Change], T]
    ) -> tuple[LiveTable, T]:
        """A new table from its first entry and a first command, stored together."""
        self._make_room()
        for tries in range(_TRIES_PER_LENGTH * 4):
            code = codes.new_code(codes.CODE_LENGTH + tries // _TRIES_PER_LENGTH)
            if code in self._schedulers:
                continue
            change = Change.opening(code, opening, now_ms())
            answer = command(change)
            live_table = LiveTable(change.table, self.journal, self)
            try:
                await self.journal.append(live_table, change.entries)
            except OutdatedError:
                continue
            return self._admit(live_table), answer
        raise StorageError("server.database_down")

    async def rematch(self, live_table: LiveTable, key: str | None, **fields: Any) -> str:
        async with live_table.rematching:
            setup.check_rematch(live_table.table, key)
            for _ in range(_REMATCH_TRIES):
                table = live_table.table
                if table.next is None:
                    sender = Sender(key, self.limits, online=live_table.watchers.online)
                    _, code = await self.create(*setup.new_rematch(table, sender, **fields))
                    # If another process was quicker, or the queue has changed meanwhile,
                    # this lobby is never heard of, and expires.
                    point = partial(setup.point_to_rematch, code=code, queue=table.queue)
                    await live_table.run(point)
                if live_table.table.next is not None:
                    return live_table.table.next
            raise StorageError("server.database_locked")

    def _admit(self, live_table: LiveTable) -> LiveTable:
        code = live_table.table.code
        if code not in self._schedulers:
            self._schedulers[code] = Scheduler(live_table, self.bots, self.tasks, self.limits)
            self.table_changed(live_table)
        return self._schedulers[code].live_table

    def _make_room(self) -> None:
        if len(self._schedulers) >= self.limits.tables:
            self._forget_idle(CROWDED_IDLE_SECONDS)
        if len(self._schedulers) >= self.limits.tables:
            raise TooManyError("server.too_many_tables")

    def _forget_idle(self, seconds: float) -> None:
        for live_table in self.live_tables:
            if live_table.is_idle and monotonic() - live_table.used_at > seconds:
                del self._schedulers[live_table.table.code]

    def table_changed(self, live_table: LiveTable) -> None:
        if scheduler := self._schedulers.get(live_table.table.code):
            scheduler.start_what_is_due()
        if live_table.table.players and live_table.table.status == "finished":
            self.on_results()

    def presence_changed(self, live_table: LiveTable) -> None:
        self.on_presence(live_table.table.code)

    def start(self) -> None:
        self.tasks.start(self._wake_schedulers())
        self.tasks.start(self._sweep())

    async def _wake_schedulers(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.bots.own.end_idle()
            now = monotonic()
            for scheduler in [s for s in self._schedulers.values() if s.wake_at <= now]:
                asyncio.get_running_loop().call_soon(scheduler.live_table.recount)

    async def _sweep(self) -> None:
        while True:
            await asyncio.wait([self.tasks.start(self.expire())])
            await asyncio.sleep(SWEEP_SECONDS)
            self._forget_idle(IDLE_SECONDS)

    async def expire(self) -> None:
        """Delete abandoned lobbies, and old games if the host asked for that."""
        lifetimes: dict[tuple[str, ...], int] = {("lobby",): self.limits.lobby_hours}
        if self._keep_days is not None:
            lifetimes["playing", "finished"] = self._keep_days * 24
        for statuses, hours in lifetimes.items():
            before = now_ms() - hours * _HOUR_MS
            while await self.store.expire(statuses, before, {*self._schedulers, *self._loading}):
                await asyncio.sleep(TICK_SECONDS)

    async def stop(self) -> None:
        await self.tasks.cancel()
        await self.journal.drain()
        await self.tasks.cancel()  # The last commit may have set bots thinking.
        self.bots.stop()
