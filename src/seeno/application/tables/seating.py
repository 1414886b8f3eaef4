"""Commands about who sits where: joining, leaving, hosting, covering and coming back."""

from collections.abc import Collection
from typing import NotRequired

from typing_extensions import TypedDict

from seeno.application.tables import Sender
from seeno.bots import check_level
from seeno.tables import codes, names
from seeno.tables.errors import ConflictError, ForbiddenError, NotFoundError
from seeno.tables.log import Change
from seeno.tables.table import SCREEN, Seat, Table
from seeno.text import Message


class ClaimToken(TypedDict):
    """A claim on a bot's seat has the ``recovery`` code that the seat would get."""

    token: str
    recovery: NotRequired[str]


class RecoveredSeat(TypedDict):
    seat: int
    token: str


class TakenSeat(RecoveredSeat):
    recovery: str


class SeatedBot(TypedDict):
    seat: int
    id: int


def join(change: Change, sender: Sender, name: str) -> TakenSeat:
    """Take a seat. A join sent twice with one `Idempotency-Key` takes one seat."""
    name = names.clean_name(name, sender.limits.name_length)
    return seat_person(change, name, joining_keys(change.table, sender, name))


def joining_keys(table: Table, sender: Sender, name: str) -> codes.Keys:
    once = sender.idempotency_key
    return codes.repeatable_keys(table.salt, once, name) if once else codes.new_keys()


def seat_person(change: Change, name: str, keys: codes.Keys) -> TakenSeat:
    """Keys that the table already knows are a join that was sent twice."""
    table, key = change.table, codes.digest(keys.token)
    if key not in table.tokens:
        _check_room(table)
        check_name_is_free(table, name)
        recovery = codes.recovery_digest(table.salt, keys.recovery)
        change.add(
            {"do": "sit", "id": table.last_id + 1, "name": name, "token": key, "recovery": recovery}
        )
    return {"seat": change.table.own_seat(key), "token": keys.token, "recovery": keys.recovery}


def rename(change: Change, sender: Sender, id: int, name: str) -> None:
    """Correct a name, until the game ends: one's own, or anyone's if one is the host."""
    table, name = change.table, names.clean_name(name, sender.limits.name_length)
    _check_self_or_host(table, sender.key, id)
    person = _named_person(table, id)
    if table.status == "finished":
        raise ConflictError("server.already_finished")
    check_name_is_free(table, name, for_seat=id)
    if name != person.name:
        change.add({"do": "rename", "id": id, "name": name})


def count_for(change: Change, sender: Sender, key: str) -> None:
    """Count the caller's seat for the player with this key: now, or when the game ends."""
    table, player = change.table, codes.digest(key)
    id = table.seats[table.own_seat(sender.key)].id
    # Once it has ended, each request stores the result, which the player may have removed since.
    if table.players.get(id) != player or table.status == "finished":
        change.add({"do": "player", "id": id, "player": player})


def check_name_is_free(table: Table, name: str, for_seat: int | None = None) -> None:
    if names.likeness(name) in map(names.likeness, _names_in_use(table, for_seat)):
        raise ConflictError("server.name_taken", name=name)


def _names_in_use(table: Table, but_for: int | None = None) -> list[str]:
    """Whoever waits for a seat keeps their name free, so that getting it cannot fail."""
    pending = [claim for claim in table.claims.values() if not claim.denied]
    return [
        *(seat.name for seat in table.seats if seat.id != but_for),
        *(claim.name for claim in pending if claim.name and claim.member != but_for),
        *(latecomer.name for latecomer in table.queue),
    ]


def add_bot(change: Change, sender: Sender, level: str) -> SeatedBot:
    """Host, in the lobby: seat a bot, by its level or by the name that the owner gave it."""
    table = change.table
    table.check_host(sender.key)
    is_own = level in sender.own_bots
    if not is_own:
        check_level(level)
    elif table.game not in sender.own_bots[level]:
        title = Message(f"game.{table.game}")
        raise ConflictError("server.bot_not_for_game", name=level, game=title)
    _check_room(table)
    taken = _names_in_use(table)
    name = names.numbered(level, taken) if is_own else names.bot_name(sender.language, taken)
    change.add({"do": "sit", "id": table.last_id + 1, "name": name, "bot": level})
    return {"seat": len(table.seats), "id": change.table.last_id}


def _check_room(table: Table) -> None:
    table.check_lobby()
    if table.free_seats <= 0:
        raise ConflictError("server.table_full", most=table.rules.seats[-1])


def remove(change: Change, sender: Sender, id: int) -> None:
    """Host: remove a seat, or someone who waits. In play a seat loses its keys and is covered."""
    table = change.table
    table.check_host(sender.key)
    if table.is_queued(id):
        _unqueue(change, id)
        return
    seat = _named_seat(table, id) if table.state is None else _named_person(table, id)
    if not seat.removed:
        _pass_on_hosting(change, id, sender.online)
        why = "removed" if table.state is None else "removed_in_play"
        change.add({"do": "unseat", "id": id, "why": why})


def leave(change: Change, sender: Sender) -> None:
    """Leave. In play a bot covers the seat, and the token stays valid."""
    table = change.table
    caller = table.member(sender.key)
    _pass_on_hosting(change, caller, sender.online)
    if caller == SCREEN:
        return
    if table.is_queued(caller):
        _unqueue(change, caller)
    elif table.state is None:
        change.add({"do": "unseat", "id": caller, "why": "left"})
    elif not _named_seat(table, caller).covered:
        why = "left" if table.state.finished else "left_in_play"
        change.add({"do": "cover", "id": caller, "why": why})


def _unqueue(change: Change, id: int) -> None:
    change.table.check_no_rematch()  # The queue has gone there.
    change.add({"do": "unqueue", "id": id})


def _pass_on_hosting(change: Change, leaver: int, online: Collection[int]) -> None:
    if change.table.host == leaver and (heir := successor(change.table, online)) is not None:
        change.add({"do": "host", "id": heir})


def successor(table: Table, online: Collection[int]) -> int | None:
    others = [seat for seat in table.people if seat.id != table.host]
    others.sort(key=lambda seat: (seat.id not in online, seat.covered))
    return others[0].id if others else None


def hand_over(change: Change, sender: Sender, id: int) -> None:
    """Host: make someone else the host."""
    change.table.check_host(sender.key)
    if _still_in(change.table, id) != change.table.host:
        change.add({"do": "host", "id": id})


def replace_host(change: Change, absent: int | None, heir: int) -> None:
    """Checked again here, because another process may have seen to it already."""
    table = change.table
    if table.host == absent and any(seat.id == heir for seat in table.people):
        change.add({"do": "host", "id": heir})


def cover(change: Change, sender: Sender, id: int, on: bool) -> None:
    """Let a bot play a seat, or take it back: one's own seat, or any if one is the host."""
    table = change.table
    _check_self_or_host(table, sender.key, id)
    if on:
        table.started()
    covered = _named_person(table, id).covered
    if on and not covered:
        change.add({"do": "cover", "id": id, "why": "covered"})
    elif covered and not on:
        change.add({"do": "return", "id": _still_in(table, id)})


def _check_self_or_host(table: Table, key: str | None, id: int) -> None:
    if table.member(key) != id:
        table.check_host(key)


def _named_seat(table: Table, id: int) -> Seat:
    index = table.seat_of(id)
    if index is None:
        raise NotFoundError("server.no_such_seat")
    return table.seats[index]


def _named_person(table: Table, id: int) -> Seat:
    person = _named_seat(table, id)
    if person.bot is not None:
        raise ConflictError("server.is_a_bot", name=person.name)
    return person


def _still_in(table: Table, id: int) -> int:
    person = _named_person(table, id)
    if person.removed:
        raise ConflictError("server.was_removed", name=person.name)
    return id


def recoverable_seat(table: Table, typed: str) -> int:
    wanted = codes.recovery_digest(table.salt, typed)
    for index, seat in enumerate(table.seats):
        if seat.recovery == wanted:
            return index
    raise ForbiddenError("server.wrong_recovery")


def recover(change: Change, sender: Sender, recovery: str) -> RecoveredSeat:
    """Trade a seat's recovery code for another token, which opens its rematches too."""
    index, token = recoverable_seat(change.table, recovery), codes.new_token()
    seat = change.table.seats[index]
    change.add({"do": "token", "id": seat.id, "token": codes.digest(token)})
    if seat.covered:
        change.add({"do": "return", "id": seat.id})
    return {"seat": index, "token": token}


def recover_ahead(change: Change, recovery: str, token: str) -> None:
    """Let a token recovered at an earlier game open the same seat at this rematch of it."""
    seat = change.table.seats[recoverable_seat(change.table, recovery)]
    change.add({"do": "token", "id": seat.id, "token": codes.digest(token)})


def claim(change: Change, sender: Sender, seat: int, name: str | None = None) -> ClaimToken:
    """Ask for a seat: with a name, a bot's. The token opens nothing until the host approves."""
    table, token = change.table, codes.new_token()
    if seat not in range(len(table.seats)):
        raise NotFoundError("server.no_such_seat")
    if name is not None and table.seats[seat].bot is not None:
        return _claim_bot(change, sender, table.seats[seat].id, name)
    person = _named_person(table, table.seats[seat].id)
    change.add({"do": "claim", "id": person.id, "token": codes.digest(token)})
    return {"token": token}


def _claim_bot(change: Change, sender: Sender, id: int, name: str) -> ClaimToken:
    table, name = change.table, names.clean_name(name, sender.limits.name_length)
    if table.status == "finished":
        raise ConflictError("server.already_finished")
    check_name_is_free(table, name, for_seat=id)
    keys = codes.new_keys()
    key, recovery = codes.digest(keys.token), codes.recovery_digest(table.salt, keys.recovery)
    change.add({"do": "claim_bot", "id": id, "token": key, "name": name, "recovery": recovery})
    return {"token": keys.token, "recovery": keys.recovery}


def withdraw_claim(change: Change, sender: Sender) -> None:
    """With a claim's token: take the request back."""
    key = sender.key
    if key is None or key not in change.table.claims:
        raise NotFoundError("server.no_such_claim")
    change.add({"do": "withdraw", "token": key})


def answer_claim(change: Change, sender: Sender, id: int, approve: bool) -> None:
    """Host: approve or deny a claim. If the asker has gone, a covering bot plays on."""
    change.table.check_host(sender.key)
    for token, pending in change.table.claims.items():
        if pending.id == id and not pending.denied:
            absent = pending.asker not in sender.online
            change.add({"do": "answer", "token": token, "approve": approve, "absent": absent})
            return
    raise NotFoundError("server.no_such_claim")
