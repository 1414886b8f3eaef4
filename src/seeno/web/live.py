"""The socket of a table: it pushes every change, and takes the same commands as HTTP."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from starlette.types import Receive, Scope, Send

from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.tables.errors import TooManyError
from seeno.text.typed import quote
from seeno.web import bodies, commands, refusals
from seeno.web.caller import Caller

SUBPROTOCOL = "seeno"


class _Outbox:
    """Pushes wait here, so a client that does not read delays nobody. It is cut off instead."""

    def __init__(self, key: str | None, most_bytes: int) -> None:
        self.key = key
        self._room_left = most_bytes
        self._messages: deque[bytes] = deque()
        self._news = asyncio.Event()
        self._closed = False

    def send(self, message: bytes) -> None:
        self._room_left -= len(message)
        if self._room_left < 0:
            self._messages.clear()
            self.close()
        elif not self._closed:
            self._messages.append(message)
            self._news.set()

    def close(self) -> None:
        self._closed = True
        self._news.set()

    async def pump(self, send: Send) -> None:
        with suppress(OSError, RuntimeError):
            while not self._closed:
                await self._news.wait()
                self._news.clear()
                while self._messages:
                    message = self._messages.popleft()
                    self._room_left += len(message)
                    await send({"type": "websocket.send", "text": message.decode()})
            await send({"type": "websocket.close"})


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
    outbox = _Outbox(caller.key, limits.unsent_bytes)
    room.watch(outbox)
    services.sockets[caller.address] += 1
    pump = None
    try:
        protocol = SUBPROTOCOL if SUBPROTOCOL in scope["subprotocols"] else None
        await send({"type": "websocket.accept", "subprotocol": protocol})
        pump = asyncio.create_task(outbox.pump(send))
        while (event := await receive())["type"] == "websocket.receive":
            reply = await _answer(caller, room.table.code, event.get("text") or event.get("bytes"))
            outbox.send(orjson.dumps(reply))
    finally:
        room.unwatch(outbox)
        services.sockets[caller.address] -= 1
        if not services.sockets[caller.address]:
            del services.sockets[caller.address]
        if pump is not None:
            pump.cancel()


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
