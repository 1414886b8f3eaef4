"""Players' games are reviewed one at a time, while nobody is waiting for a review."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from seeno.application.players import reviewing
from seeno.application.players.reviewing import DueReview
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.server.database import Database
from seeno.server.jobs import Jobs
from seeno.server.live_table import now_ms
from seeno.server.players import SqlPlayers
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.study.progress.shapes import KeptReview
from seeno.web.reviews import Reviews, advice_from, advise_on_piece, in_pieces

# Other processes leave a game alone for this long, and one that failed is tried again after it.
RESERVED_SECONDS = 120
_MAKE_WAY_SECONDS = 0.5
_NO_ADDRESS = "background"
_log = logging.getLogger("seeno.reviews")


class BackgroundReviews:
    """It shares its pieces with the reviews that people ask for, so a game is judged once."""

    def __init__(self, database: Database, jobs: Jobs, reviews: Reviews) -> None:
        self._database = database
        self._jobs = jobs
        self._reviews = reviews
        self._is_due = asyncio.Event()

    def wake(self) -> None:
        self._is_due.set()

    async def run(self) -> None:
        while True:
            self._is_due.clear()
            try:
                while await self._review_one():
                    pass
            except SeenoError:
                pass  # A busy or failed database or worker was logged where it arose.
            except Exception:
                _log.exception("review failed")
            with suppress(TimeoutError):
                async with asyncio.timeout(RESERVED_SECONDS):
                    await self._is_due.wait()

    async def _review_one(self) -> bool:
        """False if there is none."""
        while self._jobs.reviews.pending:
            await asyncio.sleep(_MAKE_WAY_SECONDS)
        found = await self._database.read(lambda link: SqlPlayers(link).unreviewed(now_ms()))
        if found is None:
            return False
        if due := await self._database.write(partial(_reserve, *found)):
            workers = self._jobs.review_pieces
            pieces = await workers.run_admitted(partial(_pieces, due))
            advice = await self._reviews.advice_on(
                _NO_ADDRESS, pieces, advise_on_piece, lambda progress: None
            )
            review = await workers.run_admitted(partial(_kept, due, advice))
            await self._database.write(lambda link: reviewing.keep(SqlPlayers(link), due, review))
        return True


def _reserve(player: str, id: str, connection: Connection) -> DueReview | None:
    store, now = SqlPlayers(connection), now_ms()
    is_ours = store.reserve_review(player, id, now, now + RESERVED_SECONDS * 1000)
    return reviewing.due(store, player, id) if is_ours else None


def _pieces(due: DueReview) -> list[bytes]:
    return in_pieces([one.view for one in decisions_to_judge(replay(due.record), due.seat)])


def _kept(due: DueReview, pieces: Sequence[bytes]) -> KeptReview:
    decisions = decisions_to_judge(replay(due.record), due.seat)
    return kept_review(due.record["game"], decisions, advice_from(pieces), quick=False)
