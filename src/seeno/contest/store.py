"""All that a contest has finished, in one SQLite file, so that it can go on after any stop."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from seeno.contest.result import ContestGame, Fault
from seeno.errors import SeenoError
from seeno.records.writing import GameRecord
from seeno.text import Message, Param
from seeno.text.typed import printable

STORE_NAME = "games.sqlite"
_VERSION = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS kept (name TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, result TEXT NOT NULL, record BLOB NOT NULL
);
PRAGMA user_version = {_VERSION};
"""


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)


def _unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


class ContestStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, name: str) -> Any:
        row = self._database.execute("SELECT value FROM kept WHERE name = ?", [name]).fetchone()
        return row and _unpack(row[0])

    def keep(
        self, name: str, value: object, games: Sequence[tuple[ContestGame, bytes]] = ()
    ) -> None:
        """The value and the games, with their packed records, are kept together or not at all."""
        rows = [(result.number, json.dumps(result), record) for result, record in games]
        with self._database:
            self._database.execute("REPLACE INTO kept VALUES (?, ?)", [name, pack(value)])
            self._database.executemany("REPLACE INTO games VALUES (?, ?, ?)", rows)

    def count_games(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM games").fetchone()[0])

    def games(self) -> Iterator[ContestGame]:
        for (result,) in self._database.execute("SELECT result FROM games ORDER BY number"):
            number, deal, entries, scores, places, faults = json.loads(result)
            yield ContestGame(number, deal, (*entries,), (*scores,), (*places,), (*faults,))

    def record(self, number: int) -> GameRecord:
        row = self._database.execute("SELECT record FROM games WHERE number = ?", [number])
        record: GameRecord = _unpack(row.fetchone()[0])
        return record

    def clear(self) -> None:
        with self._database:
            self._database.execute("DELETE FROM kept")
            self._database.execute("DELETE FROM games")
        self._database.execute("VACUUM")


@contextlib.contextmanager
def open_store(folder: Path) -> Iterator[ContestStore]:
    """It stays locked, so that two contests cannot share a folder."""
    path = folder / STORE_NAME
    shown = printable(str(path))
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=1)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            if database.execute("PRAGMA user_version").fetchone()[0] > _VERSION:
                raise SeenoError("contest.store_too_new", path=shown)
            database.executescript(_SCHEMA)
            yield ContestStore(database)
    except (sqlite3.Error, zlib.error) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise SeenoError("contest.store_busy", folder=printable(str(folder))) from error
        raise SeenoError("contest.store_failed", path=shown, why=str(error)) from error


def fault_to_json(fault: Fault) -> dict[str, Any]:
    written = {field.name: getattr(fault, field.name) for field in fields(fault)}
    return {**written, "cause": fault.cause.to_json()}


def fault_from_json(written: dict[str, Any]) -> Fault:
    return Fault(**{**written, "cause": _param(written["cause"])})


def _param(value: Any) -> Param:
    if isinstance(value, dict):
        return Message(value["key"], **{name: _param(v) for name, v in value["params"].items()})
    return list(map(_param, value)) if isinstance(value, list) else value
