"""The commands by name, for every front."""

from collections.abc import Callable, Mapping
from typing import Any

from seeno.application.tables import Sender, playing, queueing, reacting, seating, setup
from seeno.rules import Json
from seeno.tables.errors import TooManyError
from seeno.tables.log import Change

# A rematch is not among them, because it makes a second table.
ACTIONS: Mapping[str, Callable[..., Mapping[str, Any] | None]] = {
    "moves": playing.move,
    "seats": seating.join,
    "queue": queueing.wait_for_seat,
    "name": seating.rename,
    "player": seating.count_for,
    "bots": seating.add_bot,
    "remove": seating.remove,
    "leave": seating.leave,
    "host": seating.hand_over,
    "settings": setup.configure,
    "start": playing.start,
    "cover": seating.cover,
    "recover": seating.recover,
    "claims": seating.claim,
    "claims/withdraw": seating.withdraw_claim,
    "claims/answer": seating.answer_claim,
    "notes": playing.write_note,
    "reactions": reacting.react,
}
_NOT_AT_A_CLUB = ("claims", "name", "queue", "remove")


def decide(change: Change, sender: Sender, name: str, fields: Json) -> Json:
    """Add what a command does to the change, and answer. ``fields`` have the right types."""
    table = change.table
    wants_hints = name == "settings" and (fields.get("settings") or {}).get("hints")
    if name in _NOT_AT_A_CLUB or wants_hints:
        table.check_no_club()
    # Reactions have a limit of their own.
    is_full = table.size - table.reaction_count >= sender.limits.changes_per_table
    # A table that has used up its changes can still be played to the end.
    if is_full and not (name == "moves" and table.seat_held_by(sender.key) in table.waiting):
        raise TooManyError("server.too_many_changes")
    answer = ACTIONS[name](change, sender, **fields)
    queueing.fill_free_seats(change, sender.online)  # Several commands can free one.
    return dict(answer or {})
