"""What a route module may ask for, as annotations of its parameters."""

from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote

import orjson
from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer

from seeno.records.writing import GameRecord
from seeno.rules import Json, View
from seeno.server.database import Database
from seeno.server.jobs import CallerJobs
from seeno.server.live_table import LiveTable
from seeno.tables import snapshot
from seeno.tables.errors import ForbiddenError
from seeno.tables.table import Table
from seeno.text import Language
from seeno.web.caller import Caller

# Only for the OpenAPI description: the caller has read the token already.
BEARER = Depends(HTTPBearer(auto_error=False, description="A seat's token."))


async def _caller(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


TheCaller = Annotated[Caller, Depends(_caller)]


@dataclass(frozen=True, slots=True)
class Visit:
    """A caller at a table. ``seat`` is None for a spectator. ``table`` holds every secret."""

    live_table: LiveTable
    table: Table
    key: str | None

    @property
    def seat(self) -> int | None:
        return self.table.seat_held_by(self.key)

    def view(self) -> View:
        """Refused in the lobby, and without a seat."""
        return self.table.started().view(self.table.own_seat(self.key))

    def record(self) -> GameRecord:
        """Without what the caller may not know. Refused in the lobby."""
        return snapshot.record(self.table, self.seat)

    def check_hints_allowed(self) -> None:
        if not self.table.hints_allowed:
            raise ForbiddenError("server.hints_off")


async def _visit(code: str, caller: TheCaller, _: Annotated[object, BEARER]) -> Visit:
    live_table = await caller.live_table(code)
    live_table.visit(caller.key)
    return Visit(live_table, live_table.table, caller.key)


async def _language(caller: TheCaller) -> Language:
    return caller.language


async def _upload(request: Request, caller: TheCaller) -> bytes:
    caller.most_bytes = caller.services.limits.upload_bytes
    return await request.body()


async def _database(caller: TheCaller) -> Database:
    return caller.services.database


async def _jobs(caller: TheCaller) -> CallerJobs:
    return caller.jobs


TheVisit = Annotated[Visit, Depends(_visit)]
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
