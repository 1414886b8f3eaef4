"""The server itself: its health, and opening it to the home network."""

import hmac

from fastapi import APIRouter

from seeno.rules import Json
from seeno.tables.errors import ForbiddenError
from seeno.web.caller import Caller
from seeno.web.hooks import TheCaller

router = APIRouter(tags=["server"])


@router.get("/healthz")
async def health() -> Json:
    """The process is up."""
    return {"status": "ok"}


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
