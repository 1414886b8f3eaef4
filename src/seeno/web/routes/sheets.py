"""Sheets over HTTP. The work is done in worker processes, so a big file delays no table."""

from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response

from seeno.records.history import history
from seeno.records.reading import read_game
from seeno.records.replay import replay
from seeno.records.sheets.export import MEDIA_TYPES, Format, export_sheet
from seeno.rules import Json
from seeno.rules.names import parse_options
from seeno.tables.errors import ConflictError
from seeno.text import Language
from seeno.web.hooks import (
    UPLOAD_BODY,
    TheCaller,
    TheJobs,
    TheLanguage,
    TheUpload,
    TheVisit,
    attachment,
)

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
    record, state = visit.record(), visit.table.state
    if state is not None and not state.history_is_open:
        raise ConflictError("sheet.round_hidden")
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
    game: str | None = None,
    rule: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """The record or sheet in the body, with what it misjudged and its turns as scenes."""
    options, most_rounds = parse_options(rule or ()), caller.services.limits.rounds
    answer = await jobs.run(_imported, data, game or None, options, most_rounds)
    return Response(answer, media_type="application/json")


def _download(sheet: bytes, name: str, format: Format) -> Response:
    return Response(sheet, headers=attachment(f"{name}.{format}"), media_type=MEDIA_TYPES[format])


def _record_as_sheet(record: Json, format: Format, language: Language) -> bytes:
    return export_sheet(replay(record), format, language)


def _file_as_sheet(
    data: bytes, most_rounds: int, format: Format, language: Language
) -> tuple[str, bytes]:
    game = read_game(data, most_rounds=most_rounds).replay
    return game.state.game, export_sheet(game, format, language)


def _imported(data: bytes, game: str | None, options: Json, most_rounds: int) -> bytes:
    reading = read_game(data, game, options, most_rounds=most_rounds)
    played = reading.replay
    return orjson.dumps(
        {
            **played.summary(),
            "record": played.record(),
            "findings": [finding.to_json() for finding in reading.findings],
            "history": history(played, whole=True),
        }
    )
