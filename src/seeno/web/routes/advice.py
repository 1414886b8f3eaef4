"""Hints at a table, and the same advice for a position that was typed in."""

from functools import partial
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Response
from pydantic import ConfigDict, Field

from seeno.application.advice import Hint, hint_for
from seeno.application.tables.playing import note_hint
from seeno.rules import View
from seeno.server.jobs import CallerJobs
from seeno.study.advice.typed import geier_position, nimmt_position
from seeno.text import Message
from seeno.web.bodies import Body, Whole
from seeno.web.hooks import TheJobs, TheVisit

router = APIRouter(prefix="/api", tags=["coach"])

# Far above anything in play, so that the rules get to say what is wrong with too many.
_LONGEST = 200
Numbers = Annotated[list[Whole], Field(max_length=_LONGEST)]


class TypedPosition(Body):
    model_config = ConfigDict(extra="forbid")

    players: Whole = Field(examples=[4])
    rules: dict[str, Any] = Field({})


class NimmtPosition(TypedPosition):
    rows: list[Numbers] = Field(examples=[[[12, 14], [37], [43], [58]]], max_length=_LONGEST)
    hand: Numbers = Field(examples=[[3, 44, 90]])
    seen: Numbers = Field([])
    revealed: Numbers = Field([])
    marker: Whole | None = None


class GeierPosition(TypedPosition):
    prize: Whole = Field(examples=[6])
    turns: list[Numbers] = Field([], examples=[[[9, 15, 14, 2, 7]]], max_length=_LONGEST)
    pot: Numbers = Field([])


@router.get("/tables/{code}/hint", response_model=Hint)
async def hint(visit: TheVisit, jobs: TheJobs) -> Response:
    """Advice on the move that the caller is asked for, where the host allows hints."""
    view = visit.view_for_hint()
    answer = await _answer(jobs, view)
    await visit.live_table.run(partial(note_hint, step=view["step"], seat=view["seat"]))
    return answer


@router.post("/advise/nimmt", response_model=Hint)
async def advise_on_rows(typed: NimmtPosition, jobs: TheJobs) -> Response:
    """`seen` are cards already taken. With `revealed`, the asker's first, it advises on a row.

    `marker` is the marked row, from 0, under rules that have a marker.
    """
    return await _answer(jobs, nimmt_position(**typed.model_dump()))


@router.post("/advise/geier", response_model=Hint)
async def advise_on_pot(typed: GeierPosition, jobs: TheJobs) -> Response:
    """Each of the earlier `turns` is its prize and then everyone's number, the asker's first.

    With `pot`, the cards that lie on the table, turns that lead to another pot are refused.
    """
    return await _answer(jobs, geier_position(**typed.model_dump()))


async def _answer(jobs: CallerJobs, view: View) -> Response:
    return Response(await jobs.hint(_advice, view), media_type="application/json")


def _advice(view: View) -> bytes:
    return orjson.dumps(hint_for(view), Message.to_json)
