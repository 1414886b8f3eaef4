"""A table's commands on the server: their routes, and what a socket shares with them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple, NotRequired, get_type_hints

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from seeno.application.tables import Sender, seating, setup
from seeno.application.tables.commands import ACTIONS, decide
from seeno.rules import Json
from seeno.server.live_table import LiveTable
from seeno.tables import codes
from seeno.tables.errors import ForbiddenError, NotFoundError
from seeno.web import bodies
from seeno.web.caller import Caller
from seeno.web.hooks import json_response


class Done(TypedDict):
    """The command is stored, and has nothing to tell."""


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


async def carry_out(name: str, caller: Caller, live_table: LiveTable, fields: Json) -> Json:
    """The application decides. The server adds its throttles, and keeps track of who is here."""
    fields = bodies.checked(COMMANDS[name].shape, fields).model_dump(exclude_unset=True)
    if name == "rematch":
        return dict(await rematch(caller, live_table, fields))
    if name in ("claims", "queue"):
        caller.count_creation()
    elif name == "recover":
        with caller.guessing():
            seating.recoverable_seat(live_table.table, fields["recovery"])

    online, once = live_table.watchers.online, caller.header(b"idempotency-key")
    sender = _sender(caller)._replace(key=caller.key, online=online, idempotency_key=once)
    answer = await live_table.run(lambda change: decide(change, sender, name, fields))

    if name in ("seats", "claims", "queue"):
        live_table.visit(codes.digest(answer["token"]))
    elif name == "recover":
        await _recover_ahead(caller, live_table, fields["recovery"], answer["token"])
    elif name == "leave":
        live_table.watchers.left(live_table.table, caller.key)
        live_table.recount()
    return answer


def _sender(caller: Caller) -> Sender:
    own_bots = caller.services.open_tables.bots.own.games
    return Sender(None, caller.services.limits, caller.language, own_bots=own_bots)


async def create(caller: Caller, fields: Json) -> setup.NewTable:
    fields = bodies.checked(bodies.NewTableBody, fields).model_dump(exclude_unset=True)
    opening, command = setup.new_table(_sender(caller), **fields)
    caller.count_creation()
    live_table, answer = await caller.services.open_tables.create(opening, command)
    live_table.visit(codes.digest(answer["token"]))
    return answer


async def rematch(caller: Caller, live_table: LiveTable, fields: Json) -> setup.Rematch:
    """Once finished: a new table for the same people and the queue. A host may name the game."""
    setup.check_rematch(live_table.table, caller.key)
    if live_table.table.next is None:
        caller.count_creation()
    return {"code": await caller.services.open_tables.rematch(live_table, caller.key, **fields)}


async def _recover_ahead(caller: Caller, live_table: LiveTable, recovery: str, token: str) -> None:
    ahead = partial(seating.recover_ahead, recovery=recovery, token=token)
    with suppress(NotFoundError, ForbiddenError):  # A rematch has expired, or has lost the seat.
        while live_table.table.next is not None:
            live_table = await caller.services.open_tables.find(live_table.table.next)
            await live_table.run(ahead)


class TableCommand(NamedTuple):
    """The fields of ``shape`` are the arguments of ``action``."""

    shape: type[bodies.Body]
    action: Callable[..., Any]


COMMANDS = {name: TableCommand(bodies.OF_COMMAND[name], act) for name, act in ACTIONS.items()}
COMMANDS["rematch"] = TableCommand(bodies.RematchBody, rematch)


def add_routes(router: APIRouter) -> None:
    for name, (shape, action) in COMMANDS.items():
        answer = get_type_hints(action)["return"]
        router.post(
            f"/{{code}}/{name}",
            name=action.__name__,
            description=action.__doc__,
            response_model=Done if answer is type(None) else answer,
            openapi_extra={**bodies.described(shape), "security": [{"HTTPBearer": []}]},
        )(endpoint_of(name))
    router.post("", openapi_extra=bodies.described(bodies.NewTableBody))(create_table)


async def create_table(request: Request) -> setup.NewTable:
    """The caller is the host; with a null name, a host without a seat, such as a TV."""
    return await create(*await _read(request))


def endpoint_of(name: str) -> Callable[[str, Request], Awaitable[Response]]:
    async def endpoint(code: str, request: Request) -> Response:
        caller, fields = await _read(request)
        live_table = await caller.live_table(code)
        live_table.visit(caller.key)
        return json_response(await carry_out(name, caller, live_table, fields))

    return endpoint


async def _read(request: Request) -> tuple[Caller, Json]:
    caller: Caller = request.scope["caller"]
    return caller, bodies.parse_object(await request.body(), caller.services.limits.nesting)
