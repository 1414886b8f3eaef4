"""Moves for bots' seats. The strong levels think in workers, and ``easy`` stands in for them."""

import asyncio
import logging
import zlib
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple, TypeVar

from seeno.bots import LIGHT_LEVELS, make_bot
from seeno.rules import View
from seeno.server import thinking
from seeno.server.tasks import Tasks
from seeno.server.workers import BOT_NICENESS, Worker, WorkerLostError
from seeno.tables.limits import Limits
from seeno.tables.table import Seat, Table

T = TypeVar("T")

STAND_IN = "easy"
_LEAST_THINK_MS = 2
# How long a table waits for a worker, beyond twice the time to think.
_PATIENCE_SECONDS = 1.0
_WARM_UP_SECONDS, _HUNG_SECONDS, _RETRY_SECONDS = 600, 120, 60
_log = logging.getLogger("seeno.bots")


class Answer(NamedTuple):
    """``excuse`` says why, if the move is the stand-in's."""

    move: int
    excuse: str | None = None


class _Desk:
    """A worker, with what it has compiled and how much it has to do."""

    def __init__(self) -> None:
        self.worker = Worker(BOT_NICENESS)
        self.queued = 0
        self.overdue = 0
        self.warming = False
        self.warm: set[str] = set()
        self.failed_at: dict[str, float] = {}

    def caught_up(self, _: object) -> None:
        self.overdue -= 1


class BotPool:
    def __init__(self, limits: Limits, tasks: Tasks) -> None:
        self.thought = 0
        self.stood_in = 0
        self._limits = limits
        self._tasks = tasks
        self._desks = [_Desk() for _ in range(limits.bot_workers)]
        self._light = {level: make_bot(level) for level in LIGHT_LEVELS}

    @property
    def queued(self) -> int:
        return sum(desk.queued for desk in self._desks)

    @property
    def losses(self) -> int:
        return sum(desk.worker.losses for desk in self._desks)

    def prepare(self, table: Table, seat: Seat) -> bool:
        """Whether this seat's bot can think now. If not, its worker warms up in the background."""
        if seat.bot is None or seat.bot in LIGHT_LEVELS:
            return True
        desk, kind = self._desk(table, seat), _kind(table, seat)
        may_try = monotonic() - desk.failed_at.get(kind, -_RETRY_SECONDS) >= _RETRY_SECONDS
        if kind not in desk.warm and not desk.warming and may_try:
            desk.warming = True
            self._tasks.start(self._warm_up(desk, table, seat))
        return kind in desk.warm

    async def _warm_up(self, desk: _Desk, table: Table, seat: Seat) -> None:
        players = max(len(table.seats), table.rules.seats[0])
        work = partial(thinking.warm_up, table.game, table.rules.to_json(), players, seat.bot or "")
        try:
            await desk.worker.call_in_background(work, _WARM_UP_SECONDS)
            desk.warm.add(_kind(table, seat))
        except WorkerLostError:
            desk.warm.clear()
        except Exception:
            _log.exception("bot cannot start", extra={"level_name": seat.bot})
            desk.failed_at[_kind(table, seat)] = monotonic()
        finally:
            desk.warming = False

    async def move(self, table: Table, seat: Seat, view: View) -> Answer:
        level = seat.bot or STAND_IN
        if level in LIGHT_LEVELS:
            return Answer(self._light[level].move(view))
        desk = self._desk(table, seat)
        is_warm = self.prepare(table, seat)
        if is_warm and not desk.overdue and desk.queued < self._limits.bot_queue:
            most_ms = self._limits.bot_think_ms
            desk.queued += 1
            await asyncio.sleep(0)  # The table's other bots queue up, and all share the time.
            think_ms = max(most_ms / desk.queued, _LEAST_THINK_MS)
            work = partial(thinking.think, _identity(table, seat), level, view, think_ms)
            answer = self._tasks.start(self._ask(desk, work))
            await asyncio.wait([answer], timeout=_PATIENCE_SECONDS + 2 * most_ms / 1000)
            if not answer.done():
                desk.overdue += 1  # Nobody waits for this worker again until it has answered.
                answer.add_done_callback(desk.caught_up)
            elif (move := answer.result()) is not None and move in view["legal"]:
                self.thought += 1
                return Answer(move)
        self.stood_in += 1
        return Answer(self._light[STAND_IN].move(view), "bot_busy" if is_warm else "bot_cold")

    def game_over(self, table: Table, seat: Seat, view: View) -> None:
        desk = self._desk(table, seat)
        if _kind(table, seat) in desk.warm and desk.queued < self._limits.bot_queue:
            desk.queued += 1
            work = partial(thinking.game_over, _identity(table, seat), view)
            self._tasks.start(self._ask(desk, work))

    async def _ask(self, desk: _Desk, work: Callable[[], T]) -> T | None:
        try:
            return await desk.worker.call(work, _HUNG_SECONDS)
        except WorkerLostError:
            desk.warm.clear()
        except Exception as error:
            _log.error("bot failed", extra={"why": type(error).__name__})
        finally:
            desk.queued -= 1
        return None

    def _desk(self, table: Table, seat: Seat) -> _Desk:
        return self._desks[(zlib.crc32(table.first_code.encode()) + seat.id) % len(self._desks)]

    def stop(self) -> None:
        for desk in self._desks:
            desk.worker.stop()


def _identity(table: Table, seat: Seat) -> str:
    return f"{table.first_code}/{seat.id}"


def _kind(table: Table, seat: Seat) -> str:
    """What may need kernels of its own: the level, the variants, and a duel."""
    variants = [name for name, value in table.rules.to_json().items() if value is True]
    return f"{table.game} {seat.bot} {variants} {len(table.seats) <= 2}"
