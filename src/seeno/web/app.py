"""The ASGI application: every module of ``routes`` behind the gate."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Lifespan

from seeno.errors import SeenoError
from seeno.web import refusals, routes
from seeno.web.description import describe
from seeno.web.gate import Gate
from seeno.web.repeats import AnswerRepeats
from seeno.web.services import Services

_HTTP_ERRORS = {404: "server.not_found", 405: "server.wrong_method"}


def create_app(services: Services) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.start()
        yield
        await services.stop()

    app = routed_app(lifespan)
    return Gate(GZipMiddleware(AnswerRepeats(app), minimum_size=700, compresslevel=6), services)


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
    # Routes are tried in order, and most requests are moves.
    names = {module.name for module in pkgutil.iter_modules(routes.__path__)}
    for name in ["tables", *sorted(names - {"tables"})]:
        app.include_router(import_module(f"{routes.__name__}.{name}").router)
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
