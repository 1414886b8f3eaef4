"""How each rival seems to play and what they probably hold, by Bayes' rule from their picks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from seeno.bots.nimmt.network import SIMPLE, SKILLED
from seeno.bots.nimmt.position import Position, SeenTurn
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.nimmt_search.lanes import Matrix, matrix
from seeno.kernels.nimmt_search.network import SCRATCH_ROWS
from seeno.kernels.nimmt_search.reading import read_pick
from seeno.kernels.nimmt_search.table import CardSet, card_set, pack_rows
from seeno.kernels.rng import Rng
from seeno.rules.events import Cards
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD

# A style is a network and a temperature in bullheads. The last one plays at random.
STYLE_NETS = np.array([SKILLED, SKILLED, SIMPLE, SIMPLE, SIMPLE], np.int64)
TEMPERATURES = np.array([0.25, 0.8, 0.3, 0.9, 100.0], np.float32)
PRIOR = np.array([0.25, 0.25, 0.2, 0.22, 0.08], np.float32)
_STYLES_OF = {SKILLED: slice(0, 2), SIMPLE: slice(2, 5)}


class Rivals(NamedTuple):
    """By rival: the chance of each style, and a weight for each card being in their hand.

    `holding` has one more row, of ones, for the cards that were not dealt.
    """

    styles: Matrix
    holding: Matrix


class RivalPick(NamedTuple):
    """The arguments of `read_pick` that say what a rival faced and did."""

    table: int
    live: CardSet
    known: CardSet
    card: int


class RivalReader:
    """Gathers evidence one turn at a time, so that a search can stop it when time is short."""

    def __init__(self, position: Position, rng: Rng) -> None:
        self._position, self._rng = position, rng
        shape = (position.players - 1, len(PRIOR), HIGHEST_CARD + 1)
        self._evidence = np.ones(shape, np.float32)
        self._evidence[:, :, 0] = PRIOR
        self._pulls = np.zeros((len(PRIOR), 2, HIGHEST_CARD + 1), np.float32)
        self._scratch = matrix(SCRATCH_ROWS)
        self._unseen = np.array(position.unseen, np.int64)

    def read(self) -> Iterator[int]:
        """Read the latest turn first. Before each, yield how many hands it takes to judge."""
        position = self._position
        hidden = 0 if position.open_hands else len(position.hand)
        held = [() if hidden else hand for hand in position.hands]
        yield from self._read_round(
            position.turns, (*position.unseen, *position.hand), held, hidden
        )
        if last := position.last_round:
            shown = {card for turn in last for card in turn.cards}.union(*last[0].rows)
            undealt = [card for card in position.rules.cards(position.players) if card not in shown]
            yield from self._read_round(last, undealt, [()] * position.players, 0)

    def rivals(self) -> Rivals:
        styles = self._evidence[:, :, 0] / self._evidence[:, :, 0].sum(axis=1, keepdims=True)
        holding = np.ones((len(styles) + 1, HIGHEST_CARD + 1), np.float32)
        by_style = self._evidence[:, :, self._unseen]
        if by_style.size:
            by_style /= by_style.mean(axis=2, keepdims=True)
            holding[:-1, self._unseen] = (styles[:, :, None] * by_style).sum(axis=1)
        return Rivals(styles, holding)

    def _read_round(
        self, turns: Sequence[SeenTurn], live: Sequence[int], held: list[Cards], hidden: int
    ) -> Iterator[int]:
        nets, rivals = load_networks(), len(self._evidence)
        guesses = -(-len(self._unseen) // hidden) if hidden else 1
        for rows, cards in reversed(turns):
            live = (*live, *cards)
            held = [(*hand, card) for hand, card in zip(held, cards, strict=True)]
            if not 1 < len(held[-1]) + hidden <= HAND_SIZE:
                continue
            yield len(nets) * rivals * guesses
            table, live_set = pack_rows(rows), card_set(live)
            for rival, evidence in enumerate(self._evidence, 1):
                pick = RivalPick(table, live_set, card_set(held[rival]), cards[rival])
                for net, styles in _STYLES_OF.items():
                    read_pick(
                        nets[net],
                        TEMPERATURES[styles],
                        *pick,
                        self._unseen,
                        hidden,
                        rivals,
                        self._rng,
                        self._scratch,
                        self._pulls,
                        evidence[styles],
                    )
