"""How the hands of a round come about."""

from collections.abc import Sequence

from seeno.rules.shapes import Json
from seeno.rules.state import Round


class Dealing:
    """The usual way: each round is shuffled and dealt face down. A variant overrides any of it."""

    seats = range(2, 11)
    open_hands = False
    # Whether every seat plays every hand once.
    passes_hands = False

    def round_count(self, players: int) -> int | None:
        """How many rounds there must be, if this way of dealing settles that."""
        return None

    def is_drafted(self, round: int) -> bool:
        return False

    def fixed_deal(self, earlier: Sequence[Round]) -> Json | None:
        """The next round's ``start`` and ``hands``, where the earlier rounds settle them."""
        return None

    def first_holders(self, round: int, players: int) -> list[int]:
        """For each seat, who first held the hand that it plays in this round."""
        return list(range(players))
