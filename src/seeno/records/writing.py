"""A state as a record."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict

from seeno.rules import GameId, Options, State
from seeno.rules.geier import GeierState
from seeno.rules.shapes import Note, RecordedRound

FORMAT = "seeno-record"
# The first release would pass over a starting score, and name the wrong winner. So a game in which
# players come or go has a version that it refuses. Every other game is written as the first.
FIRST_VERSION, VERSION = 1, 2


class GameRecord(TypedDict):
    """``docs/records.md`` describes each key."""

    format: str
    version: int
    game: GameId
    rules: Options
    confirmed: NotRequired[list[str]]
    players: list[str]
    covered: NotRequired[list[list[int]]]
    hinted: NotRequired[list[list[int]]]
    rounds: list[RecordedRound]
    best_prizes: NotRequired[list[int | None]]


def write_record(
    state: State,
    *,
    hands_of: Collection[int] = (),
    notes: Mapping[tuple[int, int], Sequence[Note]] | None = None,
    confirmed: Collection[str] = (),
    covered: Collection[tuple[int, int]] = (),
    hinted: Collection[tuple[int, int]] = (),
) -> GameRecord:
    """The finished turns. Until a round is over, it shows only the deal of ``hands_of``.

    ``notes`` are by (round, turn); ``confirmed`` are the rules checked against the players' box.
    ``covered`` has the step and seat of each move that a bot made for a person, and ``hinted`` of
    each that followed a hint.
    """
    rounds = []
    for index, played in enumerate(state.rounds):
        if played.start == ():
            break  # The draft is still going on, so no turn of this round is finished.
        is_open = played.over or state.open_hands
        entry = played.to_json(state.seats if is_open else hands_of)
        if state.lineups:
            entry = _with_lineup(entry, state, index)
        for number, turn in enumerate(entry.get("turns", ())):
            if notes and (written := notes.get((index, number))):
                turn["notes"] = list(written)
        rounds.append(entry)
    record: GameRecord = {
        "format": FORMAT,
        "version": version_for(rounds),
        "game": state.game,
        "rules": state.rules.to_json(),
        "players": list(state.players),
        "rounds": rounds,
    }
    if confirmed:
        record["confirmed"] = list(confirmed)
    if covered:
        record["covered"] = _steps_by_seat(covered, state)
    if hinted:
        record["hinted"] = _steps_by_seat(hinted, state)
    if isinstance(state, GeierState) and state.named_prizes:
        record["best_prizes"] = list(state.named_prizes)
    return record


def version_for(rounds: Sequence[Mapping[str, Any]]) -> int:
    """The earliest that can hold these rounds."""
    changes = any("starting_scores" in one or None in one.get("scores", ()) for one in rounds)
    return VERSION if changes else FIRST_VERSION


def starting_scores(state: State, round: int) -> list[int | None]:
    """By seat, as a record has them. Empty if the round has none."""
    starts = state.starting_scores_in(round)
    return [starts.get(seat) for seat in state.seats] if starts else []


def _with_lineup(entry: RecordedRound, state: State, round: int) -> RecordedRound:
    if "scores" in entry:
        entry["scores"] = state.scores_in(round)
    if "taken" in entry:
        playing, piles = state.playing_in(round), enumerate(entry["taken"])
        entry["taken"] = [pile if seat in playing else None for seat, pile in piles]
    starts = starting_scores(state, round)
    return {"starting_scores": starts, **entry} if starts else entry


def _steps_by_seat(moves: Collection[tuple[int, int]], state: State) -> list[list[int]]:
    return [sorted(step for step, mover in moves if mover == seat) for seat in state.seats]


def record_bytes(record: Mapping[str, Any]) -> bytes:
    """A record as a file that a person can read and mend: a line for each turn, in ASCII."""
    return (_lines(record, "") + "\n").encode("ascii")


def _lines(value: object, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, dict) and ("format" in value or "turns" in value):
        items = [f"{json.dumps(key)}: {_lines(item, inner)}" for key, item in value.items()]
        opening, closing = "{", "}"
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        items = [_lines(item, inner) for item in value]
        opening, closing = "[", "]"
    else:
        return json.dumps(value)
    return f"{opening}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{closing}"
