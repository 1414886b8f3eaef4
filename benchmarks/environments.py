"""The Gymnasium environments' speed: a learner's steps a second of processor time, at four seats.

    python -m benchmarks.environments

The learner samples its action space, and that time is included. Each figure is the best of five.
"""

import time

import gymnasium

import seeno.envs  # noqa: F401

REPEATS = 5
SECONDS = 0.3
# The games at once, or None for `gymnasium.make`, and the opponents.
TABLES = [(256, "random"), (256, "easy"), (16, "easy"), (None, "easy"), (2, "hard"), (2, "expert")]


def speed(name: str, size: int | None, opponents: str) -> float:
    if size is None:
        env = gymnasium.wrappers.Autoreset(gymnasium.make(name, opponents=opponents))
    else:
        env = gymnasium.make_vec(name, size, opponents=opponents, autoreset_mode="SameStep")
    env.reset(seed=1)
    env.step(env.action_space.sample())
    best = 0.0
    for _ in range(REPEATS):
        start, steps = time.process_time(), 0
        while (seconds := time.process_time() - start) < SECONDS:
            # At least a round, since late turns are quicker.
            for _ in range(15):
                env.step(env.action_space.sample())
            steps += 15 * (size or 1)
        best = max(best, steps / seconds)
    return best


if __name__ == "__main__":
    for size, opponents in TABLES:
        figures = (speed(f"seeno/{game}-v0", size, opponents) for game in ("Nimmt", "Geier"))
        print(f"{size or 'single':>6} {opponents:7}", *(f"{each:12,.0f}" for each in figures))
