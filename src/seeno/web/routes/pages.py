"""The pages, and the files and words that every page loads."""

import gzip
import hashlib
from functools import lru_cache
from os import PathLike, stat_result
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.datastructures import Headers
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from seeno.rules import GAMES
from seeno.text import Language, areas, catalogue
from seeno.web.hooks import TheCaller
from seeno.web.pages import PAGES, Page
from seeno.web.pocket_folder import MEDIA_TYPES
from seeno.web.shell import PageFacts, page_facts, page_html

router = APIRouter(include_in_schema=False)


class PageFiles(StaticFiles):
    def file_response(
        self,
        full_path: str | PathLike[str],
        stat_result: stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        response.headers["Content-Type"] = MEDIA_TYPES.get(Path(full_path).suffix, "text/plain")
        # Always revalidated, so an upgrade never mixes old modules with new ones.
        response.headers["Cache-Control"] = "no-cache"
        return response


class _KeptFiles(StaticFiles):
    """A page asks for dozens of small files, so each is read and compressed only once."""

    def file_response(
        self,
        full_path: str | PathLike[str],
        stat_result: stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        asked, path = Headers(scope=scope), Path(full_path)
        zipped = "gzip" in asked.get("accept-encoding", "")
        body, tag = _body_and_tag(path, stat_result.st_mtime_ns, zipped=zipped)
        headers = {"Cache-Control": "no-cache", "ETag": tag, "Vary": "Accept-Encoding"}
        if tag in asked.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        headers["Content-Type"] = MEDIA_TYPES.get(path.suffix, "text/plain")
        if zipped:
            headers["Content-Encoding"] = "gzip"
        return Response(body, status_code, headers)


@lru_cache(maxsize=1024)
def _body_and_tag(path: Path, changed_at: int, *, zipped: bool) -> tuple[bytes, str]:
    body = gzip.compress(path.read_bytes(), mtime=0) if zipped else path.read_bytes()
    return body, f'"{hashlib.sha256(body).hexdigest()[:16]}"'


_files = _KeptFiles(directory=Path(__file__).parent.parent / "static")


@router.get("/static/{path:path}")
async def static_file(request: Request, path: str) -> Response:
    return await _files.get_response(path, request.scope)


@router.get("/text/{language}")
async def words(language: Language, wanted: str = "") -> JSONResponse:
    """The catalogues named in ``wanted``, by area."""
    names = set(wanted.split(","))
    found = {area: catalogue(language, area) for area in areas() if area in names}
    return JSONResponse(found, headers={"Cache-Control": "no-cache"})


def _serve(page: Page) -> None:
    @router.get(f"/{page['address']}")
    async def show_page(request: Request, caller: TheCaller) -> HTMLResponse:
        wanted = request.headers.get("accept-language", "")
        base = request.scope.get("root_path", "").rstrip("/") + "/"
        settings = caller.services.settings
        facts: PageFacts = {
            **page_facts(),
            "offers_pocket": bool(settings.pocket),
            "own_bots": {
                game: [bot.name for bot in settings.own_bots if game in bot.games] for game in GAMES
            },
        }
        html = page_html(page, ["ja" if wanted.startswith("ja") else "en"], base, facts)
        return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


for _page in PAGES:
    _serve(_page)
