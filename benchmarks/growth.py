"""How a real server on loopback holds up at the usual size and at ten times that.

    python -m benchmarks.growth [reopening] [pad] [reviews]

``docs/measurements.md`` gives the method. The exit status is 1 if a mark is missed.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from statistics import fmean, median
from threading import Event
from time import perf_counter, sleep
from typing import NamedTuple

import psutil

from seeno.rules import Json
from tests.support.coach import record_of
from tests.support.growth import noted_game
from tests.support.pads import Keeper, entries_of
from tests.support.server import Player, Server, ok
from tests.support.tables import started, store

SCALES = (1, 10)
LONGEST_NOTE = "🐮" * 500
TABLES: list[tuple[str, int, Json]] = [
    ("geier", 6, {}),
    ("nimmt", 10, {}),
    ("nimmt", 10, {"deck": "tactics", "draft": True}),
]
PAD_EDITS = 10
REVIEWS = 30
# At the usual size a review takes a second or less, so the median of a few counts.
SHORT_CROWDS = 3


class Figure(NamedTuple):
    name: str
    value: float
    mark: float
    detail: str


def seconds_of(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def times_until(
    is_over: Callable[[], bool], work: Callable[[], object], pause: float
) -> list[float]:
    times = [seconds_of(work)]
    while not is_over():
        sleep(pause)
        times.append(seconds_of(work))
    return times


def idle_times(work: Callable[[], object], pause: float) -> list[float]:
    work()  # It may have to start a worker, or compile.
    done = count(1)
    return times_until(lambda: next(done) >= 30, work, pause)


def ratio(name: str, seconds: float, base: float, mark: float) -> Figure:
    return Figure(name, seconds / base, mark, f"{seconds * 1000:.0f} ms against {base * 1000:.0f}")


def cost_of_reopening(server: Server, code: str) -> tuple[float, float]:
    """The peak of the memory added, in MB, and the CPU seconds."""
    process = psutil.Process(server.process.pid)
    before, began = process.memory_info().rss, sum(process.cpu_times()[:2])
    peak = before
    with ThreadPoolExecutor(1) as thread:
        opening = thread.submit(Player(server, code).look)
        while not opening.done():
            sleep(0.002)
            peak = max(peak, process.memory_info().rss)
    assert opening.result()["status"] == "finished"
    return (peak - before) / 1e6, sum(process.cpu_times()[:2]) - began


def reopening(folder: Path) -> Iterator[Figure]:
    for number, (game, players, rules) in enumerate(TABLES):
        name, cpu = f"reopening {game}{' with a draft' if rules else ''}", []
        for rounds in (10 * scale for scale in SCALES):
            server = Server(folder / f"{number}-{rounds}")
            log = noted_game(game, players, rounds, LONGEST_NOTE, **rules)
            store(server.db, log, started(game, code="FIRST"))
            with server:
                Player(server, "FIRST").look()  # What any first table costs is not counted.
                added, seconds = cost_of_reopening(server, "TABLE")
            cpu.append(seconds)
            yield Figure(
                f"{name}, {rounds} rounds: MB added", added, 50, f"{log.table.size} entries"
            )
        yield ratio(f"{name}: CPU for ten times the rounds", cpu[1], cpu[0], 20)


def followed(server: Server, keeper: Keeper, followers: int, entries: list[Json]) -> None:
    """After each entry, all the followers read the pad in the same moment."""
    with ThreadPoolExecutor(followers) as threads:
        for entry in entries:
            keeper.append(entry)
            for answer in threads.map(server.http.get, [keeper.path] * followers):
                answer.raise_for_status()
            sleep(0.2)


def pad(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server, ThreadPoolExecutor(1) as thread:
        player, turns = server.table("geier")[0], count()

        def move() -> None:
            player.do("moves", step=0, move=1 + next(turns) % 2)

        for scale in SCALES:
            record = record_of("nimmt", 10, rounds=3 * scale)
            entries, followers = entries_of(record)[: 30 * scale], 3 * scale
            keeper = Keeper(server.url, "nimmt", record["players"], rounds=3 * scale)
            keeper.append(*entries[:-PAD_EDITS])
            idle = idle_times(move, 0.02)
            load = thread.submit(followed, server, keeper, followers, entries[-PAD_EDITS:])
            loaded = times_until(load.done, move, 0.02)
            load.result()
            name = f"pad of {len(entries)} entries, {followers} followers: a move elsewhere"
            yield ratio(name, fmean(loaded), fmean(idle), 3)


def review(server: Server, record: Json, first_ended: Event) -> float | None:
    """The seconds that it took, or None if it was left because another had ended."""
    began, headers = perf_counter(), {"Accept": "text/event-stream"}
    try:
        with server.http.stream("POST", "/api/review?seat=0", json=record, headers=headers) as got:
            for line in filter(None, got.raise_for_status().iter_lines()):
                if first_ended.is_set():
                    return None
                last = line
        took = perf_counter() - began
    finally:
        first_ended.set()
    assert "review" in json.loads(last.removeprefix("data: ")), last
    return took


class Crowd(NamedTuple):
    """Seconds for a review alone, for the first of many, and for each hint meanwhile."""

    alone: float
    first: float
    hints: list[float]


def crowd(server: Server, records: list[Json], hint: Callable[[], object]) -> Crowd:
    """The server keeps a review, so the one that runs alone is not among the many."""
    alone, ended = review(server, records[0], Event()), Event()
    assert alone is not None
    with ThreadPoolExecutor(REVIEWS) as threads:
        asked = [threads.submit(review, server, record, ended) for record in records[1:]]
        hints = times_until(ended.is_set, hint, 0.1)
        first = min(filter(None, (one.result() for one in asked)))
    return Crowd(alone, first, hints)


def reviews_of(server: Server, game: str) -> Iterator[Figure]:
    player = server.table(game, ["Aki", "Ben", "Cho", "Dai"], settings={"hints": True})[0]
    hint, seeds = partial(player.look, "hint"), count()
    idle = idle_times(hint, 0.1)
    for scale in SCALES:
        rounds, crowds = 5 * scale, []
        for _ in range(SHORT_CROWDS if scale == 1 else 1):
            records = [record_of(game, 4, next(seeds), rounds=rounds) for _ in range(REVIEWS + 1)]
            # After this the worker has its kernels, and is done with the reviews that were left.
            ok(server.http.post("/api/review?seat=0", json=record_of(game, 4, next(seeds))))
            crowds.append(crowd(server, records, hint))
        name = f"{REVIEWS} reviews of {rounds} rounds of {game}"
        alone, first = median(one.alone for one in crowds), median(one.first for one in crowds)
        hints = [seconds for one in crowds for seconds in one.hints]
        yield ratio(f"{name}: the first", first, alone, 2)
        yield ratio(f"{name}: the median hint", median(hints), median(idle), 3)
        yield ratio(f"{name}: the slowest hint", max(hints), max(idle), 3)


def reviews(folder: Path) -> Iterator[Figure]:
    with Server(folder) as server:
        server.http.timeout = 300
        for game in ("nimmt", "geier"):
            yield from reviews_of(server, game)


PARTS = {"reopening": reopening, "pad": pad, "reviews": reviews}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help="by default, all")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"no such part: {unknown[0]}")
    has_missed = False
    for part in parts:
        # Not the system's temporary folder, which may be in memory and so make commits free.
        with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".load-") as folder:
            for name, value, mark, detail in PARTS[part](Path(folder)):
                verdict = "ok" if value <= mark else "MISSED"
                has_missed |= value > mark
                print(f"{name:62}{value:6.1f}  mark {mark:<3}{verdict:7}{detail}", flush=True)
    sys.exit(has_missed)


if __name__ == "__main__":
    main()
