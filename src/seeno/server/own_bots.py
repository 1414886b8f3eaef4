"""The owner's own bots, each seat's in a process of its own.

A request or a log holds only a bot's name, which is looked up among those given at the launch.
"""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

from seeno.arena.entrants import Entrant
from seeno.arena.seated import OwnBotFault, OwnBotSeat
from seeno.rules import View
from seeno.tables.limits import Limits
from seeno.tables.table import Seat, Table

T = TypeVar("T")

# A game that has not asked for a move this long gives up its process, if another needs one.
CROWDED_IDLE_SECONDS = 60
_SECONDS_TO_STOP = 1.5
_WARNING_SECONDS = 600
_log = logging.getLogger("seeno.bots")


@dataclass(frozen=True, slots=True)
class OwnBot:
    name: str
    entrant: Entrant
    games: tuple[str, ...]


class _Place:
    """Room for one process. Its thread ends one bot's before it starts the next one's."""

    def __init__(self, identity: object, bot: OwnBotSeat) -> None:
        self.identity, self.bot = identity, bot
        self.faults_logged: set[str] = set()
        self.is_playing = False
        self.used_at = monotonic()
        self._thread = ThreadPoolExecutor(1, "own-bot")
        self._latest: Future[Any] | None = None

    @property
    def is_busy(self) -> bool:
        return self._latest is not None and not self._latest.done()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        self.used_at = monotonic()
        future = self._thread.submit(work)
        self._latest = future
        return future

    def vacate(self) -> Future[None]:
        self.identity, self.is_playing = None, False
        self.faults_logged = set()
        return self.submit(self.bot.close)


class OwnBots:
    def __init__(self, bots: Sequence[OwnBot], limits: Limits) -> None:
        self.games = {bot.name: bot.games for bot in bots}
        self._entrants = {bot.name: bot.entrant for bot in bots}
        self._limits = limits
        self._places: list[_Place] = []
        self._warned_at = -math.inf

    async def move(self, table: Table, seat: Seat, index: int) -> int | str:
        """A legal move, or the key of ``STAND_INS`` that says why there is none."""
        if table.game not in self.games.get(seat.bot or "", ()):
            return "own_absent"
        place = self._place_of(table, seat) or self._take_place(table, seat)
        if place is None:
            self._warn_of_limit()
            return "bot_busy"
        place.is_playing, bot, state = True, place.bot, table.started()
        answer = await asyncio.wrap_future(place.submit(lambda: bot.move(state, index)))
        if isinstance(answer, OwnBotFault):
            if answer.kind not in place.faults_logged:
                place.faults_logged.add(answer.kind)
                _log_fault(table, seat, answer)
            return "own_failed"
        return answer

    def game_over(self, table: Table, seat: Seat, view: View) -> None:
        place = self._place_of(table, seat)
        if place is None or not place.is_playing:
            return
        place.is_playing, place.faults_logged, bot = False, set(), place.bot

        def tell() -> None:
            if fault := bot.game_over(view):
                _log_fault(table, seat, fault)

        place.submit(tell)

    def end_idle(self) -> None:
        before = monotonic() - self._limits.own_bot_idle_seconds
        for place in self._places:
            if place.identity and place.used_at < before and not place.is_busy:
                place.vacate()

    def stop(self) -> None:
        """They get a moment to save what they have learnt."""
        closing = [place.vacate() for place in self._places]
        wait(closing, _SECONDS_TO_STOP)
        for place in self._places:
            place.bot.interrupt()
        wait(closing)

    def _warn_of_limit(self) -> None:
        if monotonic() - self._warned_at > _WARNING_SECONDS:
            self._warned_at = monotonic()
            facts = {"own_bot_processes": self._limits.own_bot_processes}
            _log.warning("own bots are at their limit", extra=facts)

    def _place_of(self, table: Table, seat: Seat) -> _Place | None:
        identity = _identity(table, seat)
        return next((place for place in self._places if place.identity == identity), None)

    def _take_place(self, table: Table, seat: Seat) -> _Place | None:
        entrant = self._entrants[seat.bot or ""]
        bot = OwnBotSeat(entrant, self._limits.own_bot_seconds, secrets.randbits(32))
        if len(self._places) < self._limits.own_bot_processes:
            self._places.append(_Place(_identity(table, seat), bot))
            return self._places[-1]
        before = monotonic() - CROWDED_IDLE_SECONDS
        spare = [
            place
            for place in self._places
            if not place.is_busy and (not place.is_playing or place.used_at < before)
        ]
        if not spare:
            return None
        place = min(spare, key=lambda one: (bool(one.identity), one.is_playing, one.used_at))
        place.vacate()
        place.identity, place.bot = _identity(table, seat), bot
        return place


def _identity(table: Table, seat: Seat) -> object:
    """A seat keeps its process, and so what it has learnt, through rematches."""
    return table.first_code, seat.id, seat.bot


def _log_fault(table: Table, seat: Seat, fault: OwnBotFault) -> None:
    facts = {"bot": seat.bot, "table": table.code, "why": fault.cause, "output": fault.output}
    _log.warning("own bot failed", extra=facts)
