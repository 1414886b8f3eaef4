"""How far a two-player strategy can be exploited: `python -m training.geier.best_response`.

The attacker is given its victim's exact mix in every position, though not the card drawn from it.
It learns what positions are worth against that victim, by value iteration from the shipped
network, and plays the best card by that measure. The same method is run against `easy`.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import NormalDist

import numpy as np
import torch

from seeno.arena.statistics import Estimate, mean_interval
from seeno.bots import SEEDED_WORK
from seeno.bots.geier.compiled.expected_play import pot_ranks
from seeno.bots.geier.compiled.judge import ENDGAME_WORK, solve_duel
from seeno.bots.geier.compiled.lookahead import (
    TO_WIN,
    draw,
    duel_outcomes,
    fair_duel_outcomes,
    hand_size,
)
from seeno.bots.geier.compiled.network import GeierNetwork, shipped
from seeno.bots.geier.easy import SPREAD
from seeno.bots.geier.judge import Budget
from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.matrix import equilibria
from seeno.kernels.geier_search.position import CARDS, Doubles, Floats, Ints
from training.geier.duel import FIRST_GAMES, GAMES, STRAY, WIDTHS
from training.geier.games import features_of, new_games, picks_at, settle_each, turn_up_prizes
from training.geier.learner import Learner, train

ATTACKER, VICTIM = 0, 1
SOLVED = max(size for size, work in ENDGAME_WORK.items() if work <= SEEDED_WORK)

# A victim gives its mixes, and the attacker's payoffs too where nothing is left to learn.
Victim = Callable[[Ints, bool], tuple[Doubles, Floats | None]]


def easy(positions: Ints, exactly: bool) -> tuple[Doubles, None]:
    size = hand_size(positions)
    below = [[NormalDist(a, SPREAD).cdf(b + 0.5) for b in range(size - 1)] for a in range(size)]
    return np.diff(below, prepend=0, append=1)[pot_ranks(positions)], None


def safe(positions: Ints, exactly: bool) -> tuple[Doubles, Floats | None]:
    """In training, the network stands in for the solver, and the attacker gains nothing there."""
    solved = hand_size(positions) <= SOLVED
    if solved and exactly:
        turns = [solve_duel(p, to_win=True, budget=Budget(SEEDED_WORK, None)) for p in positions]
        return np.array([mixes[VICTIM] for mixes, _ in turns]), np.array([t for _, t in turns])
    table = fair_duel_outcomes(shipped("duel_value"), positions, ATTACKER)
    return equilibria((table @ TO_WIN).astype(np.float64))[:, VICTIM], table if solved else None


def attack(
    value: GeierNetwork, victim: Victim, positions: Ints, *, exactly: bool
) -> tuple[Doubles, Doubles, Doubles]:
    """The attacker's best card as a mix, the victim's mix, and what the best card is worth."""
    mixes, table = victim(positions, exactly)
    if table is None:
        table = duel_outcomes(value, positions, ATTACKER)
    cards = (table * mixes[:, None, :, None]).sum(axis=2)
    best = cards[..., at.WIN].argmax(axis=1)
    return np.eye(mixes.shape[1])[best], mixes, cards[np.arange(len(best)), best]


def spar(value: GeierNetwork, victim: Victim, rng: np.random.Generator) -> tuple[Floats, Floats]:
    positions = new_games(FIRST_GAMES, 2)
    features, targets = [], []
    for size in range(CARDS, 1, -1):
        features.append(features_of(positions, np.full(len(positions), ATTACKER, np.int32)))
        turn_up_prizes(positions, rng)
        own, theirs, worth = attack(value, victim, positions, exactly=False)
        targets.append(worth)
        mixes = np.stack([(1 - STRAY) * own + STRAY / size, theirs], axis=1)
        if len(positions) < GAMES:
            positions, mixes = positions.repeat(2, axis=0), mixes.repeat(2, axis=0)
        settle_each(positions, picks_at(positions, draw(mixes, rng)))
    return np.concatenate(features), np.concatenate(targets, dtype=np.float32)


def win_share(
    value: GeierNetwork, victim: Victim, games: int, rng: np.random.Generator
) -> Estimate:
    """The attacker's share of whole games. The last two turns count by their exact chances."""
    positions = new_games(games, 2)
    while True:
        turn_up_prizes(positions, rng)
        own, theirs, worth = attack(value, victim, positions, exactly=True)
        if hand_size(positions) == 2:
            return mean_interval(worth[:, at.WIN])
        settle_each(positions, picks_at(positions, draw(np.stack([own, theirs], axis=1), rng)))


def exploit(name: str, victim: Victim, args: argparse.Namespace) -> None:
    value = Learner(*WIDTHS, rate=1e-3)
    value.start_from(shipped("duel_value"))

    def lesson(progress: float, rng: np.random.Generator) -> str:
        return f"win error {value.fit_values(*spar(value.network(), victim, rng), rng, 4):.4f}"

    train(
        args.checkpoints / f"against-{name}.pt", {"value": value}, args.lessons, args.seed, lesson
    )
    share = win_share(value.network(), victim, args.games, np.random.default_rng([args.seed, 0]))
    print(f"the best response to {name} wins {share.mean:.1%} ± {share.margin:.1%}")


def main() -> None:
    victims: dict[str, Victim] = {"easy": easy, "safe": safe}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=victims)
    parser.add_argument("--lessons", type=int, default=80)
    parser.add_argument("--games", type=int, default=3000, help="in the final match")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, default=Path("training/runs/geier"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    for name in [args.only] if args.only else victims:
        exploit(name, victims[name], args)


if __name__ == "__main__":
    main()
