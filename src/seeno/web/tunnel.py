"""The public link for far friends: opened by the owner, one at a time, and gone with Seeno."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Literal

from seeno.errors import SeenoError
from seeno.tables.errors import ConflictError
from seeno.text import Message
from seeno.text.typed import printable
from seeno.web import cloudflared

# In the ASGI state of each connection that came by the tunnel's own listener.
THROUGH_TUNNEL = "seeno.through_tunnel"
TunnelState = Literal["off", "starting", "on", "failed"]
_log = logging.getLogger("seeno.server")


class Tunnel:
    """``url`` is set only while it is on, and ``problem`` only when it has failed.

    Whoever owns the listening sockets sets ``entrance``, which listens and gives the port.
    """

    def __init__(self) -> None:
        self.state: TunnelState = "off"
        self.url = ""
        self.problem: Message | None = None
        self.entrance: Callable[[], AbstractAsyncContextManager[int]] | None = None
        self.on_change: Callable[[Tunnel], None] = lambda _: None
        self._run: asyncio.Task[None] | None = None
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        """Returns at once, with the link still to come."""
        async with self._changing:
            if self.entrance is None:
                raise ConflictError("share.cannot_share")
            if self.state not in ("starting", "on"):
                program = cloudflared.find()
                self._run = asyncio.create_task(self._keep_open(program, self.entrance()))
                self._become("starting")

    async def stop(self) -> None:
        async with self._changing:
            if self._run is not None:
                self._run.cancel()
                await asyncio.wait([self._run])
                self._run = None
                self._become("off")

    async def _keep_open(self, program: str, entrance: AbstractAsyncContextManager[int]) -> None:
        try:
            # The port is given up last, so that the link never leads to whoever gets it next.
            async with entrance as port, cloudflared.running(program, port) as process:
                self._become("on", url=await process.link())
                await process.ended()
            problem = Message("share.lost", said=process.said)
        except SeenoError as error:
            problem = error.message
        except OSError as error:
            problem = Message("share.cannot_start", why=printable(str(error)))
        self._become("failed", problem=problem)

    def _become(self, state: TunnelState, url: str = "", problem: Message | None = None) -> None:
        self.state, self.url, self.problem = state, url, problem
        _log.info(f"sharing {state}", extra={"why": problem.render()} if problem else None)
        self.on_change(self)
