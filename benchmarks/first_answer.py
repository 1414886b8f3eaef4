"""How long each level takes over its first move on a fresh install, against `easy`.

    python -m benchmarks.first_answer [--repeats N]

Every process starts with an empty Numba cache. The exit status is 1 if a level is too slow.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from seeno.records.game import Game
from seeno.rules import GAMES
from tests.support.server import Server

LEVELS = ("easy", "normal", "hard")
MOST_TIMES_EASY = 4
# Someone who has just launched the server needs this long to open a table.
FIRST_TAP_SECONDS = 3


def by_command(game: str, level: str, folder: Path) -> float:
    view = json.dumps(Game(game, ["Aki", "Ben", "Cho", "Dai"]).view(0))
    command = [sys.executable, "-m", "seeno", "bot", level]
    env = {**os.environ, "NUMBA_CACHE_DIR": str(folder)}
    began = perf_counter()
    done = subprocess.run(command, input=view, env=env, capture_output=True, text=True, check=True)
    assert int(done.stdout) in json.loads(view)["legal"]
    return perf_counter() - began


def first_pick(server: Server, game: str, level: str) -> None:
    """Open a table for four, and wait until its bot has picked at its own level."""
    host = server.create(game, bots=[level])
    host.invite("Ben")
    host.invite("Cho")
    with host.socket() as page:
        host.do("start")
        table = page.until(lambda table: table["seats"][1]["picked"])
    assert not table["seats"][1]["stand_in"]


def launched(folder: Path) -> Server:
    """As a person launches it, so it compiles `expert` meanwhile."""
    return Server(folder, env={"NUMBA_CACHE_DIR": str(folder / "cache"), "SEENO_NO_WARM_UP": "0"})


def at_once(game: str, level: str, folder: Path) -> float:
    began = perf_counter()
    with launched(folder) as server:
        first_pick(server, game, level)
        return perf_counter() - began


def after_a_pause(game: str, level: str, folder: Path) -> float:
    with launched(folder) as server:
        sleep(FIRST_TAP_SECONDS)
        began = perf_counter()
        first_pick(server, game, level)
        return perf_counter() - began


WAYS = {
    "seeno bot": by_command,
    "table, from the launch": at_once,
    "table, from opening it": after_a_pause,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--repeats", type=int, default=3)
    repeats, has_missed = parser.parse_args().repeats, False
    for game in GAMES:
        for name, way in WAYS.items():
            times = defaultdict(list)
            for level in LEVELS * repeats:
                with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".load-") as folder:
                    times[level].append(way(game, level, Path(folder)))
            seconds = {level: median(times[level]) for level in LEVELS}
            ratios = {level: seconds[level] / seconds["easy"] for level in LEVELS}
            is_missed = max(ratios.values()) > MOST_TIMES_EASY
            has_missed |= is_missed
            cells = (
                f"{each} {seconds[each] * 1000:5.0f} ms ({ratios[each]:.1f})" for each in LEVELS
            )
            print(
                f"{game} {name:24}", *cells, "MISSED" if is_missed else "ok", sep="  ", flush=True
            )
    sys.exit(has_missed)


if __name__ == "__main__":
    main()
