"""What can be read from a table. ``web/commands.py`` has what can be sent to it."""

import io
from functools import lru_cache

import orjson
from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from seeno.records.history import History, history
from seeno.records.replay import replay
from seeno.records.writing import GameRecord
from seeno.tables.snapshot import TableSnapshot
from seeno.web import commands
from seeno.web.caller import Caller
from seeno.web.hooks import TheCaller, TheJobs, TheVisit, attachment, json_response
from seeno.web.network import means_this_device

router = APIRouter(prefix="/api/tables", tags=["tables"])
commands.add_routes(router)

# A longer game takes long enough to replay that live tables would feel it.
_STEPS_REPLAYED_HERE = 120


class InviteLink(TypedDict):
    url: str
    reachable: bool


@router.get("/{code}", response_model=TableSnapshot)
async def read_table(visit: TheVisit) -> Response:
    """All that the caller may know. Without a token, what a spectator sees."""
    return json_response(visit.live_table.show(visit.key))


@router.get("/{code}/record", response_model=GameRecord)
async def read_record(visit: TheVisit, jobs: TheJobs, download: bool = False) -> Response:
    """Without other seats' hands until the round ends, and without their unshared notes."""
    filename = f"seeno-{visit.table.game}-{visit.table.code}.json"
    record = await jobs.run_here(visit.record)
    return json_response(record, attachment(filename) if download else None)


@router.get("/{code}/history", response_model=History)
async def read_history(visit: TheVisit, jobs: TheJobs) -> Response:
    """Each finished turn, as the screen plays it."""
    run = jobs.run if len(visit.table.played) > _STEPS_REPLAYED_HERE else jobs.run_here
    turns = await run(_history, await jobs.run_here(visit.record), visit.seat)
    return Response(turns, media_type="application/json")


def _history(record: GameRecord, seat: int | None) -> bytes:
    return orjson.dumps(history(replay(record), seat))


@router.get("/{code}/invite")
async def read_invitation(request: Request, caller: TheCaller, visit: TheVisit) -> InviteLink:
    """The link for friends, and whether another device can reach it."""
    site, reachable = site_for_friends(request, caller)
    return {"url": f"{site}/t/{visit.table.code}", "reachable": reachable}


@router.get(
    "/{code}/qr.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}}
)
async def read_qr_code(request: Request, caller: TheCaller, visit: TheVisit) -> Response:
    """The link for friends as a QR code."""
    url = f"{site_for_friends(request, caller)[0]}/t/{visit.table.code}"
    return Response(await caller.jobs.run_here(qr_code, url), media_type="image/svg+xml")


@lru_cache(maxsize=256)
def qr_code(url: str) -> bytes:
    import segno

    image = io.BytesIO()
    segno.make_qr(url, error="m").save(image, "svg", border=4, light="#fff", omitsize=True)
    return image.getvalue()


def site_for_friends(request: Request, caller: Caller) -> tuple[str, bool]:
    """This site's address as another device must type it, and whether it can get there.

    The query's ``via`` chooses among the machine's addresses.
    """
    network, host = caller.services.network, caller.header(b"host")
    if public := network.public_url or caller.services.tunnel.url:
        return public, True
    if caller.is_far:  # The tunnel closed during this request.
        return f"https://{host}", False
    asked = f"{request.scope['scheme']}://{host}"
    if not means_this_device(host):
        return asked, True
    urls, chosen = network.home_urls(), request.query_params.get("via", "")
    if not urls:
        return asked, False
    return chosen if chosen in urls else urls[0], True
