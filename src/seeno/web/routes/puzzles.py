"""Puzzles. With a player's key as the bearer token, they follow that player's answers and games."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

import orjson
from fastapi import APIRouter, Response
from pydantic import Field

from seeno.application import puzzles
from seeno.rules import GameId
from seeno.server.live_table import now_ms
from seeno.server.players import SqlPlayers
from seeno.study.puzzles.codes import LONGEST_CODE
from seeno.study.puzzles.schedule import STEPS, GivenAnswer
from seeno.study.puzzles.tries import GRADES, PuzzleTry
from seeno.text import Message
from seeno.web.bodies import Body
from seeno.web.caller import Caller
from seeno.web.hooks import BEARER, TheCaller

router = APIRouter(prefix="/api/puzzles", tags=["puzzles"], dependencies=[BEARER])

T = TypeVar("T")

Step = Annotated[int, Field(ge=STEPS[0], le=STEPS[-1])]
_MOST_SEEN = 300
_EXAMPLE = "g1gwhS9BLs"


class PuzzleRequestBody(Body):
    game: GameId = "nimmt"
    code: str | None = None
    habit: str | None = None
    step: Step | None = None
    seen: list[Annotated[str, Field(max_length=LONGEST_CODE)]] = Field([], max_length=_MOST_SEEN)


class PuzzleAnswerBody(Body):
    code: str = Field(examples=[_EXAMPLE])
    right: bool = Field(examples=[True])
    grade: Annotated[int, Field(ge=GRADES[0], le=GRADES[-1])] | None = None
    own: bool = False
    step: Step = 0


@router.post("/question", response_model=puzzles.PuzzleQuestion)
async def ask_for_puzzle(body: PuzzleRequestBody, caller: TheCaller) -> Response:
    """The puzzle of a link's `code`, or the next one of a `game`, with its answers.

    `step` is that of the last `standing`, and `seen` has the codes already shown.
    """
    asked, jobs = puzzles.PuzzleRequest(**body.model_dump()), caller.jobs
    planned = await _read(caller, partial(puzzles.plan, key=caller.key, asked=asked, now=now_ms()))
    run = jobs.run_here if planned.entry else jobs.hint if planned.code else jobs.run
    found = await run(puzzles.question, planned)
    if planned.code and found["puzzle"] is None:
        aside = partial(puzzles.aside, key=caller.key, code=planned.code, now=now_ms())
        await _keep(caller, await _read(caller, aside))
    return Response(orjson.dumps(found, Message.to_json), media_type="application/json")


@router.post("/answer")
async def answer_puzzle(body: PuzzleAnswerBody, caller: TheCaller) -> puzzles.PuzzleReceipt:
    """Whether the first try was `right`. Until the puzzle is due again, no later answer counts."""
    answer = GivenAnswer(body.code, body.right, body.grade, body.own)
    work = partial(puzzles.receipt, key=caller.key, answer=answer, step=body.step, now=now_ms())
    receipt, changed = await _read(caller, work)
    if changed:
        await _keep(caller, changed)
    return receipt


async def _read(caller: Caller, work: Callable[[SqlPlayers], T]) -> T:
    reading = partial(caller.services.database.read, lambda link: work(SqlPlayers(link)))
    if caller.key is None:
        return await reading()
    with caller.guessing():
        return await reading()


async def _keep(caller: Caller, tried: PuzzleTry) -> None:
    database = caller.services.database
    await database.write(lambda link: puzzles.keep(SqlPlayers(link), caller.key, tried))
