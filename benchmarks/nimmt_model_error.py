"""How wrong the coach is about the gap between the two best cards, by the size of the hand.

`python -m benchmarks.nimmt_model_error` takes positions from real play, and compares each gap with
rounds that are played to their end. `--network` measures a network alone, without sampling noise.
"""

import argparse
from collections import defaultdict
from itertools import islice

import numpy as np

from benchmarks.nimmt_positions import card_choices
from seeno.arena.statistics import mean_interval
from seeno.bots import make_bot
from seeno.bots.base import Effort
from seeno.bots.nimmt.analysis import analyse
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.race import network_error
from seeno.bots.nimmt.samplers import Lookahead, merits, read_rivals
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.lookahead import Rivals
from seeno.kernels.rng import Rng, seeded
from seeno.rules import View
from seeno.rules.nimmt import HAND_SIZE

# Half by each small network, at a mean temperature of 0.4.
SMALL_STYLES = np.array([0, 0, 0.4, 0.1, 0.42, 0.08, 0, 0], np.float32)
BLOCKS = 20


def rivals_of(kind: str, position: Position, rng: Rng) -> Rivals:
    read = read_rivals(position, rng, SearchBudget(Effort(1000, by_clock=False)))
    if kind == "read":
        return read
    return Rivals(np.tile(SMALL_STYLES, (len(read.styles), 1)), np.ones_like(read.holding))


def squared_mean(misses: Matrix) -> float:
    """Without the share that is the noise of these samples."""
    blocks = misses.reshape(BLOCKS, -1).mean(axis=1)
    return float(blocks.mean() ** 2 - blocks.var(ddof=1) / BLOCKS)


def of_network(
    position: Position, net: Matrix, rivals: Rivals, deals: int, rng: Rng
) -> tuple[float, float]:
    """The squares of the error in the gap, and of the one that Seeno expects."""
    two_best = [position.hand[place] for place in merits(position, net).argsort()[-2:]]
    turns = Lookahead(position, rng, rivals, net).turns(two_best, deals, HAND_SIZE)
    misses = np.diff(lead(turns.deep_points) - lead(turns.points))
    return squared_mean(misses), network_error(len(position.hand)) ** 2


def of_coach(view: View, rivals: Rivals, deals: int, rng: Rng) -> tuple[float, float]:
    second, best = sorted(analyse(view).options, key=lambda option: option.value)[-2:]
    search = Lookahead(Position.from_view(view), rng, rivals)
    gaps = np.diff(lead(search.turns([second.move, best.move], deals, HAND_SIZE).deep_points))
    return squared_mean(gaps - (best.value - second.value)), second.error**2 + second.model_error**2


def summary(squares: list[tuple[float, float]]) -> str:
    found, stated = np.transpose(squares)
    mean, low, high = np.sqrt(np.maximum(mean_interval(found), 0))
    return f"{mean:.2f} bullheads ({low:.2f} to {high:.2f}), stated {np.sqrt(stated.mean()):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", choices=("sharp", "skilled"))
    parser.add_argument(
        "--rivals",
        choices=("read", "small"),
        default="read",
        help="styles and hands as the search reads them, or the small networks with any hands",
    )
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--positions", type=int, default=540)
    parser.add_argument("--deals", type=int, default=1000, help=f"a multiple of {BLOCKS}")
    parser.add_argument("--seed", type=int, default=66)
    given = parser.parse_args()
    rng, by_cards = seeded(given.seed), defaultdict[int, list[tuple[float, float]]](list)
    views = card_choices(make_bot("hard", seed=given.seed), given.seed, given.players)
    for view in islice(views, given.positions):
        position = Position.from_view(view)
        rivals = rivals_of(given.rivals, position, rng)
        if given.network:
            net = getattr(load_networks(), given.network)
            squares = of_network(position, net, rivals, given.deals, rng)
        else:
            squares = of_coach(view, rivals, given.deals, rng)
        by_cards[len(position.hand)].append(squares)
    for cards, found in by_cards.items():
        print(f"{cards} cards: {summary(found)}")
    everything = [squares for found in by_cards.values() for squares in found]
    print(f"root mean square error of a gap: {summary(everything)}")


if __name__ == "__main__":
    main()
