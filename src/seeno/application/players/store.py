"""What a server's database and a pocket site's storage both keep of players."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from seeno.records.writing import GameRecord
from seeno.rules import GameId
from seeno.study.progress.shapes import KeptResult, KeptReview
from seeno.study.puzzles.tries import PuzzleTry


@dataclass(frozen=True, slots=True)
class StoredPlayer:
    """``id`` is the digest of their key. Whoever has ``share`` may read their progress."""

    id: str
    name: str
    share: str | None = None


class PlayerStore(Protocol):
    """Within one transaction. ``player`` is a player's id."""

    def get(self, player: str) -> StoredPlayer | None: ...

    def put(self, stored: StoredPlayer) -> None: ...

    def delete(self, player: str) -> None:
        """With all that is theirs."""

    def results(self, player: str, game: GameId | None = None) -> list[KeptResult]:
        """The oldest first."""

    def count_results(self, player: str) -> int: ...

    def result(self, player: str, id: str) -> KeptResult | None: ...

    def result_like(self, player: str, fingerprint: str) -> KeptResult | None: ...

    def record(self, player: str, id: str) -> GameRecord | None: ...

    def put_result(self, player: str, result: KeptResult, record: GameRecord) -> None: ...

    def put_review(self, player: str, id: str, review: KeptReview) -> None: ...

    def delete_result(self, player: str, id: str) -> None: ...

    def at_pad(self, code: str) -> Mapping[str, str]:
        """The name under which each player stands on a pad."""

    def put_at_pad(self, code: str, player: str, name: str | None) -> None:
        """None takes them off it."""

    def tries(self, player: str) -> list[PuzzleTry]: ...

    def put_try(self, player: str, tried: PuzzleTry) -> None: ...
