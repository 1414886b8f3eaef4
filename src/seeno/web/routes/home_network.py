"""Opening the server to the home network, and closing it again."""

import hmac

from fastapi import APIRouter
from typing_extensions import TypedDict

from seeno.tables.errors import ForbiddenError
from seeno.web.caller import Caller
from seeno.web.hooks import TheCaller
from seeno.web.network import means_this_device

router = APIRouter(prefix="/api/server", tags=["server"])


class ServerStatus(TypedDict):
    """``adapters`` names the network adapter behind each of the ``urls``."""

    owner: bool
    lan: bool
    invited: bool
    urls: list[str]
    adapters: dict[str, str]


@router.get("")
async def read_server(caller: TheCaller) -> ServerStatus:
    """Whether the caller launched this server (`X-Seeno-Owner`), and where phones find it."""
    network = caller.services.network
    # A public site's own addresses are nobody's business.
    sites = {} if network.public_url else network.home_sites()
    return {
        "owner": _is_owner(caller),
        "lan": network.is_open or bool(network.public_url),
        "invited": network.is_invited,
        "urls": list(sites),
        "adapters": sites if means_this_device(caller.header(b"host")) else {},
    }


@router.post("/lan")
async def open_to_home_network(caller: TheCaller) -> ServerStatus:
    """Owner only: listen on every address, without a restart."""
    return await _invite(caller, True)


@router.delete("/lan")
async def close_to_home_network(caller: TheCaller) -> ServerStatus:
    """Owner only: listen on loopback again, and cut off the other devices."""
    return await _invite(caller, False)


async def _invite(caller: Caller, is_invited: bool) -> ServerStatus:
    if not _is_owner(caller):
        raise ForbiddenError("server.not_owner")
    await caller.services.network.set_invited(is_invited)
    return await read_server(caller)


def _is_owner(caller: Caller) -> bool:
    given = caller.header(b"x-seeno-owner").encode()
    return hmac.compare_digest(given, caller.services.owner_key.encode())
