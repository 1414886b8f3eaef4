"""Opening the server to the home network or to far friends, and closing it again."""

import hmac
from typing import NotRequired

from fastapi import APIRouter
from typing_extensions import TypedDict

from seeno.tables.errors import ForbiddenError
from seeno.text import Sentence
from seeno.web import cloudflared
from seeno.web.caller import Caller
from seeno.web.hooks import TheCaller
from seeno.web.network import means_this_device
from seeno.web.tunnel import TunnelState

router = APIRouter(prefix="/api/server", tags=["server"])


class ShareStatus(TypedDict):
    """The public link. Only the owner is told of a ``problem``, and where to ``install`` from."""

    state: TunnelState
    url: NotRequired[str]
    problem: NotRequired[Sentence]
    install: NotRequired[str]


class ServerStatus(TypedDict):
    """``adapters`` names the network adapter behind each of the ``urls``.

    Others than the owner get ``share`` only while the public link is starting or on.
    """

    owner: bool
    lan: bool
    invited: bool
    urls: list[str]
    adapters: dict[str, str]
    share: NotRequired[ShareStatus]


@router.get("")
async def read_server(caller: TheCaller) -> ServerStatus:
    """Whether the caller launched this server (`X-Seeno-Owner`), and where phones find it."""
    network = caller.services.network
    # A public site's own addresses are nobody's business.
    is_public = caller.is_far or bool(network.public_url)
    sites = {} if is_public else network.home_sites()
    status: ServerStatus = {
        "owner": _is_owner(caller),
        "lan": network.is_open or is_public,
        "invited": network.is_invited and not is_public,
        "urls": list(sites),
        "adapters": sites if means_this_device(caller.header(b"host")) else {},
    }
    if status["owner"] or caller.services.tunnel.state in ("starting", "on"):
        status["share"] = _share_status(caller)
    return status


def _share_status(caller: Caller) -> ShareStatus:
    tunnel = caller.services.tunnel
    share: ShareStatus = {"state": tunnel.state}
    if tunnel.url:
        share["url"] = tunnel.url
    if tunnel.problem:
        share["problem"] = tunnel.problem.to_json()
    if tunnel.state in ("off", "failed") and not cloudflared.is_installed():
        share["install"] = cloudflared.DOWNLOADS
    return share


@router.post("/lan")
async def open_to_home_network(caller: TheCaller) -> ServerStatus:
    """Owner only: listen on every address, without a restart."""
    return await _invite(caller, True)


@router.delete("/lan")
async def close_to_home_network(caller: TheCaller) -> ServerStatus:
    """Owner only: listen on loopback again, and cut off the other devices."""
    return await _invite(caller, False)


@router.post("/share")
async def start_sharing(caller: TheCaller) -> ServerStatus:
    """Owner only: ask for a public link through cloudflared. `GET /api/server` tells the rest."""
    _check_owner(caller)
    await caller.services.tunnel.start()
    return await read_server(caller)


@router.delete("/share")
async def stop_sharing(caller: TheCaller) -> ServerStatus:
    """Owner only: end the public link, and cut off those who came by it."""
    _check_owner(caller)
    await caller.services.tunnel.stop()
    return await read_server(caller)


async def _invite(caller: Caller, is_invited: bool) -> ServerStatus:
    _check_owner(caller)
    await caller.services.network.set_invited(is_invited)
    return await read_server(caller)


def _check_owner(caller: Caller) -> None:
    if not _is_owner(caller):
        raise ForbiddenError("server.not_owner")


def _is_owner(caller: Caller) -> bool:
    given = caller.header(b"x-seeno-owner").encode()
    return not caller.is_far and hmac.compare_digest(given, caller.services.owner_key.encode())
