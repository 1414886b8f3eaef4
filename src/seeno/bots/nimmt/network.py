"""The shipped networks without Numba. A test holds this to `kernels/nimmt_search/network.py`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from seeno.bots.dense import ONE, PackedLayer, Vector, dot, read_npy, signals
from seeno.bots.nimmt.features import describe

# The skilled network plays as well as it can. The simple one judges a card as if everybody played
# at random from then on, which is a fair model of a player who does not plan ahead.
SKILLED, SIMPLE = range(2)

_FEATURES, _WIDTH = 32, 64


class Bullheads(NamedTuple):
    """One's own, and the mean of the others'."""

    own: float
    others: float

    @property
    def lead(self) -> float:
        return self.others - self.own


class PlainNetwork:
    def __init__(self, rows: Iterator[Vector]) -> None:
        """`rows` are those of the weights, in the order in which the kernel names them."""

        def layer(inputs: int, *, has_bias: bool) -> PackedLayer:
            weights = list(islice(rows, inputs))
            return PackedLayer(weights, next(rows) if has_bias else None)

        self._card = layer(_FEATURES, has_bias=False)
        self._table = layer(_FEATURES, has_bias=True)
        self._second = layer(_WIDTH, has_bias=False)
        self._hand = layer(_WIDTH, has_bias=True)
        self._value = layer(_WIDTH, has_bias=True)
        self._lead, self._own, self._merit = rows

    def merits(
        self, rows: Iterable[Sequence[int]], hand: Sequence[int], unseen: Sequence[int], rivals: int
    ) -> list[float]:
        """How good it is to play each card now, in bullheads, up to a shared constant."""
        return [dot(self._merit, card) / ONE for card in self._think(rows, hand, unseen, rivals)]

    def outlook(
        self, rows: Iterable[Sequence[int]], hand: Sequence[int], unseen: Sequence[int], rivals: int
    ) -> Bullheads:
        """For the rest of the round."""
        if not hand:
            return Bullheads(0.0, 0.0)
        pool = _pool(self._think(rows, hand, unseen, rivals))
        summary = self._value.rectified(self._value.sums(pool))
        own = dot(self._own, summary) / ONE
        return Bullheads(own, own + dot(self._lead, summary) / ONE)

    def _think(
        self, rows: Iterable[Sequence[int]], hand: Sequence[int], unseen: Sequence[int], rivals: int
    ) -> list[Sequence[int]]:
        table, cards = describe(rows, hand, unseen, rivals)
        shared = self._table.sums(signals(table))
        first = [self._card.rectified(shared + self._card.sums(signals(card))) for card in cards]
        shared = self._hand.sums(_pool(first))
        return [self._second.rectified(shared + self._second.sums(card)) for card in first]


def _pool(cards: Sequence[Sequence[int]]) -> list[int]:
    """A quarter of the sums over the hand."""
    return [total // 4 for total in map(sum, zip(*cards, strict=True))]


@cache
def network(which: int = SKILLED) -> PlainNetwork:
    weights = read_npy(__package__, "weights.npy")
    count = weights.shape[1]
    return PlainNetwork(map(weights.row, range(which * count, (which + 1) * count)))
