"""Score pads over HTTP. The code lets anyone follow a pad; its token lets the keeper write."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.server import pads
from seeno.server.pads import StoredPad
from seeno.study.pad import showing
from seeno.study.pad.entries import Pad, Resetup, Setup, Splice, StaleEditError
from seeno.tables import codes
from seeno.tables.errors import ConflictError, ForbiddenError, NotFoundError, TooManyError
from seeno.tables.names import clean_name, likeness
from seeno.web.caller import Caller
from seeno.web.hooks import BEARER, TheCaller
from seeno.web.routes.tables import qr_code, site_for_friends
from seeno.web.shell import page

router = APIRouter(tags=["score pads"])

_WRITE_ATTEMPTS = 5


class NewPad(Setup):
    game: str


async def _followed(code: str, caller: TheCaller, _: Annotated[object, BEARER]) -> StoredPad:
    """A keeper is never throttled, whatever others at the same address have tried."""
    try:
        stored = await pads.find(caller.services.database, code)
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


@router.get("/pad", include_in_schema=False)
@router.get("/pad/{code}", include_in_schema=False)
async def pad_page(request: Request) -> HTMLResponse:
    return page(request, "pad", "result", "picker", "pad", "pad-editor")


@router.post("/api/pads")
async def create_pad(body: NewPad, caller: TheCaller) -> Json:
    """Answers the pad's code and the keeper's token, which is stored only as a digest."""
    setup = Setup(players=body.players, rules=body.rules, confirmed=body.confirmed)
    pad = Pad(game=body.game, setup=_named(setup, caller).spelled_out(body.game))
    caller.count_creation()
    token, services = codes.new_token(), caller.services
    key, keep_days = codes.digest(token), services.settings.keep_days
    return {"code": await pads.create(services.database, pad, key, keep_days), "token": token}


@router.get("/api/pads/{code}", responses={204: {"description": "Still at revision `since`"}})
async def read_pad(stored: Followed, caller: TheCaller, since: int | None = None) -> Response:
    """Every entry, and all that follows from them."""
    if since == stored.revision:
        return Response(status_code=204)
    return await _shown(stored, caller)


@router.post("/api/pads/{code}/edits")
async def edit_pad(edit: Splice | Resetup, stored: Kept, caller: TheCaller) -> Response:
    """Stored before it is answered. 409 if what it changes is no longer as the edit saw it."""
    database = caller.services.database
    for _ in range(_WRITE_ATTEMPTS):
        before = stored.pad()
        pad = _edited(before, edit, caller)
        written = stored if pad is before else await pads.update(database, stored, pad)
        if written is not None:
            return await _shown(written, caller)
        stored = await pads.find(database, stored.code)
    raise TooManyError("pad.busy")


@router.post("/api/pads/{code}/preview")
async def preview_edit(edit: Splice | Resetup, stored: Kept, caller: TheCaller) -> Response:
    """The pad as this edit would leave it. Nothing is stored."""
    pad = _edited(stored.pad(), edit, caller)
    return await _shown(replace(stored, body=pad.model_dump_json()), caller)


@router.post("/api/pads/{code}/again")
async def play_again(stored: Kept, caller: TheCaller) -> Json:
    """The pad for the same players' next game, made if there is none. It has the same token."""
    database, keep_days = caller.services.database, caller.services.settings.keep_days
    for _ in range(_WRITE_ATTEMPTS):
        pad = stored.pad()
        if pad.next is not None:
            with suppress(NotFoundError):
                return {"code": (await pads.find(database, pad.next)).code}
        caller.count_creation()
        code = await pads.create(database, pad.again(), stored.key, keep_days)
        if await pads.update(database, stored, pad.model_copy(update={"next": code})):
            return {"code": code}
        await pads.delete(database, code)
        stored = await pads.find(database, stored.code)
    raise TooManyError("pad.busy")


@router.delete("/api/pads/{code}", status_code=204)
async def delete_pad(stored: Kept, caller: TheCaller) -> None:
    await pads.delete(caller.services.database, stored.code)


@router.get("/api/pads/{code}/record")
async def read_pad_record(stored: Followed, caller: TheCaller) -> Response:
    """The game up to the first entry that is missing, still open or does not fit."""
    return Response(await _seen(showing.record, stored, caller), media_type="application/json")


@router.get("/api/pads/{code}/invite")
async def read_pad_link(request: Request, stored: Followed, caller: TheCaller) -> Json:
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


def _named(setup: Setup, caller: Caller) -> Setup:
    names = [clean_name(name, caller.services.limits.name_length) for name in setup.players]
    alike = [likeness(name) for name in names]
    for seat, name in enumerate(names):
        if alike[seat] in alike[:seat]:
            raise SeenoError("pad.same_name", name=name)
    return setup.model_copy(update={"players": tuple(names)})


def _edited(pad: Pad, edit: Splice | Resetup, caller: Caller) -> Pad:
    if isinstance(edit, Resetup):
        edit = edit.model_copy(update={"new": _named(edit.new, caller)})
    try:
        return pad.edited(edit)
    except StaleEditError as stale:
        raise ConflictError(stale.message.key) from None


async def _seen(view: Callable[[Pad, bool], object], stored: StoredPad, caller: Caller) -> bytes:
    is_keeper = caller.key == stored.key
    return await caller.services.pad_views.get(caller.address, view, stored.body, is_keeper)


async def _shown(stored: StoredPad, caller: Caller) -> Response:
    about = {"code": stored.code, "revision": stored.revision, "keeper": caller.key == stored.key}
    shown = await _seen(showing.show, stored, caller)
    # Two objects joined as they are, since the second is large and already encoded.
    return Response(orjson.dumps(about)[:-1] + b"," + shown[1:], media_type="application/json")
