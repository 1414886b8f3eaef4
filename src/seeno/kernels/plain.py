"""What the kernels do, done by `seeno.rules` itself: far slower, and right under every option."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seeno.kernels import encoding
from seeno.kernels.rng import Rng, next64
from seeno.rules import State
from seeno.rules.nimmt import ROW_COUNT, NimmtRules, Rows


class PlainGames:
    """The games of a `Batch`, as states."""

    def __init__(self, blank: State, seeds: NDArray[np.uint64]) -> None:
        self._blank = blank
        self._dealers = [Random(seed) for seed in seeds.tolist()]
        self._states = [blank] * len(seeds)

    def finished(self) -> NDArray[np.bool_]:
        return np.array([state.finished for state in self._states])

    def scores(self) -> NDArray[np.int32]:
        return np.array([state.scores for state in self._states], np.int32)

    def winners(self) -> NDArray[np.bool_]:
        won = np.zeros((len(self._states), len(self._blank.seats)), bool)
        for index, state in enumerate(self._states):
            if state.outcome is not None:
                won[index, list(state.outcome.winners)] = True
        return won

    def observe(self, out: NDArray[np.float32]) -> None:
        for index, state in enumerate(self._states):
            out[index] = [encoding.encode_view(state.view(seat)) for seat in state.seats]

    def mask(self, out: NDArray[np.bool_]) -> None:
        for index, state in enumerate(self._states):
            out[index] = [encoding.encode_mask(state.view(seat)) for seat in state.seats]

    def step(self, actions: NDArray[np.int64]) -> None:
        for index, (state, chosen) in enumerate(zip(self._states, actions.tolist(), strict=True)):
            if not state.finished:
                moves = {seat: encoding.move_of(chosen[seat]) for seat in state.actors}
                self._enter(index, state.play(moves)[0])

    def reset(self, which: NDArray[np.bool_]) -> None:
        for index in np.flatnonzero(which).tolist():
            self._enter(index, self._blank)

    def _enter(self, index: int, state: State) -> None:
        if state.needs_deal:
            state = state.deal(state.shuffle(self._dealers[index]))
        self._states[index] = state


def play_out(
    rng: Rng,
    games: int,
    rules: NimmtRules,
    rows: Rows,
    hands: Sequence[Sequence[int]],
    unseen: Sequence[int],
    turns: int,
    leads: Sequence[int] = (),
) -> NDArray[Any]:
    """As `nimmt_playouts.play_out`."""
    dealer = Random(int(next64(rng)))
    missing = sum(turns - len(hand) for hand in hands) + (0 if rows else ROW_COUNT)
    pool = sorted(unseen)
    points = np.zeros((max(len(leads), 1), len(hands), games), np.uint8)
    for game in range(games):
        dealt = dealer.sample(pool, missing)
        orders = [[*hand, *(dealt.pop() for _ in range(turns - len(hand)))] for hand in hands]
        for order in orders:
            dealer.shuffle(order)
        # Only a draft has no rows yet, and what it leaves starts them in ascending order.
        start = rows or rules.kind_of_rows.start(sorted(dealt))
        for option in range(len(points)):
            if leads:
                mine, place = orders[0], orders[0].index(leads[option])
                mine[0], mine[place] = mine[place], mine[0]
            table, taken = start, [0] * len(hands)
            for cards in zip(*orders, strict=True):
                table = table.play_cheaply(cards, taken)
            points[option, :, game] = taken
    return points
