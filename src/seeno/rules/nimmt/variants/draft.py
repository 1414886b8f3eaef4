"""Logic: the hands are picked from cards that lie face up. Tournament: they then go round."""

from collections.abc import Sequence

from seeno.rules.nimmt.dealing import Dealing
from seeno.rules.shapes import Json
from seeno.rules.state import Round


class Draft(Dealing):
    open_hands = True

    def is_drafted(self, round: int) -> bool:
        return True


class Tournament(Draft):
    seats = range(2, 6)
    passes_hands = True

    def round_count(self, players: int) -> int:
        return players

    def is_drafted(self, round: int) -> bool:
        return round == 0

    def fixed_deal(self, earlier: Sequence[Round]) -> Json | None:
        # A first round that was kept by its totals alone does not tell the hands.
        if not earlier or earlier[0].hands is None:
            return None
        drafted = earlier[0].hands
        holders = self.first_holders(len(earlier), len(drafted))
        hands = [list(drafted[holder] or ()) for holder in holders]
        return {"start": list(earlier[0].start or ()), "hands": hands}

    def first_holders(self, round: int, players: int) -> list[int]:
        return [(seat - round) % players for seat in range(players)]
