"""Keeps this process in step with others that use the same database."""

import asyncio
import logging
import threading
from functools import partial
from time import monotonic

from seeno.errors import SeenoError
from seeno.server.database import why
from seeno.server.live_table import LiveTable
from seeno.server.open_tables import TICK_SECONDS, OpenTables
from seeno.server.store import CHANNEL
from seeno.server.watchers import PRESENT_SECONDS

_HEARTBEAT_SECONDS = PRESENT_SECONDS / 3
_POLL_SECONDS = 0.5
_log = logging.getLogger("seeno.cluster")


class Cluster:
    """The log's primary key orders the writes. News only says where to look, and may be lost.

    A notification is ``PROCESS log CODE…`` or ``PROCESS here CODE:ID,ID…``, with no secret.
    """

    def __init__(self, open_tables: OpenTables) -> None:
        self._open_tables = open_tables
        self._tasks = open_tables.tasks
        self._database = open_tables.store.database
        self._behind: set[str] = set()
        self._reading: set[str] = set()
        self._unannounced: set[str] = set()
        self._stopping = threading.Event()
        # False while news from other processes cannot arrive.
        self.is_listening = self._database.is_sqlite

    def start(self) -> None:
        if self._database.is_sqlite:
            self._tasks.start(self._watch_file())
            return
        self._open_tables.on_presence = self._unannounced.add
        self._tasks.start(self._announce())
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._listen, args=[loop], name="seeno-listen", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        import psycopg

        def hear(payload: str | None) -> None:
            if not self._stopping.is_set():
                loop.call_soon_threadsafe(self._hear, payload)

        logged = None
        while not self._stopping.is_set():
            try:
                with self._database.connect_to_postgres() as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    self.is_listening, logged = True, None
                    hear(None)
                    while not self._stopping.is_set():
                        for news in connection.notifies(timeout=_HEARTBEAT_SECONDS):
                            hear(news.payload)
                        connection.execute("SELECT 1")  # A silent connection may be a dead one.
            except psycopg.Error as error:
                self.is_listening = False
                if why(error) != logged:
                    logged = why(error)
                    _log.warning("not listening", extra={"why": logged})
                self._stopping.wait(_POLL_SECONDS)

    def _hear(self, payload: str | None) -> None:
        """None says that listening has just begun, so anything may have been missed."""
        if payload is None:
            self._refresh_all()
            return
        process, kind, *items = [*payload.split(), "", ""]
        for item in items if process != self._open_tables.process else ():
            code, _, members = item.partition(":")
            live_table = self._open_tables.loaded(code)
            if live_table is not None and kind == "log":
                self._refresh(live_table)
            elif live_table is not None and kind == "here":
                if live_table.watchers.heard(process, map(int, filter(None, members.split(",")))):
                    self._unannounced.add(code)
                live_table.recount()

    def _refresh_all(self) -> None:
        for live_table in self._open_tables.live_tables:
            if live_table.watchers.sockets:
                self._refresh(live_table)

    def _refresh(self, live_table: LiveTable) -> None:
        code = live_table.table.code
        self._behind.add(code)
        if code not in self._reading:
            self._reading.add(code)
            self._tasks.start(self._catch_up(live_table))

    async def _catch_up(self, live_table: LiveTable) -> None:
        code = live_table.table.code
        try:
            while code in self._behind:
                self._behind.discard(code)
                await live_table.catch_up()
        except SeenoError:
            live_table.close()  # Better that its pages reconnect than that they wait for lost news.
        finally:
            self._reading.discard(code)

    async def _announce(self) -> None:
        heartbeat = monotonic()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            codes = set(self._unannounced)
            self._unannounced.clear()
            if monotonic() > heartbeat:
                heartbeat = monotonic() + _HEARTBEAT_SECONDS
                visited = [one for one in self._open_tables.live_tables if one.watchers.here]
                codes.update(live_table.table.code for live_table in visited)
            items = [
                f"{code}:{','.join(map(str, live_table.watchers.here))}"
                for code in codes
                if (live_table := self._open_tables.loaded(code))
            ]
            if items:
                notify = partial(self._open_tables.store.notify, kind="here", items=items)
                await asyncio.wait([self._tasks.start(self._database.write(notify))])

    async def _watch_file(self) -> None:
        """SQLite has no news, but it can say whether another process has written to the file."""
        seen = None
        while True:
            try:
                version = await self._database.on_writer(self._file_version)
            except SeenoError:
                version = seen
            if seen is not None and version != seen:
                self._open_tables.is_shared = True
                self._refresh_all()
            seen = version
            await asyncio.sleep(_POLL_SECONDS)

    def _file_version(self) -> object:
        connection = self._database.writer.raw_connection()
        try:
            cursor = connection.cursor()
            cursor.execute("PRAGMA data_version")
            return cursor.fetchall()
        finally:
            connection.close()
