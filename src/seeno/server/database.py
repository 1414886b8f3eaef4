"""SQLite or PostgreSQL, used from threads so that the event loop never waits for a disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc

from seeno.errors import SeenoError
from seeno.server import migrations
from seeno.server.places import describe, locate
from seeno.tables.errors import StorageError
from seeno.text.typed import printable

__all__ = ["Database", "locate", "why"]

T = TypeVar("T")

LOCK_WAIT_SECONDS = 2
_READERS = 2
_POSTGRES_ARGUMENTS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "client_encoding": "utf8"}
_log = logging.getLogger("seeno.database")


class Database:
    """All writing goes through one connection on one thread, which is what SQLite wants."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.writer = _engine(url, writes=True)
        self.reader = _engine(url, writes=False)
        self._writing = ThreadPoolExecutor(1, "seeno-write")
        self._reading = ThreadPoolExecutor(_READERS, "seeno-read")

    @classmethod
    def open(cls, url: URL) -> "Database":
        """Create or upgrade the schema. A newer one is refused before anything is written."""
        database = cls(url)
        try:
            database._prepare()
        except (exc.DBAPIError, sqlite3.Error, OSError) as error:
            database.close()
            raise SeenoError("server.cannot_open", place=describe(url), why=why(error)) from None
        except SeenoError:
            database.close()
            raise
        return database

    def _prepare(self) -> None:
        if self.is_sqlite:
            path = Path(self.url.database or "")
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It holds every hand.
        with self.reader.connect() as connection:
            revision = migrations.stored_revision(connection)
        with self.writer.begin() as connection:
            if revision != migrations.known_revisions()[-1]:
                migrations.upgrade(connection)

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run ``work`` on another thread, with a connection that cannot write."""
        return await self._run(self._reading, lambda: _in_transaction(self.reader, work))

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Run ``work`` in one transaction, which is on disk when this returns.

        Moves wait while it runs, so it should do nothing but its queries.
        """
        return await self.on_writer(lambda: _in_transaction(self.writer, work))

    async def on_writer(self, work: Callable[[], T]) -> T:
        return await self._run(self._writing, work)

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, work)
        except exc.IntegrityError:
            raise
        except (exc.DBAPIError, self.writer.dialect.loaded_dbapi.Error) as error:
            _log.error("database failed", extra={"why": why(error)})
            raise _refusal(error) from None

    def connect_to_postgres(self) -> Any:
        """The driver's own connection, outside the pools but with their arguments."""
        dialect = self.writer.dialect
        arguments, named = dialect.create_connect_args(self.url)
        return dialect.connect(*arguments, **{**named, **_POSTGRES_ARGUMENTS, "autocommit": True})

    def close(self) -> None:
        self._reading.shutdown(cancel_futures=True)
        self._writing.shutdown()
        self.reader.dispose()
        self.writer.dispose()


def why(error: BaseException) -> str:
    """The driver's first line only: later ones may quote a row, and so a hand."""
    cause = getattr(error, "orig", error)
    return printable(str(getattr(cause, "strerror", None) or cause).partition("\n")[0])


def _refusal(error: BaseException) -> StorageError:
    cause = getattr(error, "orig", error)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")):
        return StorageError("server.disk_full")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")):
        return StorageError("server.database_locked")
    return StorageError("server.database_down")


def _in_transaction(engine: Engine, work: Callable[[Connection], T]) -> T:
    with engine.begin() as connection:
        return work(connection)


def _engine(url: URL, *, writes: bool) -> Engine:
    pool: dict[str, Any] = {"pool_size": 1 if writes else _READERS, "max_overflow": 0}
    if url.get_backend_name() != "sqlite":
        return _postgres_engine(url, pool, writes=writes)
    arguments = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None, "check_same_thread": False}
    engine = create_engine(url, connect_args=arguments, hide_parameters=True, **pool)
    # A batch is one statement. Row by row, the driver gives up the interpreter three times for
    # each, and waits for the event loop to give it back: the busier the server, the longer.
    engine.dialect.use_insertmanyvalues_wo_returning = True
    pragmas = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON")

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in pragmas if writes else ("query_only=ON",):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _postgres_engine(url: URL, pool: dict[str, Any], *, writes: bool) -> Engine:
    try:
        engine = create_engine(
            url, connect_args=_POSTGRES_ARGUMENTS, hide_parameters=True, pool_pre_ping=True, **pool
        )
    except ImportError:
        raise SeenoError("server.no_postgres_driver") from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        connection.execute(f"SET default_transaction_read_only = {'off' if writes else 'on'}")
        connection.commit()

    return engine
