"""Reviews, and playing on from one. The work is done in pieces in the lowest-priority workers."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from pydantic import ConfigDict, Field

from seeno.errors import SeenoError
from seeno.records.reading import read_game
from seeno.records.replay import replay
from seeno.rules import Json, View
from seeno.rules.names import parse_options
from seeno.study.advice import advise
from seeno.study.advice.figures import Advice
from seeno.study.review.report import Review
from seeno.study.review.retry import play_on
from seeno.study.review.staging import staged
from seeno.tables.errors import ConflictError, ForbiddenError
from seeno.text import Message
from seeno.web import refusals
from seeno.web.bodies import Body, Whole
from seeno.web.caller import Caller
from seeno.web.hooks import UPLOAD_BODY, TheCaller, TheJobs, TheUpload, TheVisit
from seeno.web.shell import page

router = APIRouter(tags=["coach"])

_STREAM = "text/event-stream"
_ANSWERS: dict[int | str, Json] = {200: {"content": {_STREAM: {}}}}
# About a fifth of a second: progress shows, and a hint waits no longer than this for its worker.
_PIECE = 8


class PlayOn(Body):
    model_config = ConfigDict(extra="forbid")

    record: dict[str, Any]
    seat: Whole
    step: Whole
    level: str = Field(examples=["hard"])
    seed: Whole
    played: list[list[Whole]] = Field([])
    move: Whole | None = None


@router.get("/review", include_in_schema=False)
async def review_page(request: Request) -> HTMLResponse:
    return page(request, "review", "board", "players", "result", "viewer", "coach", "review")


@router.get("/api/tables/{code}/review", responses=_ANSWERS)
async def review_table(visit: TheVisit, caller: TheCaller, seat: int | None = None) -> Response:
    """A seat's review, the caller's own unless `seat` is given, once the game is finished."""
    if visit.table.status != "finished":
        raise ConflictError("review.still_in_play")
    if (seat := visit.seat if seat is None else seat) is None:
        raise ForbiddenError("server.no_seat")
    return await _review(caller, visit.record(), seat)


@router.post("/api/review", responses=_ANSWERS, openapi_extra=UPLOAD_BODY)
async def review_file(
    data: TheUpload,
    caller: TheCaller,
    jobs: TheJobs,
    seat: int,
    game: str | None = None,
    rule: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """A seat's review of the record or sheet in the body."""
    options, most_rounds = parse_options(rule or ()), caller.services.limits.rounds
    record = await jobs.run(_read, data, game or None, options, most_rounds)
    return await _review(caller, record, seat)


@router.post("/api/play-on")
async def play_on_from(body: PlayOn, caller: TheCaller, jobs: TheJobs) -> Response:
    """One exchange of a game against bots that branches off from a record."""
    answer = await jobs.run(_play_on, body.model_dump(), caller.services.limits.rounds)
    return Response(answer, media_type="application/json")


async def _review(caller: Caller, record: Json, seat: int) -> Response:
    """With `Accept: text/event-stream`, progress comes first and the review last."""
    jobs = caller.jobs
    views = await jobs.run(_views, record, seat)
    advice: list[Advice] = []

    async def work() -> AsyncIterator[Json]:
        while len(advice) < len(views):
            yield {"done": len(advice), "of": len(views)}
            advice.extend(await jobs.run(_advise, views[len(advice) : len(advice) + _PIECE]))

    async def events() -> AsyncIterator[bytes]:
        try:
            async for progress in work():
                yield _event(orjson.dumps({"progress": progress}))
            yield _event(b'{"review":%b}' % await jobs.run(_staged, record, seat, advice))
        except SeenoError as error:
            yield _event(orjson.dumps(refusals.describe(error, caller.language)))

    if _STREAM in caller.header(b"accept"):
        return StreamingResponse(events(), headers={"X-Accel-Buffering": "no"}, media_type=_STREAM)
    async for _ in work():
        pass
    return Response(await jobs.run(_staged, record, seat, advice), media_type="application/json")


def _event(data: bytes) -> bytes:
    return b"data: %b\n\n" % data


def _read(data: bytes, game: str | None, options: Json, most_rounds: int) -> Json:
    return read_game(data, game, options, most_rounds=most_rounds).replay.record()


def _views(record: Json, seat: int) -> list[View]:
    return [decision.view for decision in Review.of(replay(record), seat).decisions]


def _advise(views: Sequence[View]) -> list[Advice]:
    return list(map(advise, views))


def _staged(record: Json, seat: int, advice: Sequence[Advice]) -> bytes:
    return orjson.dumps(staged(Review.of(replay(record), seat), advice), Message.to_json)


def _play_on(asked: Json, most_rounds: int) -> bytes:
    game = replay(asked.pop("record"), most_rounds=most_rounds)
    return orjson.dumps(play_on(game, **asked))
