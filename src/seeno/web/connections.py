"""uvicorn's two protocols, with the bounds that they lack.

ASGI cannot see a connection until its request has arrived, nor a socket's pings, fragments or
unsent bytes, so these override methods that uvicorn does not document. Its version has an upper
bound for that reason, and ``tests/web/test_limits.py`` tries each of the bounds.
"""

import asyncio
import socket
from collections import Counter
from contextlib import suppress
from time import monotonic
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from seeno.web.settings import Settings
from seeno.web.throttle import Throttle, household
from seeno.web.tunnel import THROUGH_TUNNEL

# The key under which an application finds its socket's protocol, in the scope's extensions.
PROTOCOL = "seeno.protocol"
_KERNEL_BUFFER_BYTES = 64 * 1024
_MOST_FRAGMENTS = 256
_PINGS_PER_SECOND = 50
_HEAD_TOO_LARGE = "431 Request Header Fields Too Large"
_LINE_BYTES = len(": \r\n")


class BoundedHttp(HttpToolsProtocol):
    """Bounds the number of connections, a request's head, and the time it takes to arrive."""

    settings: ClassVar[Settings]
    open_by_address: ClassVar[Counter[str]]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        limits, peer = self.settings.limits, self.client[0] if self.client else ""
        self._arriving_since: float | None = monotonic()
        self._stuck_since: float | None = None
        # Bytes of a head, or of the trailers after a body, that the parser is still gathering.
        self._gathered = 0
        # Like a proxy's, the tunnel's connections are shared by all its visitors.
        is_tunnel = THROUGH_TUNNEL in self.app_state
        self._address: str | None = THROUGH_TUNNEL if is_tunnel else household(peer)
        self.open_by_address[self._address] += 1
        is_greedy = self.open_by_address[self._address] > limits.connections_per_address
        if len(self.connections) > limits.connections or (
            is_greedy and not is_tunnel and not self.settings.is_proxy(peer)
        ):
            self._refuse("429 Too Many Requests")

    def data_received(self, data: bytes) -> None:
        if self._arriving_since is None:
            self._arriving_since = monotonic()
        self._gathered += len(data)
        super().data_received(data)
        # Checked afterwards, since these bytes may have been a short head and a long body.
        if self._gathered > self.settings.limits.message_bytes:
            self._refuse(_HEAD_TOO_LARGE)

    def on_headers_complete(self) -> None:
        self._gathered = 0
        lines = sum(len(name) + len(value) + _LINE_BYTES for name, value in self.headers)
        if len(self.url) + lines > self.settings.limits.message_bytes:
            self._refuse(_HEAD_TOO_LARGE)
            raise ValueError(_HEAD_TOO_LARGE)  # The only way to stop the parser.
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._gathered = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        if not self.transport.is_closing():
            super().send_400_response(msg)

    def on_message_begin(self) -> None:
        self._arriving_since = self._arriving_since or monotonic()
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._arriving_since, self._gathered = None, 0
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._stuck_since = monotonic()
        super().pause_writing()

    def resume_writing(self) -> None:
        self._stuck_since = None
        super().resume_writing()

    def drop_if_stalled(self, now: float) -> None:
        since = self._stuck_since or self._arriving_since
        if since is not None and now - since > self.settings.limits.request_seconds:
            self.transport.abort()

    def handle_websocket_upgrade(self) -> None:
        self._uncount()  # Sockets have limits of their own.
        super().handle_websocket_upgrade()

    def connection_lost(self, exc: Exception | None) -> None:
        self._uncount()
        super().connection_lost(exc)

    def _uncount(self) -> None:
        address, self._address = self._address, None
        if address is not None:
            self.open_by_address[address] -= 1
            if not self.open_by_address[address]:
                del self.open_by_address[address]

    def _refuse(self, status: str) -> None:
        if not self.transport.is_closing():
            head = f"HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"
            self.transport.write(head.encode())
            self.transport.close()


class BoundedWebSocket(WebSocketsSansIOProtocol):
    """Sending never waits. A client that does not read is cut off, and reconnects when it can."""

    settings: ClassVar[Settings]

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._pings = Throttle(_PINGS_PER_SECOND, 1)
        self.transport.set_write_buffer_limits(self.settings.limits.unsent_bytes)
        with suppress(OSError):
            raw = transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[PROTOCOL] = self
        await super().run_asgi()

    def push(self, text: bytes) -> None:
        """Send UTF-8 at once.

        By way of ASGI, which needs a task and a queue for each socket, a move takes a tenth more
        CPU, and with 1,000 tables the slowest reveals take about twice as long.
        """
        if not self.close_sent and not self.transport.is_closing():
            self.conn.send_text(text)
            self.transport.write(b"".join(self.conn.data_to_send()))

    def hang_up(self) -> None:
        if not self.transport.is_closing():
            self.shutdown()

    def pause_writing(self) -> None:
        self.loop.call_soon(self.transport.abort)

    def handle_ping(self) -> None:
        if self._pings.take(""):
            super().handle_ping()
        else:
            self.transport.abort()

    def handle_cont(self, event: Frame) -> None:
        if len(self.frames) < _MOST_FRAGMENTS:
            super().handle_cont(event)
        else:
            self.transport.abort()


def protocols(settings: Settings) -> tuple[type[BoundedHttp], type[BoundedWebSocket]]:
    """uvicorn takes classes, so each server has a pair of its own that knows its settings."""
    http = type("Http", (BoundedHttp,), {"settings": settings, "open_by_address": Counter()})
    return http, type("WebSocket", (BoundedWebSocket,), {"settings": settings})
