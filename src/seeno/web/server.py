"""Runs the application under uvicorn, on a socket that can be swapped while it serves."""

import asyncio
import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from time import monotonic

import uvicorn

from seeno.errors import SeenoError
from seeno.tables.database import Database, describe, locate
from seeno.tables.errors import ConflictError
from seeno.text.typed import printable
from seeno.web.app import create_app
from seeno.web.connections import Http, protocols
from seeno.web.garbage import Collector
from seeno.web.network import bind
from seeno.web.services import Services
from seeno.web.settings import DEFAULT_PORT, Settings

_PORTS_TRIED = 50
_SHUTDOWN_SECONDS = 3
# Longer than a proxy keeps an idle connection, so that it never sends on one that is closing.
_KEEP_ALIVE_SECONDS = 75
_TICKS_PER_SECOND = 10
_SPARE_FILES = 256
_log = logging.getLogger("seeno.server")


def serve(settings: Settings, on_ready: Callable[[Services], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    with _listen(settings) as listener, closing(Database.open(locate(settings.db))) as database:
        services = Services(settings, database)
        services.network.port = listener.getsockname()[1]
        # uvicorn raises the signal again once it has stopped, and by then there is nothing to do.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: None)
        _Server(services, on_ready).run([listener])
    _log.info("stopped")


def _listen(settings: Settings) -> socket.socket:
    wanted = settings.port
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if wanted is None else [wanted]
    for port in ports:
        try:
            return bind(settings.host, port)
        except OSError as error:
            # Windows reserves ranges of ports, and refuses those as forbidden.
            is_reserved = wanted is None and isinstance(error, PermissionError)
            if error.errno != errno.EADDRINUSE and not is_reserved:
                host, why = printable(settings.host), printable(error.strerror or "")
                raise SeenoError("serve.cannot_listen", host=host, port=port, why=why) from None
    raise SeenoError("serve.port_busy", port=ports[0])


def _allow_files(connections: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, connections + _SPARE_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
            )


class _Server(uvicorn.Server):
    def __init__(self, services: Services, on_ready: Callable[[Services], None]) -> None:
        http, wire = protocols(services.settings)
        config = uvicorn.Config(
            create_app(services),
            lifespan="on",
            http=http,
            ws=wire,
            ws_max_size=services.limits.message_bytes,
            # Compression would cost each socket a third of a megabyte, and each push its CPU.
            ws_per_message_deflate=False,
            forwarded_allow_ips=list(services.settings.proxies),
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
            log_config=None,
            access_log=False,
            server_header=False,
        )
        super().__init__(config)
        self._services = services
        self._on_ready = on_ready
        self._moving = asyncio.Lock()
        services.network.listen = self._move_to

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        network, database = self._services.network, describe(self._services.database.url)
        _log.info("started", extra={"host": network.host, "port": network.port, "db": database})
        self._collector = Collector()
        _allow_files(self._services.limits.connections)
        self._on_ready(self._services)

    async def on_tick(self, counter: int) -> bool:
        self._collector.tick(counter)
        if counter % _TICKS_PER_SECOND == 0:
            now = monotonic()
            for connection in list(self.server_state.connections):
                if isinstance(connection, Http):
                    connection.drop_if_stalled(now)
        return await super().on_tick(counter)

    async def _move_to(self, host: str) -> None:
        """One port cannot be bound twice, so the old listener closes first. Connections stay."""
        network, failure = self._services.network, None
        async with self._moving:
            self.servers.pop().close()
            await asyncio.sleep(0)  # uvloop lets go of the port on its next turn.
            try:
                listener = bind(host, network.port)
            except OSError as error:
                listener, failure = bind(network.host, network.port), error
            loop = asyncio.get_running_loop()
            self.servers.append(await loop.create_server(self._protocol, sock=listener))
        if failure is not None:
            why = failure.strerror or ""
            raise ConflictError("serve.cannot_listen", host=host, port=network.port, why=why)

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )
