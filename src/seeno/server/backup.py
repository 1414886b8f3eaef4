"""A copy of a database as it was at one moment, taken while it is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, exc, func, inspect, select

from seeno.errors import SeenoError
from seeno.server import migrations
from seeno.server.database import Database, why
from seeno.server.places import describe, locate
from seeno.server.schema import tables

_ROWS_AT_ONCE = 5_000
_FAILURES = (exc.DBAPIError, sqlite3.Error, OSError)


def back_up(source: URL, target: URL) -> int:
    """Copy to a new file or an empty PostgreSQL database. Answers with the number of tables."""
    if source.get_backend_name() == "sqlite" and not Path(source.database or "").is_file():
        raise SeenoError("serve.nothing_to_back_up", place=describe(source))
    try:
        with closing(Database(source)) as database, database.reader.connect() as reading:
            if not database.is_sqlite:
                reading.execution_options(isolation_level="REPEATABLE READ")
            revision = migrations.stored_revision(reading)
            if revision is None:
                raise SeenoError("serve.nothing_to_back_up", place=describe(source))
            count = reading.scalar(select(func.count()).select_from(tables)) or 0
            _copy(reading, revision, source, target)
            return count
    except _FAILURES as error:
        raise _unreadable(source, error) from None


def _unreadable(source: URL, error: Exception) -> SeenoError:
    if source.get_backend_name() == "sqlite":
        path = Path(source.database or "")
        # Even to read a database in WAL mode, SQLite makes two files beside it.
        if os.access(path, os.R_OK) and not os.access(path.parent, os.W_OK):
            return SeenoError("serve.read_only_folder", place=describe(source), why=why(error))
    return SeenoError("server.cannot_open", place=describe(source), why=why(error))


def _copy(reading: Connection, revision: str, source: URL, target: URL) -> None:
    copy = _copy_to_file if target.get_backend_name() == "sqlite" else _copy_rows
    try:
        copy(reading, revision, target)
    except _FAILURES as error:
        places = {"source": describe(source), "place": describe(target)}
        raise SeenoError("serve.backup_failed", **places, why=why(error)) from None


def _copy_to_file(reading: Connection, revision: str, target: URL) -> None:
    """The file gets its name only when it is whole."""
    path = Path(target.database or "")
    if path.exists():
        raise SeenoError("serve.backup_exists", place=describe(target))
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".seeno-") as folder:
        partial = Path(folder) / "backup.db"
        partial.touch(mode=0o600)
        if reading.dialect.name != "sqlite":
            _copy_rows(reading, revision, locate(str(partial)))
        with closing(sqlite3.connect(partial)) as copy:
            if isinstance(original := reading.connection.driver_connection, sqlite3.Connection):
                original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, which opens on read-only media.
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.rename(path)


def _copy_rows(reading: Connection, revision: str, target: URL) -> None:
    with closing(Database(target)) as database, database.writer.begin() as writing:
        if inspect(writing).get_table_names():
            raise SeenoError("serve.backup_exists", place=describe(target))
        migrations.upgrade(writing, revision)
        schema = MetaData()
        schema.reflect(writing, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            rows = reading.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
            for some in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in some])
