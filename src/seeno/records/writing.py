"""A state as a record."""

from collections.abc import Collection, Mapping, Sequence

from seeno.rules import Json, State

FORMAT = "seeno-record"
VERSION = 1


def write_record(
    state: State,
    *,
    hands_of: Collection[int] = (),
    notes: Mapping[tuple[int, int], Sequence[Json]] | None = None,
    confirmed: Collection[str] = (),
) -> Json:
    """The finished turns. Until a round is over, it shows only the deal of ``hands_of``.

    ``notes`` are by (round, turn); ``confirmed`` are the rules checked against the players' box.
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
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": state.game,
        "rules": state.rules.to_json(),
        **({"confirmed": list(confirmed)} if confirmed else {}),
        "players": list(state.players),
        "rounds": rounds,
    }
