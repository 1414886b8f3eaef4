"""A game that waits for its review, which a front carries out in its own time."""

from typing import NamedTuple

from seeno.application.players.store import PlayerStore
from seeno.records.writing import GameRecord
from seeno.study.progress.shapes import KeptReview


class DueReview(NamedTuple):
    player: str
    id: str
    seat: int
    record: GameRecord


def due(store: PlayerStore, player: str, id: str) -> DueReview | None:
    result, record = store.result(player, id), store.record(player, id)
    if result is None or record is None or result["review"]:
        return None
    return DueReview(player, id, result["seat"], record)


def keep(store: PlayerStore, reviewed: DueReview, review: KeptReview) -> None:
    """Unless the game was corrected or removed meanwhile."""
    if due(store, reviewed.player, reviewed.id) == reviewed:
        store.put_review(reviewed.player, reviewed.id, review)
