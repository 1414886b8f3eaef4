"""The commands that a table takes. HTTP routes and sockets both carry them out from here."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple, NotRequired, TypeAlias, TypeVar

from typing_extensions import TypedDict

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
Handler: TypeAlias = Callable[[Caller, LiveTable, B], Awaitable[Mapping[str, Any] | None]]


class Done(TypedDict):
    """The command is stored, and has nothing to tell."""


class NewTable(TypedDict):
    code: str
    seat: int | None
    token: str
    recovery: str | None


class Rematch(TypedDict):
    code: str


class PongMessage(TypedDict):
    type: Literal["pong"]


class OkMessage(TypedDict):
    """The command's answer, with the ``id`` of the message that asked."""

    type: Literal["ok"]
    id: Any
    seat: NotRequired[int]
    token: NotRequired[str]
    recovery: NotRequired[str]
    code: NotRequired[str]


class ErrorMessage(TypedDict):
    type: Literal["error"]
    id: Any
    error: str
    message: str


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
    return dict(await handler(caller, live_table, body) or {})


def _is_always_allowed(name: str, caller: Caller, table: Table) -> bool:
    """A table that has used up its changes can still be played to the end, and again."""
    if name == "moves":
        return table.seat_of(table.tokens.get(caller.key or "")) in table.waiting
    return name == "rematch"


async def create(caller: Caller, body: bodies.NewTableBody) -> Json:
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
        return dict(seated)

    caller.count_creation()
    live_table, seated = await caller.services.open_tables.create(opening, furnish)
    live_table.visit(key)
    return {"code": live_table.table.code, **seated}


@_command("seats", bodies.JoinBody)
async def join(caller: Caller, live_table: LiveTable, body: bodies.JoinBody) -> seating.TakenSeat:
    """Take a seat. A join sent twice with one `Idempotency-Key` takes one seat."""
    name = names.clean_name(body.name, caller.services.limits.name_length)
    once = caller.header(b"idempotency-key")
    keys = codes.repeatable_keys(live_table.table.salt, once, name) if once else codes.new_keys()
    answer = await live_table.run(lambda change: seating.join(change, name, keys))
    live_table.visit(codes.digest(keys.token))
    return answer


@_command("name", bodies.RenameBody)
async def rename(caller: Caller, live_table: LiveTable, body: bodies.RenameBody) -> None:
    """Correct a name, until the game ends: one's own, or anyone's if one is the host."""
    name = names.clean_name(body.name, caller.services.limits.name_length)
    await live_table.run(lambda change: seating.rename(change, caller.key, body.id, name))


@_command("bots", bodies.BotBody)
async def add_bot(caller: Caller, live_table: LiveTable, body: bodies.BotBody) -> seating.SeatedBot:
    """Host, in the lobby: seat a bot."""
    return await live_table.run(
        lambda c: seating.add_bot(c, caller.key, body.level, caller.language)
    )


@_command("remove", bodies.MemberBody)
async def remove(caller: Caller, live_table: LiveTable, body: bodies.MemberBody) -> None:
    """Host: remove a seat. In play its keys are revoked and a bot covers it."""
    await live_table.run(
        lambda c: seating.remove(c, caller.key, body.id, live_table.watchers.online)
    )


@_command("leave", bodies.EmptyBody)
async def leave(caller: Caller, live_table: LiveTable, body: bodies.EmptyBody) -> None:
    """Leave. In play a bot covers the seat, and the token stays valid."""
    await live_table.run(
        lambda change: seating.leave(change, caller.key, live_table.watchers.online)
    )
    live_table.watchers.left(live_table.table, caller.key)
    live_table.recount()


@_command("host", bodies.MemberBody)
async def hand_over(caller: Caller, live_table: LiveTable, body: bodies.MemberBody) -> None:
    """Host: make someone else the host."""
    await live_table.run(lambda change: seating.hand_over(change, caller.key, body.id))


@_command("settings", bodies.SettingsBody)
async def configure(caller: Caller, live_table: LiveTable, body: bodies.SettingsBody) -> None:
    """Host: replace the rules (in the lobby), merge settings, or tick the checklist."""
    given = (body.rules, body.given_settings, body.confirmed, caller.services.limits)
    await live_table.run(lambda change: setup.configure(change, caller.key, *given))


@_command("start", bodies.EmptyBody)
async def start(caller: Caller, live_table: LiveTable, body: bodies.EmptyBody) -> None:
    """Host: fix the seats and deal."""
    await live_table.run(lambda change: playing.start(change, caller.key))


@_command("moves", bodies.MoveBody)
async def move(caller: Caller, live_table: LiveTable, body: bodies.MoveBody) -> None:
    """Pick a card or a row. It is on disk when this answers, and is safe to send again."""
    await live_table.run(lambda c: playing.move(c, caller.key, body.step, body.move, body.attempt))


@_command("cover", bodies.CoverBody)
async def cover(caller: Caller, live_table: LiveTable, body: bodies.CoverBody) -> None:
    """Let a bot play a seat, or take it back: one's own seat, or any if one is the host."""
    await live_table.run(lambda change: seating.cover(change, caller.key, body.id, body.on))


@_command("recover", bodies.RecoverBody)
async def recover(
    caller: Caller, live_table: LiveTable, body: bodies.RecoverBody
) -> seating.RecoveredSeat:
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


@_command("claims", bodies.ClaimBody)
async def claim(
    caller: Caller, live_table: LiveTable, body: bodies.ClaimBody
) -> seating.ClaimToken:
    """Ask for a seat. The token opens nothing until the host approves."""
    caller.count_creation()
    answer = await live_table.run(lambda change: seating.claim(change, body.seat))
    live_table.visit(codes.digest(answer["token"]))
    return answer


@_command("claims/withdraw", bodies.EmptyBody)
async def withdraw_claim(caller: Caller, live_table: LiveTable, body: bodies.EmptyBody) -> None:
    """With a claim's token: take the request back."""
    await live_table.run(lambda change: seating.withdraw_claim(change, caller.key))


@_command("claims/answer", bodies.ClaimAnswerBody)
async def answer_claim(caller: Caller, live_table: LiveTable, body: bodies.ClaimAnswerBody) -> None:
    """Host: approve or deny a claim."""
    await live_table.run(
        lambda c: seating.answer_claim(
            c, caller.key, body.id, body.approve, live_table.watchers.online
        )
    )


@_command("rematch", bodies.EmptyBody)
async def rematch(caller: Caller, live_table: LiveTable, body: bodies.EmptyBody) -> Rematch:
    """Once finished: a new table with the same seats, rules and tokens."""
    setup.check_rematch(live_table.table, caller.key)
    if live_table.table.next is None:
        caller.count_creation()
    return {"code": await caller.services.open_tables.rematch(live_table, caller.key)}


@_command("notes", bodies.NoteBody)
async def write_note(caller: Caller, live_table: LiveTable, body: bodies.NoteBody) -> None:
    """Keep a private guess or note on a turn, or share one. A guess must precede the reveal."""
    most = caller.services.limits.note_length
    if len(body.text or "") > most:
        raise SeenoError("server.note_too_long", most=most)
    fields = body.model_dump(exclude_unset=True, exclude={"round", "turn"})
    await live_table.run(lambda c: playing.write_note(c, caller.key, body.round, body.turn, fields))
