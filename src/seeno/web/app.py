"""The ASGI application: every module of ``routes`` behind the gate."""

import pkgutil
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Lifespan, Receive, Scope, Send

from seeno.errors import SeenoError
from seeno.web import commands, refusals, routes
from seeno.web.description import describe
from seeno.web.gate import Gate
from seeno.web.repeats import AnswerRepeats
from seeno.web.services import Services

_MOVES = re.compile(r"/api/tables/([^/]+)/moves")
_HTTP_ERRORS = {404: "server.not_found", 405: "server.wrong_method"}


def create_app(services: Services) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.start()
        yield
        await services.stop()

    app = GZipMiddleware(AnswerRepeats(routed_app(lifespan)), minimum_size=700, compresslevel=6)
    return Gate(_with_shortcut_for_moves(app), services)


def _with_shortcut_for_moves(app: ASGIApp) -> ASGIApp:
    """A move goes straight to its route's own function.

    By way of FastAPI it takes a fifth more CPU, and with 1,000 tables one core falls behind.
    """
    take_move = commands.endpoint_of("moves")

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        is_post = scope.get("method") == "POST"
        if is_post and (move := _MOVES.fullmatch(scope["path"].removeprefix(scope["root_path"]))):
            with suppress(ClientDisconnect):
                response = await take_move(move[1], Request(scope, receive))
                await response(scope, receive, send)
        else:
            await app(scope, receive, send)

    return dispatch


class _App(FastAPI):
    openapi = describe


def routed_app(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    app = _App(
        title="Seeno",
        version="1",
        # The interactive pages would load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        responses={
            "4XX": {"model": refusals.Refusal, "description": "Refused"},
            503: {"model": refusals.Refusal, "description": "The database cannot be used just now"},
        },
        exception_handlers=dict.fromkeys(
            (SeenoError, RequestValidationError, HTTPException, ClientDisconnect), _refuse
        ),
    )
    for module in pkgutil.iter_modules(routes.__path__):
        app.include_router(import_module(f"{routes.__name__}.{module.name}").router)
    return app


async def _refuse(request: HTTPConnection, error: Exception) -> Response:
    language = request.scope["caller"].language
    if isinstance(error.__cause__, SeenoError) and isinstance(error, HTTPException):
        error = error.__cause__  # FastAPI wraps whatever goes wrong while it reads a body.
    if isinstance(error, RequestValidationError):
        error = refusals.from_validation(error.errors())
    if isinstance(error, ClientDisconnect):
        error = SeenoError("server.cut_short")
    if isinstance(error, SeenoError):
        return refusals.refuse(error, language)
    assert isinstance(error, HTTPException)
    refusal = SeenoError(_HTTP_ERRORS.get(error.status_code, "server.not_json"))
    response = refusals.refuse(refusal, language, error.status_code)
    response.headers.update(error.headers or {})
    return response
