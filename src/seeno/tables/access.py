"""Who a token is at a table, and what they may do. A ``key`` is a token's digest."""

from seeno.rules import State
from seeno.tables.errors import ConflictError, ForbiddenError, NotFoundError, UnknownCallerError
from seeno.tables.table import Seat, Table


def check_known(table: Table, key: str | None) -> None:
    """No token at all is a spectator. A wrong one is refused, so that its holder learns of it."""
    if key is not None and key not in table.tokens and key not in table.claims:
        raise UnknownCallerError("server.bad_token")


def member(table: Table, key: str | None) -> int:
    if key is None:
        raise UnknownCallerError("server.bad_token")
    if key not in table.tokens:
        check_known(table, key)
        raise ForbiddenError("server.no_seat")
    return table.tokens[key]


def seat(table: Table, key: str | None) -> int:
    index = table.seat_of(member(table, key))
    if index is None:
        raise ForbiddenError("server.no_seat")
    return index


def host(table: Table, key: str | None) -> int:
    caller = member(table, key)
    if caller not in table.hosts:
        raise ForbiddenError("server.not_host")
    return caller


def self_or_host(table: Table, key: str | None, id: int) -> None:
    if member(table, key) != id:
        host(table, key)


def named_seat(table: Table, id: int) -> Seat:
    index = table.seat_of(id)
    if index is None:
        raise NotFoundError("server.no_such_seat")
    return table.seats[index]


def named_person(table: Table, id: int) -> Seat:
    person = named_seat(table, id)
    if person.bot is not None:
        raise ConflictError("server.is_a_bot", name=person.name)
    return person


def check_lobby(table: Table) -> None:
    if table.state is not None:
        raise ConflictError("server.already_started")


def started(table: Table) -> State:
    if table.state is None:
        raise ConflictError("server.not_started")
    return table.state
