"""How wrong the value network is about the gap between two cards, for `findings.MODEL_ERROR`.

`python -m benchmarks.nimmt_model_error` takes the two best cards in positions from real play, and
compares the network's value of what follows each with rounds that are played to their end.
"""

import argparse
from itertools import islice

import numpy as np

from benchmarks.nimmt_positions import card_choices
from seeno.arena.statistics import mean_interval
from seeno.bots import make_bot
from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import Lookahead, merits, read_rivals
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.lookahead import Rivals
from seeno.kernels.rng import Rng, seeded
from seeno.rules.nimmt import HAND_SIZE

# Half by each small network, at a mean temperature of 0.4.
SMALL_STYLES = np.array([0, 0, 0.4, 0.1, 0.42, 0.08, 0, 0], np.float32)
BLOCKS = 20


def rivals_of(kind: str, position: Position, rng: Rng) -> Rivals:
    read = read_rivals(position, rng, SearchBudget(Effort(1000, by_clock=False)))
    if kind == "read":
        return read
    return Rivals(np.tile(SMALL_STYLES, (len(read.styles), 1)), np.ones_like(read.holding))


def squared_error(position: Position, net: Matrix, rivals: Rivals, deals: int, rng: Rng) -> float:
    """The square of the error in the gap, without the share that is sampling noise."""
    two_best = [position.hand[place] for place in merits(position, net).argsort()[-2:]]
    turns = Lookahead(position, rng, rivals, net).turns(two_best, deals, HAND_SIZE)
    surprises = np.diff(lead(turns.deep_points) - lead(turns.points)).reshape(BLOCKS, -1).mean(1)
    return float(surprises.mean() ** 2 - surprises.var(ddof=1) / BLOCKS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", choices=("sharp", "skilled"), default="sharp")
    parser.add_argument(
        "--rivals",
        choices=("small", "read"),
        default="small",
        help="the small networks with any hands, or styles and hands as the search reads them",
    )
    parser.add_argument("--positions", type=int, default=540)
    parser.add_argument("--deals", type=int, default=1000, help=f"a multiple of {BLOCKS}")
    parser.add_argument("--seed", type=int, default=66)
    given = parser.parse_args()
    rng, net = seeded(given.seed), getattr(load_networks(), given.network)
    chosen = islice(card_choices(make_bot("hard", seed=given.seed), given.seed), given.positions)
    squares = mean_interval(
        squared_error(position, net, rivals_of(given.rivals, position, rng), given.deals, rng)
        for position in chosen
    )
    mean, low, high = np.sqrt(np.maximum(squares, 0))
    print(f"root mean square error of a gap: {mean:.2f} bullheads ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
