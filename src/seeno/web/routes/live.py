"""The socket of a table: it pushes every change, and takes the same commands as HTTP."""

import asyncio
from typing import cast

import orjson
from fastapi import APIRouter, WebSocket

from seeno.application.refusals import describe
from seeno.errors import SeenoError
from seeno.server.live_table import LiveTable
from seeno.server.watchers import Watcher
from seeno.tables.errors import NotFoundError, TooManyError
from seeno.text.typed import quote
from seeno.web import bodies, commands
from seeno.web.caller import Caller
from seeno.web.commands import ErrorMessage, OkMessage, PongMessage
from seeno.web.connections import PROTOCOL, BoundedWebSocket

router = APIRouter()

SUBPROTOCOL = "seeno"
_COOLING_SECONDS = 0.2
# Of an address's sockets, and of the server's.
_SPECTATORS_SHARE = 0.8
# More than one: a phone that reconnects leaves its dead socket open for a while.
_SOCKETS_KEPT_PER_SEAT = 3


@router.websocket("/api/tables/{code}/live")
async def serve_socket(socket: WebSocket, code: str) -> None:
    caller: Caller = socket.scope["caller"]
    live_table = await caller.live_table(code)
    if not _has_room_for(caller, live_table):
        raise TooManyError("server.too_many_sockets")
    protocol: BoundedWebSocket = socket.scope["extensions"][PROTOCOL]
    watcher = Watcher(caller.key, protocol.push, protocol.hang_up)
    sockets = caller.services.sockets
    sockets[caller.address] += 1
    try:
        await socket.accept(SUBPROTOCOL if SUBPROTOCOL in socket.scope["subprotocols"] else None)
        live_table.watch(watcher)
        while (event := await socket.receive())["type"] == "websocket.receive":
            data = event.get("text") or event.get("bytes")
            reply = await _answer(caller, live_table.table.code, data)
            watcher.send(orjson.dumps(reply))
            if reply.get("error") == "too_fast":
                await asyncio.sleep(_COOLING_SECONDS)  # Meanwhile nothing more is read from it.
                if protocol.transport.is_closing():
                    break
    finally:
        live_table.unwatch(watcher)
        sockets[caller.address] -= 1
        if not sockets[caller.address]:
            del sockets[caller.address]


@router.websocket("/{path:path}")
async def refuse_socket(socket: WebSocket) -> None:
    """Left to itself, the router would refuse with a bare 403."""
    raise NotFoundError("server.not_found")


def _has_room_for(caller: Caller, live_table: LiveTable) -> bool:
    """However many are watching, a player still gets in."""
    limits, sockets = caller.services.limits, caller.services.sockets
    tokens, watchers = live_table.table.tokens, live_table.watchers.sockets
    member = tokens.get(caller.key or "")
    share = _SPECTATORS_SHARE if member is None else 1
    if (
        sockets[caller.address] + 1 > limits.sockets_per_address * share
        or sockets.total() + 1 > limits.sockets * share
    ):
        return False
    if len(watchers) < limits.sockets_per_table:
        return True
    own = sum(tokens.get(watcher.key or "") == member for watcher in watchers)
    return member is not None and own < _SOCKETS_KEPT_PER_SEAT


async def _answer(
    caller: Caller, code: str, data: str | bytes | None
) -> OkMessage | ErrorMessage | PongMessage:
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
        live_table = await caller.live_table(code)
        answer = await commands.carry_out(name, caller, live_table, message.get("body", message))
    except SeenoError as error:
        words = describe(error, caller.language)["message"]
        return {"type": "error", "id": id, "error": error.code, "message": words}
    return cast("OkMessage", {**answer, "type": "ok", "id": id})
