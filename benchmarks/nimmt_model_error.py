"""How wrong the value network is about the gap between two cards, for `findings.MODEL_ERROR`.

`python -m benchmarks.nimmt_model_error` takes the two best cards in positions from real play, and
compares the network's value of what follows each with rounds that are played to their end.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from seeno.arena.statistics import mean_interval
from seeno.bots import make_bot
from seeno.bots.nimmt.network import SKILLED
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import merits
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.lanes import Matrix, matrix
from seeno.kernels.nimmt_search.network import SCRATCH_ROWS, think
from seeno.kernels.nimmt_search.table import (
    NO_CARDS,
    CardSet,
    Integers,
    card_set,
    differing,
    margin,
    pack_rows,
    size,
    taken_by,
    toggled,
)
from seeno.kernels.nimmt_search.turn import chances, draw, try_card
from seeno.kernels.rng import Rng, below, seeded, shuffle, uniform
from seeno.rules import new_game
from seeno.rules.nimmt import HIGHEST_CARD

PLAYERS = 4
OWN_TEMPERATURE, RIVAL_TEMPERATURE = 0.01, 0.4


@njit
def surprise(
    nets: Matrix, table: int, hand: CardSet, unseen: Integers, first: int, rng: Rng, scratch: Matrix
) -> float:
    """The real lead after this turn less the network's forecast, in one sampled round."""
    cards, rivals = size(hand), PLAYERS - 1
    shuffle(rng, unseen, cards * rivals)
    hands = [hand] + [NO_CARDS] * rivals
    players = [SKILLED] + [below(rng, len(nets)) for _ in range(rivals)]
    owners, live, miss = np.zeros(HIGHEST_CARD + 1, np.int64), hand, 0.0
    for place, card in enumerate(unseen):
        live = toggled(live, card)
        if place < cards * rivals:
            owners[card] = 1 + place % rivals
            hands[owners[card]] = toggled(hands[owners[card]], card)
    for left in range(cards, 0, -1):
        others, mine = NO_CARDS, first
        for seat in range(left == cards, PLAYERS):
            net = nets[players[seat]]
            think(net, table, hands[seat], differing(live, hands[seat]), rivals, scratch)
            chances(net, scratch, left, RIVAL_TEMPERATURE if seat else OWN_TEMPERATURE, scratch[-1])
            card = draw(hands[seat], scratch[-1], uniform(rng))
            if seat:
                hands[seat], others = toggled(hands[seat], card), toggled(others, card)
            else:
                mine = card
        hands[0], live = toggled(hands[0], mine), toggled(differing(live, others), mine)
        hidden = differing(live, hands[0])
        table, by_seat, total, forecast, _ = try_card(
            nets[SKILLED], table, 0, mine, hands[0], others, owners, hidden, True, scratch
        )
        miss += -forecast if left == cards else margin(taken_by(by_seat, 0), total, rivals)
    return miss


def positions(seed: int) -> Iterator[Position]:
    bot, dealer = make_bot("hard", seed=seed), Random(seed)
    while True:
        state = new_game("nimmt", list("ABCD"), {"rounds": 1})
        state = state.deal(state.shuffle(dealer))
        while not state.finished:
            if state.ask == "card" and len(state.hand(0)) > 1:
                yield Position.from_view(state.view(0))
            state, _ = state.play({seat: bot.move(state.view(seat)) for seat in state.actors})


def squared_error(position: Position, deals: int, rng: Rng) -> float:
    """The square of the error in the gap, without the share that is sampling noise."""
    table, hand = pack_rows(position.rows), card_set(position.hand)
    unseen, scratch = np.array(position.unseen, np.int64), matrix(SCRATCH_ROWS + 1)
    second, best = (position.hand[place] for place in merits(position).argsort()[-2:])
    gaps = [
        surprise(load_networks(), table, hand, unseen.copy(), best, rng.copy(), scratch)
        - surprise(load_networks(), table, hand, unseen.copy(), second, rng, scratch)
        for _ in range(deals)
    ]
    return float(np.mean(gaps) ** 2 - np.var(gaps, ddof=1) / deals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=270)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=66)
    given = parser.parse_args()
    rng, chosen = seeded(given.seed), islice(positions(given.seed), given.positions)
    squares = mean_interval(squared_error(position, given.deals, rng) for position in chosen)
    mean, low, high = np.sqrt(np.maximum(squares, 0))
    print(f"root mean square error of a gap: {mean:.2f} bullheads ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
