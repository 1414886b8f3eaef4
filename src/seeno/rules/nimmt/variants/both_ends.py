"""Professional: a card may also go in front of a row whose first card is higher."""

from seeno.rules.events import MustChoose
from seeno.rules.nimmt.rows import Rows, Spot


class BothEnds(Rows):
    def spots(self, card: int) -> list[Spot]:
        fronts = [Spot(cards[0] - card, True, row) for row, cards in enumerate(self)]
        return super().spots(card) + [spot for spot in fronts if spot.gap > 0]

    def must_choose(self, seat: int, card: int) -> MustChoose:
        return MustChoose(seat, card, "fits_nowhere", both_ends=True)
