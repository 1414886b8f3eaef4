"""Score pads over HTTP."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

import orjson
from fastapi import APIRouter, Depends, Request, Response
from typing_extensions import TypedDict

from seeno.application import pads
from seeno.application.clubs.results import check_not_a_clubs, count_club_pad
from seeno.application.pads import CreatedPad, PadCode, ShownPad, StoredPad
from seeno.application.players.counting import count_pad
from seeno.records.writing import GameRecord
from seeno.server.clubs import SqlClubs
from seeno.server.live_table import now_ms
from seeno.server.pads import SqlPads, find
from seeno.server.players import SqlPlayers
from seeno.study.pad import showing
from seeno.study.pad.entries import Pad, PadSetup, SetupChange, Splice
from seeno.tables.errors import ForbiddenError, NotFoundError
from seeno.web.caller import Caller
from seeno.web.hooks import BEARER, TheCaller
from seeno.web.routes.tables import qr_code, site_for_friends

router = APIRouter(tags=["score pads"])

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class NewPad(PadSetup):
    game: str


class PadLink(TypedDict):
    url: str
    reachable: bool


async def _followed(code: str, caller: TheCaller, _: Annotated[object, BEARER]) -> StoredPad:
    """A keeper is never throttled, whatever others at the same address have tried."""
    try:
        stored = await find(caller.services.database, code)
    except NotFoundError:
        with caller.guessing():
            raise
    if caller.key == stored.key:
        return stored
    with caller.guessing():
        return stored


Followed = Annotated[StoredPad, Depends(_followed)]


async def _kept(stored: Followed, caller: TheCaller) -> StoredPad:
    if caller.key != stored.key:
        with caller.guessing():
            raise ForbiddenError("pad.not_keeper")
    return stored


Kept = Annotated[StoredPad, Depends(_kept)]


@router.post("/api/pads")
async def create_pad(body: NewPad, caller: TheCaller) -> CreatedPad:
    """Answers the pad's code and the keeper's token, which is stored only as a digest."""
    setup = PadSetup(body.players, body.rules, body.confirmed, counts_down=body.counts_down)
    pad = pads.new_pad(body.game, setup, caller.services.limits.name_length)
    caller.count_creation()
    return await _write(caller, lambda store: pads.create(store, pad))


@router.get(
    "/api/pads/{code}",
    response_model=ShownPad,
    responses={204: {"description": "Still at revision `since`"}},
)
async def read_pad(stored: Followed, caller: TheCaller, since: int | None = None) -> Response:
    """Every entry, and all that follows from them."""
    if since == stored.revision:
        return Response(status_code=204)
    return await _shown(stored, caller)


@router.post("/api/pads/{code}/edits", response_model=ShownPad)
async def edit_pad(edit: Splice | SetupChange, stored: Kept, caller: TheCaller) -> Response:
    """Stored before it is answered. 409 if what it changes is no longer as the edit saw it."""
    longest = caller.services.limits.name_length

    def write(store: SqlPads) -> StoredPad:
        edited = pads.edit(store, stored.code, edit, longest)
        count_pad(SqlPlayers(store.connection), edited, now_ms())
        count_club_pad(SqlClubs(store.connection), edited, now_ms())
        return edited

    edited = await _write(caller, write)
    caller.services.background_reviews.wake()
    return await _shown(edited, caller)


@router.post("/api/pads/{code}/preview", response_model=ShownPad)
async def preview_edit(edit: Splice | SetupChange, stored: Kept, caller: TheCaller) -> Response:
    """The pad as this edit would leave it. Nothing is stored."""
    return await _shown(pads.preview(stored, edit, caller.services.limits.name_length), caller)


@router.post("/api/pads/{code}/again")
async def play_again(stored: Kept, caller: TheCaller) -> PadCode:
    """The pad for the same players' next game, made if there is none. It has the same token."""
    await _check_not_a_clubs(caller, stored)
    if made := await _write(caller, lambda store: pads.next_game(store, stored.code)):
        return made
    caller.count_creation()
    return await _write(caller, lambda store: pads.play_again(store, stored.code))


@router.delete("/api/pads/{code}", status_code=204)
async def delete_pad(stored: Kept, caller: TheCaller) -> None:
    await _check_not_a_clubs(caller, stored)
    await _write(caller, lambda store: store.delete(stored.code))


async def _check_not_a_clubs(caller: Caller, stored: StoredPad) -> None:
    await caller.services.database.read(lambda link: check_not_a_clubs(SqlClubs(link), stored))


@router.get("/api/pads/{code}/record", response_model=GameRecord)
async def read_pad_record(stored: Followed, caller: TheCaller) -> Response:
    """The game up to the first entry that is missing, still open or does not fit."""
    return Response(await _seen(showing.record, stored, caller), media_type="application/json")


@router.get("/api/pads/{code}/invite")
async def read_pad_link(request: Request, stored: Followed, caller: TheCaller) -> PadLink:
    """The link for followers, and whether another device can reach it."""
    site, reachable = site_for_friends(request, caller)
    return {"url": f"{site}/pad/{stored.code}", "reachable": reachable}


@router.get(
    "/api/pads/{code}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def read_pad_qr_code(request: Request, stored: Followed, caller: TheCaller) -> Response:
    """The link for followers as a QR code."""
    link = await read_pad_link(request, stored, caller)
    return Response(await caller.jobs.run_here(qr_code, link["url"]), media_type="image/svg+xml")


async def _write(caller: Caller, action: Callable[[SqlPads], T]) -> T:
    database, keep_days = caller.services.database, caller.services.settings.keep_days
    return await database.write(lambda connection: action(SqlPads(connection, keep_days)))


async def _seen(view: Callable[[Pad, bool], object], stored: StoredPad, caller: Caller) -> bytes:
    is_keeper = caller.key == stored.key
    return await caller.services.pad_views.get(caller.address, view, stored.body, is_keeper)


async def _shown(stored: StoredPad, caller: Caller) -> Response:
    about = pads.heading(stored, caller.key)
    shown = await _seen(showing.show, stored, caller)
    # Two objects joined as they are, since the second is large and already encoded.
    return Response(orjson.dumps(about)[:-1] + b"," + shown[1:], media_type="application/json")
