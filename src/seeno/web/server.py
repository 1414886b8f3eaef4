"""Runs the application under uvicorn."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from time import monotonic

import uvicorn
from uvicorn.server import HANDLED_SIGNALS

from seeno.server.database import Database
from seeno.server.places import describe, locate
from seeno.tables.errors import ConflictError
from seeno.web.app import create_app
from seeno.web.connections import BoundedHttp, protocols
from seeno.web.garbage import GarbageSchedule
from seeno.web.invitation import Invitation
from seeno.web.listening import Listeners, first_socket
from seeno.web.services import Services
from seeno.web.settings import EVERYWHERE, LOOPBACK, Settings
from seeno.web.tunnel import THROUGH_TUNNEL

_SHUTDOWN_SECONDS = 3
# Longer than a proxy keeps an idle connection, so that it never sends on one that is closing.
# Caddy keeps one for two minutes.
_KEEP_ALIVE_SECONDS = 130
_TICKS_PER_SECOND = 10
_TICKS_PER_INVITATION = 600 * _TICKS_PER_SECOND
_SPARE_FILES = 256
_log = logging.getLogger("seeno.server")


def serve(settings: Settings, on_ready: Callable[[Services], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    url = locate(settings.db)
    invited_port = Invitation(url).port() if settings.resumes_invitation else None
    with first_socket(settings, invited_port) as first, closing(Database.open(url)) as database:
        services = Services(settings, database)
        port = services.network.port = first.getsockname()[1]
        server = _Server(services, first, on_ready, was_invited=port == invited_port)
        # uvicorn takes the signals only once its loop runs, and raises them again at its end.
        for stop in HANDLED_SIGNALS:
            signal.signal(stop, server.handle_exit)
        server.run(sockets=[])
    _log.info("stopped")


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
    """uvicorn is given no socket: ``Listeners`` accepts the connections for it.

    It has no documented way to change its sockets while it runs, as inviting phones needs.
    """

    def __init__(
        self,
        services: Services,
        first: socket.socket,
        on_ready: Callable[[Services], None],
        *,
        was_invited: bool,
    ) -> None:
        http, websocket = protocols(services.settings)
        config = uvicorn.Config(
            create_app(services),
            lifespan="on",
            http=http,
            ws=websocket,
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
        self._own_host: str = first.getsockname()[0]
        self._listeners = Listeners(first, self._protocol)
        self._tunnel_listener: Listeners | None = None
        self._invitation = Invitation(services.database.url)
        self._was_invited = was_invited
        self._garbage = GarbageSchedule()
        services.network.let_phones_in = self._let_phones_in
        if not services.network.public_url:
            services.tunnel.entrance = self._tunnel_entrance

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self._listeners.start()
        network, database = self._services.network, describe(self._services.database.url)
        if self._was_invited:
            with suppress(ConflictError):  # The page offers "Invite phones", which says why.
                await network.set_invited(True)
        host = self._listeners.hosts[-1]
        _log.info("started", extra={"host": host, "port": network.port, "db": database})
        _allow_files(self._services.limits.connections)
        if not self.should_exit:
            self._on_ready(self._services)
            if self._services.settings.shares:
                with suppress(ConflictError):  # ``on_ready`` has said that cloudflared is missing.
                    await self._services.tunnel.start()

    async def on_tick(self, counter: int) -> bool:
        self._garbage.tick(counter, len(self.server_state.connections))
        await self._listeners.mend()
        if self._tunnel_listener is not None:
            await self._tunnel_listener.mend()
        if counter % _TICKS_PER_SECOND == 0:
            now = monotonic()
            for connection in list(self.server_state.connections):
                if isinstance(connection, BoundedHttp):
                    connection.drop_if_stalled(now)
        if counter % _TICKS_PER_INVITATION == 0 and self._services.network.is_invited:
            self._invitation.keep(self._services.network.port)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._listeners.close()
        self._services.tunnel.entrance = None
        await self._services.tunnel.stop()
        await super().shutdown(sockets)

    async def _let_phones_in(self, is_invited: bool) -> None:
        own = self._own_host
        if is_invited:
            # Every IPv4 address includes 127.0.0.1, but not ::1, where the owner's page may be.
            await self._listeners.move_to([own, EVERYWHERE] if ":" in own else [EVERYWHERE])
            self._invitation.keep(self._services.network.port)
            return
        await self._listeners.move_to([own])
        self._invitation.withdraw()
        for connection in list(self.server_state.connections):
            reached_at = connection.transport.get_extra_info("sockname")
            is_far = THROUGH_TUNNEL in connection.app_state
            if not is_far and (reached_at is None or reached_at[0] != own):
                connection.transport.abort()

    @asynccontextmanager
    async def _tunnel_entrance(self) -> AsyncIterator[int]:
        """A port for cloudflared alone. It connects from loopback, just as the owner does."""
        entrance = socket.create_server((LOOPBACK, 0))
        port: int = entrance.getsockname()[1]
        listener = Listeners(entrance, partial(self._protocol, is_far=True))
        try:
            await listener.start()
            self._tunnel_listener = listener
            yield port
        finally:
            self._tunnel_listener = None
            listener.close()
            for connection in list(self.server_state.connections):
                if THROUGH_TUNNEL in connection.app_state:
                    connection.transport.abort()

    def _protocol(self, *, is_far: bool = False) -> asyncio.Protocol:
        state = {**self.lifespan.state, THROUGH_TUNNEL: True} if is_far else self.lifespan.state
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=state
        )
