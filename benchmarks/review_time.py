"""How long a five-round review takes once compiled: `python -m benchmarks.review_time`."""

import time
from statistics import median

from seeno import Game
from seeno.bots import make_bot
from seeno.records.replay import replay
from seeno.rules import Json
from seeno.study.review.report import Review

RUNS = 3
TABLES: list[tuple[str, int, Json]] = [
    ("nimmt", 4, {}),
    ("nimmt", 10, {}),
    ("nimmt", 4, {"both_ends": True}),
    ("nimmt", 4, {"even_odd": True}),
    ("nimmt", 4, {"deck": "tactics", "draft": True}),
    ("geier", 2, {}),
    ("geier", 4, {}),
    ("geier", 6, {}),
]


def record_of(name: str, players: int, rules: Json, seed: int) -> Json:
    game = Game(name, [f"P{seat}" for seat in range(players)], {**rules, "rounds": 5}, seed=seed)
    bots = [make_bot("easy", seed=seed) for _ in range(players)]
    while not game.finished:
        for seat in game.waiting:
            game.move(seat, bots[seat].move(game.view(seat)))
    return game.record()


def cpu_seconds(record: Json) -> float:
    started = time.process_time()
    Review.of(replay(record), 0).report()
    return time.process_time() - started


def main() -> None:
    for name, players, rules in TABLES:
        # The first run loads or compiles the kernels. Each has a game of its own.
        _, *runs = (cpu_seconds(record_of(name, players, rules, seed)) for seed in range(RUNS + 1))
        print(f"{name}, {players} players {rules or ''}: {median(runs):.2f} s", flush=True)


if __name__ == "__main__":
    main()
