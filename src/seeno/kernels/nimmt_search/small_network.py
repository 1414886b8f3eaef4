"""The network of `normal` and `hard`: two layers for each card, with the whole hand pooled between.

The weights are one matrix, whose rows are named below.
"""

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search.features import FEATURES, MERIT_ROW, TABLE_ROW
from seeno.kernels.nimmt_search.lanes import (
    WIDTH,
    Matrix,
    add_times,
    dot,
    load,
    relu,
    store,
    zeros,
)
from seeno.kernels.nimmt_search.table import inner
from seeno.rules.nimmt import HAND_SIZE

# Rows of the weights. A layer with a bias keeps it in its last row.
CARD_LAYER = 0
TABLE_LAYER = CARD_LAYER + FEATURES
SECOND_LAYER = TABLE_LAYER + FEATURES + 1
HAND_LAYER = SECOND_LAYER + WIDTH
VALUE_LAYER = HAND_LAYER + WIDTH + 1
MARGIN_HEAD = VALUE_LAYER + WIDTH + 1
OWN_HEAD = MARGIN_HEAD + 1
MERIT_HEAD = OWN_HEAD + 1
WEIGHT_ROWS = MERIT_HEAD + 1

# Rows of the scratch matrix, after those that `describe` fills.
_FIRST = MERIT_ROW + 1
_SECOND = _FIRST + HAND_SIZE
_POOL = _SECOND + HAND_SIZE
SCRATCH_ROWS = _POOL + 1

# Keeps sums over a hand near the size of their terms.
POOLING = 0.25


@inner
def _shared(net: Matrix, layer: int, inputs: int, scratch: Matrix, row: int) -> Matrix:
    """A layer with a bias, as two sums so that neither waits for the other."""
    even, odd = load(net, layer + inputs), zeros()
    for i in range(0, inputs, 2):
        even = add_times(even, scratch[row, i], load(net, layer + i))
        odd = add_times(odd, scratch[row, i + 1], load(net, layer + i + 1))
    return add_times(even, 1.0, odd)  # type: ignore[no-any-return]


@inner
def _each_card(
    net: Matrix, layer: int, inputs: int, bias: Matrix, scratch: Matrix, rows: tuple[int, int, int]
) -> None:
    """One layer from the rows at `source` to those at `target`, and their sum to `_POOL`."""
    source, target, cards = rows
    pool = zeros()
    # Two cards at a time share each load of weights. An odd one out is its own partner.
    for one in range(0, cards, 2):
        two = min(one + 1, cards - 1)
        first = second = bias
        for i in range(inputs):
            weights = load(net, layer + i)
            first = add_times(first, scratch[source + one, i], weights)
            second = add_times(second, scratch[source + two, i], weights)
        first, second = relu(first), relu(second)
        store(scratch, target + one, first)
        store(scratch, target + two, second)
        pool = add_times(add_times(pool, POOLING, first), POOLING * (two - one), second)
    store(scratch, _POOL, pool)


@njit(_nrt=False, no_cfunc_wrapper=True)
def run(net: Matrix, cards: int, scratch: Matrix) -> None:
    """From the features to the merits."""
    bias = _shared(net, TABLE_LAYER, FEATURES, scratch, TABLE_ROW)
    _each_card(net, CARD_LAYER, FEATURES, bias, scratch, (0, _FIRST, cards))
    bias = _shared(net, HAND_LAYER, WIDTH, scratch, _POOL)
    _each_card(net, SECOND_LAYER, WIDTH, bias, scratch, (_FIRST, _SECOND, cards))
    for place in range(cards):
        scratch[MERIT_ROW, place] = dot(load(net, MERIT_HEAD), load(scratch, _SECOND + place))


@njit(_nrt=False, no_cfunc_wrapper=True)
def outlook(net: Matrix, scratch: Matrix) -> tuple[float, float]:
    summary = relu(_shared(net, VALUE_LAYER, WIDTH, scratch, _POOL))
    return float(dot(load(net, MARGIN_HEAD), summary)), float(dot(load(net, OWN_HEAD), summary))
