"""Clubs and their games in the database."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from seeno.application.clubs.change import StoredClub
from seeno.clubs.club import ClubGame, PlayedWith
from seeno.server.schema import club_games, clubs, tables
from seeno.server.upsert import upsert


@dataclass(frozen=True, slots=True)
class SqlClubs:
    """The clubs within one transaction."""

    connection: Connection
    locks: bool = True

    def get(self, code: str) -> StoredClub | None:
        query = select(clubs.c.revision, clubs.c.body).where(clubs.c.code == code)
        row = self.connection.execute(query.with_for_update() if self.locks else query).first()
        return None if row is None else StoredClub(code, row.revision, json.loads(row.body))

    def count(self) -> int:
        return self.connection.execute(select(func.count()).select_from(clubs)).scalar_one()

    def put(self, stored: StoredClub) -> None:
        row = {"code": stored.code, "revision": stored.revision + 1, "body": _text(stored.club)}
        upsert(self.connection, clubs, [row])

    def delete(self, code: str) -> None:
        self.connection.execute(clubs.delete().where(clubs.c.code == code))

    def games(
        self, code: str, *, season: int | None = None, evening: int | None = None
    ) -> list[ClubGame]:
        query = select(club_games.c.body).where(club_games.c.club == code)
        if season is not None:
            query = query.where(club_games.c.season == season)
        if evening is not None:
            query = query.where(club_games.c.evening == evening)
        return list(map(json.loads, self.connection.scalars(query.order_by(club_games.c.id))))

    def count_games(self, code: str) -> int:
        query = select(func.count()).where(club_games.c.club == code)
        return self.connection.execute(query).scalar_one()

    def game(self, code: str, id: int) -> ClubGame | None:
        query = select(club_games.c.body).where(club_games.c.club == code, club_games.c.id == id)
        body = self.connection.scalar(query)
        return None if body is None else json.loads(body)

    def put_games(self, code: str, games: Sequence[ClubGame]) -> None:
        rows = [
            {
                "club": code,
                "id": game["id"],
                "season": game["season"],
                "evening": game["evening"],
                "at": game["at"],
                "played_with": game["played_with"],
                "code": game["code"],
                "body": _text(game),
            }
            for game in games
        ]
        upsert(self.connection, club_games, rows)

    def playing_at(self, played_with: PlayedWith, code: str) -> tuple[str, int] | None:
        is_there = (club_games.c.code == code, club_games.c.played_with == played_with)
        query = select(club_games.c.club, club_games.c.id).where(*is_there)
        row = self.connection.execute(query.order_by(club_games.c.at.desc()).limit(1)).first()
        return None if row is None else (row.club, row.id)

    def has_table(self, code: str) -> bool:
        return (
            self.connection.scalar(select(tables.c.code).where(tables.c.code == code)) is not None
        )


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
