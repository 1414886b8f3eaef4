"""Players, their results and their puzzles in the database."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import orjson
from sqlalchemy import Connection, Table, func, select

from seeno.application.players.store import StoredPlayer
from seeno.records.writing import GameRecord
from seeno.rules import GameId
from seeno.server.schema import pad_players, players, puzzle_tries, results
from seeno.server.upsert import upsert
from seeno.study.progress.shapes import KeptResult, KeptReview
from seeno.study.puzzles.tries import PuzzleTry

_FACTS = [results.c[name] for name in ("id", "fingerprint", "game", "origin", "at", "seat")]
_KEPT = select(*_FACTS, results.c.changed_at, results.c.seats, results.c.review)


@dataclass(frozen=True, slots=True)
class SqlPlayers:
    """The players within one transaction."""

    connection: Connection

    def get(self, player: str) -> StoredPlayer | None:
        row = self.connection.execute(select(players).where(players.c.id == player)).first()
        return None if row is None else StoredPlayer(*row)

    def shared_as(self, share: str) -> StoredPlayer | None:
        row = self.connection.execute(select(players).where(players.c.share == share)).first()
        return None if row is None else StoredPlayer(*row)

    def count(self) -> int:
        return self.connection.execute(select(func.count()).select_from(players)).scalar_one()

    def put(self, stored: StoredPlayer) -> None:
        self._put(players, asdict(stored))

    def delete(self, player: str) -> None:
        self.connection.execute(players.delete().where(players.c.id == player))

    def results(self, player: str, game: GameId | None = None) -> list[KeptResult]:
        query = _KEPT.where(results.c.player == player).order_by(results.c.at, results.c.id)
        if game is not None:
            query = query.where(results.c.game == game)
        return [_result(row) for row in self.connection.execute(query)]

    def count_results(self, player: str) -> int:
        query = select(func.count()).where(results.c.player == player)
        return self.connection.execute(query).scalar_one()

    def result(self, player: str, id: str) -> KeptResult | None:
        row = self.connection.execute(_KEPT.where(*_is(player, id))).first()
        return None if row is None else _result(row)

    def result_like(self, player: str, fingerprint: str) -> KeptResult | None:
        query = _KEPT.where(results.c.player == player, results.c.fingerprint == fingerprint)
        row = self.connection.execute(query).first()
        return None if row is None else _result(row)

    def record(self, player: str, id: str) -> GameRecord | None:
        text = self.connection.scalar(select(results.c.record).where(*_is(player, id)))
        return None if text is None else orjson.loads(text)

    def put_result(self, player: str, result: KeptResult, record: GameRecord) -> None:
        own = result["seats"][result["seat"]]
        row = {
            **result,
            **_review_columns(result["review"]),
            "player": player,
            "place": own["place"],
            "score": own["score"],
            "players": len(result["seats"]),
            "seats": _text(result["seats"]),
            "record": _text(record),
            "review_after": 0,
        }
        self._put(results, row)

    def put_review(self, player: str, id: str, review: KeptReview) -> None:
        self.connection.execute(results.update().where(*_is(player, id)), _review_columns(review))

    def delete_result(self, player: str, id: str) -> None:
        self.connection.execute(results.delete().where(*_is(player, id)))

    def unreviewed(self, now: int) -> tuple[str, str] | None:
        """The player and id of the newest game that nobody has reviewed or is reviewing."""
        is_due = (results.c.engine.is_(None), results.c.review_after <= now)
        query = select(results.c.player, results.c.id).where(*is_due).order_by(results.c.at.desc())
        row = self.connection.execute(query.limit(1)).first()
        return None if row is None else (row.player, row.id)

    def reserve_review(self, player: str, id: str, now: int, until: int) -> bool:
        """False if another process was quicker."""
        row = results.update().where(*_is(player, id), results.c.review_after <= now)
        return bool(self.connection.execute(row, {"review_after": until}).rowcount)

    def at_pad(self, code: str) -> Mapping[str, str]:
        query = select(pad_players.c.player, pad_players.c.name).where(pad_players.c.code == code)
        return {row.player: row.name for row in self.connection.execute(query)}

    def put_at_pad(self, code: str, player: str, name: str | None) -> None:
        if name is None:
            own = (pad_players.c.code == code, pad_players.c.player == player)
            self.connection.execute(pad_players.delete().where(*own))
        else:
            self._put(pad_players, {"code": code, "player": player, "name": name})

    def tries(self, player: str) -> list[PuzzleTry]:
        query = select(puzzle_tries.c.body).where(puzzle_tries.c.player == player)
        found = self.connection.scalars(query.order_by(puzzle_tries.c.at, puzzle_tries.c.code))
        return [orjson.loads(body) for body in found]

    def put_try(self, player: str, tried: PuzzleTry) -> None:
        row = {"player": player, "code": tried["code"], "at": tried["at"], "body": _text(tried)}
        self._put(puzzle_tries, row)

    def _put(self, table: Table, row: Mapping[str, Any]) -> None:
        upsert(self.connection, table, [row])


def _is(player: str, id: str) -> tuple[Any, Any]:
    return results.c.player == player, results.c.id == id


def _text(value: object) -> str:
    return orjson.dumps(value).decode()


def _review_columns(review: KeptReview | None) -> dict[str, Any]:
    if review is None:
        return dict.fromkeys(("engine", "decisions", "loss", "review"))
    figures = {"decisions": review["decisions"], "loss": review["loss"]}
    return {"engine": review["engine"], **figures, "review": _text(review)}


def _result(row: Any) -> KeptResult:
    return {
        "id": row.id,
        "fingerprint": row.fingerprint,
        "game": row.game,
        "origin": row.origin,
        "at": row.at,
        "changed_at": row.changed_at,
        "seat": row.seat,
        "seats": orjson.loads(row.seats),
        "review": None if row.review is None else orjson.loads(row.review),
    }
