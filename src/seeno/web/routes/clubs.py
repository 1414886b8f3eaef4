"""Clubs over HTTP. Whoever has the code may look; a token is a member's or an organiser's."""

from contextlib import nullcontext, suppress
from functools import partial
from typing import Annotated, Any, get_type_hints

import orjson
from fastapi import APIRouter, Query, Request, Response

from seeno.application.clubs import files, organising, planning, showing
from seeno.application.clubs.change import ClubChange, StoredClub
from seeno.application.clubs.showing import ClubStandings, ShownClub, TableProgress
from seeno.clubs.club import ClubGame, members_of
from seeno.records import bgstats
from seeno.records.sheets.export import MEDIA_TYPES, Format
from seeno.rules import Json
from seeno.server import pads
from seeno.server.clubs import SqlClubs
from seeno.server.live_table import now_ms
from seeno.tables.errors import ConflictError, NotFoundError, TooManyError
from seeno.text import Message
from seeno.web import bodies
from seeno.web.caller import Caller
from seeno.web.club_commands import (
    CLUB_COMMANDS,
    ClubNameBody,
    PlanBody,
    change_club,
    read_club,
)
from seeno.web.commands import Done
from seeno.web.hooks import BEARER, UPLOAD_BODY, TheCaller, attachment, json_response
from seeno.web.routes.tables import InviteLink, qr_code, site_for_friends

router = APIRouter(prefix="/api/clubs", tags=["clubs"], dependencies=[BEARER])

MinutesEast = Annotated[int, Query(ge=-900, le=900)]
_SHEET: dict[int | str, Json] = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}
# A longer season takes long enough to rate that live tables would feel it.
_GAMES_RATED_HERE = 100
_PLAYS_TYPE = "application/octet-stream"


@router.post("")
async def found_club(body: ClubNameBody, caller: TheCaller) -> organising.NewClub:
    """Answers with the organiser's token and recovery code, which are stored only as digests."""
    caller.count_creation()

    def found(store: SqlClubs) -> organising.NewClub:
        if store.count() >= caller.services.limits.clubs:
            raise TooManyError("club.too_many_clubs")
        return organising.found(store, body.name, now_ms())

    return await caller.services.database.write(lambda link: found(SqlClubs(link)))


@router.get(
    "/{code}",
    response_model=ShownClub,
    responses={204: {"description": "Still at revision `since`"}},
)
async def show_club(code: str, caller: TheCaller, since: int | None = None) -> Response:
    def show(change: ClubChange, revision: int) -> ShownClub | None:
        stored = StoredClub(change.code, revision, change.club)
        return None if since == revision else showing.show(change.store, stored, caller.key)

    shown = await read_club(caller, code, show)
    return Response(status_code=204) if shown is None else json_response(shown)


@router.delete("/{code}", status_code=204)
async def delete_club(code: str, caller: TheCaller) -> None:
    """Organiser: with its roster and all its results. Its tables and pads stay."""
    change = await read_club(caller, code, lambda change, _: change)
    change.check_organiser()
    await caller.services.database.write(lambda link: SqlClubs(link).delete(change.code))


@router.post("/{code}/plan")
async def plan_seating(code: str, body: PlanBody, caller: TheCaller) -> Done:
    """Organiser: seat all who wait. Nothing begins until `plan/start`."""
    async with caller.services.jobs.thread.turn_of(caller.address):
        plan = await read_club(
            caller, code, lambda change, _: planning.propose(change, **dict(body))
        )
    await change_club(caller, code, partial(planning.adopt, plan=plan))
    return {}


def _add_command(name: str) -> None:
    shape, action = CLUB_COMMANDS[name]
    answer = get_type_hints(action)["return"]

    @router.post(
        f"/{{code}}/{name}",
        name=f"club_{action.__name__}",
        description=action.__doc__,
        response_model=Done if answer is type(None) else answer,
        openapi_extra=bodies.described(shape),
    )
    async def carry_out(code: str, request: Request, caller: TheCaller) -> Response:
        sent = bodies.parse_object(await request.body(), caller.services.limits.nesting)
        fields = bodies.checked(shape, sent).model_dump(exclude_unset=True)
        if name in ("join", "plan/start"):
            caller.count_creation()
        with caller.guessing() if name == "recover" else nullcontext():
            done: Any = await change_club(caller, code, partial(action, **fields))
        if name == "claims/answer":
            await _seat_new_phones(caller, code)
        return json_response(done or {})


for _name in CLUB_COMMANDS:
    _add_command(_name)


async def _seat_new_phones(caller: Caller, code: str) -> None:
    """Someone whose phone has died in the middle of a game goes on with the new one."""
    games, club = await read_club(
        caller, code, lambda change, _: (change.games_in_play(), change.club)
    )
    keys = {member["id"]: member["key"] for member in club["members"]}
    for game in games:
        if game["played_with"] == "phones":
            with suppress(NotFoundError, ConflictError):
                table = await caller.services.open_tables.find(game["code"])
                by_seat = [keys.get(member) for member in members_of(game)]
                await table.run(partial(planning.add_keys, keys=by_seat))


@router.get("/{code}/tables")
async def read_tables(code: str, caller: TheCaller) -> list[TableProgress]:
    """How far each game in play has come, and its scores."""
    games = await read_club(caller, code, lambda change, _: change.games_in_play())
    found = []
    for game in games:
        with suppress(NotFoundError, ConflictError):  # It was deleted, or is damaged.
            found.append(await _progress(caller, game))
    return found


async def _progress(caller: Caller, game: ClubGame) -> TableProgress:
    if game["played_with"] == "phones":
        live_table = await caller.services.open_tables.find(game["code"])
        return showing.progress_at_table(game, live_table.table.started())
    stored = await pads.find(caller.services.database, game["code"])
    text = await caller.services.pad_views.get(
        caller.address, showing.pad_so_far, stored.body, False
    )
    so_far: showing.ScoresSoFar = orjson.loads(text)
    return {**so_far, "game": game["id"]}


async def _season(
    caller: Caller, code: str, season: int | None
) -> tuple[StoredClub, list[ClubGame]]:
    def read(change: ClubChange, revision: int) -> tuple[StoredClub, list[ClubGame]]:
        stored = StoredClub(change.code, revision, change.club)
        return stored, showing.games_of_season(change.store, stored, season)

    return await read_club(caller, code, read)


@router.get("/{code}/standings")
async def read_standings(
    code: str, caller: TheCaller, season: int | None = None, evening: int | None = None
) -> ClubStandings:
    """Those of the present season, unless another is named, or an evening of it."""
    stored, games = await _season(caller, code, season)
    run = caller.jobs.run if len(games) > _GAMES_RATED_HERE else caller.jobs.run_here
    return await run(showing.standings_of, stored.club, games, season, evening)


@router.get("/{code}/standings.{format}", response_class=Response, responses=_SHEET)
async def read_standings_sheet(
    code: str,
    format: Format,
    caller: TheCaller,
    season: int | None = None,
    evening: int | None = None,
) -> Response:
    shown = await read_standings(code, caller, season, evening)
    sheet = await caller.jobs.run_here(files.standings_sheet, shown, format, caller.language)
    headers = attachment(f"seeno-standings.{format}")
    return Response(sheet, headers=headers, media_type=MEDIA_TYPES[format])


@router.get(
    "/{code}/plays", response_class=Response, responses={200: {"content": {_PLAYS_TYPE: {}}}}
)
async def export_plays(
    code: str,
    caller: TheCaller,
    season: int | None = None,
    evening: int | None = None,
    minutes_east: MinutesEast = 0,
) -> Response:
    """The games that count, as a file for BG Stats."""
    stored, games = await _season(caller, code, season)
    games = [game for game in games if evening in (None, game["evening"])]
    plays = await caller.jobs.run_here(files.export_plays, stored, games, minutes_east)
    return Response(plays, headers=attachment("seeno-plays.bgsplay"), media_type=_PLAYS_TYPE)


@router.post("/{code}/plays", response_model=files.ImportedPlays, openapi_extra=UPLOAD_BODY)
async def import_plays(
    code: str, request: Request, caller: TheCaller, minutes_east: MinutesEast = 0
) -> Response:
    """Organiser: add the plays of a BG Stats file to the present season."""
    await read_club(caller, code, lambda change, _: change.check_organiser())
    caller.count_creation()
    caller.most_bytes = bgstats.MOST_BYTES
    read = await caller.jobs.run(bgstats.read_plays, await request.body())
    adding = partial(files.import_plays, read=read, minutes_east=minutes_east)
    done = await change_club(caller, code, adding)
    return Response(orjson.dumps(done, Message.to_json), media_type="application/json")


@router.get("/{code}/invite")
async def read_club_link(code: str, request: Request, caller: TheCaller) -> InviteLink:
    """The link for the room, and whether another device can reach it."""
    found = await read_club(caller, code, lambda change, _: change.code)
    site, reachable = site_for_friends(request, caller)
    return {"url": f"{site}/club/{found}", "reachable": reachable}


@router.get(
    "/{code}/qr.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}}
)
async def read_club_qr_code(code: str, request: Request, caller: TheCaller) -> Response:
    link = await read_club_link(code, request, caller)
    return Response(await caller.jobs.run_here(qr_code, link["url"]), media_type="image/svg+xml")
