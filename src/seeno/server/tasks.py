"""Background tasks that are neither forgotten nor allowed to fail in silence."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from seeno.errors import SeenoError

T = TypeVar("T")

_log = logging.getLogger("seeno.tables")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        # A refusal was logged where it arose, and whoever asked will ask again.
        if error is not None and not isinstance(error, SeenoError):
            _log.error("task failed", exc_info=error)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
