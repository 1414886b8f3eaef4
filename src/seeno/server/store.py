"""Logs in the database: appended in batches, read back, and expired."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, LargeBinary, cast, delete, exists, select

from seeno.server.database import Database
from seeno.server.schema import entries, tables
from seeno.tables.log import Entry

CHANNEL = "seeno"
# A page is applied in a few milliseconds, and other tables move between pages.
PAGE_ROWS = 100
_EXPIRED_AT_ONCE = 100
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
        mark = "?" if database.is_sqlite else "%s"
        self._open = "INSERT INTO tables (status, since, code) VALUES (?, ?, ?)".replace("?", mark)
        self._mark = "UPDATE tables SET status = ?, since = ? WHERE code = ?".replace("?", mark)
        self._add = "INSERT INTO entries (code, number, at, body) VALUES (?, ?, ?, ?)".replace(
            "?", mark
        )
        self._conflict = database.writer.dialect.loaded_dbapi.IntegrityError

    async def append(self, batch: Sequence[Addition]) -> set[str]:
        """One commit for all. Answers with the tables whose logs someone else had extended."""
        return await self.database.on_writer(lambda: self._append(batch))

    def _append(self, batch: Sequence[Addition]) -> set[str]:
        # The driver is used directly: on this path SQLAlchemy would cost more than the move.
        connection = self.database.writer.raw_connection()
        try:
            # One order in every process, so that two batches cannot wait for each other.
            if self._commit(connection, sorted(batch, key=lambda addition: addition.code)):
                return set()
            return {one.code for one in batch if not self._commit(connection, [one])}
        finally:
            connection.close()

    def _commit(self, connection: Any, batch: Sequence[Addition]) -> bool:
        cursor = connection.cursor()
        rows = [
            (code, entry.table.size - 1, entry.at, orjson.dumps(entry.body).decode())
            for code, added, _ in batch
            for entry in added
        ]
        try:
            if self.database.is_sqlite:
                cursor.execute("BEGIN IMMEDIATE")
            for code, added, status in batch:
                if status is not None:
                    is_new = added[0].table.size == 1
                    cursor.execute(
                        self._open if is_new else self._mark, (status, added[0].at, code)
                    )
            cursor.executemany(self._add, rows)
            if not self.database.is_sqlite:
                news = [(CHANNEL, f"{self._process} log {addition.code}") for addition in batch]
                cursor.executemany("SELECT pg_notify(%s, %s)", news)
            connection.commit()
        except self._conflict:
            connection.rollback()
            return False
        return True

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
