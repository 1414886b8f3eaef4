"""Players in the browser's storage. Its keys and text are a released format."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from seeno.application.players.store import StoredPlayer
from seeno.pocket.device.rows import StoredRows, compact
from seeno.records.writing import GameRecord
from seeno.rules import GameId
from seeno.study.progress.shapes import KeptResult, KeptReview
from seeno.study.puzzles.tries import PuzzleTry

# Each of these is a folder of rows, ``KIND/PLAYER/…``.
_OWNED = ("result", "record", "unreviewed", "puzzle", "at-pad")


class PlayerRows:
    """``player/ID`` and the rows that belong to it, each a JSON value."""

    def __init__(self, rows: StoredRows) -> None:
        self._rows = rows

    def get(self, player: str) -> StoredPlayer | None:
        found = self._read(f"player/{player}")
        return StoredPlayer(**found) if found else None

    def put(self, stored: StoredPlayer) -> None:
        self._write(f"player/{stored.id}", asdict(stored))

    def delete(self, player: str) -> None:
        self._write(f"player/{player}", None)
        for kind in _OWNED:
            for name in self._rows.codes(f"{kind}/{player}"):
                self._write(f"{kind}/{player}/{name}", None)

    def results(self, player: str, game: GameId | None = None) -> list[KeptResult]:
        found = (one for one in self._all(f"result/{player}") if game in (None, one["game"]))
        return sorted(found, key=lambda result: (result["at"], result["id"]))

    def count_results(self, player: str) -> int:
        return len(self._rows.codes(f"result/{player}"))

    def result(self, player: str, id: str) -> KeptResult | None:
        found: KeptResult | None = self._read(f"result/{player}/{id}")
        return found

    def result_like(self, player: str, fingerprint: str) -> KeptResult | None:
        for id in self._rows.codes(f"result/{player}"):
            if fingerprint in (self._rows.get(f"result/{player}/{id}") or ""):
                return self.result(player, id)
        return None

    def record(self, player: str, id: str) -> GameRecord | None:
        found: GameRecord | None = self._read(f"record/{player}/{id}")
        return found

    def put_result(self, player: str, result: KeptResult, record: GameRecord) -> None:
        self._write(f"record/{player}/{result['id']}", record)
        self._put_facts(player, result)

    def put_review(self, player: str, id: str, review: KeptReview) -> None:
        if result := self.result(player, id):
            self._put_facts(player, {**result, "review": review})

    def _put_facts(self, player: str, result: KeptResult) -> None:
        self._write(f"result/{player}/{result['id']}", result)
        self._write(
            f"unreviewed/{player}/{result['id']}", None if result["review"] else result["at"]
        )

    def delete_result(self, player: str, id: str) -> None:
        for kind in ("result", "record", "unreviewed"):
            self._write(f"{kind}/{player}/{id}", None)

    def unreviewed(self) -> list[tuple[str, str]]:
        """The player and id of each, the newest first."""
        names = self._rows.codes("unreviewed")
        names.sort(key=lambda name: -self._read(f"unreviewed/{name}"))
        return [(player, id) for player, _, id in (name.partition("/") for name in names)]

    def at_pad(self, code: str) -> Mapping[str, str]:
        names = {id: self._read(f"at-pad/{id}/{code}") for id in self._rows.codes("player")}
        return {player: name for player, name in names.items() if name is not None}

    def put_at_pad(self, code: str, player: str, name: str | None) -> None:
        self._write(f"at-pad/{player}/{code}", name)

    def tries(self, player: str) -> list[PuzzleTry]:
        return sorted(self._all(f"puzzle/{player}"), key=lambda tried: tried["at"])

    def put_try(self, player: str, tried: PuzzleTry) -> None:
        self._write(f"puzzle/{player}/{tried['code']}", tried)

    def _all(self, folder: str) -> list[Any]:
        return [self._read(f"{folder}/{name}") for name in self._rows.codes(folder)]

    def _read(self, key: str) -> Any:
        text = self._rows.get(key)
        return json.loads(text) if text else None

    def _write(self, key: str, value: object) -> None:
        text = None if value is None else compact(value)
        if text != self._rows.get(key):
            self._rows.changes[key] = text
