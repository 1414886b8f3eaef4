"""The server itself: its health and metrics."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from sqlalchemy import select
from typing_extensions import TypedDict

from seeno.server.schema import tables
from seeno.tables import codes
from seeno.tables.errors import ForbiddenError, StorageError
from seeno.web.hooks import TheCaller, TheDatabase
from seeno.web.network import host_name, is_loopback

router = APIRouter(tags=["server"])


class Health(TypedDict):
    status: str


@router.get("/healthz")
async def health() -> Health:
    """The process is up."""
    return {"status": "ok"}


@router.get("/readyz")
async def readiness(caller: TheCaller, database: TheDatabase) -> Health:
    """The database can be read and written, and other processes are heard. Otherwise 503."""
    await database.read(lambda db: db.scalar(select(tables.c.code).limit(1)))
    await caller.services.writes.check()
    if not caller.services.cluster.is_listening:
        raise StorageError("serve.not_listening")
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(caller: TheCaller) -> Response:
    """For Prometheus: with the metrics token, or if none is set, from this machine only.

    Never through the tunnel.
    """
    from seeno.web.metrics import exposition

    if token := caller.services.settings.metrics_token:
        is_allowed = caller.key == codes.digest(token)
    else:
        is_local = is_loopback(caller.address) and is_loopback(host_name(caller.header(b"host")))
        is_allowed = is_local and not caller.header(b"x-forwarded-for")
    if caller.is_far:
        raise ForbiddenError("share.metrics_closed")
    if not is_allowed:
        raise ForbiddenError("server.metrics_closed")
    return Response(exposition(caller.services), media_type="text/plain; version=0.0.4")
