"""The listening sockets, which can be swapped while the server runs."""

import asyncio
import errno
import logging
import os
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from seeno.errors import SeenoError
from seeno.tables.errors import ConflictError
from seeno.text.typed import printable
from seeno.web.settings import DEFAULT_PORT, EVERYWHERE, LOOPBACK, Settings

_PORTS_TRIED = 50
_BACKLOG = 2048
# Windows and macOS let one program have a port on every address and another have it on loopback,
# where the second then gets the first one's visitors.
_SHARES_PORTS = sys.platform != "linux"
_OVERLAPPING = {
    LOOPBACK: EVERYWHERE,
    "localhost": EVERYWHERE,
    EVERYWHERE: LOOPBACK,
    "::1": "::",
    "::": "::1",
}
_log = logging.getLogger("seeno.server")


def first_socket(settings: Settings, last_port: int | None = None) -> socket.socket:
    """On the port that was named, or else on ``last_port`` or the first free one."""
    wanted = settings.port
    usual = [*filter(None, [last_port]), *range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED)]
    ports = usual if wanted is None else [wanted]
    for port in ports:
        try:
            return _bind(settings.host, port)
        except OSError as error:
            # Windows reserves ranges of ports, and refuses those as forbidden.
            is_reserved = wanted is None and isinstance(error, PermissionError)
            if error.errno != errno.EADDRINUSE and not is_reserved:
                host, why = printable(settings.host), printable(error.strerror or "")
                raise SeenoError("serve.cannot_listen", host=host, port=port, why=why) from None
    raise SeenoError("serve.port_busy", port=ports[0])


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if _SHARES_PORTS and port and host in _OVERLAPPING:
        # The probe never listens, so it lets nobody in and wakes no firewall.
        with socket.socket(family) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if family == socket.AF_INET6:
                probe.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            probe.bind((_OVERLAPPING[host], port))
    return socket.create_server((host, port), family=family, backlog=_BACKLOG)


class Listeners:
    """Sockets on one port. Connections outlive the socket that accepted them."""

    def __init__(self, first: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._first = first
        self._protocol = protocol
        host, self._port = first.getsockname()[:2]
        self.hosts: Sequence[str] = [host]
        self._open: dict[str, tuple[socket.socket, asyncio.Server]] = {}
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        await self._serve(self.hosts[0], self._first)

    async def move_to(self, hosts: Sequence[str]) -> None:
        """If one of the hosts cannot be had, the sockets are as they were."""
        async with self._changing:
            try:
                await self._listen_on(hosts)
            except OSError as error:
                with suppress(OSError):
                    await self._listen_on(self.hosts)
                why = printable(error.strerror or "")
                raise ConflictError(
                    "serve.cannot_listen", host=hosts[-1], port=self._port, why=why
                ) from None
            self.hosts = hosts

    async def mend(self) -> None:
        """On Windows, asyncio closes a listener when a visitor hangs up before being accepted.

        See https://github.com/python/cpython/issues/93821.
        """
        async with self._changing:
            if not all(map(self._is_listening, self.hosts)):
                with suppress(OSError):  # The next call tries again.
                    await self._listen_on(self.hosts)
                    _log.info("listening again")

    def close(self) -> None:
        self.hosts = []
        for _, server in self._open.values():
            server.close()

    def _is_listening(self, host: str) -> bool:
        return host in self._open and self._open[host][0].fileno() >= 0

    async def _listen_on(self, hosts: Sequence[str]) -> None:
        """One port cannot be bound twice, so the old sockets close first."""
        for host in list(self._open):
            if host not in hosts or not self._is_listening(host):
                self._open.pop(host)[1].close()
        await asyncio.sleep(0)  # uvloop lets go of the port on its next turn.
        for host in hosts:
            if host not in self._open:
                await self._serve(host, _bind(host, self._port))

    async def _serve(self, host: str, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        server = await loop.create_server(self._protocol, sock=listener, backlog=_BACKLOG)
        self._open[host] = listener, server
