"""All the tables in use in this process. The store is the truth, and this is its cache."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import TypeVar

from seeno.rules import Json
from seeno.tables import codes, setup
from seeno.tables.botpool import BotPool
from seeno.tables.database import Database
from seeno.tables.errors import NotFoundError, StorageError, TooManyError
from seeno.tables.journal import Journal, OutdatedError
from seeno.tables.limits import Limits
from seeno.tables.log import Change, Entry, first_table
from seeno.tables.room import Room, now_ms, read_table, refusing_without_memory
from seeno.tables.steward import Steward
from seeno.tables.store import Store
from seeno.tables.table import Table
from seeno.tables.tasks import Tasks

T = TypeVar("T")

TICK_SECONDS = 0.1
SWEEP_SECONDS = 60
# An unwatched table leaves memory after the first; after the second, if its place is needed.
IDLE_SECONDS, CROWDED_IDLE_SECONDS = 600, 15
_HOUR_MS = 3_600_000
# Codes grow a character longer when this many in a row were taken.
_TRIES_PER_LENGTH = 4


class _Founding:
    """A table on its way into the store, which nobody can see yet."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def stored(self, entries: Sequence[Entry]) -> None:
        pass

    def not_stored(self) -> None:
        pass


class Hall:
    def __init__(self, database: Database, limits: Limits, keep_days: int | None = None) -> None:
        self.limits = limits
        self.process = secrets.token_hex(4)
        self.store = Store(database, self.process)
        self.journal = Journal(self.store)
        self.tasks = Tasks()
        self.bots = BotPool(limits, self.tasks)
        # Whether other processes write to the store, so that memory may be behind it.
        self.is_shared = not database.is_sqlite
        self.on_presence: Callable[[Room], None] = lambda room: None
        self._keep_days = keep_days
        self._stewards: dict[str, Steward] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}

    @property
    def rooms(self) -> list[Room]:
        return [steward.room for steward in self._stewards.values()]

    def loaded(self, code: str) -> Room | None:
        steward = self._stewards.get(code)
        return steward.room if steward else None

    async def find(self, typed: str) -> Room:
        """The table with this code, however it was typed, as the store now has it."""
        code = typed if typed in self._stewards else codes.read_code(typed)
        room = self.loaded(code)
        if room is None:
            if code not in self._loading:
                self._loading[code] = self.tasks.start(self._load(code))
            room = await asyncio.shield(self._loading[code])
        if self.is_shared:
            await room.catch_up()
        room.used_at = monotonic()
        return room

    async def _load(self, code: str) -> Room:
        try:
            with refusing_without_memory(code):
                if not (code and await self.store.read(code)):
                    raise NotFoundError("server.no_such_table")
                self._make_room()  # Before a long log is read for nothing.
                return self._admit(await read_table(self.store, code))
        finally:
            del self._loading[code]

    async def create(self, opening: Json, command: Callable[[Change], T]) -> tuple[Room, T]:
        """A new table from its first entry and a first command, stored together."""
        self._make_room()
        for tries in range(_TRIES_PER_LENGTH * 4):
            code = codes.new_code(codes.CODE_LENGTH + tries // _TRIES_PER_LENGTH)
            if code in self._stewards:
                continue
            change = Change(first_table(code, opening), now_ms())
            change.entries.append(Entry(change.at, opening, change.table))
            answer = command(change)
            try:
                await self.journal.append(_Founding(change.table), change.entries)
            except OutdatedError:
                continue
            return self._admit(change.table), answer
        raise StorageError("server.database_down")

    async def rematch(self, room: Room, key: str | None) -> str:
        async with room.rematching:
            setup.check_rematch(room.table, key)
            if room.table.next is not None:
                return room.table.next
            opening = setup.rematch_opening(room.table, room.audience.online)
            new, _ = await self.create(opening, lambda change: None)
            # If another process was quicker, this lobby is never heard of, and expires.
            return await room.run(partial(setup.point_to_rematch, code=new.table.code))

    def _admit(self, table: Table) -> Room:
        if table.code not in self._stewards:
            room = Room(table, self.journal, self)
            self._stewards[table.code] = Steward(room, self.bots, self.tasks, self.limits)
            self.table_changed(room)
        return self._stewards[table.code].room

    def _make_room(self) -> None:
        if len(self._stewards) >= self.limits.tables:
            self._forget_idle(CROWDED_IDLE_SECONDS)
        if len(self._stewards) >= self.limits.tables:
            raise TooManyError("server.too_many_tables")

    def _forget_idle(self, seconds: float) -> None:
        for room in self.rooms:
            if room.is_idle and monotonic() - room.used_at > seconds:
                del self._stewards[room.table.code]

    def table_changed(self, room: Room) -> None:
        if steward := self._stewards.get(room.table.code):
            steward.attend()

    def presence_changed(self, room: Room) -> None:
        self.on_presence(room)

    def start(self) -> None:
        self.tasks.start(self._tick())
        self.tasks.start(self._sweep())

    async def _tick(self) -> None:
        # One scan costs less than setting and cancelling a timer at every move.
        while True:
            await asyncio.sleep(TICK_SECONDS)
            now = monotonic()
            for steward in [s for s in self._stewards.values() if s.wake_at <= now]:
                asyncio.get_running_loop().call_soon(steward.room.recount)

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
            while await self.store.expire(statuses, before, {*self._stewards, *self._loading}):
                await asyncio.sleep(TICK_SECONDS)

    async def stop(self) -> None:
        await self.tasks.cancel()
        await self.journal.drain()
        await self.tasks.cancel()  # The last commit may have set bots thinking.
        self.bots.stop()
