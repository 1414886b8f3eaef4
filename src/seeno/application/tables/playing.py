"""Commands of the game itself: the start, sealed picks, time-outs and private notes."""

from random import SystemRandom
from typing import Unpack

from typing_extensions import TypedDict

from seeno.application.tables import Sender
from seeno.errors import SeenoError
from seeno.rules.shapes import Note
from seeno.tables.errors import ConflictError
from seeno.tables.log import Change
from seeno.tables.table import OWN_EXCUSES, STAND_INS, Pick

_SHUFFLER = SystemRandom()


def start(change: Change, sender: Sender) -> None:
    """Host: fix the seats and deal."""
    table = change.table
    table.check_host(sender.key)
    table.check_lobby()
    change.add({"do": "start"})
    _deal_if_due(change)


def move(change: Change, sender: Sender, step: int, move: int, attempt: int | None = None) -> None:
    """Pick a card or a row. It is safe to send again: a repeat or a late retry changes nothing."""
    table = change.table
    seat, state = table.own_seat(sender.key), table.started()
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
    state = table.started()
    if state.step == step and seat not in table.picks and not table.seats[seat].plays_by_hand:
        state.check(seat, move)
        id = table.seats[seat].id
        if table.seats[seat].bot is None:
            excuse = None  # The seat was taken over while its bot was thinking.
        is_new_reason = excuse in OWN_EXCUSES and excuse != table.stand_ins.get(id)
        if excuse and (is_new_reason or STAND_INS[excuse] != table.stand_in_for(id)):
            change.add({"do": "stand_in", "id": id, "why": excuse})
        elif not excuse and id in table.stand_ins:
            change.add({"do": "stand_in_over", "id": id})
        change.add({"do": "pick", "step": step, "seat": seat, "move": move})
        _deal_if_due(change)


def note_hint(change: Change, step: int, seat: int) -> None:
    """A hint that comes after the reveal has helped nobody."""
    if change.table.started().step == step and (step, seat) not in change.table.hinted:
        change.add({"do": "hint", "step": step, "seat": seat})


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


class NoteEdit(TypedDict, total=False):
    """What is left out stays as it is, and None erases."""

    guess: list[int | None] | None
    text: str | None
    shared: bool


def write_note(
    change: Change, sender: Sender, round: int, turn: int, **edit: Unpack[NoteEdit]
) -> None:
    """Keep a private guess or note on a turn, or share one. A guess must precede the reveal."""
    if len(edit.get("text") or "") > sender.limits.note_length:
        raise SeenoError("server.note_too_long", most=sender.limits.note_length)
    table = change.table
    seat = table.own_seat(sender.key)
    table.started()
    held = table.notes.get((round, turn, seat))
    old: Note = held or {"seat": seat}
    guess, text = edit.get("guess", old.get("guess")), edit.get("text", old.get("text"))
    if (round, turn) != table.turn:
        is_empty = held is None and not text
        if not table.is_revealed(round, turn) or is_empty or guess != old.get("guess"):
            raise ConflictError("server.note_too_late")
    note: Note = {"seat": seat, "shared": edit.get("shared", old.get("shared", False))}
    if guess is not None:
        if len(guess) != len(table.seats):
            raise SeenoError("rules.one_each", n=len(guess), players=len(table.seats))
        note["guess"] = guess
    if text is not None:
        note["text"] = text
    if note != held:
        change.add({"do": "note", "round": round, "turn": turn, "note": note})
