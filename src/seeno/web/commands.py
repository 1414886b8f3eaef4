"""The commands that a table takes. HTTP routes and sockets both carry them out from here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.server.live_table import LiveTable
from seeno.tables import codes, names, playing, seating, setup
from seeno.tables.errors import ForbiddenError, NotFoundError, TooManyError
from seeno.tables.log import Change
from seeno.tables.table import Table
from seeno.web import bodies
from seeno.web.caller import Caller

B = TypeVar("B", bound=bodies.Body)
Handler: TypeAlias = Callable[[Caller, LiveTable, B], Awaitable[Json | None]]


class Command(NamedTuple):
    shape: type[bodies.Body]
    handler: Handler[Any]


COMMANDS: dict[str, Command] = {}


def _command(name: str, shape: type[B]) -> Callable[[Handler[B]], Handler[B]]:
    def register(handler: Handler[B]) -> Handler[B]:
        COMMANDS[name] = Command(shape, handler)
        return handler

    return register


async def carry_out(name: str, caller: Caller, live_table: LiveTable, fields: Json) -> Json:
    shape, handler = COMMANDS[name]
    body = bodies.checked(shape, fields)
    is_full = live_table.table.size >= caller.services.limits.changes_per_table
    if is_full and not _is_always_allowed(name, caller, live_table.table):
        raise TooManyError("server.too_many_changes")
    return await handler(caller, live_table, body) or {}


def _is_always_allowed(name: str, caller: Caller, table: Table) -> bool:
    """A table that has used up its changes can still be played to the end, and again."""
    if name == "moves":
        return table.seat_of(table.tokens.get(caller.key or "")) in table.waiting
    return name == "rematch"


async def create(caller: Caller, body: bodies.Create) -> Json:
    limits, keys = caller.services.limits, codes.new_keys()
    key = codes.digest(keys.token)
    name = None if body.name is None else names.clean_name(body.name, limits.name_length)
    opening = setup.opening(body.game, body.rules or {}, None if name else key, limits)

    def furnish(change: Change) -> Json:
        answer = {"seat": None, "token": keys.token, "recovery": None}
        seated = answer if name is None else seating.join(change, name, keys)
        setup.configure(change, key, None, body.given_settings, body.confirmed, limits)
        for level in body.bots or ():
            seating.add_bot(change, key, level, caller.language)
        return seated

    caller.count_creation()
    live_table, seated = await caller.services.open_tables.create(opening, furnish)
    live_table.visit(key)
    return {"code": live_table.table.code, **seated}


@_command("seats", bodies.Join)
async def join(caller: Caller, live_table: LiveTable, body: bodies.Join) -> Json:
    """Take a seat. A join sent twice with one `Idempotency-Key` takes one seat."""
    name = names.clean_name(body.name, caller.services.limits.name_length)
    once = caller.header(b"idempotency-key")
    keys = codes.repeatable_keys(live_table.table.salt, once, name) if once else codes.new_keys()
    answer = await live_table.run(lambda change: seating.join(change, name, keys))
    live_table.visit(codes.digest(keys.token))
    return answer


@_command("name", bodies.Rename)
async def rename(caller: Caller, live_table: LiveTable, body: bodies.Rename) -> None:
    """Correct a name, until the game ends: one's own, or anyone's if one is the host."""
    name = names.clean_name(body.name, caller.services.limits.name_length)
    await live_table.run(lambda change: seating.rename(change, caller.key, body.id, name))


@_command("bots", bodies.AddBot)
async def add_bot(caller: Caller, live_table: LiveTable, body: bodies.AddBot) -> Json:
    """Host, in the lobby: seat a bot."""
    return await live_table.run(
        lambda c: seating.add_bot(c, caller.key, body.level, caller.language)
    )


@_command("remove", bodies.Member)
async def remove(caller: Caller, live_table: LiveTable, body: bodies.Member) -> None:
    """Host: remove a seat. In play its keys are revoked and a bot covers it."""
    await live_table.run(
        lambda c: seating.remove(c, caller.key, body.id, live_table.watchers.online)
    )


@_command("leave", bodies.Nothing)
async def leave(caller: Caller, live_table: LiveTable, body: bodies.Nothing) -> None:
    """Leave. In play a bot covers the seat, and the token stays valid."""
    await live_table.run(
        lambda change: seating.leave(change, caller.key, live_table.watchers.online)
    )
    live_table.watchers.left(live_table.table, caller.key)
    live_table.recount()


@_command("host", bodies.Member)
async def hand_over(caller: Caller, live_table: LiveTable, body: bodies.Member) -> None:
    """Host: make someone else the host."""
    await live_table.run(lambda change: seating.hand_over(change, caller.key, body.id))


@_command("settings", bodies.Configure)
async def configure(caller: Caller, live_table: LiveTable, body: bodies.Configure) -> None:
    """Host: replace the rules (in the lobby), merge settings, or tick the checklist."""
    given = (body.rules, body.given_settings, body.confirmed, caller.services.limits)
    await live_table.run(lambda change: setup.configure(change, caller.key, *given))


@_command("start", bodies.Nothing)
async def start(caller: Caller, live_table: LiveTable, body: bodies.Nothing) -> None:
    """Host: fix the seats and deal."""
    await live_table.run(lambda change: playing.start(change, caller.key))


@_command("moves", bodies.Move)
async def move(caller: Caller, live_table: LiveTable, body: bodies.Move) -> None:
    """Pick a card or a row. It is on disk when this answers, and is safe to send again."""
    await live_table.run(lambda c: playing.move(c, caller.key, body.step, body.move, body.attempt))


@_command("cover", bodies.Cover)
async def cover(caller: Caller, live_table: LiveTable, body: bodies.Cover) -> None:
    """Let a bot play a seat, or take it back: one's own seat, or any if one is the host."""
    await live_table.run(lambda change: seating.cover(change, caller.key, body.id, body.on))


@_command("recover", bodies.Recover)
async def recover(caller: Caller, live_table: LiveTable, body: bodies.Recover) -> Json:
    """Trade a seat's recovery code for another token, which opens its rematches too."""
    with caller.guessing():
        seating.recoverable_seat(live_table.table, body.recovery)
    answer = await live_table.run(lambda change: seating.recover(change, body.recovery))
    ahead = partial(seating.recover_ahead, typed=body.recovery, token=answer["token"])
    with suppress(NotFoundError, ForbiddenError):  # A rematch has expired, or has lost the seat.
        while live_table.table.next is not None:
            live_table = await caller.services.open_tables.find(live_table.table.next)
            await live_table.run(ahead)
    return answer


@_command("claims", bodies.Claim)
async def claim(caller: Caller, live_table: LiveTable, body: bodies.Claim) -> Json:
    """Ask for a seat. The token opens nothing until the host approves."""
    caller.count_creation()
    answer = await live_table.run(lambda change: seating.claim(change, body.seat))
    live_table.visit(codes.digest(answer["token"]))
    return answer


@_command("claims/withdraw", bodies.Nothing)
async def withdraw_claim(caller: Caller, live_table: LiveTable, body: bodies.Nothing) -> None:
    """With a claim's token: take the request back."""
    await live_table.run(lambda change: seating.withdraw_claim(change, caller.key))


@_command("claims/answer", bodies.Answer)
async def answer_claim(caller: Caller, live_table: LiveTable, body: bodies.Answer) -> None:
    """Host: approve or deny a claim."""
    await live_table.run(
        lambda c: seating.answer_claim(
            c, caller.key, body.id, body.approve, live_table.watchers.online
        )
    )


@_command("rematch", bodies.Nothing)
async def rematch(caller: Caller, live_table: LiveTable, body: bodies.Nothing) -> Json:
    """Once finished: a new table with the same seats, rules and tokens."""
    setup.check_rematch(live_table.table, caller.key)
    if live_table.table.next is None:
        caller.count_creation()
    return {"code": await caller.services.open_tables.rematch(live_table, caller.key)}


@_command("notes", bodies.Note)
async def write_note(caller: Caller, live_table: LiveTable, body: bodies.Note) -> None:
    """Keep a private guess or note on a turn, or share one. A guess must precede the reveal."""
    most = caller.services.limits.note_length
    if len(body.text or "") > most:
        raise SeenoError("server.note_too_long", most=most)
    fields = body.model_dump(exclude_unset=True, exclude={"round", "turn"})
    await live_table.run(lambda c: playing.write_note(c, caller.key, body.round, body.turn, fields))
