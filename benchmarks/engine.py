"""The speed of the kernels and the arena, with four players.

    python -m benchmarks.engine [core] [threads] [training] [memory]

Each figure is the best of several runs, taken in turn with its baseline. One-core figures are by
processor time. Two threads are by the clock, and need two idle cores. Exits 1 if a ratio is short
of its mark. The Goofspiel row is measured only where `pyspiel` can be imported.
"""

import importlib
import importlib.util
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks.scalar_nimmt import PLAYERS, random_rounds
from seeno import Batch, Game, run_arena
from seeno.kernels import geier_playouts, nimmt_playouts
from seeno.kernels.playouts import mean_points
from seeno.kernels.rng import seeded
from seeno.kernels.threads import in_threads
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD

REPEATS = 7
ROUNDS = 1 << 21
SCALAR_ROUNDS = 200_000
DEALS_A_MOVE = 1000
BATCH_SIZE = 4096

# Does some work, and says how much.
Work = Callable[[], int]

NIMMT = partial(
    nimmt_playouts.play_out,
    rows=[],
    hands=[[]] * PLAYERS,
    unseen=range(1, HIGHEST_CARD + 1),
    turns=HAND_SIZE,
)
GEIER = partial(
    geier_playouts.play_out, pot=[], hands=[NUMBERS] * PLAYERS, unseen=PRIZES, rules=GeierRules()
)


def rates(
    *works: Work, clock: Callable[[], float] = time.process_time, repeats: int = REPEATS
) -> list[float]:
    best = [0.0] * len(works)
    for _ in range(repeats):
        for index, work in enumerate(works):
            start = clock()
            best[index] = max(best[index], work() / (clock() - start))
    return best


def scalar() -> int:
    random_rounds(seeded(1), SCALAR_ROUNDS)
    return SCALAR_ROUNDS


def nimmt(threads: int = 1, rounds: int = ROUNDS) -> int:
    mean_points(NIMMT, rounds, 1, threads)
    return rounds


def geier(threads: int = 1, rounds: int = ROUNDS) -> int:
    mean_points(GEIER, rounds, 1, threads)
    return rounds


def search(moves: int = 300) -> int:
    """Whole calls as a bot makes them, from a view to the means, for a first card."""
    view = Game("nimmt", list("ABCD"), seed=1).view(0)
    for move in range(moves):
        Batch.playouts(view, DEALS_A_MOVE, seed=move)
    return moves * DEALS_A_MOVE * len(view["legal"])


def goofspiel(rounds: int = 2000) -> int:
    spiel = importlib.import_module("pyspiel")
    game = spiel.load_game("goofspiel", {"players": PLAYERS, "num_cards": len(NUMBERS)})
    bots = [spiel.make_uniform_random_bot(seat, seat) for seat in range(PLAYERS)]
    for seed in range(rounds):
        spiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return rounds


def steps(game: str, count: int = 30) -> int:
    """A training loop without the learner: observe, mask, act, step, reset."""
    batch = Batch(game, BATCH_SIZE, PLAYERS, seed=1)
    for _ in range(count):
        batch.observations(), batch.masks()
        batch.step(batch.random_actions())
        batch.reset(batch.finished)
    return count * BATCH_SIZE


def arena(game: str, rounds: int = 1_000_000) -> int:
    bots = ["random"] * PLAYERS
    return run_arena(game, bots, rounds, rules={"rounds": 1}, seed=1, workers=1).games


def peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(name: str, mark: float, ours: float, baseline: float) -> bool:
    ratio = ours / baseline
    verdict = "ok" if ratio >= mark else "SHORT"
    print(f"{name:28}{ours:12,.0f}/s against {baseline:11,.0f}/s: {ratio:8.2f}×", end=" ")
    print(f"(mark {mark}×, {verdict})")
    return ratio >= mark


def one_core() -> bool:
    dealt, searched, plain = rates(nimmt, search, scalar)
    reached = report("6 nimmt!, dealing included", 3, dealt, plain)
    reached &= report("6 nimmt!, inside a search", 10, searched, plain)
    if importlib.util.find_spec("pyspiel"):
        reached &= report("Geier, against Goofspiel", 200, *rates(geier, goofspiel))
    else:
        print(f"Geier: {rates(geier)[0]:,.0f}/s. Goofspiel needs pyspiel, and was not measured.")
    ours = mean_points(NIMMT, 8 * ROUNDS, 1, 1).mean()
    theirs = random_rounds(seeded(1), ROUNDS).mean() / ROUNDS
    print(f"Bullheads a round: {ours:.3f} in the kernel, {theirs:.3f} in the scalar loop")
    return reached


def two_threads() -> bool:
    reached = True
    for name, work in (("6 nimmt!", nimmt), ("Geier", geier)):
        two, one = rates(
            partial(work, 2, 8 * ROUNDS), partial(work, 1, 8 * ROUNDS), clock=time.perf_counter
        )
        reached &= report(f"{name}, two threads", 1.8, two, one)
    # Two scalar loops share nothing, so they show what the machine allows at this moment.
    two, one = rates(
        lambda: sum(in_threads(lambda _: scalar(), 2)), scalar, clock=time.perf_counter
    )
    print(f"For comparison, two scalar loops against one: {two / one:.2f}×")
    return reached


def training() -> bool:
    for game in ("nimmt", "geier"):
        stepped, played = rates(partial(steps, game), partial(arena, game), repeats=3)
        print(f"{game}: Batch {stepped:,.0f} game steps/s; arena {played:,.0f} rounds/s")
    return True


def memory() -> bool:
    flat = True
    for name, work in (("Playouts", partial(nimmt, 1)), ("Arena", partial(arena, "nimmt"))):
        work(ROUNDS)
        few, many = (peak_bytes(partial(work, rounds)) for rounds in (ROUNDS, 16 * ROUNDS))
        print(f"{name}, peak bytes: {few:,} for {ROUNDS:,} rounds, {many:,} for 16 times as many")
        flat &= many < 2 * few
    return flat


PARTS = {"core": one_core, "threads": two_threads, "training": training, "memory": memory}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    verdicts = [PARTS[part]() for part in sys.argv[1:] or PARTS]
    sys.exit(0 if all(verdicts) else 1)
