"""Commands about who sits where: joining, leaving, hosting, covering and coming back."""

from collections.abc import Collection

from typing_extensions import TypedDict

from seeno.bots import check_level
from seeno.tables import access, codes, names
from seeno.tables.errors import ConflictError, ForbiddenError, NotFoundError
from seeno.tables.log import Change
from seeno.tables.table import SCREEN, Seat, Table
from seeno.text import Language


class ClaimToken(TypedDict):
    token: str


class RecoveredSeat(TypedDict):
    seat: int
    token: str


class TakenSeat(RecoveredSeat):
    recovery: str


class SeatedBot(TypedDict):
    seat: int
    id: int


def join(change: Change, name: str, keys: codes.Keys) -> TakenSeat:
    """Keys that the table already knows are a join that was sent twice."""
    table, key = change.table, codes.digest(keys.token)
    if key not in table.tokens:
        _check_room(table)
        _check_name_is_free(table.seats, name)
        recovery = codes.recovery_digest(table.salt, keys.recovery)
        change.add(
            {"do": "sit", "id": table.last_id + 1, "name": name, "token": key, "recovery": recovery}
        )
    return {"seat": access.seat(change.table, key), "token": keys.token, "recovery": keys.recovery}


def rename(change: Change, key: str | None, id: int, name: str) -> None:
    table = change.table
    access.self_or_host(table, key, id)
    person = access.named_person(table, id)
    if table.status == "finished":
        raise ConflictError("server.already_finished")
    _check_name_is_free([seat for seat in table.seats if seat.id != id], name)
    if name != person.name:
        change.add({"do": "rename", "id": id, "name": name})


def _check_name_is_free(seats: Collection[Seat], name: str) -> None:
    if any(names.likeness(seat.name) == names.likeness(name) for seat in seats):
        raise ConflictError("server.name_taken", name=name)


def add_bot(change: Change, key: str | None, level: str, language: Language) -> SeatedBot:
    table = change.table
    access.host(table, key)
    check_level(level)
    _check_room(table)
    name = names.bot_name(language, (seat.name for seat in table.seats))
    change.add({"do": "sit", "id": table.last_id + 1, "name": name, "bot": level})
    return {"seat": len(table.seats), "id": change.table.last_id}


def _check_room(table: Table) -> None:
    access.check_lobby(table)
    if len(table.seats) >= table.rules.seats[-1]:
        raise ConflictError("server.table_full", most=table.rules.seats[-1])


def remove(change: Change, key: str | None, id: int, online: Collection[int]) -> None:
    table = change.table
    access.host(table, key)
    seat = access.named_seat(table, id) if table.state is None else access.named_person(table, id)
    if not seat.removed:
        _pass_on_hosting(change, id, online)
        change.add(
            {
                "do": "unseat",
                "id": id,
                "why": "removed" if table.state is None else "removed_in_play",
            }
        )


def leave(change: Change, key: str | None, online: Collection[int]) -> None:
    table = change.table
    caller = access.member(table, key)
    _pass_on_hosting(change, caller, online)
    if caller == SCREEN:
        return
    if table.state is None:
        change.add({"do": "unseat", "id": caller, "why": "left"})
    elif not access.named_seat(table, caller).covered:
        change.add(
            {"do": "cover", "id": caller, "why": "left" if table.state.finished else "left_in_play"}
        )


def _pass_on_hosting(change: Change, leaver: int, online: Collection[int]) -> None:
    if change.table.host == leaver and (heir := successor(change.table, online)) is not None:
        change.add({"do": "host", "id": heir})


def successor(table: Table, online: Collection[int]) -> int | None:
    others = [seat for seat in table.people if seat.id != table.host]
    others.sort(key=lambda seat: (seat.id not in online, seat.covered))
    return others[0].id if others else None


def hand_over(change: Change, key: str | None, id: int) -> None:
    access.host(change.table, key)
    if _still_in(change.table, id) != change.table.host:
        change.add({"do": "host", "id": id})


def replace_host(change: Change, absent: int | None, heir: int) -> None:
    """Checked again here, because another process may have seen to it already."""
    table = change.table
    if table.host == absent and any(seat.id == heir for seat in table.people):
        change.add({"do": "host", "id": heir})


def cover(change: Change, key: str | None, id: int, on: bool) -> None:
    table = change.table
    access.self_or_host(table, key, id)
    if on:
        access.started(table)
    covered = access.named_person(table, id).covered
    if on and not covered:
        change.add({"do": "cover", "id": id, "why": "covered"})
    elif covered and not on:
        change.add({"do": "return", "id": _still_in(table, id)})


def _still_in(table: Table, id: int) -> int:
    person = access.named_person(table, id)
    if person.removed:
        raise ConflictError("server.was_removed", name=person.name)
    return id


def recoverable_seat(table: Table, typed: str) -> int:
    wanted = codes.recovery_digest(table.salt, typed)
    for index, seat in enumerate(table.seats):
        if seat.recovery == wanted:
            return index
    raise ForbiddenError("server.wrong_recovery")


def recover(change: Change, typed: str) -> RecoveredSeat:
    index, token = recoverable_seat(change.table, typed), codes.new_token()
    seat = change.table.seats[index]
    change.add({"do": "token", "id": seat.id, "token": codes.digest(token)})
    if seat.covered:
        change.add({"do": "return", "id": seat.id})
    return {"seat": index, "token": token}


def recover_ahead(change: Change, typed: str, token: str) -> None:
    """Let a token recovered at an earlier game open the same seat at this rematch of it."""
    table = change.table
    change.add(
        {
            "do": "token",
            "id": table.seats[recoverable_seat(table, typed)].id,
            "token": codes.digest(token),
        }
    )


def claim(change: Change, seat: int) -> ClaimToken:
    table, token = change.table, codes.new_token()
    if seat not in range(len(table.seats)):
        raise NotFoundError("server.no_such_seat")
    person = access.named_person(table, table.seats[seat].id)
    change.add({"do": "claim", "id": person.id, "token": codes.digest(token)})
    return {"token": token}


def withdraw_claim(change: Change, key: str | None) -> None:
    if key not in change.table.claims:
        raise NotFoundError("server.no_such_claim")
    change.add({"do": "withdraw", "token": key})


def answer_claim(
    change: Change, key: str | None, id: int, approve: bool, online: Collection[int]
) -> None:
    """If the asker has gone, their token works from now on, but a covering bot plays on."""
    access.host(change.table, key)
    for token, pending in change.table.claims.items():
        if pending.id == id and not pending.denied:
            change.add(
                {
                    "do": "answer",
                    "token": token,
                    "approve": approve,
                    "absent": pending.asker not in online,
                }
            )
            return
    raise NotFoundError("server.no_such_claim")
