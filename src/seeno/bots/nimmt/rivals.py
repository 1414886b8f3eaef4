"""How each rival seems to play and what they probably hold, by Bayes' rule from their picks."""

from collections.abc import Iterator, Sequence

import numpy as np

from seeno.bots.nimmt.position import Position, SeenTurn
from seeno.kernels.nimmt_search.lanes import Matrix, matrix
from seeno.kernels.nimmt_search.large_features import STYLES, expect_styles
from seeno.kernels.nimmt_search.lookahead import Rivals
from seeno.kernels.nimmt_search.network import SCRATCH_ROWS
from seeno.kernels.nimmt_search.reading import read_turn
from seeno.kernels.nimmt_search.styles import Networks
from seeno.kernels.nimmt_search.table import card_set, pack_rows
from seeno.kernels.rng import Rng
from seeno.rules.events import Cards
from seeno.rules.nimmt import HAND_SIZE, HIGHEST_CARD

# Players at one table are often alike, so one rival's picks say something about the others.
# A row is a kind of table: how common it is, then the share of each of the `styles` at it.
_TABLES = np.array(
    [
        (0.30, 0.12, 0.18, 0.10, 0.15, 0.12, 0.13, 0.12, 0.08),
        (0.30, 0.45, 0.51, 0.02, 0.01, 0.01, 0.00, 0.00, 0.00),
        (0.08, 0.00, 0.10, 0.80, 0.10, 0.00, 0.00, 0.00, 0.00),
        (0.08, 0.00, 0.03, 0.07, 0.85, 0.00, 0.05, 0.00, 0.00),
        (0.06, 0.00, 0.00, 0.00, 0.03, 0.80, 0.12, 0.05, 0.00),
        (0.10, 0.00, 0.00, 0.00, 0.05, 0.05, 0.40, 0.45, 0.05),
        (0.08, 0.00, 0.00, 0.00, 0.00, 0.00, 0.01, 0.01, 0.98),
    ]
)
_TABLE_CHANCES, _TABLE_STYLES = _TABLES[:, 0], _TABLES[:, 1:]
PRIOR = (_TABLE_CHANCES[:, None] * _TABLE_STYLES).sum(axis=0).astype(np.float32)


def scratch_for(shares: Matrix = PRIOR) -> Matrix:
    """Working rows for the networks, at a table with these shares of the styles."""
    scratch = matrix(SCRATCH_ROWS + 1)
    expect_styles(shares, scratch)
    return scratch


class RivalReader:
    """Gathers evidence one turn at a time, so that a search can stop it when time is short."""

    def __init__(self, position: Position, nets: Networks, rng: Rng) -> None:
        self._position, self._nets, self._rng = position, nets, rng
        self._evidence = np.ones((position.players - 1, STYLES, HIGHEST_CARD + 1), np.float32)
        self._pulls = np.zeros((STYLES, 2, HIGHEST_CARD + 1), np.float32)
        self._scratch = scratch_for()
        self._unseen = np.array(position.unseen, np.int64)

    def read(self) -> Iterator[tuple[int, int]]:
        """Read the latest turn first. Before each, yield how many hands it judges, of what size."""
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
        # Only ratios count, and many unlikely picks would round a product to zero.
        likely = self._evidence[:, :, 0].astype(np.float64) + 1e-44
        joint = _TABLE_STYLES[:, None, :] * (likely / likely.max(axis=1, keepdims=True))
        by_rival = joint.sum(axis=2)
        tables = _TABLE_CHANCES * by_rival.prod(axis=1)
        styles = (tables[:, None, None] * joint / by_rival[:, :, None]).sum(axis=0) / tables.sum()
        return Rivals(styles.astype(np.float32), self._evidence)

    def _read_round(
        self, turns: Sequence[SeenTurn], live: Sequence[int], held: list[Cards], hidden: int
    ) -> Iterator[tuple[int, int]]:
        guesses = -(-len(self._unseen) // hidden) if hidden else 1
        for rows, cards in reversed(turns):
            live = (*live, *cards)
            held = [(*hand, card) for hand, card in zip(held, cards, strict=True)]
            if not 1 < len(held[-1]) + hidden <= HAND_SIZE:
                continue
            yield len(self._evidence) * guesses, len(held[-1]) + hidden
            read_turn(
                self._nets,
                pack_rows(rows),
                card_set(live),
                np.array([card_set(hand) for hand in held[1:]], np.int64),
                np.array(cards[1:], np.int64),
                self._unseen,
                hidden,
                self._rng,
                self._scratch,
                self._pulls,
                self._evidence,
            )
