"""How the hands of a round come about."""

from collections.abc import Sequence

from seeno.rules.shapes import Json
from seeno.rules.state import Round


class Dealing:
    """The usual way: each round is shuffled and dealt face down. A variant overrides any of it."""

    seats = range(2, 11)
    open_hands = False

    def round_count(self, players: int) -> int | None:
        """How many rounds there must be, if this way of dealing settles that."""
        return None

    def is_drafted(self, round: int) -> bool:
        return False

    def fixed_deal(self, earlier: Sequence[Round]) -> Json | None:
        """The next round's ``start`` and ``hands``, where the earlier rounds settle them."""
        return None

    def scores_by_hand(self, rounds: Sequence[Round]) -> list[list[int | None]] | None:
        """Where all play the same hands: each seat's bullheads with each seat's first hand."""
        return None
