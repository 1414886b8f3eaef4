"""The speed of the kernels and the arena, with four players: `python -m benchmarks.engine`.

Each figure is the best of several runs, taken in turn with its baseline. Exits 1 if a ratio is
short of its mark. The Goofspiel row is measured only where `pyspiel` can be imported.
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
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD

REPEATS = 7
ROUNDS = 1 << 23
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


def rates(*works: Work) -> list[float]:
    best = [0.0] * len(works)
    for _ in range(REPEATS):
        for index, work in enumerate(works):
            start = time.perf_counter()
            best[index] = max(best[index], work() / (time.perf_counter() - start))
    return best


def scalar() -> int:
    random_rounds(seeded(1), SCALAR_ROUNDS)
    return SCALAR_ROUNDS


def nimmt(threads: int = 1, rounds: int = ROUNDS) -> int:
    mean_points(NIMMT, rounds, 1, threads)
    return rounds


def geier(threads: int = 1) -> int:
    mean_points(GEIER, ROUNDS, 1, threads)
    return ROUNDS


def search(moves: int = 300) -> int:
    """Whole calls as a bot makes them, from a view to the means, for a first card."""
    view = Game("nimmt", list("ABCD"), seed=1).view(0)
    for move in range(moves):
        Batch.playouts(view, DEALS_A_MOVE, seed=move)
    return moves * DEALS_A_MOVE * len(view["legal"])


def goofspiel(rounds: int = 3000) -> int:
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


def arena(game: str) -> int:
    bots = ["random"] * PLAYERS
    return run_arena(game, bots, 1_000_000, rules={"rounds": 1}, seed=1, workers=1).games


def peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def compare(name: str, ours: Work, baseline: Work, mark: float) -> bool:
    fast, slow = rates(ours, baseline)
    verdict = "ok" if fast / slow >= mark else "SHORT"
    print(f"{name:34}{fast:13,.0f}/s {slow:13,.0f}/s {fast / slow:9.2f}× (mark {mark}×) {verdict}")
    return fast / slow >= mark


def main() -> int:
    print(f"{'':34}{'ours':>15} {'baseline':>15}")
    reached = [
        compare("6 nimmt!, dealing included", nimmt, scalar, 3),
        compare("6 nimmt!, inside a search", search, scalar, 10),
        compare("6 nimmt!, two threads", partial(nimmt, 2), nimmt, 1.8),
        compare("Geier, two threads", partial(geier, 2), geier, 1.8),
    ]
    if importlib.util.find_spec("pyspiel"):
        reached.append(compare("Geier, against Goofspiel", geier, goofspiel, 200))
    else:
        print("Geier, against Goofspiel: not measured, since pyspiel cannot be imported")
    for game in ("nimmt", "geier"):
        stepped, played = rates(partial(steps, game), partial(arena, game))
        print(f"{game}: Batch {stepped:,.0f} game steps/s; arena {played:,.0f} rounds/s")
    for rounds in (ROUNDS // 8, ROUNDS * 8):
        print(f"Peak memory, {rounds:,} rounds: {peak_bytes(partial(nimmt, 1, rounds)):,} bytes")
    ours = mean_points(NIMMT, ROUNDS, 1, 1).mean()
    plain = random_rounds(seeded(1), 1_000_000).mean() / 1_000_000
    print(f"Bullheads a round: {ours:.3f} in the kernel, {plain:.3f} in the scalar loop")
    return 0 if all(reached) else 1


if __name__ == "__main__":
    sys.exit(main())
