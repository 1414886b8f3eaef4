"""A built pocket site, offered at ``/pocket/`` when the server is started with ``--pocket``."""

import asyncio
import re
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from seeno.tables.errors import NotFoundError
from seeno.web.hooks import TheCaller
from seeno.web.pocket_folder import MEDIA_TYPES, POCKET_POLICY, file_of_page
from seeno.web.routes.pages import PageFiles

router = APIRouter(include_in_schema=False)

_POLICY = {"Content-Security-Policy": f"{POCKET_POLICY}; frame-ancestors 'none'"}
_SITE_PATH = re.compile(r"[\w./-]{0,200}", re.ASCII)


@router.get("/pocket")
@router.get("/pocket/{path:path}")
async def pocket_file(request: Request, caller: TheCaller) -> Response:
    folder, path = caller.services.settings.pocket, request.path_params.get("path", "")
    # The folder may be a repository too.
    is_hidden = any(part.startswith(".") for part in Path(path).parts)
    if folder is None or is_hidden or not _SITE_PATH.fullmatch(path):
        raise NotFoundError("server.not_found")
    base = f"{request.scope['root_path']}/pocket/"
    if not path and not request.scope["raw_path"].endswith(b"/"):
        # Without the slash, it is outside its service worker's reach.
        return RedirectResponse(base)
    if (html := await asyncio.to_thread(_page, folder, path)) is not None:
        based = re.sub('(?<=<base href=")[^"]*', lambda _: base, html, count=1)
        return HTMLResponse(based, headers={**_POLICY, "Cache-Control": "no-cache"})

    plain = path.removesuffix(".gz")
    files = PageFiles(directory=folder, check_dir=False)
    # Packed once by the builder, and not again for each phone.
    if "gzip" in caller.header(b"accept-encoding") and files.lookup_path(f"{plain}.gz")[1]:
        response = await files.get_response(f"{plain}.gz", request.scope)
        response.headers["Content-Type"] = MEDIA_TYPES.get(Path(plain).suffix, "text/plain")
        response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
    else:
        response = await files.get_response(path, request.scope)
    response.headers.update(_POLICY)
    return response


def _page(folder: Path, address: str) -> str | None:
    file = file_of_page(folder, address)
    # Asked for by its own name it goes unchanged, since the service worker checks its digest.
    return None if file is None or file == address else (folder / file).read_text("utf-8")
