"""Plain links to files that a page has made. Browsers inside other apps can save nothing else."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Response

from seeno.tables.errors import NotFoundError
from seeno.web.hooks import TheCaller, TheUpload, attachment, json_response
from seeno.web.recent import Recent

router = APIRouter(prefix="/api/downloads", include_in_schema=False)

FileName = Annotated[str, Query(pattern=r"^seeno[\w-]{0,60}\.(json|csv|xlsx)$")]
_files: Recent[tuple[str, bytes]] = Recent(32_000_000)


@router.post("")
async def hold_file(data: TheUpload, caller: TheCaller, name: FileName) -> Response:
    caller.count_creation()
    key = secrets.token_urlsafe(18)
    _files.put(key, (name, data), len(data))
    return json_response({"path": f"api/downloads/{key}"})


@router.get("/{key}")
async def fetch_file(key: str) -> Response:
    if (file := _files.get(key)) is None:
        raise NotFoundError("ui.download_expired")
    name, data = file
    return Response(data, headers=attachment(name), media_type="application/octet-stream")
