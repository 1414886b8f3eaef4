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
    seats: list[ResultSeat] = [
        {
            "name": state.players[other],
            "bot": bots[other] if bots else None,
            "score": state.scores[other],
            "place": _place(state, other),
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
    return hashlib.sha256(json.dumps([record["game"], facts]).encode()).hexdigest()[:20]


def _place(state: State, seat: int) -> int | None:
    """Winners come first, even where a tie has put better scores out of the running."""
    if state.outcome is None:
        return None
    winners, sign = state.outcome.winners, 1 if state.fewest_wins else -1
    ranks = [(other not in winners, sign * state.scores[other]) for other in state.seats]
    return 1 + sum(rank < ranks[seat] for rank in ranks)
