"""Reviews that go on between requests, for a visitor whom no stream and no slow answer reaches."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from seeno.application.review import ReviewProgress
from seeno.server.tasks import Tasks

ANSWER_SECONDS = 1
# Whoever has not asked again for this long has left, and gives up their turn.
ABANDONED_SECONDS = 15

TellProgress = Callable[[ReviewProgress], None]
ReviewWork = Callable[[TellProgress], Coroutine[Any, Any, bytes]]


@dataclass(slots=True)
class _PolledReview:
    task: asyncio.Task[bytes]
    expiry: asyncio.TimerHandle | None
    progress: ReviewProgress


class PolledReviews:
    """The queues that the work joins bound how many there are."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._by_name: dict[str, _PolledReview] = {}

    async def poll(self, name: str, work: ReviewWork) -> bytes | ReviewProgress:
        """The review, or how far it is. ``work`` is begun unless ``name`` is under way."""
        review = self._by_name.get(name) or self._begin(name, work)
        if review.expiry is not None:
            review.expiry.cancel()
        loop = asyncio.get_running_loop()
        review.expiry = loop.call_later(ABANDONED_SECONDS, self._forget, name, review)
        await asyncio.wait([review.task], timeout=ANSWER_SECONDS)
        if not review.task.done() or review.task.cancelled():
            return review.progress
        self._forget(name, review)
        return review.task.result()

    def _begin(self, name: str, work: ReviewWork) -> _PolledReview:
        def tell(progress: ReviewProgress) -> None:
            review.progress = progress

        review = _PolledReview(self._tasks.start(work(tell)), None, {"done": 0, "of": 0})
        self._by_name[name] = review
        return review

    def _forget(self, name: str, review: _PolledReview) -> None:
        review.task.cancel()
        if review.expiry is not None:
            review.expiry.cancel()
        if self._by_name.get(name) is review:
            del self._by_name[name]
