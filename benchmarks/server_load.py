"""Server CPU per move, reveal latency and memory under a bounded load on loopback.

    python benchmarks/server_load.py                        # 1,000 tables, a turn every 5 s
    python benchmarks/server_load.py --tables 50 --pace 0   # flat out
    python benchmarks/server_load.py --stored 100000        # beside that many finished games
    python benchmarks/server_load.py --checkout ../old      # side by side with another checkout
    python benchmarks/server_load.py --repeats 3            # each in turn, and then the medians
    python benchmarks/server_load.py --peer other.py        # side by side with another server

A peer is a file with a class ``Peer`` that has the shape of ``Subject`` below.
"""

import argparse
import asyncio
import gc
import importlib.util
import os
import random
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import monotonic, process_time
from typing import Any, Protocol

import orjson
import psutil
from websockets.asyncio.client import ClientConnection, connect

from seeno.server.database import Database, locate
from seeno.tables.codes import new_code

ROOT = Path(__file__).resolve().parent.parent
PLAYERS = 4
OPENED_AT_ONCE = 50
ROOMY = ("requests_per_second", "tables_per_hour", "sockets_per_address")


class Seat(Protocol):
    """One player's connection. ``legal`` is empty when nothing is asked of it."""

    step: int
    legal: list[int]

    async def move(self, move: int) -> None: ...

    async def hear(self) -> None:
        """Wait for one message from the server, and take it in."""


class Subject(Protocol):
    name: str

    def command(self, port: int, folder: Path) -> list[str]: ...

    async def open_table(self, port: int) -> Sequence[Seat]: ...


class Http:
    """A keep-alive connection that costs the load generator little."""

    def __init__(self, streams: tuple[asyncio.StreamReader, asyncio.StreamWriter]) -> None:
        self._reader, self._writer = streams

    async def post(self, path: str, body: object, token: str | None = None) -> Any:
        data = orjson.dumps(body)
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(data)}\r\n"
        head += "Content-Type: application/json\r\nAccept: */*\r\nAccept-Language: en\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        self._writer.write(f"{head}\r\n".encode() + data)
        answer = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        length = int(answer.partition(b"content-length:")[2].partition(b"\r")[0])
        content = await self._reader.readexactly(length)
        if not answer.startswith(b"http/1.1 2"):
            raise RuntimeError(content.decode())
        return orjson.loads(content)


class SeenoSeat:
    def __init__(self, path: str, token: str, live: ClientConnection, http: Http | None) -> None:
        self.step = 0
        self.legal: list[int] = []
        self._path, self._token, self._live, self._http = path, token, live, http

    async def move(self, move: int) -> None:
        body = {"step": self.step, "move": move}
        if self._http:
            await self._http.post(f"{self._path}/moves", body, self._token)
        else:
            await self._live.send(orjson.dumps({"type": "move", **body}), text=True)

    async def hear(self) -> None:
        data = await self._live.recv(decode=False)
        if b'"view"' in data:
            view = orjson.loads(data)["view"]
            self.step, self.legal = view["step"], view["legal"]
        elif b'"error"' in data:
            raise RuntimeError(data.decode())


class Seeno:
    """Moves go by HTTP, as the page sends them, or by the socket."""

    def __init__(self, by: str, checkout: Path, given: argparse.Namespace) -> None:
        self.name = f"{checkout.name}, moves by {by}"
        self._by, self._source = by, str(checkout / "src")
        self._game, self._db, self._stored = given.game, given.db, given.stored

    def command(self, port: int, folder: Path) -> list[str]:
        if self._stored:
            fill(folder / "load.db", self._stored)
        flags = ["--no-browser", f"--port={port}", f"--db={self._db or folder / 'load.db'}"]
        limits = [f"--limit={name}=1000000" for name in ROOMY]
        run = (
            f"import sys; sys.path.insert(0, {self._source!r}); import seeno.cli; seeno.cli.main()"
        )
        return [sys.executable, "-c", run, "serve", "--log-level=warning", *flags, *limits]

    async def open_table(self, port: int) -> Sequence[Seat]:
        http = Http(await asyncio.open_connection("127.0.0.1", port))
        body = {"game": self._game, "name": "0", "rules": {"rounds": 100}}
        host = await http.post("/api/tables", body)
        path = f"/api/tables/{host['code']}"
        guests = [await http.post(f"{path}/seats", {"name": str(n)}) for n in range(1, PLAYERS)]
        await http.post(f"{path}/start", {}, host["token"])
        seats = []
        for token in (player["token"] for player in (host, *guests)):
            headers = {"Authorization": f"Bearer {token}"}
            url = f"ws://127.0.0.1:{port}{path}/live"
            live = await connect(url, additional_headers=headers, proxy=None, ping_interval=None)
            own = (
                Http(await asyncio.open_connection("127.0.0.1", port))
                if self._by == "http"
                else None
            )
            seats.append(SeenoSeat(path, token, live, own))
        return seats


def fill(path: Path, games: int) -> None:
    """Store copies of one finished game, under codes that fall among those of the live tables."""
    Database.open(locate(str(path))).close()
    sample = ROOT / "tests" / "fixtures" / "version-1" / "seeno.db"
    with closing(sqlite3.connect(f"{sample.as_uri()}?immutable=1", uri=True)) as source:
        log = source.execute("SELECT number, at, body FROM entries WHERE code = 'NIMMT'").fetchall()
    with closing(sqlite3.connect(path)) as db, db:
        for code in sorted({new_code() for _ in range(games)}):
            db.execute("INSERT INTO tables VALUES (?, 'finished', ?)", (code, log[0][1]))
            db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", [(code, *row) for row in log])


class Load:
    def __init__(self, pace: float) -> None:
        self.pace = pace
        self.moves = 0
        self.latencies: list[float] = []

    async def play(self, seats: Sequence[Seat]) -> None:
        """Each player picks at a random moment of the turn."""
        for seat in seats:
            while not seat.legal:
                await seat.hear()
        turn_at = monotonic() + random.uniform(0, self.pace)
        while True:
            everyone = all(seat.legal for seat in seats)  # Otherwise a row is chosen, at once.
            times = [turn_at + random.uniform(0, self.pace) if everyone else 0 for _ in seats]
            spans = await asyncio.gather(*map(self._take_part, seats, times))
            self.latencies.append(max(seen for _, seen in spans) - max(sent for sent, _ in spans))
            turn_at += self.pace * everyone

    async def _take_part(self, seat: Seat, when: float) -> tuple[float, float]:
        step, sent = seat.step, 0.0
        if seat.legal:
            await asyncio.sleep(max(when - monotonic(), 0))
            sent = monotonic()
            await seat.move(random.choice(seat.legal))
            self.moves += 1
        while seat.step == step:
            await seat.hear()
        return sent, monotonic()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


async def wait_for_port(port: int) -> None:
    async with asyncio.timeout(60):
        while True:
            try:
                (await asyncio.open_connection("127.0.0.1", port))[1].close()
            except OSError:
                await asyncio.sleep(0.02)
            else:
                return


async def measure(subject: Subject, tables: int, pace: float, seconds: float) -> dict[str, float]:
    port, load = free_port(), Load(pace)
    # Not the system's temporary folder, which may be in memory and so make commits free.
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".load-") as folder:
        server = psutil.Popen(subject.command(port, Path(folder)), stdout=subprocess.DEVNULL)
        playing: list[asyncio.Task[None]] = []
        try:
            await wait_for_port(port)
            opened = [await subject.open_table(port)]
            start_cpu = sum(server.cpu_times()[:2])
            while count := min(tables - len(opened), OPENED_AT_ONCE):
                opened += await asyncio.gather(*(subject.open_table(port) for _ in range(count)))
            gc.disable()  # The generator's own pauses would be counted as the server's.
            playing += [asyncio.create_task(load.play(seats)) for seats in opened]
            await asyncio.sleep(max(2 * pace, 2))
            load.moves, load.latencies, began = 0, [], server.cpu_times()
            own_began = process_time()
            failed, _ = await asyncio.wait(playing, timeout=seconds, return_when="FIRST_COMPLETED")
            for task in failed:
                task.result()
            ended, percentiles = server.cpu_times(), statistics.quantiles(load.latencies, n=100)
            cpu = ended.user + ended.system - began.user - began.system
            return {
                "moves/s": load.moves / seconds,
                "CPU ms/move": cpu / load.moves * 1000,
                "reveal p50 ms": percentiles[49] * 1000,
                "reveal p99 ms": percentiles[98] * 1000,
                "cores": cpu / seconds,
                "cores for the load": (process_time() - own_began) / seconds,
                "start CPU s": start_cpu,
                "memory MB": server.memory_info().rss / 1e6,
            }
        finally:
            for task in playing:
                task.cancel()
            server.kill()
            server.wait()


def run(make: Callable[[], Subject], tables: int, pace: float, seconds: float) -> dict[str, float]:
    os.environ["SEENO_NO_WARM_UP"] = "1"  # Compiling would take a core from the load.
    subject = make()
    if sys.platform == "win32":
        return asyncio.run(measure(subject, tables, pace, seconds))
    import uvloop

    return uvloop.run(measure(subject, tables, pace, seconds))


def load_peer(path: Path) -> Subject:
    spec = importlib.util.spec_from_file_location("peer", path)
    assert spec is not None
    assert spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    peer: Subject = module.Peer()
    return peer


def show(name: str, figures: dict[str, float]) -> None:
    print(f"{name:24}", *(f"{value:8.2f} {key}" for key, value in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--pace", type=float, default=5, help="seconds a turn; 0 is flat out")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--game", choices=("geier", "nimmt"), default="geier")
    parser.add_argument("--by", nargs="*", choices=("http", "socket"), default=("http", "socket"))
    parser.add_argument("--db", help="a postgresql:// URL, in place of a temporary file")
    parser.add_argument("--stored", type=int, default=0)
    parser.add_argument("--checkout", type=Path, nargs="+", default=[], help="of another commit")
    parser.add_argument("--peer", type=Path, nargs="+", default=[])
    parser.add_argument("--repeats", type=int, default=1)
    given = parser.parse_args()
    checkouts = [ROOT, *(path.resolve() for path in given.checkout)]
    for checkout in checkouts:
        if not (checkout / "src" / "seeno").is_dir():  # The installed one would run in its place.
            parser.error(f"not a checkout of Seeno: {checkout}")
    makers: list[Callable[[], Subject]] = [
        *(partial(Seeno, by, path, given) for by in given.by for path in checkouts),
        *(partial(load_peer, path) for path in given.peer),
    ]
    subjects = [(make().name, make, []) for make in makers]
    for repeat in range(given.repeats):
        # The order turns round, and each run has a process without the last one's garbage.
        for name, make, runs in subjects[:: -1 if repeat % 2 else 1]:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                running = process.submit(run, make, given.tables, given.pace, given.seconds)
                runs.append(running.result())
            show(name, runs[-1])
    if given.repeats > 1:
        print("Medians:")
        for name, _, runs in subjects:
            show(name, {key: statistics.median(one[key] for one in runs) for key in runs[0]})


if __name__ == "__main__":
    main()
