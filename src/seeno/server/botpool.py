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


class _BotWorker:
    """A worker, with what it has compiled and how much it has to do."""

    def __init__(self) -> None:
        self.process = Worker(BOT_NICENESS)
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
        self._workers = [_BotWorker() for _ in range(limits.bot_workers)]
        self._light = {level: make_bot(level) for level in LIGHT_LEVELS}

    @property
    def queued(self) -> int:
        return sum(worker.queued for worker in self._workers)

    @property
    def losses(self) -> int:
        return sum(worker.process.losses for worker in self._workers)

    def prepare(self, table: Table, seat: Seat) -> bool:
        """Whether this seat's bot can think now. If not, its worker warms up in the background."""
        if seat.bot is None or seat.bot in LIGHT_LEVELS:
            return True
        worker, kind = self._worker_for(table, seat), _kind(table, seat)
        may_try = monotonic() - worker.failed_at.get(kind, -_RETRY_SECONDS) >= _RETRY_SECONDS
        if kind not in worker.warm and not worker.warming and may_try:
            worker.warming = True
            self._tasks.start(self._warm_up(worker, table, seat))
        return kind in worker.warm

    async def _warm_up(self, worker: _BotWorker, table: Table, seat: Seat) -> None:
        players = max(len(table.seats), table.rules.seats[0])
        work = partial(thinking.warm_up, table.game, table.rules.to_json(), players, seat.bot or "")
        try:
            await worker.process.call_in_background(work, _WARM_UP_SECONDS)
            worker.warm.add(_kind(table, seat))
        except WorkerLostError:
            worker.warm.clear()
        except Exception:
            _log.exception("bot cannot start", extra={"level_name": seat.bot})
            worker.failed_at[_kind(table, seat)] = monotonic()
        finally:
            worker.warming = False

    async def move(self, table: Table, seat: Seat, view: View) -> Answer:
        level = seat.bot or STAND_IN
        if level in LIGHT_LEVELS:
            return Answer(self._light[level].move(view))
        worker = self._worker_for(table, seat)
        is_warm = self.prepare(table, seat)
        if is_warm and not worker.overdue and worker.queued < self._limits.bot_queue:
            most_ms = self._limits.bot_think_ms
            worker.queued += 1
            await asyncio.sleep(0)  # The table's other bots queue up, and all share the time.
            think_ms = max(most_ms / worker.queued, _LEAST_THINK_MS)
            work = partial(thinking.think, _identity(table, seat), level, view, think_ms)
            answer = self._tasks.start(self._ask(worker, work))
            await asyncio.wait([answer], timeout=_PATIENCE_SECONDS + 2 * most_ms / 1000)
            if not answer.done():
                worker.overdue += 1  # Nobody waits for this worker again until it has answered.
                answer.add_done_callback(worker.caught_up)
            elif (move := answer.result()) is not None and move in view["legal"]:
                self.thought += 1
                return Answer(move)
        self.stood_in += 1
        return Answer(self._light[STAND_IN].move(view), "bot_busy" if is_warm else "bot_cold")

    def game_over(self, table: Table, seat: Seat, view: View) -> None:
        worker = self._worker_for(table, seat)
        if _kind(table, seat) in worker.warm and worker.queued < self._limits.bot_queue:
            worker.queued += 1
            work = partial(thinking.game_over, _identity(table, seat), view)
            self._tasks.start(self._ask(worker, work))

    async def _ask(self, worker: _BotWorker, work: Callable[[], T]) -> T | None:
        try:
            return await worker.process.call(work, _HUNG_SECONDS)
        except WorkerLostError:
            worker.warm.clear()
        except Exception as error:
            _log.error("bot failed", extra={"why": type(error).__name__})
        finally:
            worker.queued -= 1
        return None

    def _worker_for(self, table: Table, seat: Seat) -> _BotWorker:
        """Always the same one, which remembers the bot. A table's bots are spread over them."""
        number = zlib.crc32(table.first_code.encode()) + seat.id
        return self._workers[number % len(self._workers)]

    def stop(self) -> None:
        for worker in self._workers:
            worker.process.stop()


def _identity(table: Table, seat: Seat) -> str:
    return f"{table.first_code}/{seat.id}"


def _kind(table: Table, seat: Seat) -> str:
    """What may need kernels of its own: the level, the variants, and a duel."""
    variants = [name for name, value in table.rules.to_json().items() if value is True]
    return f"{table.game} {seat.bot} {variants} {len(table.seats) <= 2}"
