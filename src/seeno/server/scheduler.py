"""All that happens at a table without being asked: bots' moves, time-outs and a new host."""

from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic

from seeno.application.tables import playing, seating
from seeno.server.botpool import BotPool
from seeno.server.live_table import LiveTable, now_ms
from seeno.server.tasks import Tasks
from seeno.tables.limits import Limits
from seeno.tables.table import Table

NEVER = float("inf")
RETRY_SECONDS = 1.0
# After an outage, players get this long to reconnect before the clock starts again.
RESTART_GRACE_SECONDS = 5.0
# A time-out that is found this late means that the server could not take moves either.
LATE_SECONDS = 2.0
# Bots alone wait this long for someone who has just come to take a seat back.
RETURN_SECONDS = 3.0
# While people are still picking, a cold bot loses nothing by waiting this long for its worker.
COLD_WAIT_SECONDS = 5.0
# A host in the lobby is often in another app, sending the link to more friends.
LOBBY_PATIENCE = 4


class Scheduler:
    """It keeps nothing that matters: it works out from the table what is due.

    Each of its commands checks the table again, so several processes may schedule one table.
    """

    def __init__(self, live_table: LiveTable, bots: BotPool, tasks: Tasks, limits: Limits) -> None:
        self.live_table = live_table
        self.wake_at = NEVER
        self._bots = bots
        self._tasks = tasks
        self._limits = limits
        self._since = monotonic()
        self._loaded_at = now_ms()
        self._watched_since: float | None = None
        self._doing: set[object] = set()
        self._host_away: tuple[int | None, float] | None = None
        self._was_over = live_table.table.status == "finished"

    def start_what_is_due(self) -> None:
        table = self.live_table.table
        self.wake_at = self.live_table.watchers.next_expiry
        self._check_host(table)
        if table.state is None:
            # A worker warms up one level at a time.
            ready = [self._bots.prepare(table, seat) for seat in table.seats]
            if not all(ready):
                self._wake(monotonic() + RETRY_SECONDS)
        elif not table.state.finished:
            self._check_bots(table)
            self._check_clock(table)
        elif not self._was_over:
            self._was_over = True
            for index, seat in enumerate(table.seats):
                if seat.bot is not None:
                    self._bots.game_over(table, seat, table.state.view(index))

    def _check_host(self, table: Table) -> None:
        online = self.live_table.watchers.online
        # After the game a host has only claims to answer, and may well be reading the review.
        is_asked = any(not claim.denied for claim in table.claims.values())
        if table.host in online or (table.status == "finished" and not is_asked):
            self._host_away = None
            return
        if self._host_away is None or self._host_away[0] != table.host:
            self._host_away = (table.host, monotonic())
        heir = seating.successor(table, online)
        patience = 0 if table.host is None else self._limits.host_away_seconds
        if table.state is None:
            patience *= LOBBY_PATIENCE
        if heir is not None and heir in online and self._is_due(self._host_away[1] + patience):
            command = partial(seating.replace_host, absent=table.host, heir=heir)
            self._do("host", partial(self.live_table.run, command))

    def _check_bots(self, table: Table) -> None:
        waiting = table.waiting
        due = [seat for seat in waiting if not table.seats[seat].plays_by_hand]
        if not self._bots_may_play(table) or not due:
            return
        may_wait = len(due) < len(waiting) and monotonic() < self._since + COLD_WAIT_SECONDS
        for seat in due:
            if not self._bots.prepare(table, table.seats[seat]) and may_wait:
                self._wake(monotonic() + RETRY_SECONDS / 4)
            else:
                self._do((len(table.played), seat), partial(self._play_for, table, seat))

    def _bots_may_play(self, table: Table) -> bool:
        """With only bots left, they play at the screen's pace, and only while someone looks."""
        by_hand = any(seat.plays_by_hand for seat in table.seats)
        if by_hand or not self.live_table.watchers.online:
            self._watched_since = None
            return by_hand
        if self._watched_since is None:
            self._watched_since = monotonic()
        shown_at = _on_monotonic(table.ready_at)
        return self._is_due(max(shown_at, self._watched_since + RETURN_SECONDS))

    async def _play_for(self, table: Table, seat: int) -> None:
        assert table.state is not None
        step = table.state.step
        move, excuse = await self._bots.move(table, table.seats[seat], table.state.view(seat))
        await self.live_table.run(lambda change: playing.bot_move(change, seat, step, move, excuse))

    def _check_clock(self, table: Table) -> None:
        deadline = table.deadline
        if deadline is None or not any(table.seats[seat].plays_by_hand for seat in table.waiting):
            return
        is_late = now_ms() > deadline + LATE_SECONDS * 1000
        outage_at = now_ms() if is_late else max(self._loaded_at, self.live_table.failed_at)
        if table.ready_at < outage_at:
            after_ms = round(RESTART_GRACE_SECONDS * 1000)
            restart = partial(playing.restart_clock, outage_at=outage_at, after_ms=after_ms)
            self._do("clock", partial(self.live_table.run, restart))
        elif self._is_due(_on_monotonic(deadline)):
            self._do("clock", partial(self.live_table.run, playing.time_out))

    def _is_due(self, when: float) -> bool:
        if when > monotonic():
            self._wake(when)
            return False
        return True

    def _wake(self, when: float) -> None:
        self.wake_at = min(self.wake_at, when)

    def _do(self, job: object, work: Callable[[], Awaitable[None]]) -> None:
        if job not in self._doing:
            self._doing.add(job)
            self._tasks.start(self._finish(job, work))

    async def _finish(self, job: object, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        finally:
            # If it could not be stored, or was dropped, it will be found due again.
            self._doing.discard(job)
            self._wake(monotonic() + RETRY_SECONDS)


def _on_monotonic(at_ms: int) -> float:
    return monotonic() + (at_ms - now_ms()) / 1000
