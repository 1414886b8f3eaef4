"""Whether a move could be stored just now."""

import asyncio
from time import monotonic

from seeno.server.journal import Journal
from seeno.server.tasks import Tasks

_FRESH_SECONDS = 1.0


class WriteCheck:
    """It writes for itself: a process that is sent no moves must still learn that it can again.

    Anyone may ask, so callers share one trial, and a success stands for a second.
    """

    def __init__(self, journal: Journal, tasks: Tasks) -> None:
        self._journal = journal
        self._tasks = tasks
        self._trial: asyncio.Task[None] | None = None
        self._good_until = 0.0
        self._failures_seen = 0

    async def check(self) -> None:
        """Raises the error that a move would get."""
        if monotonic() < self._good_until and self._journal.failures == self._failures_seen:
            return
        if self._trial is None or self._trial.done():
            self._trial = self._tasks.start(self._try())
        await asyncio.shield(self._trial)

    async def _try(self) -> None:
        failures = self._journal.failures
        await self._journal.store.try_writing()
        self._good_until, self._failures_seen = monotonic() + _FRESH_SECONDS, failures
