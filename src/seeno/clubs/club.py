"""A club and its games, as they are stored. Keys may be added, and never changed.

A ``key`` or ``recovery`` is a digest. Members, claims, evenings and games draw their ids from one
count. Times are milliseconds since 1970.
"""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from seeno.rules import GameId, Options

PlayedWith: TypeAlias = Literal["phones", "cards", "import"]


class Member(TypedDict):
    """``key`` is their phone's. Until a name ``is_guarded``, whoever taps it first has it."""

    id: int
    name: str
    key: str | None
    is_guarded: bool
    here: bool
    removed: bool


class NameClaim(TypedDict):
    """A phone that asks the organiser for a guarded name."""

    id: int
    member: int
    key: str
    denied: bool


class PlannedTable(TypedDict):
    number: int
    members: list[int]
    cards: bool


class SeatingPlan(TypedDict):
    game: GameId
    rules: Options
    confirmed: list[str]
    tables: list[PlannedTable]


class Evening(TypedDict):
    id: int
    at: int
    on: bool


class Club(TypedDict):
    name: str
    salt: str
    organisers: list[str]
    recovery: str
    last_id: int
    season: int
    evening: Evening
    members: list[Member]
    claims: list[NameClaim]
    plan: SeatingPlan | None


class ClubSeat(TypedDict):
    """A guest, whom a table has added by itself, is no ``member``. One who ``left`` comes last."""

    member: int | None
    name: str
    score: int | None
    place: int | None
    left: bool


class GameChange(TypedDict):
    """The trace of one change to a result: ``before`` has the seats as they stood."""

    at: int
    what: Literal["corrected", "pad_changed", "struck", "restored"]
    reason: str
    before: list[ClubSeat]


class ClubGame(TypedDict):
    """``code`` is its table's or its pad's, or the id that it was imported with."""

    id: int
    season: int
    evening: int
    at: int
    table: int | None
    game: GameId
    rules: Options
    played_with: PlayedWith
    code: str
    finished: bool
    struck: bool
    seats: list[ClubSeat]
    changes: list[GameChange]


def counts(game: ClubGame) -> bool:
    return game["finished"] and not game["struck"]


def is_in_play(game: ClubGame) -> bool:
    return not game["finished"] and not game["struck"]


def members_of(game: ClubGame) -> list[int]:
    return [seat["member"] for seat in game["seats"] if seat["member"] is not None]


def still_at(game: ClubGame) -> list[int]:
    return [seat["member"] for seat in game["seats"] if seat["member"] and not seat["left"]]


def new_id(club: Club) -> int:
    club["last_id"] += 1
    return club["last_id"]
