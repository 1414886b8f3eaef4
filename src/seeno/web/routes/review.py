"""Reviews, and playing on from one. The work is done in pieces in the lowest-priority workers."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

import orjson
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import ConfigDict, Field

from seeno.application.play_on import PlayedOn, play_on
from seeno.application.refusals import describe
from seeno.application.review import (
    ReviewEvent,
    ReviewProgress,
    StagedReport,
    staged_report,
    views_to_judge,
)
from seeno.errors import SeenoError
from seeno.records.reading import read_game
from seeno.records.replay import Replay, replay
from seeno.records.sheets.understanding import Understanding
from seeno.records.writing import GameRecord
from seeno.rules import Json
from seeno.rules.names import parse_options
from seeno.text import Message
from seeno.web.bodies import Body, Whole
from seeno.web.caller import Caller
from seeno.web.corrections import TheCorrections
from seeno.web.hooks import UPLOAD_BODY, TheCaller, TheJobs, TheUpload, TheVisit, json_response
from seeno.web.polled_reviews import ReviewWork, TellProgress
from seeno.web.reviews import PIECE, PiecesDone, advice_from, advise_on_piece, in_pieces

router = APIRouter(tags=["coach"])

_STREAM = "text/event-stream"
_EVENT = {"$ref": f"#/components/schemas/{ReviewEvent.__name__}"}
_ANSWERS: dict[int | str, Json] = {
    200: {"content": {_STREAM: {"schema": _EVENT}}},
    202: {
        "description": "With `Prefer: respond-async`: how far it is. Send the same request again.",
        "content": {"application/json": {"schema": _EVENT}},
    },
}
# A proxy closes a stream that stays silent, so a review that waits keeps saying so.
_REPEAT_SECONDS = 10


class _Pieces(NamedTuple):
    """The views of a seat's decisions, as bytes, which cost little to hold while they wait."""

    decisions: int
    views: list[bytes]


_Reading = Callable[[], Awaitable[tuple[GameRecord, _Pieces]]]


class PlayOn(Body):
    model_config = ConfigDict(extra="forbid")

    record: dict[str, Any]
    seat: Whole
    step: Whole
    level: str = Field(examples=["hard"])
    seed: Whole
    played: list[list[Whole]] = Field([])
    move: Whole | None = None


@router.get("/api/tables/{code}/review", response_model=StagedReport, responses=_ANSWERS)
async def review_table(
    request: Request, visit: TheVisit, caller: TheCaller, seat: int | None = None
) -> Response:
    """A seat's review, the caller's own unless `seat` is given, once the game is finished."""
    seat = visit.seat_to_review(seat)
    record = await caller.jobs.run_here(visit.record)

    async def read() -> tuple[GameRecord, _Pieces]:
        return record, await caller.jobs.run(_replayed, record, seat)

    return await _review(request, caller, orjson.dumps(record), seat, read)


@router.post(
    "/api/review", response_model=StagedReport, responses=_ANSWERS, openapi_extra=UPLOAD_BODY
)
async def review_file(
    request: Request,
    data: TheUpload,
    caller: TheCaller,
    jobs: TheJobs,
    seat: int,
    told: TheCorrections,
    rule: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """A seat's review of the record or sheet in the body."""
    options, most_rounds = parse_options(rule or ()), caller.services.limits.rounds
    read = partial(jobs.run, _read, data, told, options, most_rounds, seat)
    return await _review(request, caller, data, seat, read)


@router.post("/api/play-on", response_model=PlayedOn)
async def play_on_from(body: PlayOn, caller: TheCaller, jobs: TheJobs) -> Response:
    """One exchange of a game against bots that branches off from a record."""
    most_rounds = caller.services.limits.rounds
    return json_response(await jobs.run(play_on, **body.model_dump(), most_rounds=most_rounds))


async def _review(
    request: Request, caller: Caller, source: bytes, seat: int, read: _Reading
) -> Response:
    """``source`` is what ``read`` reads the game from."""
    services = caller.services

    async def work(tell: TellProgress) -> bytes:
        record, pieces = await read()
        advice = await services.reviews.advice_on(
            caller.address,
            pieces.views,
            advise_on_piece,
            lambda done: tell(_progress(done, pieces.decisions)),
        )
        staging = partial(_staged, record, seat, advice)
        return await services.jobs.review_pieces.run_admitted(staging)

    takes_stream = _STREAM in caller.header(b"accept")
    takes_polling = "respond-async" in caller.header(b"prefer")
    # A stream stays with one process and ends with its page, but a quick tunnel passes none.
    if takes_polling and (caller.is_far or not takes_stream):
        name = repr((caller.address, seat, request.url.query, hashlib.sha256(source).digest()))
        answer = await services.polled_reviews.poll(name, work)
    elif takes_stream:
        return await _streamed(caller, work)
    else:
        answer = await work(lambda _: None)
    if isinstance(answer, bytes):
        return Response(answer, media_type="application/json")
    return Response(orjson.dumps({"progress": answer}), 202, media_type="application/json")


async def _streamed(caller: Caller, work: ReviewWork) -> Response:
    """Progress comes first and the review last."""
    news: asyncio.Queue[ReviewProgress | None] = asyncio.Queue()

    async def events(progress: ReviewProgress | None) -> AsyncIterator[bytes]:
        try:
            while progress is not None:
                yield _event(orjson.dumps({"progress": progress}))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_REPEAT_SECONDS if "waiting" in progress else None):
                        progress = await news.get()
            yield _event(b'{"review":%b}' % await working)
        except SeenoError as error:
            yield _event(orjson.dumps(describe(error, caller.language)))
        finally:
            working.cancel()  # Whoever has left gives up their turn.

    working = caller.services.open_tables.tasks.start(work(news.put_nowait))
    working.add_done_callback(lambda _: news.put_nowait(None))
    if (first := await news.get()) is None:
        await working  # Bad input and a full queue are refused before the stream begins.
    return StreamingResponse(events(first), headers={"X-Accel-Buffering": "no"}, media_type=_STREAM)


def _progress(done: PiecesDone, decisions: int) -> ReviewProgress:
    progress: ReviewProgress = {"done": done.pieces * PIECE, "of": decisions}
    if done.is_waiting:
        progress["waiting"] = True
    return progress


def _event(data: bytes) -> bytes:
    return b"data: %b\n\n" % data


def _read(
    data: bytes, told: Understanding, options: Json, most_rounds: int, seat: int
) -> tuple[GameRecord, _Pieces]:
    """In one job, so that the first of many uploads need not wait for the others to be read."""
    game = read_game(data, rules=options, most_rounds=most_rounds, told=told).replay
    return game.record(), _in_pieces(game, seat)


def _replayed(record: GameRecord, seat: int) -> _Pieces:
    return _in_pieces(replay(record), seat)


def _in_pieces(game: Replay, seat: int) -> _Pieces:
    views = views_to_judge(game, seat)
    return _Pieces(len(views), in_pieces(views))


def _staged(record: GameRecord, seat: int, pieces: Sequence[bytes]) -> bytes:
    return orjson.dumps(staged_report(record, seat, advice_from(pieces)), Message.to_json)
