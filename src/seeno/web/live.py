"""The socket of a table: it pushes every change, and takes the same commands as HTTP."""

import asyncio

import orjson
from starlette.types import Receive, Scope, Send

from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.tables.audience import Watcher
from seeno.tables.errors import TooManyError
from seeno.text.typed import quote
from seeno.web import bodies, commands, refusals
from seeno.web.caller import Caller
from seeno.web.connections import WIRE, Wire

SUBPROTOCOL = "seeno"
_COOLING_SECONDS = 0.2


async def serve_socket(
    caller: Caller, code: str, scope: Scope, receive: Receive, send: Send
) -> None:
    services, limits = caller.services, caller.services.limits
    await receive()
    room = await caller.room(code)
    if (
        len(room.audience.watchers) >= limits.sockets_per_table
        or services.sockets[caller.address] >= limits.sockets_per_address
        or services.sockets.total() >= limits.sockets
    ):
        raise TooManyError("server.too_many_sockets")
    wire: Wire = scope["extensions"][WIRE]
    watcher = Watcher(caller.key, wire.push, wire.hang_up)
    services.sockets[caller.address] += 1
    try:
        protocol = SUBPROTOCOL if SUBPROTOCOL in scope["subprotocols"] else None
        await send({"type": "websocket.accept", "subprotocol": protocol})
        room.watch(watcher)
        while (event := await receive())["type"] == "websocket.receive":
            reply = await _answer(caller, room.table.code, event.get("text") or event.get("bytes"))
            wire.push(orjson.dumps(reply))
            if reply.get("error") == "too_fast":
                await asyncio.sleep(_COOLING_SECONDS)  # Meanwhile nothing more is read from it.
                if wire.transport.is_closing():
                    break
    finally:
        room.unwatch(watcher)
        services.sockets[caller.address] -= 1
        if not services.sockets[caller.address]:
            del services.sockets[caller.address]


async def _answer(caller: Caller, code: str, data: str | bytes | None) -> Json:
    id = None
    try:
        message = bodies.parse_object(data or "", caller.services.limits.nesting)
        id, kind = message.get("id"), message.get("type")
        if not caller.services.requests.take(caller.address):
            raise TooManyError("server.too_fast")
        if kind == "ping":
            return {"type": "pong"}
        name = {"move": "moves", "note": "notes"}.get(kind, kind) if isinstance(kind, str) else ""
        if name not in commands.COMMANDS:
            raise SeenoError("server.unknown_command", type=quote(kind))
        room = await caller.room(code)
        answer = await commands.carry_out(name, caller, room, message.get("body", message))
    except SeenoError as error:
        return {"type": "error", "id": id, **refusals.describe(error, caller.language)}
    return {**answer, "type": "ok", "id": id}
