"""A network's look at one hand. The small and the large one are told apart by their weights."""

from seeno.kernels.jit import njit
from seeno.kernels.nimmt_search import large_network, small_network
from seeno.kernels.nimmt_search.features import MERIT_ROW, describe
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.large_features import describe_more
from seeno.kernels.nimmt_search.table import CardSet, inner, size

SCRATCH_ROWS = max(small_network.SCRATCH_ROWS, large_network.SCRATCH_ROWS)
_SMALL_ROWS = small_network.WEIGHT_ROWS


@njit(_nrt=False, no_cfunc_wrapper=True)
def think(
    net: Matrix, table: int, hand: CardSet, unseen: CardSet, rivals: int, scratch: Matrix
) -> None:
    """Run the layers that `merit` and `outlook` then read."""
    describe(table, hand, unseen, rivals, scratch)
    if len(net) == _SMALL_ROWS:
        small_network.run(net, size(hand), scratch)
    else:
        describe_more(table, hand, unseen, rivals, scratch)
        large_network.run(net, size(hand), scratch)


@inner
def merit(scratch: Matrix, place: int) -> float:
    """How good it is to play this card of the hand now, in bullheads, up to a shared constant."""
    return float(scratch[MERIT_ROW, place])


@inner
def outlook(net: Matrix, cards: int, scratch: Matrix) -> tuple[float, float]:
    """For the rest of the round: the others' mean bullheads less one's own, and one's own."""
    if len(net) == _SMALL_ROWS:
        return small_network.outlook(net, scratch)
    return large_network.outlook(net, cards, scratch)
