"""The network of `expert` and the coach: three layers for each card, with the hand pooled between.

A vector is one or two rows of `WIDTH` numbers. A layer is a square block of weights for each pair
of an output row and an input row. Most inputs are zero, and their weights are never read.
"""

from typing import NamedTuple

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.features import MERIT_ROW, TABLE_ROW
from seeno.kernels.nimmt_search.lanes import (
    WIDTH,
    Matrix,
    add_times,
    dot,
    load,
    lowest_bit,
    nonzero,
    relu,
    store,
    zeros,
)
from seeno.kernels.nimmt_search.small_network import POOLING
from seeno.kernels.nimmt_search.table import inner
from seeno.rules.nimmt import HAND_SIZE


class Blocks(NamedTuple):
    """A layer's first row in the weights, and its rows of inputs and of outputs.

    The blocks lie by output and then by input. A row of biases for each output follows them.
    """

    first: int
    inputs: int
    outputs: int

    def then(self, inputs: int, outputs: int) -> "Blocks":
        return Blocks(self.first + self.outputs * (self.inputs * WIDTH + 1), inputs, outputs)


TABLE_HIDDEN = Blocks(0, 1, 1)
TABLE_TO_FIRST = TABLE_HIDDEN.then(2, 2)
CARD_TO_FIRST = TABLE_TO_FIRST.then(1, 2)
HAND_TO_SECOND = CARD_TO_FIRST.then(2, 2)
CARD_TO_SECOND = HAND_TO_SECOND.then(2, 2)
HAND_TO_THIRD = CARD_TO_SECOND.then(2, 1)
CARD_TO_THIRD = HAND_TO_THIRD.then(2, 1)
HAND_TO_VALUE = CARD_TO_THIRD.then(2, 1)
MARGIN_HEAD = HAND_TO_VALUE.then(0, 0).first
OWN_HEAD = MARGIN_HEAD + 1
MERIT_HEAD = OWN_HEAD + 1
WEIGHT_ROWS = MERIT_HEAD + 1

# Rows of the scratch matrix. `_POOL` begins as the table's features and their hidden layer.
_POOL = MERIT_ROW + 1
_SHARED = _POOL + 2
_FIRST = _SHARED + 2
_SECOND = _FIRST + 2 * HAND_SIZE
SCRATCH_ROWS = _SECOND + 2 * HAND_SIZE


@inner
def _sums(
    net: Matrix, layer: Blocks, output: int, total: Matrix, scratch: Matrix, source: int
) -> Matrix:
    """`total` plus one row of the layer's outputs, for the inputs that begin at row `source`."""
    for block in range(layer.inputs):
        weights = net[layer.first + (output * layer.inputs + block) * WIDTH :]
        inputs, bits = scratch[source + block], nonzero(load(scratch, source + block))
        while bits:
            place = lowest_bit(bits)
            total = add_times(total, inputs[place], load(weights, place))
            bits &= bits - 1
    return total


@inner
def _from_pool(net: Matrix, layer: Blocks, output: int, scratch: Matrix) -> Matrix:
    biases = load(net, layer.first + layer.outputs * layer.inputs * WIDTH + output)
    return _sums(net, layer, output, biases, scratch, _POOL)


@njit(_nrt=False, no_cfunc_wrapper=True)
def _each_card(
    net: Matrix, hand: Blocks, card: Blocks, cards: int, scratch: Matrix, source: int, target: int
) -> None:
    """One layer from the rows at `source` and the pool, to those at `target` and a new pool."""
    for output in range(card.outputs):
        store(scratch, _SHARED + output, _from_pool(net, hand, output, scratch))
    for output in range(card.outputs):
        store(scratch, _POOL + output, zeros())
        for place in range(cards):
            shared = load(scratch, _SHARED + output)
            found = relu(_sums(net, card, output, shared, scratch, source + place * card.inputs))
            store(scratch, target + place * card.outputs + output, found)
            store(scratch, _POOL + output, add_times(load(scratch, _POOL + output), POOLING, found))


@njit(_nrt=False, no_cfunc_wrapper=True)
def run(net: Matrix, cards: int, scratch: Matrix) -> None:
    """From the features to the merits."""
    store(scratch, _POOL, load(scratch, TABLE_ROW))
    store(scratch, _POOL + 1, relu(_from_pool(net, TABLE_HIDDEN, 0, scratch)))
    _each_card(net, TABLE_TO_FIRST, CARD_TO_FIRST, cards, scratch, 0, _FIRST)
    _each_card(net, HAND_TO_SECOND, CARD_TO_SECOND, cards, scratch, _FIRST, _SECOND)
    store(scratch, _SHARED, _from_pool(net, HAND_TO_THIRD, 0, scratch))
    for place in range(cards):
        third = _sums(net, CARD_TO_THIRD, 0, load(scratch, _SHARED), scratch, _SECOND + 2 * place)
        scratch[MERIT_ROW, place] = dot(load(net, MERIT_HEAD), relu(third))


@njit(_nrt=False, no_cfunc_wrapper=True)
def outlook(net: Matrix, cards: int, scratch: Matrix) -> tuple[float, float]:
    """A hand is worth its best card and a rest: a pool of sums cannot tell the best of many."""
    best = scratch[MERIT_ROW, 0]
    for place in range(1, cards):
        best = max(best, scratch[MERIT_ROW, place])
    summary = relu(_from_pool(net, HAND_TO_VALUE, 0, scratch))
    margin, own = dot(load(net, MARGIN_HEAD), summary), dot(load(net, OWN_HEAD), summary)
    return float(margin + best), float(own - best)
