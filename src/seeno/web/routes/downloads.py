"""Plain links to files that a page has made. Browsers inside other apps can save nothing else."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Response
from typing_extensions import TypedDict

from seeno.tables.errors import NotFoundError
from seeno.web.hooks import UPLOAD_BODY, TheCaller, TheUpload, attachment
from seeno.web.recent import Recent

router = APIRouter(prefix="/api/downloads", tags=["downloads"])

FileName = Annotated[str, Query(pattern=r"^seeno[\w-]{0,60}\.(json|csv|xlsx|bgsplay)$")]
_files: Recent[tuple[str, bytes]] = Recent(32_000_000)


class HeldFile(TypedDict):
    path: str


@router.post("", openapi_extra=UPLOAD_BODY)
async def hold_file(data: TheUpload, caller: TheCaller, name: FileName) -> HeldFile:
    """Hold a file for a short while, and answer with its link."""
    caller.count_creation()
    key = secrets.token_urlsafe(18)
    _files.put(key, (name, data), len(data))
    return {"path": f"api/downloads/{key}"}


@router.get(
    "/{key}",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
async def fetch_file(key: str) -> Response:
    if (file := _files.get(key)) is None:
        raise NotFoundError("ui.download_expired")
    name, data = file
    return Response(data, headers=attachment(name), media_type="application/octet-stream")
