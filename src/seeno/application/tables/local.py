"""Tables on one device, with no server: the same commands, over any store of logs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from seeno.application.tables import Sender, playing, seating, setup
from seeno.application.tables.commands import decide
from seeno.application.tables.visit import Visit
from seeno.bots import Bot, make_bot, tell_game_over
from seeno.rules import Json
from seeno.tables import codes, snapshot
from seeno.tables.entries import LogEntry, OpenEntry
from seeno.tables.errors import ConflictError, ForbiddenError, NotFoundError
from seeno.tables.log import Change, Entry, apply, first_table
from seeno.tables.table import Table
from seeno.text import Language

T = TypeVar("T")

# Bots alone wait this long for someone who has just come to take a seat back.
_RETURN_MS = 3000
# A time-out that is found this late means that the page was closed, or the phone asleep.
_LATE_MS = 2000


class LogStore(Protocol):
    def read(self, code: str, start: int) -> Sequence[tuple[int, LogEntry]]:
        """The time and body of each entry from number ``start`` on."""

    def append(self, code: str, start: int, entries: Sequence[Entry]) -> None:
        """Keep them all, numbered from ``start``. Or raise, and keep none."""


def table_after(
    table: Table | None, code: str, entries: Sequence[tuple[int, LogEntry]]
) -> Table | None:
    for at, body in entries:
        if body["do"] == "open":
            table = first_table(code, body)
        elif table is None:
            raise ConflictError("server.damaged_table")
        else:
            table = apply(table, body, at)
    return table


class LocalTables:
    """Everyone is at this device, so nobody is ever offline."""

    def __init__(
        self, store: LogStore, now_ms: Callable[[], int], language: Language = "en"
    ) -> None:
        self.language = language
        self._store = store
        self._now_ms = now_ms
        self._tables: dict[str, Table] = {}
        self._bots: dict[tuple[str, int, str], Bot] = {}

    def create(self, fields: Json) -> setup.NewTable:
        return self._open(*setup.new_table(Sender(None, language=self.language), **fields))

    def show(self, code: str, token: str | None) -> snapshot.TableSnapshot:
        table = self.find(code)
        sender = self._sender(table, token)
        return snapshot.whole(table, sender.key, sender.online, self._now_ms())

    def carry_out(self, code: str, token: str | None, name: str, fields: Json) -> Json:
        table = self.find(code)
        sender = self._sender(table, token)
        if name == "rematch":
            return {"code": self._rematch(table, sender, fields)}
        answer = self._run(table.code, partial(decide, sender=sender, name=name, fields=fields))
        if name == "recover":
            ahead = partial(seating.recover_ahead, **fields, token=answer["token"])
            # A rematch may be gone, or have lost the seat.
            with suppress(NotFoundError, ForbiddenError):
                while table.next is not None:
                    table = self.find(table.next)
                    self._run(table.code, ahead)
        return answer

    def note_hint(self, code: str, step: int, seat: int) -> None:
        self._run(code, partial(playing.note_hint, step=step, seat=seat))

    def visit(self, code: str, token: str | None) -> Visit:
        table = self.find(code)
        return Visit(table, self._sender(table, token).key)

    def advance(self, code: str, watched_since: int = 0) -> int | None:
        """Do one thing that is due unasked: a bot's move, or a time-out.

        Answers with the time at which to call again, or None if only a command can change that.
        """
        table, now = self.find(code), self._now_ms()
        bots = [seat for seat in table.waiting if not table.seats[seat].plays_by_hand]
        if not bots:
            return self._check_clock(table, now)
        if not any(seat.plays_by_hand for seat in table.seats):
            due = max(table.ready_at, watched_since + _RETURN_MS)
            if now < due:
                return due
        state, seat = table.started(), bots[0]
        move = self._bot(table, seat).move(state.view(seat))
        self._run(code, partial(playing.bot_move, seat=seat, step=state.step, move=move))
        return now

    def _check_clock(self, table: Table, now: int) -> int | None:
        if table.deadline is None or now < table.deadline:
            return table.deadline
        if now > table.deadline + _LATE_MS:
            self._run(table.code, partial(playing.restart_clock, outage_at=now, after_ms=0))
        else:
            self._run(table.code, playing.time_out)
        return now

    def forget(self) -> None:
        """For when the store has lost, after all, what it was given."""
        self._tables.clear()

    def find(self, typed: str) -> Table:
        """The table as the store has it, even if another tab wrote there."""
        code = codes.read_code(typed)
        table = self._tables.get(code)
        table = table_after(table, code, self._store.read(code, table.size if table else 0))
        if table is None:
            raise NotFoundError("server.no_such_table")
        self._tables[code] = table
        return table

    def _sender(self, table: Table, token: str | None) -> Sender:
        key = None if token is None else codes.digest(token)
        table.check_known(key)
        online = [seat.id for seat in table.people] + [one.id for one in table.queue]
        return Sender(key, language=self.language, online=online)

    def _bot(self, table: Table, index: int) -> Bot:
        """`easy` covers a person. A seat keeps its bot through rematches."""
        seat = table.seats[index]
        level = seat.bot or "easy"
        identity = (table.first_code, seat.id, level)
        if identity not in self._bots:
            self._bots[identity] = make_bot(level)
        return self._bots[identity]

    def _rematch(self, table: Table, sender: Sender, fields: Json) -> str:
        setup.check_rematch(table, sender.key)
        if table.next is not None:
            return table.next
        code = self._open(*setup.new_rematch(table, sender, **fields))
        self._run(table.code, partial(setup.point_to_rematch, code=code, queue=table.queue))
        return self._tables[table.code].next or code

    def _open(self, opening: OpenEntry, command: Callable[[Change], T]) -> T:
        code = codes.new_code()
        while self._store.read(code, 0):
            code = codes.new_code()
        return self._store_change(Change.opening(code, opening, self._now_ms()), command)

    def _run(self, code: str, command: Callable[[Change], T]) -> T:
        before = self.find(code)
        answer = self._store_change(Change(before, self._now_ms()), command)
        table = self._tables[before.code]
        if before.status == "playing" and table.status == "finished":
            for index, seat in enumerate(table.seats):
                if seat.bot is not None:
                    tell_game_over(self._bot(table, index), table.started().view(index))
        return answer

    def _store_change(self, change: Change, command: Callable[[Change], T]) -> T:
        answer = command(change)
        table = change.table
        if change.entries:
            self._store.append(table.code, table.size - len(change.entries), change.entries)
        self._tables[table.code] = table
        return answer
