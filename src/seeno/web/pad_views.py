"""What follows from a pad's entries, worked out once however many follow the pad."""

import asyncio
import hashlib
from collections.abc import Callable
from functools import partial

import orjson

from seeno.application.pads import decoded
from seeno.server.jobs import CallerJobs, Jobs
from seeno.server.tasks import Tasks
from seeno.study.pad.entries import Pad
from seeno.web.recent import Recent

KEPT_BYTES = 16 * 1024 * 1024
# About thirty entries. A longer pad takes long enough that live tables would feel it.
_LONGEST_PLAYED_HERE = 3_000


class PadViews:
    def __init__(self, jobs: Jobs, tasks: Tasks) -> None:
        self._jobs = jobs
        self._tasks = tasks
        self._kept: Recent[bytes] = Recent(KEPT_BYTES)
        self._working: dict[str, asyncio.Task[bytes]] = {}

    async def get(
        self, address: str, view: Callable[[Pad, bool], object], body: str, keeper: bool
    ) -> bytes:
        """``view(pad, keeper)`` as JSON, for the pad whose JSON is ``body``."""
        key = f"{view.__qualname__} {keeper} {hashlib.sha256(body.encode()).hexdigest()}"
        if (kept := self._kept.get(key)) is not None:
            return kept

        async def work_out() -> bytes:
            work = partial(_encoded, view, body, keeper)
            try:
                if len(body) > _LONGEST_PLAYED_HERE:
                    answer = await self._jobs.pads.run_for(address, work)
                else:
                    answer = await CallerJobs(self._jobs, address).run_here(work)
            finally:
                del self._working[key]
            self._kept.put(key, answer, len(answer))
            return answer

        if key not in self._working:
            self._working[key] = self._tasks.start(work_out())
        return await asyncio.shield(self._working[key])


def _encoded(view: Callable[[Pad, bool], object], body: str, keeper: bool) -> bytes:
    return orjson.dumps(view(decoded(body), keeper))
