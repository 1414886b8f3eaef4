"""The server itself: its health and metrics, and opening it to the home network."""

import hmac

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from sqlalchemy import select

from seeno.rules import Json
from seeno.tables import codes
from seeno.tables.errors import ForbiddenError
from seeno.tables.schema import tables
from seeno.web.caller import Caller
from seeno.web.hooks import TheCaller, TheDatabase
from seeno.web.network import host_name, is_loopback

router = APIRouter(tags=["server"])


@router.get("/healthz")
async def health() -> Json:
    """The process is up."""
    return {"status": "ok"}


@router.get("/readyz")
async def readiness(caller: TheCaller, database: TheDatabase) -> Json:
    """The database can be read and written. Otherwise 503."""
    await database.read(lambda db: db.scalar(select(tables.c.code).limit(1)))
    await caller.services.writes.check()
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(caller: TheCaller) -> Response:
    """For Prometheus: with the metrics token, or if none is set, from this machine only."""
    from seeno.web.metrics import exposition

    if token := caller.services.settings.metrics_token:
        is_allowed = caller.key == codes.digest(token)
    else:
        is_local = is_loopback(caller.address) and is_loopback(host_name(caller.header(b"host")))
        is_allowed = is_local and not caller.header(b"x-forwarded-for")
    if not is_allowed:
        raise ForbiddenError("server.metrics_closed")
    return Response(exposition(caller.services), media_type="text/plain; version=0.0.4")


@router.get("/api/server")
async def read_server(caller: TheCaller) -> Json:
    """Whether the caller launched this server (`X-Seeno-Owner`), and where phones find it."""
    network, is_owner = caller.services.network, _is_owner(caller)
    # A public site's own addresses are nobody's business.
    urls = [] if network.public_url else network.home_urls()
    return {"owner": is_owner, "lan": network.is_open or bool(network.public_url), "urls": urls}


@router.post("/api/server/lan")
async def open_to_home_network(caller: TheCaller) -> Json:
    """Owner only: listen on every address, without a restart."""
    if not _is_owner(caller):
        raise ForbiddenError("server.not_owner")
    await caller.services.network.open_to_home_network()
    return await read_server(caller)


def _is_owner(caller: Caller) -> bool:
    given = caller.header(b"x-seeno-owner").encode()
    return hmac.compare_digest(given, caller.services.owner_key.encode())
