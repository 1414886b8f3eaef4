"""Commands of the game itself: the start, sealed picks, time-outs and private notes."""

from random import SystemRandom

from seeno.errors import SeenoError
from seeno.rules import Json, new_game
from seeno.tables import access
from seeno.tables.errors import ConflictError
from seeno.tables.log import Change
from seeno.tables.table import Pick

_SHUFFLER = SystemRandom()


def start(change: Change, key: str | None) -> None:
    table = change.table
    access.host(table, key)
    access.check_lobby(table)
    new_game(table.game, [seat.name for seat in table.seats], table.rules.to_json())
    change.add({"do": "start"})
    _deal_if_due(change)


def move(change: Change, key: str | None, step: int, move: int, attempt: int | None) -> None:
    """Sending a move again is always safe: a repeat or a late retry changes nothing."""
    table = change.table
    seat, state = access.seat(table, key), access.started(table)
    if step != state.step:
        if 0 <= step < state.step and table.played[step].get(seat) == move:
            return
        raise ConflictError("server.stale_step")
    state.check(seat, move)
    held = table.picks.get(seat)
    if attempt is None:
        attempt = held.attempt if held else 0
    if held is not None and attempt < held.attempt:
        return
    if table.seats[seat].covered:
        change.add({"do": "return", "id": table.seats[seat].id})
    if held != Pick(move, attempt):
        change.add({"do": "pick", "step": step, "seat": seat, "move": move, "attempt": attempt})
        _deal_if_due(change)


def bot_move(change: Change, seat: int, step: int, move: int, excuse: str | None = None) -> None:
    """Dropped if the step has passed, the seat has a pick, or its player is back.

    ``excuse`` names the notice of why a weaker bot made the move.
    """
    table = change.table
    state = access.started(table)
    if state.step == step and seat not in table.picks and not table.seats[seat].plays_by_hand:
        state.check(seat, move)
        id = table.seats[seat].id
        if excuse and id not in table.stand_ins:
            change.add({"do": "stand_in", "id": id, "why": excuse})
        elif not excuse and id in table.stand_ins:
            change.add({"do": "stand_in_over", "id": id})
        change.add({"do": "pick", "step": step, "seat": seat, "move": move})
        _deal_if_due(change)


def time_out(change: Change) -> None:
    table = change.table
    if table.deadline is not None and table.deadline <= change.at:
        for seat in table.waiting:
            if table.seats[seat].plays_by_hand:
                change.add({"do": "cover", "id": table.seats[seat].id, "why": "timed_out"})


def restart_clock(change: Change, outage_at: int, after_ms: int) -> None:
    """Give back the whole time of a move whose clock began before an outage ended."""
    table = change.table
    if table.deadline is not None and table.ready_at < outage_at:
        change.add({"do": "restart_clock", "after_ms": after_ms})


def _deal_if_due(change: Change) -> None:
    state = change.table.state
    if state is not None and state.needs_deal:
        change.add({"do": "deal", "deal": state.shuffle(_SHUFFLER)})


def write_note(change: Change, key: str | None, round: int, turn: int, fields: Json) -> None:
    """A guess made after the reveal would be no guess, so later only the rest can change."""
    table = change.table
    seat = access.seat(table, key)
    access.started(table)
    held = table.notes.get((round, turn, seat))
    if (round, turn) != table.turn:
        guess = held.get("guess") if held else None
        is_empty = held is None and not fields.get("text")
        if not table.is_revealed(round, turn) or is_empty or fields.get("guess", guess) != guess:
            raise ConflictError("server.note_too_late")
    if fields.get("guess") is not None and len(fields["guess"]) != len(table.seats):
        raise SeenoError("rules.one_each", n=len(fields["guess"]), players=len(table.seats))
    merged = {"seat": seat, "shared": False, **(held or {}), **fields}
    note = {name: value for name, value in merged.items() if value is not None}
    if note != held:
        change.add({"do": "note", "round": round, "turn": turn, "note": note})
