"""Logs in the database: appended in batches, read back, and expired."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, LargeBinary, cast, delete, exc, exists, func, select

from seeno.application.clubs.results import count_club_table
from seeno.application.players.counting import count_table
from seeno.server.clubs import SqlClubs
from seeno.server.database import Database
from seeno.server.players import SqlPlayers
from seeno.server.schema import entries, tables
from seeno.tables.log import Entry

CHANNEL = "seeno"
# A page is applied in a few milliseconds, and other tables move between pages.
PAGE_ROWS = 100
_EXPIRED_AT_ONCE = 100
# PostgreSQL takes 8,000 bytes in a notification.
_ITEMS_PER_NOTIFICATION = 50
_TRIAL_BODY = "0" * 500


class Row(NamedTuple):
    number: int
    at: int
    body: str | bytes


class Addition(NamedTuple):
    """Entries for one table, and its status if they change it."""

    code: str
    entries: Sequence[Entry]
    status: str | None


class Store:
    def __init__(self, database: Database, process: str) -> None:
        self.database = database
        self._process = process

    async def append(self, batch: Sequence[Addition]) -> set[str]:
        """One commit for all. Answers with the tables whose logs someone else had extended."""
        # One order in every process, so that two batches cannot wait for each other.
        if await self._commit(sorted(batch, key=lambda addition: addition.code)):
            return set()
        return {addition.code for addition in batch if not await self._commit([addition])}

    async def _commit(self, batch: Sequence[Addition]) -> bool:
        try:
            await self.database.write(partial(self.insert, batch))
        except exc.IntegrityError:
            return False
        return True

    def insert(self, batch: Sequence[Addition], db: Connection) -> None:
        """Within the caller's transaction, with the results of any game that they end."""
        rows = []
        for code, added, status in batch:
            since = added[0].at
            if added[0].table.size == 1:
                db.execute(tables.insert(), {"code": code, "status": status, "since": since})
            elif status is not None:
                row = tables.update().where(tables.c.code == code)
                db.execute(row, {"status": status, "since": since})
            for entry in added:
                number, body = entry.table.size - 1, orjson.dumps(entry.body).decode()
                rows.append({"code": code, "number": number, "at": entry.at, "body": body})
        db.execute(entries.insert(), rows)
        for addition in batch:
            count_table(SqlPlayers(db), addition.entries)
            count_club_table(SqlClubs(db), addition.entries)
        if not self.database.is_sqlite:
            self.notify(db, "log", [addition.code for addition in batch])

    def notify(self, db: Connection, kind: str, items: Sequence[str]) -> None:
        """Tell the other processes on PostgreSQL, when the transaction commits."""
        for first in range(0, len(items), _ITEMS_PER_NOTIFICATION):
            words = [self._process, kind, *items[first : first + _ITEMS_PER_NOTIFICATION]]
            db.execute(select(func.pg_notify(CHANNEL, " ".join(words))))

    async def read(self, code: str, first: int = 0) -> list[Row]:
        """A page of a log. If it is full, there may be more."""
        # As bytes from SQLite, whose driver would take a damaged text for a failed database.
        body = cast(entries.c.body, LargeBinary) if self.database.is_sqlite else entries.c.body
        query = (
            select(entries.c.number, entries.c.at, body)
            .where(entries.c.code == code, entries.c.number >= first)
            .order_by(entries.c.number)
            .limit(PAGE_ROWS)
        )
        return await self.database.read(lambda db: [Row(*row) for row in db.execute(query)])

    async def try_writing(self) -> None:
        """Commit as much as a move does, and leave nothing behind. Raises as a move would."""
        code = f"trial {self._process}"  # No table's code has a space.

        def write_and_remove(db: Connection) -> None:
            db.execute(tables.insert().values(code=code, status="lobby", since=0))
            db.execute(entries.insert().values(code=code, number=0, at=0, body=_TRIAL_BODY))
            db.execute(delete(tables).where(tables.c.code == code))

        await self.database.write(write_and_remove)

    async def expire(self, statuses: Collection[str], before: int, spare: Collection[str]) -> int:
        """Delete some tables that have not changed since ``before``, and say how many."""
        is_stale = (
            tables.c.status.in_(statuses),
            tables.c.since < before,
            ~exists().where(entries.c.code == tables.c.code, entries.c.at >= before),
        )
        query = select(tables.c.code).where(*is_stale).limit(_EXPIRED_AT_ONCE + len(spare))
        found = await self.database.read(lambda db: db.scalars(query).all())
        codes = [code for code in found if code not in spare][:_EXPIRED_AT_ONCE]

        def remove(db: Connection) -> int:
            return db.execute(delete(tables).where(tables.c.code.in_(codes), *is_stale)).rowcount

        return await self.database.write(remove) if codes else 0
