"""One seat's result in a game."""

import hashlib
import json
from collections.abc import Sequence

from seeno.records.writing import GameRecord
from seeno.rules import State
from seeno.study.progress.shapes import KeptResult, Origin, ResultSeat


def result_of(
    state: State,
    record: GameRecord,
    seat: int,
    origin: Origin,
    at: int,
    bots: Sequence[str | None] = (),
) -> KeptResult:
    """It is yet to be reviewed. ``bots`` has each seat's level, where that is known."""
    state.check_seat(seat)
    places = state.places
    seats: list[ResultSeat] = [
        {
            "name": state.players[other],
            "bot": bots[other] if bots else None,
            "score": state.scores[other],
            "place": places[other] if places else None,
        }
        for other in state.seats
    ]
    mark = fingerprint(record)
    return {
        "id": mark,
        "fingerprint": mark,
        "game": state.game,
        "origin": origin,
        "at": at,
        "changed_at": at,
        "seat": seat,
        "seats": seats,
        "review": None,
    }


def fingerprint(record: GameRecord) -> str:
    """The same for a table, its record and its sheet. Bare totals recur, so names count too."""
    rounds = record["rounds"]
    facts: list[object] = [
        [(turn.get("prize"), turn["cards"]) for turn in played["turns"]]
        if "turns" in played
        else played["scores"]
        for played in rounds
    ]
    if not any(played.get("turns") for played in rounds):
        facts.append(record["players"])
    if any(starts := [played.get("starting_scores") for played in rounds]):
        facts.append(starts)
    return hashlib.sha256(json.dumps([record["game"], facts]).encode()).hexdigest()[:20]
