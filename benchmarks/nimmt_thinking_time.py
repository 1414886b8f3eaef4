"""What more thought gains the 6 nimmt! expert: `python -m benchmarks.nimmt_thinking_time`.

A match would need some 14,000 rounds to show a gain of 0.2. So both efforts decide the same
positions, and where they differ, each card is played out to the end of the round on fresh deals.
The rivals in those deals play as the search reads them, so a misreading costs nothing here.
"""

import argparse
from itertools import islice

from benchmarks.nimmt_positions import card_choices
from seeno.arena.statistics import mean_interval
from seeno.bots import make_bot
from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import Lookahead, read_rivals
from seeno.bots.nimmt.search import best_move
from seeno.kernels.rng import Rng, seeded
from seeno.rules.nimmt import HAND_SIZE

CHOICES_A_ROUND = HAND_SIZE - 1


def gain(position: Position, works: list[int], deals: int, rng: Rng) -> float:
    """The lead after the longer search's card, less that after the shorter one's."""
    cards = [best_move(position, rng, SearchBudget(Effort(w, by_clock=False))) for w in works]
    if cards[0] == cards[1]:
        return 0.0
    rivals = read_rivals(position, rng, SearchBudget(Effort(1000, by_clock=False)))
    played_out = Lookahead(position, rng, rivals).turns(cards, deals, HAND_SIZE).deep_points
    short, long = lead(played_out).mean(axis=0)
    return float(long - short)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=int, nargs=2, default=[20, 300])
    parser.add_argument("--rounds", type=int, default=150)
    parser.add_argument("--deals", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=66)
    given = parser.parse_args()
    rng, bot = seeded(given.seed), make_bot("expert", seed=given.seed, work=5)
    views = islice(card_choices(bot, given.seed), given.rounds * CHOICES_A_ROUND)
    gains = [gain(Position.from_view(view), given.work, given.deals, rng) for view in views]
    rounds = range(0, len(gains), CHOICES_A_ROUND)
    found = mean_interval(sum(gains[first : first + CHOICES_A_ROUND]) for first in rounds)
    print(f"another card in {sum(map(bool, gains))} of {len(gains)}; gain a round {found}")


if __name__ == "__main__":
    main()
