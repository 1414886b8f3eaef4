"""A contest of twenty light entries beside an arena match of as many games, in one run.

`python -m benchmarks.contest_speed`. With `profile`, where the time of one sitting goes in each.
With `faults`, how far the others' means move when five entries give up whenever they are losing.
"""

import argparse
import cProfile
import json
import pstats
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from seeno.arena import referee as arena_referee
from seeno.arena.entrants import enter
from seeno.arena.handed_in import entrant_at
from seeno.arena.match import Match
from seeno.contest import referee as contest_referee
from seeno.contest.limits import make_limits
from seeno.contest.plan import make_plan
from seeno.contest.settings import make_settings
from seeno.rules import Json

ENTRIES = 20
FAULTY = (0, 4, 8, 12, 16)
ENTRY = """\
def play(view):
    if {gives_up} and view["scores"][view["seat"]] >= 15:
        raise RuntimeError("losing")
    if view["ask"] == "row":
        return min(view["legal"], key=lambda row: len(view["rows"][row]))
    return view["legal"][len(view["legal"]) * {number} // 20]
"""


def write_entries(folder: Path, faulty: tuple[int, ...] = ()) -> Path:
    folder.mkdir()
    for number in range(ENTRIES):
        code = ENTRY.format(number=number, gives_up=number in faulty)
        (folder / f"e{number}.py").write_text(code)
    return folder


def arena_bots(entries: Path) -> list[str]:
    return [f"{entries}/e{number}.py:play" for number in (0, 5, 10, 15)]


def run(name: str, words: list[str], games: int) -> tuple[Json, float]:
    options = ["--games", str(games), "--rule", "rounds=1", "--seed", "1", "--json"]
    used, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
    answer = subprocess.check_output([sys.executable, "-m", "seeno", *words, *options])
    seconds = time.monotonic() - began
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    print(f"{name}: {seconds:.1f} s, and {used:.1f} s of CPU", flush=True)
    return json.loads(answer), seconds


def speed(scratch: Path, games: int) -> None:
    entries = write_entries(scratch / "entries")
    contest = ["contest", "nimmt", str(entries), "--out", str(scratch / "site")]
    _, arena = run("arena", ["arena", "nimmt", *arena_bots(entries)], games)
    _, whole = run("contest, with the coach and the site", contest, games)
    _, plain = run("contest, --review 0", [*contest, "--review", "0", "--restart"], games)
    print(f"times the arena's: {whole / arena:.2f}, and {plain / arena:.2f} without the coach")


def profile(scratch: Path, games: int) -> None:
    entries, limits = write_entries(scratch / "entries"), make_limits(2, 2048, 1024, None)
    settings = make_settings("nimmt", {"rounds": 1}, 4, limits)
    bots = enter(arena_bots(entries))
    match = Match("nimmt", settings.rules, bots, 4, games, 1, None, limits.effort, 10, False, False)
    plan = make_plan(settings, dict(enumerate(map(entrant_at, entries.iterdir()))), games, 1)
    sitting = next(match.sittings())
    print(f"arena, {len(sitting.deals) * match.seats} games")
    _profile(arena_referee.play_sitting(match, sitting, lambda: False))
    first = plan.sittings()[0]
    print(f"contest, {len(first.games)} games")
    _profile(contest_referee.play_sitting(plan, first, lambda: False))


def _profile(letters: Iterator[object]) -> None:
    with cProfile.Profile() as profiler:
        list(letters)
    pstats.Stats(profiler).strip_dirs().sort_stats("cumulative").print_stats(25)


def faults(scratch: Path, games: int) -> None:
    results = []
    for name, faulty in (("clean", ()), ("faulty", FAULTY)):
        entries = write_entries(scratch / name, faulty)
        words = ["contest", "nimmt", str(entries), "--out", f"{entries} site", "--review", "0"]
        results.append({one["name"]: one for one in run(name, words, games)[0]["entries"]})
    clean, after = results
    for name in (f"e{number}" for number in FAULTY):
        means = f"{clean[name]['mean']:.2f} to {after[name]['mean']:.2f}"
        print(f"{name}: {after[name]['faults']} faults in {after[name]['games']} games, {means}")
    others = [name for name in clean if not after[name]["faults"]]
    shifts = [after[name]["mean"] - clean[name]["mean"] for name in others]
    margin = fmean(clean[name]["high"] - clean[name]["mean"] for name in others)
    print(
        f"the others move by {min(shifts):.3f} to {max(shifts):.3f}; their margin is {margin:.3f}"
    )


def main() -> None:
    parts = {"speed": speed, "profile": profile, "faults": faults}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="speed", choices=parts)
    parser.add_argument("--games", type=int, default=20_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts[options.part](Path(scratch), options.games)


if __name__ == "__main__":
    main()
