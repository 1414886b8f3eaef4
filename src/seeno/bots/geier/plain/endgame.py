"""Short two-player endgames solved exactly, by backward induction over matrix games."""

import functools

from seeno.bots.dense import dot
from seeno.bots.geier.judge import Grid
from seeno.bots.geier.mixes import blend
from seeno.bots.geier.plain.matrix import equilibrium
from seeno.bots.geier.position import OpenPosition


def solve(position: OpenPosition, *, to_win: bool) -> Grid:
    """`[seat 1's place][seat 0's]`: seat 0's share of the win, or else its margin to come."""

    def table(before: OpenPosition) -> Grid:
        places = range(before.size)
        return [[cell(before, before.after((own, other))) for own in places] for other in places]

    def cell(before: OpenPosition, after: OpenPosition) -> float:
        lead = after.scores[0] - after.scores[1]
        if not to_win:
            later = worth(after.levelled().in_short()) if after.unseen else 0.0
            return lead - (before.scores[0] - before.scores[1]) + later
        if not after.unseen or abs(lead) > after.at_stake:
            return after.win_share(0)
        return worth(after.in_short())

    @functools.cache
    def worth(face_down: OpenPosition) -> float:
        values = [_value(table(face_down.turned_up(prize))) for prize in face_down.unseen]
        return sum(values) / len(values)

    return table(position)


def _value(table: Grid) -> float:
    """Most of the games are decided without mixing, or have two cards, and need no simplex."""
    sure: float = max(map(min, zip(*table, strict=True)))
    at_most = min(map(max, table))
    if at_most - sure < 1e-9:
        return sure
    if len(table) == 2:
        (a, b), (c, d) = table
        return (a * d - b * c) / (a + d - b - c)
    own, other = equilibrium(table)
    return dot(own, blend(other, table))
