"""Errors as HTTP answers: ``{"error": code, "message": sentence}``."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from pydantic import BaseModel
from starlette.responses import Response

from seeno.application.refusals import describe, status_of
from seeno.errors import SeenoError
from seeno.text import Language
from seeno.text.typed import printable, quote

_RETRY = {"Retry-After": "2"}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: _RETRY, 503: _RETRY}


class Refusal(BaseModel):
    """``error`` is for programs, and ``message`` for people, in the Accept-Language."""

    error: str
    message: str


def refuse(error: SeenoError, language: Language, status: int | None = None) -> Response:
    status = status or status_of(error)
    body = orjson.dumps(describe(error, language))
    return Response(body, status, _HEADERS.get(status), "application/json")


def from_validation(problems: Sequence[Mapping[str, Any]]) -> SeenoError:
    """Pydantic's first complaint, in words that exist in both languages."""
    problem = problems[0]
    place = [str(part) for part in problem["loc"]]
    if place[:1] in (["body"], ["query"], ["path"], ["header"]):
        del place[0]
    field = printable(".".join(place))[:60]
    if problem["type"] == "json_invalid":
        return SeenoError("server.not_json")
    if not field:
        return SeenoError("server.not_an_object")
    if problem["type"] == "missing":
        return SeenoError("server.missing_field", field=field)
    if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return SeenoError("server.unknown_field", field=field)
    return SeenoError("server.bad_field", field=field, value=quote(problem.get("input")))
