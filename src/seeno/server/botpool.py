"""Moves for bots' seats. Levels above ``easy`` think in workers, and a lower one may stand in.

``expert`` has workers of its own, so that its compiler never holds up ``normal`` or ``hard``.
"""

import asyncio
import logging
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import NamedTuple, TypeVar

from seeno.bots import LEVELS, LIGHT_LEVELS, make_bot
from seeno.rules import View
from seeno.server import thinking
from seeno.server.own_bots import OwnBot, OwnBots
from seeno.server.tasks import Tasks
from seeno.server.workers import BOT_NICENESS, Worker, WorkerLostError
from seeno.tables.limits import Limits
from seeno.tables.table import STAND_INS, Seat, Table

T = TypeVar("T")

_LEAST_THINK_MS = 2
# How long a table waits for a worker, beyond twice the time to think. A plain one may be starting.
_EXPERT_PATIENCE_SECONDS, _PLAIN_PATIENCE_SECONDS = 1.0, 10.0
_WARM_UP_SECONDS, _HUNG_SECONDS, _RETRY_SECONDS = 600, 120, 60
_log = logging.getLogger("seeno.bots")


class Answer(NamedTuple):
    """``excuse`` is a key of ``STAND_INS``, if the move is not the seat's own level's."""

    move: int
    excuse: str | None = None


class _BotWorker:
    """A worker, with what it has compiled and how much it has to do."""

    def __init__(self, patience: float) -> None:
        self.process = Worker(BOT_NICENESS)
        self.patience = patience
        self.queued = 0
        self.overdue = 0
        self.warming = False
        self.warm: set[str] = set()
        self.failed_at: dict[str, float] = {}

    def caught_up(self, _: object) -> None:
        self.overdue -= 1


class BotPool:
    def __init__(self, limits: Limits, tasks: Tasks, own: Sequence[OwnBot] = ()) -> None:
        self.own = OwnBots(own, limits)
        self.thought = 0
        self.stood_in = 0
        self._limits = limits
        self._tasks = tasks
        self._plain = [_BotWorker(_PLAIN_PATIENCE_SECONDS) for _ in range(limits.bot_workers)]
        self._experts = [_BotWorker(_EXPERT_PATIENCE_SECONDS) for _ in range(limits.bot_workers)]
        self._workers = self._plain + self._experts
        self._light = {level: make_bot(level) for level in LIGHT_LEVELS}

    @property
    def queued(self) -> int:
        return sum(worker.queued for worker in self._workers)

    @property
    def losses(self) -> int:
        return sum(worker.process.losses for worker in self._workers)

    async def start_plain_workers(self) -> None:
        """Otherwise each starts with its first move, which then takes a little longer."""
        for worker in self._plain:
            worker.queued += 1
            await self._ask(worker, thinking.load_plain_levels)

    def prepare(self, table: Table, seat: Seat) -> bool:
        """Whether this seat's bot can think now. If not, its worker warms up in the background."""
        if seat.bot != "expert":
            return True
        worker, kind = _worker_for(self._experts, table, seat), _kind(table)
        may_try = monotonic() - worker.failed_at.get(kind, -_RETRY_SECONDS) >= _RETRY_SECONDS
        if kind not in worker.warm and not worker.warming and may_try:
            worker.warming = True
            self._tasks.start(self._warm_up(worker, table))
        return kind in worker.warm

    async def _warm_up(self, worker: _BotWorker, table: Table) -> None:
        players = max(len(table.seats), table.rules.seats[0])
        work = partial(thinking.warm_up, table.game, table.rules.to_json(), players)
        try:
            await worker.process.call_in_background(work, _WARM_UP_SECONDS)
            worker.warm.add(_kind(table))
        except WorkerLostError:
            worker.warm.clear()
        except Exception:
            _log.exception("bot cannot start", extra={"level_name": "expert"})
            worker.failed_at[_kind(table)] = monotonic()
        finally:
            worker.warming = False

    async def move(self, table: Table, seat: Seat, view: View) -> Answer:
        if seat.bot is None or seat.bot in LIGHT_LEVELS:
            return Answer(self._light[seat.bot or "easy"].move(view))
        if seat.bot not in LEVELS:
            return await self._own_move(table, seat, view)
        is_ready = self.prepare(table, seat)
        if is_ready and (move := await self._think(seat.bot, table, seat, view)) is not None:
            self.thought += 1
            return Answer(move)
        self.stood_in += 1
        if seat.bot == "expert":
            excuse = "expert_busy" if is_ready else "expert_cold"
            if (move := await self._think(STAND_INS[excuse], table, seat, view)) is not None:
                return Answer(move, excuse)
        return Answer(self._light[STAND_INS["bot_busy"]].move(view), "bot_busy")

    async def _own_move(self, table: Table, seat: Seat, view: View) -> Answer:
        answer = await self.own.move(table, seat, view["seat"])
        if isinstance(answer, int):
            self.thought += 1
            return Answer(answer)
        self.stood_in += 1
        return Answer(self._light[STAND_INS[answer]].move(view), answer)

    async def _think(self, level: str, table: Table, seat: Seat, view: View) -> int | None:
        """None if the worker has too much to do, is late, or fails."""
        worker = _worker_for(self._experts if level == "expert" else self._plain, table, seat)
        if worker.overdue or worker.queued >= self._limits.bot_queue:
            return None
        most_ms = self._limits.bot_think_ms
        worker.queued += 1
        await asyncio.sleep(0)  # The table's other bots queue up, and all share the time.
        think_ms = max(most_ms / worker.queued, _LEAST_THINK_MS)
        work = partial(thinking.think, _identity(table, seat), level, view, think_ms)
        answer = self._tasks.start(self._ask(worker, work))
        await asyncio.wait([answer], timeout=worker.patience + 2 * most_ms / 1000)
        if not answer.done():
            worker.overdue += 1  # Nobody waits for this worker again until it has answered.
            answer.add_done_callback(worker.caught_up)
            return None
        return answer.result() if answer.result() in view["legal"] else None

    def game_over(self, table: Table, seat: Seat, view: View) -> None:
        """An expert's stand-in hears of it too."""
        if seat.bot in LIGHT_LEVELS:
            return
        if seat.bot not in LEVELS:
            self.own.game_over(table, seat, view)
            return
        workers = [_worker_for(self._plain, table, seat)]
        expert = _worker_for(self._experts, table, seat)
        if seat.bot == "expert" and _kind(table) in expert.warm:
            workers.append(expert)
        for worker in workers:
            if worker.process.is_running and worker.queued < self._limits.bot_queue:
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

    def stop(self) -> None:
        for worker in self._workers:
            worker.process.stop()
        self.own.stop()


def _worker_for(workers: list[_BotWorker], table: Table, seat: Seat) -> _BotWorker:
    """Always the same one, which remembers the bot. A table's bots are spread over them."""
    return workers[(zlib.crc32(table.first_code.encode()) + seat.id) % len(workers)]


def _identity(table: Table, seat: Seat) -> str:
    return f"{table.first_code}/{seat.id}"


def _kind(table: Table) -> str:
    """What may need kernels of its own: the game, the variants, and a duel."""
    variants = [name for name, value in table.rules.to_json().items() if value is True]
    return f"{table.game} {variants} {len(table.seats) <= 2}"
