"""What a route module may ask for, as annotations of its parameters."""

from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote

import orjson
from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer

from seeno.application.tables.visit import Visit
from seeno.rules import Json
from seeno.server.database import Database
from seeno.server.jobs import CallerJobs
from seeno.server.live_table import LiveTable
from seeno.text import Language
from seeno.web.caller import Caller

# Only for the OpenAPI description: the caller has read the token already.
BEARER = Depends(
    HTTPBearer(auto_error=False, description="A seat's or a pad's token, or a player's key.")
)


async def _caller(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


TheCaller = Annotated[Caller, Depends(_caller)]


@dataclass(frozen=True, slots=True)
class LiveVisit(Visit):
    live_table: LiveTable


async def _visit(code: str, caller: TheCaller, _: Annotated[object, BEARER]) -> LiveVisit:
    live_table = await caller.live_table(code)
    live_table.visit(caller.key)
    return LiveVisit(live_table.table, caller.key, live_table)


async def _language(caller: TheCaller) -> Language:
    return caller.language


async def _upload(request: Request, caller: TheCaller) -> bytes:
    caller.most_bytes = caller.services.limits.upload_bytes
    return await request.body()


async def _database(caller: TheCaller) -> Database:
    return caller.services.database


async def _jobs(caller: TheCaller) -> CallerJobs:
    return caller.jobs


TheVisit = Annotated[LiveVisit, Depends(_visit)]
TheLanguage = Annotated[Language, Depends(_language)]
TheUpload = Annotated[bytes, Depends(_upload)]
TheDatabase = Annotated[Database, Depends(_database)]
TheJobs = Annotated[CallerJobs, Depends(_jobs)]

# A route that takes ``TheUpload`` passes this as its ``openapi_extra``.
UPLOAD_BODY: Json = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def json_response(value: Any, headers: dict[str, str] | None = None) -> Response:
    """Far cheaper than returning a large value for FastAPI to encode."""
    return Response(orjson.dumps(value), headers=headers, media_type="application/json")


def attachment(filename: str) -> dict[str, str]:
    """The header that makes a browser save an answer as a file."""
    encoded = quote(filename, safe="", errors="replace")
    name = f'filename="{filename}"' if encoded == filename else f"filename*=UTF-8''{encoded}"
    return {"Content-Disposition": f"attachment; {name}"}
