"""A stand-in for cloudflared and Cloudflare's edge, on loopback. It reaches no other host.

It logs as a quick tunnel does, and adds the headers that the edge is documented to add. It holds
each answer back until it is whole, so no stream passes. As a script, it is that program.
"""

import asyncio
import json
import os
import shlex
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

# Stands for the address that the visitor's packets come from. It is not passed on.
VISITOR = "x-stand-in-visitor"
NO_NETWORK = (
    'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
)


class StandIn:
    """Installed in a folder that ``env`` makes the whole PATH, so the real one cannot be found."""

    def __init__(self, folder, manner="works"):
        self.folder = Path(folder) / "stand-in"
        self.folder.mkdir()
        self.env = {"PATH": str(self.folder)}
        self.program = self.folder / "cloudflared"
        command = shlex.join([sys.executable, "-I", __file__, str(self.folder)])
        self.program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        self.program.chmod(0o755)
        self.behave(manner)

    def behave(self, manner):
        (self.folder / "manner").write_text(manner)

    @contextmanager
    def over_https(self, port):
        """For a browser that is told to find it at that port, and to accept any certificate."""
        command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=x -keyout key -out cert"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        (self.folder / "port").write_text(str(port))
        try:
            yield
        finally:
            (self.folder / "port").unlink()

    @property
    def runs(self):
        """Each one's ``pid``, ``arguments``, ``environment``, ``port`` and ``name``."""
        log = self.folder / "runs"
        return list(map(json.loads, log.read_text().splitlines())) if log.exists() else []


def _say(level, words):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ"), level, words, file=sys.stderr, flush=True)


async def _copy(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()


async def _forward(reader, writer, origin_port):
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    visitor, is_socket = headers.pop(VISITOR, "203.0.113.1"), "upgrade" in headers
    headers["cf-connecting-ip"] = visitor
    headers["x-forwarded-for"] = ",".join(filter(None, [headers.get("x-forwarded-for"), visitor]))
    headers["x-forwarded-proto"] = "https"
    headers["connection"] = "Upgrade" if is_socket else "close"
    head = "\r\n".join([first, *(f"{name}: {value}" for name, value in headers.items()), "", ""])
    from_origin, to_origin = await asyncio.open_connection("127.0.0.1", origin_port)
    to_origin.write(head.encode("latin-1") + body)
    if is_socket:
        await asyncio.gather(_copy(reader, to_origin), _copy(from_origin, writer))
    else:
        writer.write(await from_origin.read())
        to_origin.close()


async def _run(folder, arguments):
    async def visit(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            await _forward(reader, writer, origin_port)
        writer.close()

    origin_port = int(arguments[arguments.index("--url") + 1].removeprefix("http://127.0.0.1:"))
    manner, port, context = (folder / "manner").read_text(), 0, None
    if (folder / "port").exists():
        port = int((folder / "port").read_text())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / "cert", folder / "key")
    edge = await asyncio.start_server(visit, "127.0.0.1", port, ssl=context)
    name = f"four-quite-random-words-{os.getpid()}.trycloudflare.com"

    if manner == "babbles":
        sys.stderr.buffer.write(b"x" * 200_000 + b"\n\xff\x1b[2J unknown flag\n")
        sys.exit(1)
    _say("ERR", f"Configuration file {os.devnull} was empty")
    _say("INF", "No uptime is promised. See (https://www.cloudflare.com/website-terms/)")
    _say("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if manner == "is offline":
        sys.exit(NO_NETWORK)
    if manner != "hangs":
        for line in ("+-----+", f"|  https://{name}       |", "+-----+"):
            _say("INF", line)
    if manner == "is blocked":
        _say("ERR", 'Unable to establish connection with Cloudflare edge error="i/o timeout"')
        _say("INF", "Retrying connection in up to 2s")
    run = {"pid": os.getpid(), "arguments": arguments, "environment": list(os.environ)}
    with (folder / "runs").open("a") as runs:
        port = edge.sockets[0].getsockname()[1]
        print(json.dumps({**run, "port": port, "name": name}), file=runs)
    if manner == "works":
        _say("INF", "Registered tunnel connection connIndex=0 location=nrt01 protocol=http2")
        # More than a pipe holds: unless its log is read, it serves nobody.
        for _ in range(500):
            _say("INF", "." * 1000)
    await edge.serve_forever()


if __name__ == "__main__":
    asyncio.run(_run(Path(sys.argv[1]), sys.argv[2:]))
