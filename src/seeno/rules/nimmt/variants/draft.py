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

    def round_count(self, players: int) -> int:
        return players

    def is_drafted(self, round: int) -> bool:
        return round == 0

    def fixed_deal(self, earlier: Sequence[Round]) -> Json | None:
        # A first round that was kept by its totals alone does not tell the hands.
        if not earlier or earlier[0].hands is None:
            return None
        drafted = earlier[0].hands
        players = len(drafted)
        hands = [drafted[_drafter(seat, len(earlier), players)] for seat in range(players)]
        return {
            "start": list(earlier[0].start or ()),
            "hands": [list(hand or ()) for hand in hands],
        }

    def scores_by_hand(self, rounds: Sequence[Round]) -> list[list[int | None]]:
        players = len(rounds[0].scores)
        table: list[list[int | None]] = [[None] * players for _ in range(players)]
        for number, played in enumerate(rounds):
            for seat, score in enumerate(played.scores):
                table[seat][_drafter(seat, number, players)] = score
        return table


def _drafter(seat: int, round: int, players: int) -> int:
    """Who drafted the hand that this seat holds in this round."""
    return (seat - round) % players
