"""Whether the puzzles' answers hold, whether they get harder, and how long the next one takes.

python -m benchmarks.puzzles [bank] [grades] [mined] [own] [browser] [--kept FOLDER]
"""

import argparse
import gzip
import time
from collections import Counter
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import fmean, median

from benchmarks import beginners
from benchmarks.judged_games import judged_seats
from seeno.application import puzzles
from seeno.bots import make_bot
from seeno.pocket.device.player_rows import PlayerRows
from seeno.pocket.device.rows import StoredRows
from seeno.rules import GameId, View
from seeno.study.advice import advise
from seeno.study.advice.figures import is_fault
from seeno.study.puzzles.bank import GradedPuzzle, bank
from seeno.study.puzzles.clarity import is_clear_mistake, is_proved, wrong_moves
from seeno.study.puzzles.codes import code_of, view_of
from seeno.study.puzzles.deeper import DEEPER, full_opinion
from seeno.study.puzzles.mining import mine
from seeno.study.puzzles.positions import position_in
from seeno.study.puzzles.tries import GRADES

GAMES: tuple[GameId, ...] = ("nimmt", "geier")
# Mining confirms with twin 0, and grades with bots of seed 0.
OTHER_TWIN, SEED = 7, 2027
CHILDREN = {"nimmt": beginners.closest_safe_card, "geier": beginners.big_for_big}
_ASK = """async (body) => {
  const { request } = await import(document.querySelector("script[src*='main.js']").src
    .replace("main.js", "core/api.js"));
  const times = [];
  for (let puzzle = null; !puzzle; ) {
    const begun = performance.now();
    ({ puzzle } = await request("POST api/puzzles/question", { body }));
    times.push(performance.now() - begun);
  }
  return times;
}"""


def shipped(game: GameId) -> list[GradedPuzzle]:
    return [entry.unpacked(game) for entry in bank(game).values()]


def confirmations(found: Sequence[GradedPuzzle]) -> str:
    """By the full coach, with twice the work that confirmed them, on samples that nobody used."""
    same = clear = 0
    for puzzle in found:
        position = position_in(view_of(puzzle.code))
        assert position
        opinion = full_opinion(position, 2 * DEEPER, OTHER_TWIN)
        same += opinion.agrees(puzzle.advice, 0)
        clear += opinion.agrees(puzzle.advice)
    return f"of {len(found)}: {same} same answer, {clear} with each wrong move 2 noises behind"


def on_bank(game: GameId, given: argparse.Namespace) -> None:
    found = shipped(game)
    views = [view_of(puzzle.code) for puzzle in found]
    stored = (files("seeno.study.puzzles") / "banks" / f"{game}.json").read_bytes()
    print(f"{len(found)} puzzles, {len(stored)} bytes, {len(gzip.compress(stored))} compressed")
    print("median code length", median(len(puzzle.code) for puzzle in found))
    print("proved by exact search", sum(is_proved(puzzle.advice) for puzzle in found))
    for name, values in {
        "grade": [puzzle.grade for puzzle in found],
        "ask": [view["ask"] for view in views],
        "players": [len(view["players"]) for view in views],
        "turn": [len(view["turns"]) + 1 for view in views],
        "habit": [kind for puzzle in found for kind in puzzle.kinds],
    }.items():
        print(name, dict(sorted(Counter(values).items())))
    store, times = PlayerRows(StoredRows()), []
    for _ in range(100):
        begun = time.process_time()
        puzzles.question(puzzles.plan(store, None, puzzles.PuzzleRequest(game), 0))
        times.append(time.process_time() - begun)
    print(f"next puzzle: median {median(times) * 1000:.1f} ms of CPU")
    print(confirmations(Random(SEED).sample(found, min(given.sample, len(found)))))


def on_grades(game: GameId, _: argparse.Namespace) -> None:
    """`easy` and `normal` set the grades, with other draws. `hard` and the child do not."""
    rng = Random(SEED)
    solvers: dict[str, Callable[[View], int]] = {
        level: lambda view, level=level: make_bot(level, seed=rng.getrandbits(32)).move(view)
        for level in ("easy", "normal", "hard")
    }
    solvers = {"guess": lambda view: rng.choice(view["legal"]), "child": CHILDREN[game], **solvers}
    for grade in GRADES:
        found = [puzzle for puzzle in shipped(game) if puzzle.grade == grade]
        cases = [(view_of(p.code), {one.move for one in wrong_moves(p.advice)}) for p in found]
        shares = {
            name: f"{fmean(solve(view) not in wrong for view, wrong in cases * 2):.0%}"
            for name, solve in solvers.items()
        }
        print(f"grade {grade}, {len(found)} puzzles: {shares}")


def on_mined(game: GameId, given: argparse.Namespace) -> None:
    """As for a player of the middle grade who has used up the bank."""
    for quick in (False, True):
        rng, found, times = Random(SEED), [], []
        mine(game, rng, puzzles.MINING_SECONDS, lambda _: 1, quick=quick)  # It loads the coach.
        while len(found) < given.mined:
            begun, puzzle = time.process_time(), None
            while puzzle is None:
                puzzle = mine(
                    game, rng, puzzles.MINING_SECONDS, lambda p: abs(p.grade - 3), quick=quick
                )
            times.append(time.process_time() - begun)
            found.append(puzzle)
        grades = dict(sorted(Counter(puzzle.grade for puzzle in found).items()))
        spread = f"median {median(times):.1f} s of CPU, longest {max(times):.1f} s"
        print(f"{'quick' if quick else 'full'}: {spread}; grades {grades}; {confirmations(found)}")


def on_own(game: GameId, given: argparse.Namespace) -> None:
    """A code leaves out the last round, and another coach may answer. Is it still a fault?"""
    mistakes = []
    for seat in judged_seats(game, 4, range(10_000, 10_000 + given.games), given.kept):
        for decision, advice in zip(seat.review.decisions, seat.advice["full"], strict=True):
            if is_clear_mistake(advice, decision.played) and (code := code_of(decision.view)):
                mistakes.append((view_of(code), decision.played))
    mistakes = Random(SEED).sample(mistakes, min(given.sample, len(mistakes)))
    for quick in (False, True):
        still = sum(is_fault(advise(v, quick=quick).option(move).verdict) for v, move in mistakes)
        print(f"{'quick' if quick else 'full'} coach: {still} of {len(mistakes)} still a fault")


def on_browser(game: GameId, _: argparse.Namespace) -> None:
    """In the pocket site, by the clock."""
    from tests.support.browser import Device, launch_chromium
    from tests.support.pocket import Host, install, wait_for_python

    with Host() as host, launch_chromium() as browser:
        page = Device(browser).page
        install(page, host)
        wait_for_python(page)
        first, *later = (page.evaluate(_ASK, {"game": game})[0] for _ in range(11))
        print(f"from the bank: first {first:.0f} ms, then median {median(later):.0f} ms")
        body = {"game": game, "step": 7, "seen": list(bank(game))}
        mined = [page.evaluate(_ASK, body) for _ in range(10)]
        waits = [sum(times) / 1000 for times in mined]
        busy = max(max(times) for times in mined) / 1000
        print(f"mined: median {median(waits):.1f} s, longest {max(waits):.1f} s")
        print(f"longest single request {busy:.1f} s")


PARTS = {
    "bank": on_bank,
    "grades": on_grades,
    "mined": on_mined,
    "own": on_own,
    "browser": on_browser,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument("--sample", type=int, default=150)
    parser.add_argument("--mined", type=int, default=30)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--kept", type=Path, help="a folder for benchmarks.judged_games")
    given = parser.parse_args()
    for part in given.parts:
        for game in GAMES:
            print(f"== {part}, {game}", flush=True)
            PARTS[part](game, given)


if __name__ == "__main__":
    main()
