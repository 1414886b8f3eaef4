"""Sheets over HTTP. The work is done in worker processes, so a big file delays no table."""

from dataclasses import asdict
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response

from seeno.errors import RecordError
from seeno.records.history import history
from seeno.records.page_wording import for_a_page
from seeno.records.reading import read_game
from seeno.records.replay import replay
from seeno.records.sheets.checking import is_difference
from seeno.records.sheets.export import MEDIA_TYPES, Format, export_sheet
from seeno.records.sheets.understanding import SheetError, Understanding
from seeno.records.writing import GameRecord
from seeno.rules import Json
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
from seeno.web.refusals import describe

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
    sheet = await jobs.run(_record_as_sheet, record, format, lang or language)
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
    game, sheet = await jobs.run(_file_as_sheet, data, most_rounds, format, lang or caller.language)
    return _download(sheet, f"seeno-{game}", format)


@router.post("/import", openapi_extra=UPLOAD_BODY)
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
    language = caller.language if explain else None
    status, answer = await jobs.run(_imported, data, told, options, most_rounds, language)
    return Response(answer, status, media_type="application/json")


def _download(sheet: bytes, name: str, format: Format) -> Response:
    return Response(sheet, headers=attachment(f"{name}.{format}"), media_type=MEDIA_TYPES[format])


def _record_as_sheet(record: GameRecord, format: Format, language: Language) -> bytes:
    return export_sheet(replay(record), format, language)


def _file_as_sheet(
    data: bytes, most_rounds: int, format: Format, language: Language
) -> tuple[str, bytes]:
    game = read_game(data, most_rounds=most_rounds).replay
    return game.state.game, export_sheet(game, format, language)


def _imported(
    data: bytes, told: Understanding, options: Json, most_rounds: int, explain_in: Language | None
) -> tuple[int, bytes]:
    try:
        reading = read_game(data, rules=options, most_rounds=most_rounds, told=told)
    except RecordError as error:
        if explain_in is None:
            raise
        return 400, orjson.dumps(_refusal(error, explain_in))
    played = reading.replay
    answer = {
        **played.summary(),
        "record": played.record(),
        "findings": [{**f.to_json(), "differs": is_difference(f)} for f in reading.findings],
        "understood": reading.understood and reading.understood.to_json(),
        "history": history(played, whole=True),
    }
    return 200, orjson.dumps(answer)


def _refusal(error: RecordError, language: Language) -> Json:
    sheet = error if isinstance(error, SheetError) else SheetError.of(error.message)
    return {
        **describe(error, language),
        "plain": describe(SheetError.of(for_a_page(error.message)), language)["message"],
        "understood": sheet.understood and sheet.understood.to_json(),
        "question": sheet.question and asdict(sheet.question),
    }
