"""Waiting for the next game, and who gets its seats."""

from collections.abc import Collection

from typing_extensions import TypedDict

from seeno.application.tables import Sender, seating
from seeno.tables import codes, names
from seeno.tables.errors import ConflictError
from seeno.tables.log import Change


class PlaceInQueue(TypedDict):
    """Both open the seat, once there is one."""

    token: str
    recovery: str


def wait_for_seat(change: Change, sender: Sender, name: str) -> PlaceInQueue:
    """Wait for a seat in the next game. In a lobby that has room, take one at once."""
    table, name = change.table, names.clean_name(name, sender.limits.name_length)
    keys = seating.joining_keys(table, sender, name)
    key = codes.digest(keys.token)
    if table.state is None and table.free_seats > 0:
        seating.seat_person(change, name, keys)
    elif key not in table.tokens:
        table.check_no_rematch()
        if len(table.queue) >= sender.limits.queue_per_table:
            raise ConflictError("server.queue_full", most=sender.limits.queue_per_table)
        seating.check_name_is_free(table, name)
        id, recovery = table.last_id + 1, codes.recovery_digest(table.salt, keys.recovery)
        change.add({"do": "queue", "id": id, "name": name, "token": key, "recovery": recovery})
    return {"token": keys.token, "recovery": keys.recovery}


def drop_surplus_bots(change: Change, most: int) -> None:
    """In a lobby, bots make way, the last first, until all who sit or wait fit ``most`` seats."""
    table = change.table
    surplus = max(len(table.seats) + len(table.queue) - most, 0)
    bots = [seat for seat in reversed(table.seats) if seat.bot is not None]
    for bot in bots[:surplus]:
        change.add({"do": "unseat", "id": bot.id, "why": "removed"})


def fill_free_seats(change: Change, online: Collection[int]) -> None:
    """In a lobby. Whoever is not there is covered, so that nobody waits for them."""
    table = change.table
    if table.state is None:
        for latecomer in table.queue[: table.free_seats]:
            change.add({"do": "admit", "id": latecomer.id, "covered": latecomer.id not in online})
