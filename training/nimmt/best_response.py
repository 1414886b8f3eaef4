"""How much a player can gain who trains only to beat three experts, and knows that it faces them.

`python -m training.nimmt.best_response` starts from the shipped network. The expert's search is
too slow to train against, so its network stands in; the match afterwards is against the real one.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.nimmt_strength import measure
from seeno.bots import SEEDED_WORK, make_bot
from seeno.bots.base import Effort
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import Lookahead, merits, read_rivals
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.lookahead import Rivals
from seeno.kernels.rng import seeded
from seeno.rules import View
from training.nimmt.leagues import LEAGUES
from training.nimmt.learner import RUNS, train
from training.nimmt.model import LargeModel

LEAGUE = LEAGUES["best-response"]
# A trained network is only nudged.
RATE = 0.15
CARDS_TRIED, DEALS = 4, 400


class Attacker:
    def __init__(self, net: Matrix, seed: int) -> None:
        self._net, self._rng, self._for_rows = net, seeded(seed), make_bot("expert", seed=seed)

    def move(self, view: View) -> int:
        position = Position.from_view(view)
        if position.ask != "card" or len(position.hand) == 1:
            return self._for_rows.move(view)
        read = read_rivals(position, self._rng, SearchBudget(Effort(SEEDED_WORK, by_clock=False)))
        styles = np.tile(np.array(LEAGUE.usual, np.float32), (len(read.styles), 1))
        places = merits(position, self._net).argsort()[-CARDS_TRIED:]
        cards = [position.hand[place] for place in places]
        search = Lookahead(position, self._rng, Rivals(styles, read.holding), self._net)
        return cards[int(lead(search.sample(cards, DEALS)).mean(axis=0).argmax())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=66)
    parser.add_argument("--checkpoints", type=Path, default=RUNS)
    given = parser.parse_args()
    nets, checkpoint = load_networks(), given.checkpoints / "best-response.pt"
    model = LargeModel.of(nets.sharp)
    net = train(model, LEAGUE, nets._asdict(), given.steps, given.seed, checkpoint, RATE)
    attacker, expert = Attacker(net, given.seed), make_bot("expert", seed=given.seed + 1)
    print(measure(attacker, expert, 4, {"rounds": 1}, given.games, given.seed))


if __name__ == "__main__":
    main()
