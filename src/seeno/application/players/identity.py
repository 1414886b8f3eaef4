"""Making, naming, sharing and deleting a player."""

import re
import secrets
from dataclasses import replace

from typing_extensions import TypedDict

from seeno.application.players.store import PlayerStore, StoredPlayer
from seeno.errors import SeenoError
from seeno.tables import codes
from seeno.tables.errors import UnknownCallerError
from seeno.tables.names import clean_name

# A byte is a word of the recovery phrase. Wrong guesses are throttled.
KEY_BYTES = 8
_KEY = re.compile(f"[0-9a-f]{{{2 * KEY_BYTES}}}")


class KeyedPlayer(TypedDict):
    key: str
    name: str


class NamedPlayer(TypedDict):
    """``share`` lets anyone read their progress, and is null unless they have asked for that."""

    name: str
    share: str | None


def create(store: PlayerStore, name: str, longest_name: int, key: str | None = None) -> KeyedPlayer:
    """With a ``key``, as from a backup, a player who is here already stays as they are."""
    if key is None:
        key = secrets.token_hex(KEY_BYTES)
    elif not _KEY.fullmatch(key):
        raise SeenoError("you.bad_key")
    player = store.get(codes.digest(key))
    if player is None:
        player = StoredPlayer(codes.digest(key), clean_name(name, longest_name))
        store.put(player)
    return {"key": key, "name": player.name}


def known(store: PlayerStore, id: str | None) -> StoredPlayer:
    """``id`` is the digest of the key that the caller gave."""
    player = None if id is None else store.get(id)
    if player is None:
        raise UnknownCallerError("you.unknown_player")
    return player


def named(player: StoredPlayer) -> NamedPlayer:
    return {"name": player.name, "share": player.share}


def change(
    store: PlayerStore,
    id: str | None,
    longest_name: int,
    name: str | None = None,
    shared: bool | None = None,
) -> NamedPlayer:
    """What is None stays as it is. Sharing again after a stop makes another link."""
    player = known(store, id)
    if name is not None:
        player = replace(player, name=clean_name(name, longest_name))
    if shared is not None:
        player = replace(player, share=(player.share or codes.new_token()) if shared else None)
    store.put(player)
    return named(player)
