"""A play, and how BG Stats names the two games."""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from seeno.rules import GameId
from seeno.text import Message
from seeno.text.typed import fold

# A play's "scoringSetting". With any other, the game's "highestWins" holds or nobody scores.
HIGHEST_WINS = 1
LOWEST_WINS = 2


class PlayScore(NamedTuple):
    """Bullheads are positive, and the fewest win. Ties share a ``place``, and winners have 1."""

    name: str
    score: int | None
    place: int


class Play(NamedTuple):
    """``id`` is a uuid in lower case. ``played`` is local time, with no zone."""

    id: str
    game: GameId
    played: datetime
    scores: tuple[PlayScore, ...]


class PlaysRead(NamedTuple):
    """The oldest play comes first. ``findings`` say what was passed over or assumed."""

    plays: list[Play]
    findings: list[Message]


class GameListing(NamedTuple):
    """A game at BoardGameGeek. ``titles`` matches its names as lower-case letters and digits."""

    bgg_id: int
    bgg_name: str
    year: int
    titles: str


LISTINGS: Mapping[GameId, GameListing] = {
    "nimmt": GameListing(
        432, "6 nimmt!", 1994, "6?nimmt|take[56]|category5|6quiprend|toma6|6bierze|ニムト"
    ),
    "geier": GameListing(
        175,
        "What the Heck?",
        1988,
        "(holsder)?geier|whattheheck|raj|beatthebuzzard|stupidevautour|ハゲタカ(のえじき|の餌食)?",
    ),
}
# These boxes hold the same game, but have BoardGameGeek ids of their own.
_ANNIVERSARY = re.compile(r"6nimmt\d\djahre")


def find_game(bgg_id: int | None, names: list[str]) -> GameId | None:
    """The id decides where there is one, since other games share some of the names.

    >>> find_game(None, ["Take 5!"]), find_game(1, ["Raj"]), find_game(None, ["6 nimmt! Junior"])
    ('nimmt', None, None)
    """
    titles = [re.sub(r"\W", "", fold(name).lower()) for name in names]
    for game, listing in LISTINGS.items():
        is_named = any(re.fullmatch(listing.titles, title) for title in titles)
        if bgg_id == listing.bgg_id or (is_named and not bgg_id):
            return game
    return "nimmt" if any(map(_ANNIVERSARY.fullmatch, titles)) else None


def derived_uuid(*parts: object) -> str:
    """BG Stats knows a thing again by its uuid, so the same parts must give the same for ever."""
    return str(uuid5(NAMESPACE_URL, "seeno:" + json.dumps(parts)))
