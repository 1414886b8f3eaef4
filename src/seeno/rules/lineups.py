"""Who is at the table in each round, where players come and go between rounds."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

# Everyone who ever sits down in one game. The game's own limits hold in each round.
MOST_SEATS = 20
LARGEST_START = 9999


@dataclass(frozen=True, slots=True)
class Lineup:
    """It holds from ``round`` on, until the next one.

    ``carried`` are the totals as the earlier rounds left them, and ``totals`` the same with the
    starting scores that the table agreed.
    """

    round: int
    absent: frozenset[int]
    carried: tuple[int, ...]
    totals: tuple[int, ...]

    @property
    def starting_scores(self) -> dict[int, int]:
        """By seat. One that changes no total is none."""
        pairs = enumerate(zip(self.carried, self.totals, strict=True))
        return {seat: total for seat, (carried, total) in pairs if total != carried}


def lineup_in(lineups: Sequence[Lineup], round: int) -> Lineup | None:
    """None until somebody has come or gone."""
    index = bisect_right(lineups, round, key=lambda lineup: lineup.round)
    return lineups[index - 1] if index else None
