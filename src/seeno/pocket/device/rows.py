"""The browser's storage as Python sees it: text by key. Its keys and text are a released format."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from seeno.application.pads import StoredPad
from seeno.tables.entries import LogEntry
from seeno.tables.log import Entry


class StoredRows:
    """``changes`` count only once the browser has stored them, and they come back as ``stored``.

    None stands for a row that is deleted.
    """

    def __init__(self) -> None:
        self.stored: dict[str, str | None] = {}
        self.changes: dict[str, str | None] = {}

    def get(self, key: str) -> str | None:
        return self.changes.get(key, self.stored.get(key))

    def codes(self, kind: str) -> list[str]:
        start = f"{kind}/"
        keys = {key for key in (*self.stored, *self.changes) if key.startswith(start)}
        return sorted(key.removeprefix(start) for key in keys if self.get(key))


class LogRows:
    """``table/CODE`` has a line of JSON for each entry: its time and its body."""

    def __init__(self, rows: StoredRows, on_append: Callable[[Sequence[Entry]], None]) -> None:
        self._rows = rows
        self._on_append = on_append

    def codes(self) -> list[str]:
        return self._rows.codes("table")

    def read(self, code: str, start: int) -> list[tuple[int, LogEntry]]:
        return [tuple(json.loads(line)) for line in self._lines(code)[start:]]

    def append(self, code: str, start: int, entries: Sequence[Entry]) -> None:
        lines = [compact([entry.at, entry.body]) for entry in entries]
        self._rows.changes[f"table/{code}"] = "\n".join([*self._lines(code), *lines])
        self._on_append(entries)

    def replace(self, code: str, log: Sequence[tuple[int, LogEntry]]) -> None:
        self._rows.changes[f"table/{code}"] = "\n".join(map(compact, log))

    def delete(self, code: str) -> None:
        self._rows.changes[f"table/{code}"] = None

    def _lines(self, code: str) -> list[str]:
        text = self._rows.get(f"table/{code}")
        return text.split("\n") if text else []


class PadRows:
    """``pad/CODE`` has what a server has in a pad's columns."""

    def __init__(self, rows: StoredRows) -> None:
        self._rows = rows

    def codes(self) -> list[str]:
        return self._rows.codes("pad")

    def get(self, code: str) -> StoredPad | None:
        text = self._rows.get(f"pad/{code}")
        return StoredPad(**json.loads(text)) if text else None

    def add(self, stored: StoredPad) -> None:
        self._rows.changes[f"pad/{stored.code}"] = compact(asdict(stored))

    def replace(self, stored: StoredPad) -> None:
        self.add(stored)

    def delete(self, code: str) -> None:
        self._rows.changes[f"pad/{code}"] = None


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
