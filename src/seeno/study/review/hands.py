"""What the shuffle of a round of 6 nimmt! was worth to one seat."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from seeno.bots.nimmt.network import network
from seeno.bots.nimmt.position import Position
from seeno.kernels.support import NETWORKS
from seeno.rules.nimmt import HAND_SIZE, NimmtState

# So many hands at random stand for an average one.
_RANDOM_HANDS = 20


def luck_of_hands(dealt: NimmtState, seat: int, *, quick: bool) -> tuple[float, float] | None:
    """The lead that came with the seat's own hand, and that with the hands it could not see.

    None where hands are drafted, and under rules that the network has not learnt.
    """
    if dealt.open_hands or not dealt.rules.are_within(NETWORKS):
        return None
    pile = sorted({*dealt.deck}.difference(*dealt.rows))

    def worth(hand: Sequence[int]) -> float:
        unseen = [card for card in pile if card not in hand]
        return network().outlook(dealt.rows, sorted(hand), unseen, len(dealt.players) - 1).lead

    dealer = Random(repr(dealt.rows.cards))
    average = fmean(worth(dealer.sample(pile, HAND_SIZE)) for _ in range(_RANDOM_HANDS))
    deal = worth(dealt.hand(seat)) - average
    theirs = [dealt.hand(other) for other in (*dealt.seats[seat + 1 :], *dealt.seats[:seat])]
    if quick:
        # Each hand by itself: how it meets the seat's own is too slow to play out.
        return deal, average - fmean(map(worth, theirs))
    from seeno.bots.nimmt.hidden_hands import worth_of_hands  # It loads NumPy and Numba.

    return deal, worth_of_hands(Position.from_view(dealt.view(seat)), theirs)
