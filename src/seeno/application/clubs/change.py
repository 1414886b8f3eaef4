"""One caller's command on one club. If it raises, nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from seeno.application.pads import StoredPad
from seeno.clubs.club import Club, ClubGame, Member, PlayedWith, is_in_play, still_at
from seeno.tables import codes
from seeno.tables.errors import ConflictError, ForbiddenError, NotFoundError, UnknownCallerError
from seeno.tables.limits import Limits
from seeno.tables.log import Change


class StoredClub(NamedTuple):
    code: str
    revision: int
    club: Club


class ClubStore(Protocol):
    """Within one transaction. Nobody else changes a club between its ``get`` and the end."""

    def get(self, code: str) -> StoredClub | None: ...

    def put(self, stored: StoredClub) -> None:
        """At the next revision."""

    def games(
        self, code: str, *, season: int | None = None, evening: int | None = None
    ) -> list[ClubGame]:
        """In the order of their ids."""

    def count_games(self, code: str) -> int: ...

    def game(self, code: str, id: int) -> ClubGame | None: ...

    def put_games(self, code: str, games: Sequence[ClubGame]) -> None: ...

    def playing_at(self, played_with: PlayedWith, code: str) -> tuple[str, int] | None:
        """The club's code and the game's id, for the latest game at a table or a pad."""

    def has_table(self, code: str) -> bool: ...


def find(store: ClubStore, typed: str) -> StoredClub:
    stored = store.get(codes.read_code(typed))
    if stored is None:
        raise NotFoundError("club.no_such_club")
    return stored


def member_with(club: Club, key: str | None) -> Member | None:
    return next((one for one in club["members"] if key and one["key"] == key), None)


def check_known(club: Club, key: str | None) -> None:
    """No token at all is an onlooker. A wrong one is refused, so that its holder learns so."""
    keys = [*club["organisers"], *(one["key"] for one in (*club["members"], *club["claims"]))]
    if key is not None and key not in keys:
        raise UnknownCallerError("club.bad_token")


@dataclass
class ClubChange:
    """``key`` is the digest of the caller's token. New ``tables`` and ``pads`` go with it."""

    store: ClubStore
    code: str
    club: Club
    key: str | None
    now: int
    limits: Limits
    idempotency_key: str = ""
    tables: list[Change] = field(default_factory=list)
    pads: list[StoredPad] = field(default_factory=list)

    @property
    def is_organiser(self) -> bool:
        return self.key in self.club["organisers"]

    def check_organiser(self) -> None:
        if self.key is None:
            raise UnknownCallerError("club.not_organiser")
        if not self.is_organiser:
            raise ForbiddenError("club.not_organiser")

    def check_evening(self) -> None:
        if not self.club["evening"]["on"]:
            raise ConflictError("club.no_evening")

    def member(self, id: int) -> Member:
        for member in self.club["members"]:
            if member["id"] == id and not member["removed"]:
                return member
        raise NotFoundError("club.no_such_member")

    def game(self, id: int) -> ClubGame:
        game = self.store.game(self.code, id) if 0 < id <= self.club["last_id"] else None
        if game is None:
            raise NotFoundError("club.no_such_game")
        return game

    def games_in_play(self) -> list[ClubGame]:
        games = self.store.games(self.code, evening=self.club["evening"]["id"])
        return list(filter(is_in_play, games))

    def waiting(self) -> list[int]:
        """Those who are here, and in no game."""
        playing = {member for game in self.games_in_play() for member in still_at(game)}
        return [
            one["id"] for one in self.club["members"] if one["here"] and one["id"] not in playing
        ]
