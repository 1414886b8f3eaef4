"""Who is at a table right now, and what is pushed to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Literal, NotRequired

import orjson
from typing_extensions import TypedDict

from seeno.records.scenes import Scene
from seeno.rules import Board, View
from seeno.tables import snapshot
from seeno.tables.log import UNSHOWN, Entry
from seeno.tables.snapshot import ShownClock, ShownReaction, ShownSeat, TableSnapshot, You
from seeno.tables.table import Table

# A page that polls, or another process, counts as present for this long after its last word.
PRESENT_SECONDS = 10.0


class TableMessage(TableSnapshot):
    type: Literal["table"]


class PatchMessage(TypedDict):
    """The snapshot's keys to replace."""

    type: Literal["patch"]
    seq: int
    seats: NotRequired[list[ShownSeat]]
    board: NotRequired[Board | None]
    last: NotRequired[Scene | None]
    clock: NotRequired[ShownClock | None]
    reactions: NotRequired[list[ShownReaction]]
    picked: NotRequired[int | None]
    you: NotRequired[You | None]
    view: NotRequired[View | None]


@dataclass(slots=True, eq=False)
class Watcher:
    """An open socket. Neither function may block or raise."""

    key: str | None
    send: Callable[[bytes], None]
    close: Callable[[], None]


class Watchers:
    """``online`` holds members' ids, in this process and in others."""

    def __init__(self) -> None:
        self.sockets: list[Watcher] = []
        self.here: frozenset[int] = frozenset()
        self.online: frozenset[int] = frozenset()
        self._polling: dict[int, float] = {}
        self._elsewhere: dict[str, tuple[float, frozenset[int]]] = {}

    def polled(self, table: Table, key: str | None) -> bool:
        """Note a request. True if its sender was not known to be here."""
        member = table.visitor(key)
        if member in self._polling or member not in self.here:
            self._polling[member] = monotonic() + PRESENT_SECONDS
        return member not in self.here

    def left(self, table: Table, key: str | None) -> None:
        """The request to leave is no sign of being here."""
        self._polling.pop(table.visitor(key), None)

    def heard(self, process: str, members: Iterable[int]) -> bool:
        """Note who is at this table in another process. True if that one is new here."""
        is_new = process not in self._elsewhere
        self._elsewhere[process] = (monotonic() + PRESENT_SECONDS, frozenset(members))
        return is_new

    @property
    def next_expiry(self) -> float:
        times = [*self._polling.values(), *(until for until, _ in self._elsewhere.values())]
        return min(times, default=float("inf"))

    def recount(self, table: Table) -> bool:
        """True if the seats now look different."""
        now = monotonic()
        watching = {table.visitor(watcher.key) for watcher in self.sockets}
        self._polling = {
            member: until
            for member, until in self._polling.items()
            if until > now and member not in watching
        }
        self._elsewhere = {name: word for name, word in self._elsewhere.items() if word[0] > now}
        self.here = frozenset(watching.union(self._polling))
        before = self.online
        self.online = self.here.union(*(members for _, members in self._elsewhere.values()))
        return any((seat.id in before) != (seat.id in self.online) for seat in table.seats)

    def greet(self, watcher: Watcher, table: Table, now: int) -> None:
        shown = snapshot.whole(table, watcher.key, self.online, now)
        _send(watcher, {"type": "table", **shown})

    def push_seats(self, table: Table) -> None:
        if self.sockets:
            seats = snapshot.seats(table, self.online)
            for watcher in self.sockets:
                _send(watcher, {"type": "patch", "seq": table.seq, "seats": seats})

    def push(self, before: Table, entries: Sequence[Entry], now: int) -> None:
        """Tell each watcher what a commit changed for them, in as few bytes as it takes."""
        for entry in entries:
            # That someone has picked is no news if the same commit holds the reveal.
            is_sealed = entry.body["do"] == "pick" and entry.table.state is before.state
            is_shown = entry.body["do"] not in UNSHOWN
            if is_shown and (not is_sealed or entry.table.state is entries[-1].table.state):
                self._push_entry(before, entry, now)
            before = entry.table

    def _push_entry(self, before: Table, entry: Entry, now: int) -> None:
        table, kind = entry.table, entry.body["do"]
        if kind not in ("pick", "note", "deal", "react"):
            self._dismiss_strangers(table)
            self.recount(table)
        if not self.sockets or (table.state and table.state.needs_deal):
            return  # The deal is in the same commit, and is pushed with the turn before it.
        patch: PatchMessage = {"type": "patch", "seq": table.seq}
        if entry.body["do"] == "note":
            is_news = snapshot.last(table) != snapshot.last(before)
            if is_news:
                patch["last"] = snapshot.last(table)
            self._push_own(table, entry.body["note"]["seat"], patch, is_news)
        elif kind == "react":
            patch["reactions"] = snapshot.reactions(table, now)
            for watcher in self.sockets:
                _send(watcher, patch)
        elif entry.body["do"] == "pick" and table.state is before.state:
            is_news = table.seq != before.seq
            if is_news:
                patch["seats"] = snapshot.seats(table, self.online)
            self._push_own(table, entry.body["seat"], patch, is_news)
        elif kind == "pick" and table.status == "playing":
            play = snapshot.play(table, self.online, now)
            for watcher in self.sockets:
                _send(watcher, {"type": "patch", **play, **snapshot.private(table, watcher.key)})
        else:
            public = snapshot.public(table, self.online, now)
            for watcher in self.sockets:
                _send(watcher, {"type": "table", **public, **snapshot.private(table, watcher.key)})

    def _push_own(self, table: Table, seat: int, patch: PatchMessage, is_news: bool) -> None:
        """The seat's own pages always hear. The others do only if it is news to them."""
        for watcher in self.sockets:
            if table.tokens.get(watcher.key or "") == table.seats[seat].id:
                _send(watcher, {**patch, **snapshot.own(table, watcher.key)})
            elif is_news:
                _send(watcher, patch)

    def _dismiss_strangers(self, table: Table) -> None:
        for watcher in list(self.sockets):
            key = watcher.key
            if key is not None and key not in table.tokens and key not in table.claims:
                self.sockets.remove(watcher)
                watcher.close()


def _send(watcher: Watcher, message: TableMessage | PatchMessage) -> None:
    watcher.send(orjson.dumps(message))
