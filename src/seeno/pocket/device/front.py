"""The worker's way in. Text and bytes cross the border, and nothing else."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from time import time_ns

from seeno.application.players.counting import count_table
from seeno.application.refusals import describe, status_of
from seeno.application.tables.local import LocalTables
from seeno.errors import SeenoError
from seeno.pocket.device.calls import Call, Reply, as_json
from seeno.pocket.device.player_rows import PlayerRows
from seeno.pocket.device.routes import ROUTES
from seeno.pocket.device.rows import LogRows, PadRows, StoredRows
from seeno.rules import Json
from seeno.tables.errors import NotFoundError
from seeno.text import Language, Message, catalogue


def _now_ms() -> int:
    return time_ns() // 1_000_000


def _described(error: SeenoError, language: Language) -> Json:
    """What would not be true without a server has a second wording, as on the pages."""
    second = Message(f"{error.message.key}_pocket", **error.message.params)
    area, _, name = second.key.partition(".")
    if name in catalogue(language, area):
        return {"error": error.code, "message": second.render(language)}
    return describe(error, language)


class Device:
    """Within one of the browser's transactions: ``learn``, then act, then ``take_changes``."""

    def __init__(self, now_ms: Callable[[], int] = _now_ms) -> None:
        self._rows = StoredRows()
        self._now_ms = now_ms
        self._players = PlayerRows(self._rows)
        self._logs = LogRows(self._rows, partial(count_table, self._players))
        self._tables = LocalTables(self._logs, now_ms)
        self._reviewing: tuple[tuple[str, str], Iterator[None]] | None = None
        # A game whose review fails must not keep the others waiting.
        self._failed: set[tuple[str, str]] = set()

    def learn(self, rows: str) -> None:
        """The rows that any tab has stored since the last time, as a JSON object."""
        news: dict[str, str | None] = json.loads(rows)
        for key, text in news.items():
            # A log only grows, unless its game was deleted, and perhaps restored since.
            if key.startswith("table/") and not (text or "").startswith(self._rows.get(key) or ""):
                self._tables.forget()
        self._rows.stored.update(news)

    def take_changes(self) -> str:
        changes, self._rows.changes = self._rows.changes, {}
        return json.dumps(changes)

    def forget(self) -> None:
        """A transaction failed, so memory may be ahead of the storage. Every row comes again."""
        self._rows.stored.clear()
        self._rows.changes.clear()
        self._tables.forget()

    def answer(self, request: str, data: bytes | memoryview) -> Reply:
        """``request`` is a JSON object with the rest of a ``Call``."""
        stores = self._tables, self._logs, PadRows(self._rows), self._players
        call = Call(*stores, self._now_ms(), bytes(data), **json.loads(request))
        self._tables.language = call.language
        try:
            if call.route not in ROUTES:
                raise NotFoundError("pocket.needs_server")
            found = ROUTES[call.route](call)
        except SeenoError as error:
            if self._rows.changes:
                self._rows.changes.clear()
                self._tables.forget()
            return Reply(status_of(error), as_json(_described(error, call.language)).encode())
        return found if isinstance(found, Reply) else Reply(200, as_json(found).encode())

    def advance(self, code: str, watched_since: int) -> int | None:
        try:
            return self._tables.advance(code, watched_since)
        except NotFoundError:
            return None  # Another tab has deleted it.

    def review_a_little(self) -> bool:
        """One short step in reviewing the players' games. False if none is waiting."""
        if self._reviewing is None:
            waiting = self._players.unreviewed()
            game = next((game for game in waiting if game not in self._failed), None)
            if game is None:
                return False
            from seeno.pocket.device.background_reviews import review_in_steps

            self._reviewing = game, review_in_steps(self._players, *game)
        game, steps = self._reviewing
        try:
            next(steps)
        except StopIteration:
            self._reviewing = None
        except Exception:
            self._reviewing = None
            self._failed.add(game)
            raise
        return True
