"""Players, their games and their progress. A player's key is the bearer token."""

import asyncio
import json
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import orjson
from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from seeno.application import pads
from seeno.application.players import backup, counting, identity, progress
from seeno.application.players.store import StoredPlayer
from seeno.rules import GameId
from seeno.server.live_table import now_ms
from seeno.server.pads import SqlPads
from seeno.server.players import SqlPlayers
from seeno.tables.errors import NotFoundError, TooManyError, UnknownCallerError
from seeno.text import Message
from seeno.web import bodies
from seeno.web.bodies import Body, Whole
from seeno.web.caller import Caller
from seeno.web.hooks import BEARER, UPLOAD_BODY, TheCaller, TheUpload, attachment, json_response
from seeno.web.routes.tables import qr_code, site_for_friends

router = APIRouter(prefix="/api", tags=["players"])

T = TypeVar("T")

Listed = Annotated[int, Query(ge=0, le=100_000)]
# Moves wait while a part is stored.
_MOST_GAMES_AT_ONCE, _MOST_PUZZLES_AT_ONCE = 50, 200


class NewPlayerBody(Body):
    name: str = Field(examples=["Aki"])
    key: str | None = None


class PlayerChangeBody(Body):
    name: str | None = None
    shared: bool | None = None


class PadPlayerBody(Body):
    name: str
    at: Whole | None = None


class BackupPartBody(Body):
    games: list[Any] = Field([], max_length=_MOST_GAMES_AT_ONCE)
    puzzles: list[Any] = Field([], max_length=_MOST_PUZZLES_AT_ONCE)


class PlayerLinks(TypedDict):
    """``qr`` is an SVG of the link that carries the key to another device, if that can reach it."""

    site: str
    reachable: bool
    qr: str


async def _player(caller: TheCaller, _: Annotated[object, BEARER]) -> StoredPlayer:
    with caller.guessing():
        return await _read(caller, lambda store: identity.known(store, caller.key))


ThePlayer = Annotated[StoredPlayer, Depends(_player)]


@router.post("/players")
async def create_player(body: NewPlayerBody, caller: TheCaller) -> identity.KeyedPlayer:
    """The key is stored only as a digest. Give one to bring a player here from a backup."""
    limits = caller.services.limits
    caller.count_creation()

    def create(store: SqlPlayers) -> identity.KeyedPlayer:
        player = identity.create(store, body.name, limits.name_length, body.key)
        if store.count() > limits.players:
            raise TooManyError("you.too_many_players")
        return player

    return await _write(caller, create)


@router.get("/player")
async def read_player(player: ThePlayer) -> identity.NamedPlayer:
    return identity.named(player)


@router.post("/player")
async def change_player(
    body: PlayerChangeBody, player: ThePlayer, caller: TheCaller
) -> identity.NamedPlayer:
    """Rename the player, or begin or stop sharing their progress."""
    longest = caller.services.limits.name_length
    return await _write(
        caller, lambda store: identity.change(store, player.id, longest, body.name, body.shared)
    )


@router.delete("/player", status_code=204)
async def delete_player(player: ThePlayer, caller: TheCaller) -> None:
    """With their results and puzzles. Tables and pads are everyone's, and stay."""
    await _write(caller, lambda store: store.delete(player.id))


@router.get("/player/links")
async def read_player_links(request: Request, _: ThePlayer, caller: TheCaller) -> PlayerLinks:
    site, reachable = site_for_friends(request, caller)
    # Not through the cache of QR codes, which would hold on to the key.
    qr = await caller.jobs.run_here(qr_code.__wrapped__, f"{site}/you#key={_key(caller)}")
    return {"site": site, "reachable": reachable, "qr": qr.decode()}


@router.get("/player/progress", response_model=progress.PlayerProgress)
async def read_progress(
    player: ThePlayer,
    caller: TheCaller,
    game: GameId | None = None,
    listed: Listed = progress.LISTED,
) -> Response:
    """Without `game`, of the one that they played last."""
    results = await _read(caller, lambda store: store.results(player.id))
    if not all(result["review"] for result in results):
        caller.services.background_reviews.wake()
    shown = await caller.jobs.run_here(progress.player_progress, player.name, results, game, listed)
    return Response(orjson.dumps(shown, Message.to_json), media_type="application/json")


@router.get("/shared/{share}", response_model=progress.PlayerProgress)
async def read_shared_progress(
    share: str, caller: TheCaller, game: GameId | None = None, listed: Listed = progress.LISTED
) -> Response:
    """The progress of a player who shares it. It opens none of their games."""
    with caller.guessing():
        is_a_share = share.isascii() and share.isprintable()
        player = await _read(caller, lambda store: store.shared_as(share)) if is_a_share else None
        if player is None:
            raise NotFoundError("you.not_shared")
    return await read_progress(player, caller, game, listed)


@router.post("/player/games", openapi_extra=UPLOAD_BODY)
async def count_file(
    data: TheUpload, player: ThePlayer, caller: TheCaller, seat: int, at: int | None = None
) -> counting.Counted:
    """Count a seat of the record or sheet in the body. `at` is when it was played, in ms."""
    limits = caller.services.limits
    caller.count_creation()
    when = counting.past_time(at, now_ms())
    game = await caller.jobs.run(counting.read_file, data, seat, when, limits.rounds)
    return await _write(
        caller, lambda store: counting.count_file(store, player.id, *game, limits.games_per_player)
    )


@router.get("/player/games/{id}", response_model=progress.OwnGame)
async def read_own_game(id: str, player: ThePlayer, caller: TheCaller) -> Response:
    return json_response(await _read(caller, lambda store: progress.own_game(store, player.id, id)))


@router.delete("/player/games/{id}", status_code=204)
async def remove_own_game(id: str, player: ThePlayer, caller: TheCaller) -> None:
    await _write(caller, lambda store: counting.remove(store, player.id, id))


@router.post("/pads/{code}/player", status_code=204)
async def count_pad(code: str, body: PadPlayerBody, player: ThePlayer, caller: TheCaller) -> None:
    """Count the pad's line with this name for the player, once its game is finished."""

    def join(store: SqlPlayers) -> None:
        pad = pads.find(SqlPads(store.connection), code)
        counting.join_pad(store, pad, player.id, body.name, counting.past_time(body.at, now_ms()))

    with caller.guessing():
        await _write(caller, join)


@router.get("/player/backup", response_model=backup.PlayerBackup)
async def back_up_player(_: ThePlayer, caller: TheCaller) -> Response:
    """All that is stored of the player, with their key."""
    async with caller.services.jobs.thread.turn_of(caller.address):
        whole = await _read(caller, lambda store: backup.back_up(store, [_key(caller)]))
        # In ASCII, which survives any editor and any mail.
        text = await asyncio.to_thread(json.dumps, whole, separators=(",", ":"))
    return Response(
        text, headers=attachment("seeno-backup-player.json"), media_type="application/json"
    )


@router.post("/player/restore", openapi_extra=bodies.described(BackupPartBody))
async def restore_player(
    data: TheUpload, player: ThePlayer, caller: TheCaller
) -> backup.RestoredGames:
    """Add some of a backup's games and puzzles. What the player has already stays as it is."""
    limits = caller.services.limits
    body = bodies.checked(BackupPartBody, bodies.parse_object(data, limits.nesting))
    caller.count_creation()
    part = await caller.jobs.run(backup.checked_part, body.games, body.puzzles, now_ms(), limits)
    return await _write(caller, lambda store: backup.restore(store, player.id, part, limits))


def _key(caller: Caller) -> str:
    if not (key := caller.header(b"authorization").partition(" ")[2].strip()):
        raise UnknownCallerError("you.unknown_player")
    return key


async def _read(caller: Caller, action: Callable[[SqlPlayers], T]) -> T:
    return await caller.services.database.read(lambda link: action(SqlPlayers(link)))


async def _write(caller: Caller, action: Callable[[SqlPlayers], T]) -> T:
    done = await caller.services.database.write(lambda link: action(SqlPlayers(link)))
    caller.services.background_reviews.wake()
    return done
