"""A state as a record."""

import json
from collections.abc import Collection, Mapping, Sequence

from seeno.rules import Json, State
from seeno.rules.geier_state import GeierState

FORMAT = "seeno-record"
VERSION = 1


def write_record(
    state: State,
    *,
    hands_of: Collection[int] = (),
    notes: Mapping[tuple[int, int], Sequence[Json]] | None = None,
    confirmed: Collection[str] = (),
    covered: Collection[tuple[int, int]] = (),
) -> Json:
    """The finished turns. Until a round is over, it shows only the deal of ``hands_of``.

    ``notes`` are by (round, turn); ``confirmed`` are the rules checked against the players' box.
    ``covered`` has the step and seat of each move that a bot made for a person.
    """
    rounds = []
    for index, played in enumerate(state.rounds):
        if played.start == ():
            break  # The draft is still going on, so no turn of this round is finished.
        is_open = played.over or played.draft is not None
        entry = played.to_json(state.seats if is_open else hands_of)
        for number, turn in enumerate(entry.get("turns", ())):
            if notes and (written := notes.get((index, number))):
                turn["notes"] = list(written)
        rounds.append(entry)
    by_bot = [sorted(step for step, mover in covered if mover == seat) for seat in state.seats]
    named = state.named_prizes if isinstance(state, GeierState) else ()
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": state.game,
        "rules": state.rules.to_json(),
        **({"confirmed": list(confirmed)} if confirmed else {}),
        "players": list(state.players),
        **({"covered": by_bot} if covered else {}),
        "rounds": rounds,
        **({"best_prizes": list(named)} if named else {}),
    }


def record_bytes(record: Json) -> bytes:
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
