"""A player's progress as the page shows it, and one of their games."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from seeno.application.players.store import PlayerStore
from seeno.records.writing import GameRecord
from seeno.rules import GAMES, GameId
from seeno.study.advice.figures import tidy
from seeno.study.progress.shapes import GameProgress, KeptResult, Origin, ResultSeat
from seeno.study.progress.summary import game_progress
from seeno.study.strategy.lessons import lesson_for
from seeno.tables.errors import NotFoundError

LISTED = 10


class ListedGame(TypedDict):
    """``loss`` is per real decision. It is null until ``reviewed``, and without such a decision."""

    id: str
    origin: Origin
    at: int
    seat: int
    seats: list[ResultSeat]
    reviewed: bool
    loss: float | None


class PlayerProgress(TypedDict):
    """``listed`` has the latest games, and ``waiting`` counts those yet to be reviewed.

    ``lessons`` names the strategy lesson for each kind of mistake that has one.
    """

    name: str
    game: GameId
    played: dict[str, int]
    waiting: int
    progress: GameProgress
    lessons: dict[str, str]
    listed: list[ListedGame]


class OwnGame(TypedDict):
    seat: int
    record: GameRecord


def player_progress(
    name: str, results: Sequence[KeptResult], game: GameId | None, listed: int = LISTED
) -> PlayerProgress:
    """Without a ``game``, of the one that they played last."""
    game = game or (results[-1]["game"] if results else "nimmt")
    own = [result for result in results if result["game"] == game]
    progress = game_progress(game, own, dated=True)
    lessons = {habit["kind"]: lesson_for(habit["kind"]) for habit in progress["mistakes"]}
    return {
        "name": name,
        "game": game,
        "played": {each: sum(result["game"] == each for result in results) for each in GAMES},
        "waiting": sum(result["review"] is None for result in own),
        "progress": progress,
        "lessons": {kind: lesson for kind, lesson in lessons.items() if lesson},
        "listed": [_listed(result) for result in own[::-1][:listed]],
    }


def _listed(result: KeptResult) -> ListedGame:
    review = result["review"]
    return {
        "id": result["id"],
        "origin": result["origin"],
        "at": result["at"],
        "seat": result["seat"],
        "seats": result["seats"],
        "reviewed": review is not None,
        "loss": tidy(review["loss"] / review["decisions"])
        if review and review["decisions"]
        else None,
    }


def own_game(store: PlayerStore, player: str, id: str) -> OwnGame:
    is_an_id = id.isascii() and id.isprintable()
    result = store.result(player, id) if is_an_id else None
    record = result and store.record(player, id)
    if result is None or not record:
        raise NotFoundError("you.no_such_game")
    return {"seat": result["seat"], "record": record}
