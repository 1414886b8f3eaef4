"""A player in a backup file, which a server and the pocket site both write and read.

A file is restored a few games at a time, so that no table waits for it. Restoring only adds.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from seeno.application.players import counting, identity
from seeno.application.players.store import PlayerStore
from seeno.bots import LEVELS
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.records.writing import GameRecord
from seeno.rules import Json
from seeno.study.progress.checking import checked_review
from seeno.study.progress.results import result_of
from seeno.study.progress.shapes import KeptResult
from seeno.study.puzzles.tries import MOST_TRIES, PuzzleTry, checked_try
from seeno.tables import codes
from seeno.tables.limits import Limits

FORMAT = "seeno-backup"
VERSION = 1
_PAD_ID = re.compile(r"pad-[A-Z0-9]{1,32}")
_DAMAGE = (SeenoError, ValueError, TypeError, LookupError)


class BackedUpGame(KeptResult):
    record: GameRecord


class BackedUpPlayer(TypedDict):
    key: str
    name: str
    games: list[BackedUpGame]
    puzzles: list[PuzzleTry]


class PlayerBackup(TypedDict):
    """Only the pocket site fills ``tables``, ``pads`` and ``browser``."""

    format: str
    version: int
    players: list[BackedUpPlayer]
    tables: Json
    pads: Json
    browser: Json


class RestoredGames(TypedDict):
    added: int
    known: int
    damaged: int


class CheckedPart(NamedTuple):
    games: list[tuple[KeptResult, GameRecord]]
    tries: list[PuzzleTry]
    damaged: int


def back_up(store: PlayerStore, keys: Sequence[str]) -> PlayerBackup:
    players = [_backed_up(store, key) for key in keys]
    return {
        "format": FORMAT,
        "version": VERSION,
        "players": players,
        "tables": {},
        "pads": {},
        "browser": {},
    }


def _backed_up(store: PlayerStore, key: str) -> BackedUpPlayer:
    player = identity.known(store, codes.digest(key))
    games: list[BackedUpGame] = [
        {**result, "record": record}
        for result in store.results(player.id)
        if (record := store.record(player.id, result["id"]))
    ]
    return {"key": key, "name": player.name, "games": games, "puzzles": store.tries(player.id)}


def checked_part(
    games: Sequence[Any], puzzles: Sequence[Any], now: int, limits: Limits
) -> CheckedPart:
    """Each game is played through, which is slow. What is damaged is counted and left out."""
    whole, tries = [], []
    for game in games:
        with suppress(*_DAMAGE):
            whole.append(_checked_game(game, now, limits))
    for tried in puzzles:
        with suppress(*_DAMAGE):
            tries.append(checked_try(tried))
    return CheckedPart(whole, tries, len(games) - len(whole) + len(puzzles) - len(tries))


def _checked_game(given: Any, now: int, limits: Limits) -> tuple[KeptResult, GameRecord]:
    game = replay(given["record"], most_rounds=limits.rounds)
    record, origin = game.record(), given["origin"]
    seats = zip(given["seats"], game.state.players, strict=False)
    bots = [_bot(seat["bot"], name) for seat, name in seats]
    if origin not in ("table", "pad", "file") or type(given["at"]) is not int:
        raise ValueError("not a result")
    at = counting.past_time(given["at"], now)
    result = result_of(game.state, record, given["seat"], origin, at, bots)
    if origin == "pad" and _PAD_ID.fullmatch(given["id"]):
        result["id"] = given["id"]
    if type(given.get("changed_at")) is int:
        result["changed_at"] = counting.past_time(given["changed_at"], now)
    with suppress(ValueError):  # It is simply reviewed again.
        result["review"] = checked_review(game.state.game, given.get("review"))
    return result, record


def _bot(given: object, name: str) -> str | None:
    """A level, or an own bot's name, which its seat's begins with. It is only ever shown."""
    is_bot = isinstance(given, str) and given and (given in LEVELS or name.startswith(given))
    return str(given) if is_bot else None


def restore(store: PlayerStore, id: str | None, part: CheckedPart, limits: Limits) -> RestoredGames:
    player, added = identity.known(store, id).id, 0
    for result, record in part.games:
        here = store.result(player, result["id"])
        like = here or store.result_like(player, result["fingerprint"])
        if here and here["fingerprint"] != result["fingerprint"]:
            if result["changed_at"] > here["changed_at"]:  # The pad was corrected since.
                store.put_result(player, result, record)
                added += 1
        # Two pads may well have come to the same totals.
        elif like is None or (here is None and like["origin"] == result["origin"] == "pad"):
            counting.check_room(store, player, limits.games_per_player)
            store.put_result(player, result, record)
            added += 1
    latest = {tried["code"]: tried["at"] for tried in store.tries(player)} if part.tries else {}
    for tried in part.tries:
        has_room = tried["code"] in latest or len(latest) < MOST_TRIES
        if has_room and tried["at"] > latest.get(tried["code"], -1):
            store.put_try(player, tried)
            latest[tried["code"]] = tried["at"]
    return {"added": added, "known": len(part.games) - added, "damaged": part.damaged}
