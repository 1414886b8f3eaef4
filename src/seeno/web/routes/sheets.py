"""Sheets over HTTP. The work is done in worker processes, so a big file delays no table."""

from dataclasses import replace
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response

from seeno.application import sheets
from seeno.errors import RecordError
from seeno.records.sheets.export import MEDIA_TYPES, Format
from seeno.records.sheets.understanding import Understanding
from seeno.rules import Json, Options
from seeno.rules.names import parse_options
from seeno.tables.errors import ConflictError
from seeno.text import Language
from seeno.web.corrections import TheCorrections
from seeno.web.hooks import (
    UPLOAD_BODY,
    TheCaller,
    TheJobs,
    TheLanguage,
    TheUpload,
    TheVisit,
    attachment,
)
from seeno.web.refusals import Refusal

router = APIRouter(prefix="/api")

_SHEET: dict[int | str, Json] = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}


@router.get("/tables/{code}/sheet.{format}", response_class=Response, responses=_SHEET)
async def read_sheet(
    visit: TheVisit,
    jobs: TheJobs,
    language: TheLanguage,
    format: Format,
    lang: Language | None = None,
) -> Response:
    """What the caller may know of the game. Refused while the rules hide the used cards."""
    state = visit.table.state
    if state is not None and not state.history_is_open:
        raise ConflictError("sheet.round_hidden")
    record = await jobs.run_here(visit.record)
    sheet = await jobs.run(sheets.export_record, record, format, lang or language)
    return _download(sheet, f"seeno-{visit.table.game}-{visit.table.code}", format)


@router.post("/export", response_class=Response, responses=_SHEET, openapi_extra=UPLOAD_BODY)
async def export_game(
    data: TheUpload,
    caller: TheCaller,
    jobs: TheJobs,
    format: Format = "csv",
    lang: Language | None = None,
) -> Response:
    """The record in the body, as a sheet."""
    most_rounds = caller.services.limits.rounds
    game, sheet = await jobs.run(
        sheets.export_file, data, most_rounds, format, lang or caller.language
    )
    return _download(sheet, f"seeno-{game}", format)


@router.post(
    "/import",
    response_model=sheets.ImportedGame,
    responses={400: {"model": sheets.ImportRefusal | Refusal}},
    openapi_extra=UPLOAD_BODY,
)
async def import_game(
    data: TheUpload,
    caller: TheCaller,
    jobs: TheJobs,
    told: TheCorrections,
    rule: Annotated[list[str] | None, Query()] = None,
    explain: bool = False,
) -> Response:
    """The record or sheet in the body, with how it was understood, and its turns as scenes.

    With `explain`, a refusal too says what was understood, and what a person could settle.
    """
    options, most_rounds = parse_options(rule or ()), caller.services.limits.rounds
    told, language = replace(told, can_answer=explain), caller.language if explain else None
    status, answer = await jobs.run(_imported, data, told, options, most_rounds, language)
    return Response(answer, status, media_type="application/json")


def _download(sheet: bytes, name: str, format: Format) -> Response:
    return Response(sheet, headers=attachment(f"{name}.{format}"), media_type=MEDIA_TYPES[format])


def _imported(
    data: bytes, told: Understanding, rules: Options, most_rounds: int, explain_in: Language | None
) -> tuple[int, bytes]:
    """In the worker, which encodes too: a long game's scenes would hold up the event loop."""
    try:
        return 200, orjson.dumps(sheets.import_game(data, told, rules, most_rounds))
    except RecordError as error:
        if explain_in is None:
            raise
        return 400, orjson.dumps(sheets.explain_refusal(error, explain_in))
