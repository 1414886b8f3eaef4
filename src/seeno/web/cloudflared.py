"""Running cloudflared for a quick tunnel, and reading what it prints."""

import asyncio
import os
import re
import shutil
import sys
from asyncio.subprocess import PIPE, STDOUT, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from seeno.errors import SeenoError
from seeno.tables.errors import ConflictError
from seeno.text import Message, Param
from seeno.text.typed import printable
from seeno.web.settings import LOOPBACK

DOWNLOADS = (
    "https://developers.cloudflare.com/cloudflare-one/networks/connectors/"
    "cloudflare-tunnel/downloads/"
)
START_SECONDS = 45
_END_SECONDS = 2
_FLAGS = (
    # The rules of a config file would win over --url, and lead visitors to something else.
    *("--config", os.devnull),
    "--no-autoupdate",
    # Some builds would listen on every address.
    *("--metrics", f"{LOOPBACK}:0"),
    # Left alone, a quick tunnel tries only QUIC, which many networks block.
    *("--protocol", "http2"),
)
# Its own variables could name another tunnel or hide the link, and Seeno's hold passwords.
_WITHHELD = ("TUNNEL_", "SEENO_", "PG")
# The link stands alone in a box. Other lines have links too, and errors name the service's API.
_LINK = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
# The link is printed before there is any connection for it to lead to.
_CONNECTED = "Registered tunnel connection"
_TIME_AND_LEVEL = re.compile(r"^\d\S+ [A-Z]{3} ")
_MOST_QUOTED = 300


def is_installed() -> bool:
    return shutil.which("cloudflared") is not None


def find() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise ConflictError("share.no_cloudflared", url=DOWNLOADS)


class Cloudflared:
    """One run of it. It must be read for as long as it runs, or its next line would block it."""

    def __init__(self, process: Process) -> None:
        assert process.stdout is not None
        self._output = process.stdout
        self._complaint = ""

    async def link(self) -> str:
        """The public link, once it leads here."""
        link, is_connected = None, False
        try:
            async with asyncio.timeout(START_SECONDS):
                while (line := await self._next_line()) is not None:
                    if found := _LINK.search(line):
                        link = found[1]
                    is_connected = is_connected or _CONNECTED in line
                    if link and is_connected:
                        return link
        except TimeoutError:
            raise SeenoError("share.too_slow", seconds=START_SECONDS, said=self.said) from None
        raise SeenoError("share.no_link", said=self.said)

    async def ended(self) -> None:
        while await self._next_line() is not None:
            pass

    @property
    def said(self) -> Param:
        return Message("share.said", words=self._complaint) if self._complaint else ""

    async def _next_line(self) -> str | None:
        try:
            data = await self._output.readline()
        except ValueError:
            return ""  # Longer than any line that matters.
        line = data.decode(errors="replace").strip()
        # It always complains that the config file which it was given is empty.
        if line and " INF " not in line and f"file {os.devnull} " not in line:
            self._complaint = printable(_TIME_AND_LEVEL.sub("", line)[:_MOST_QUOTED])
        return line if data else None


@asynccontextmanager
async def running(program: str, port: int) -> AsyncIterator[Cloudflared]:
    """A tunnel to a loopback port. It ends with the block, or with this process."""
    environment = {name: v for name, v in os.environ.items() if not name.startswith(_WITHHELD)}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", str(Path(__file__).with_name("tether.py"))),
        *(program, "tunnel", *_FLAGS, "--url", f"http://{LOOPBACK}:{port}"),
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
        # As a flag, an older release would refuse it.
        env={**environment, "TUNNEL_MANAGEMENT_DIAGNOSTICS": "false"},
    )
    assert process.stdin is not None
    try:
        yield Cloudflared(process)
    finally:
        process.stdin.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), _END_SECONDS)
