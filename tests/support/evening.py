"""People at real open tables, on a clock that the test winds. They act as their pages would."""

import asyncio
from contextlib import nullcontext
from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import patch

import orjson

from seeno.server import live_table, open_tables, scheduler, watchers
from seeno.server.watchers import Watcher
from seeno.tables import codes
from seeno.tables.errors import StorageError
from seeno.tables.limits import Limits
from seeno.web import commands


@dataclass(eq=False)
class Person:
    """``seen`` has what each table has pushed to them, by code."""

    name: str
    token: str | None = None
    recovery: str | None = None
    sockets: list = field(default_factory=list)
    seen: dict = field(default_factory=dict)

    @property
    def key(self):
        return self.token and codes.digest(self.token)


class Evening:
    def __init__(self, database, monkeypatch):
        self.database = database
        self.seconds = 1_000_000
        self.open_tables = open_tables.OpenTables(database, Limits())
        self.code = None
        self.people = []
        for module in (scheduler, watchers):
            monkeypatch.setattr(module, "monotonic", lambda: self.seconds)
        for module in (scheduler, live_table, open_tables):
            monkeypatch.setattr(module, "now_ms", lambda: self.seconds * 1000)

    @property
    def table(self):
        return self.open_tables.loaded(self.code).table

    def seat(self, person):
        index = self.table.seat_of(self.table.tokens.get(person.key))
        return None if index is None else self.table.seats[index]

    def _caller(self, person):
        return SimpleNamespace(
            services=SimpleNamespace(open_tables=self.open_tables, limits=self.open_tables.limits),
            key=person.key,
            language="en",
            header=lambda name: "",
            count_creation=lambda: None,
            guessing=nullcontext,
        )

    async def create(self, *names, **settings):
        """A lobby of Hol's der Geier, with everyone's page open."""
        host = Person(names[0])
        body = {"game": "geier", "name": host.name, "settings": settings}
        made = await commands.create(self._caller(host), body)
        self.code = made["code"]
        await self._seated(host, made)
        for name in names[1:]:
            await self.join(name)
        return self.people

    async def join(self, name):
        person = Person(name)
        await self._seated(person, await self.do(person, "seats", name=name))

    async def _seated(self, person, keys):
        person.token, person.recovery = keys["token"], keys["recovery"]
        self.people.append(person)
        await self.open(person)

    async def do(self, person, command, code=None, **fields):
        found = await self.open_tables.find(code or self.code)
        found.visit(person.key)
        answer = await commands.carry_out(command, self._caller(person), found, fields)
        await self.settle()
        return answer

    async def open(self, person, code=None):
        found = await self.open_tables.find(code or self.code)
        seen = person.seen.setdefault(found.table.code, {})
        watcher = Watcher(person.key, lambda news: seen.update(orjson.loads(news)), lambda: None)
        person.sockets.append((found, watcher))
        found.watch(watcher)
        await self.settle()

    def close(self, person):
        while person.sockets:
            found, watcher = person.sockets.pop()
            found.unwatch(watcher)

    async def settle(self):
        """Until the bots and the scheduler have done all that is due now."""
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)

    async def wait(self, seconds):
        for _ in range(seconds):
            self.seconds += 1
            for loaded in self.open_tables.live_tables:
                loaded.recount()
            await self.settle()

    async def restart(self, down_seconds):
        """The server stops and comes back, and so do the pages that were open."""
        await self.open_tables.stop()
        self.seconds += down_seconds
        self.open_tables = open_tables.OpenTables(self.database, Limits())
        await self.open_tables.find(self.code)
        for person in self.people:
            if person.sockets:
                person.sockets.clear()
                await self.open(person)
        await self.settle()

    def full_disk(self):
        return patch.object(
            self.open_tables.store, "append", side_effect=StorageError("server.disk_full")
        )

    async def pick(self, person):
        """Play a card, if this person's page asks for one."""
        table = person.seen[self.code]
        view = table["view"]
        if view and view["ask"] and table["picked"] is None:
            card = view["legal"][-view["seat"] % len(view["legal"])]
            await self.do(person, "moves", step=view["step"], move=card)
