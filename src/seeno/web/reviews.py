"""The slow part of reviews: done in turn and in pieces, and kept."""

import hashlib
import pickle
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import orjson

from seeno.rules import View
from seeno.server.jobs import Jobs
from seeno.study.advice import advise
from seeno.study.advice.figures import Advice
from seeno.web.recent import Recent

KEPT_BYTES = 32 * 1024 * 1024
KEPT_SECONDS = 24 * 3600
# About a fifth of a second: progress shows, and a review that was kept waits no longer than this.
PIECE = 8
# Enough for a game of ordinary length. A longer one then lets other addresses have their turn.
PIECES_PER_TURN = 16


class PiecesDone(NamedTuple):
    pieces: int
    is_waiting: bool


class Reviews:
    """A piece is a few of one seat's views, and ``advise`` answers it from those alone.

    So what is kept holds no note, and only someone who has the same views can find it.
    """

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._kept: Recent[bytes] = Recent(KEPT_BYTES, KEPT_SECONDS)

    async def advice_on(
        self,
        address: str,
        pieces: Sequence[bytes],
        advise: Callable[[bytes], bytes],
        tell: Callable[[PiecesDone], None],
    ) -> list[bytes]:
        """What ``advise`` answers to each piece. Progress is told before each wait and piece."""
        queue, workers, left = self._jobs.reviews, self._jobs.review_pieces, deque(pieces)
        advice: list[bytes] = []

        def skip_kept() -> None:
            while left and (kept := self._kept.get(_digest(left[0]))) is not None:
                advice.append(kept)
                left.popleft()

        async def take_turn() -> None:
            for _ in range(PIECES_PER_TURN):
                skip_kept()
                if left:
                    tell(PiecesDone(len(advice), is_waiting=False))
                    advice.append(await workers.run_admitted(partial(advise, left[0])))
                    self._kept.put(_digest(left.popleft()), advice[-1], len(advice[-1]))

        skip_kept()
        if not left:
            return advice
        with queue.joined(address) as line:
            if line.front.locked():
                tell(PiecesDone(len(advice), is_waiting=True))
            async with line.front:
                while left:
                    if queue.turns.locked():
                        tell(PiecesDone(len(advice), is_waiting=True))
                    async with queue.turns:
                        await take_turn()
        return advice


def in_pieces(views: Sequence[View]) -> list[bytes]:
    return [orjson.dumps(views[first : first + PIECE]) for first in range(0, len(views), PIECE)]


def advise_on_piece(piece: bytes) -> bytes:
    return pickle.dumps([advise(view) for view in orjson.loads(piece)])


def advice_from(pieces: Sequence[bytes]) -> list[Advice]:
    return [one for piece in pieces for one in pickle.loads(piece)]


def _digest(piece: bytes) -> str:
    return hashlib.sha256(piece).hexdigest()
