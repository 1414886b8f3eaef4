"""The judge that needs no compiler: one turn of lookahead, and the last turns exactly."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from seeno.bots.geier.judge import POINTS_UNIT, Aim, Budget, Outcomes, Safe
from seeno.bots.geier.mixes import Places, every_reply, softmax, with_own
from seeno.bots.geier.plain.certainty import certain_wins as certain_wins
from seeno.bots.geier.plain.endgame import solve
from seeno.bots.geier.plain.features import describe
from seeno.bots.geier.plain.matrix import equilibrium
from seeno.bots.geier.plain.network import shipped
from seeno.bots.geier.position import OpenPosition

# A seat's share of the win, its points to come, and those less the mean of the others'.
Measures: TypeAlias = Sequence[float]

# With a budget, whatever its size, a duel is solved exactly from so many cards.
LONGEST_SOLVED = 5


def safe_strategy(position: OpenPosition, *, to_win: bool, budget: Budget | None = None) -> Safe:
    if position.size == 1:
        return Safe([[1.0]] * position.players)
    if position.players > 2:
        seen = position if to_win else position.levelled()
        return Safe([_guessed_mix(seen, seat) for seat in range(position.players)])
    replies = every_reply(2, position.size, 0)
    table = _looking_ahead(position, 0, replies, lambda after: _duel_worth(after, not to_win))
    if budget is not None and position.size <= LONGEST_SOLVED:
        exact = solve(position, to_win=to_win)
        table = table._replace(wins=exact) if to_win else table._replace(margins=exact)
    return Safe(equilibrium(table.values(Aim.of(to_win))), table)


def outcomes(
    position: OpenPosition, seat: int, replies: Sequence[Places], *, level: bool
) -> Outcomes:
    def worth(after: OpenPosition) -> Measures:
        return _worth("crowd_value", after.levelled() if level else after, seat)

    return _looking_ahead(position, seat, replies, worth)


def _guessed_mix(position: OpenPosition, seat: int) -> list[float]:
    # The network counts places from the top of the hand.
    return softmax(shipped("crowd_policy")(describe(position, seat))[position.size - 1 :: -1])


def _looking_ahead(
    position: OpenPosition,
    seat: int,
    replies: Sequence[Places],
    worth: Callable[[OpenPosition], Measures],
) -> Outcomes:
    """`worth` judges a position whose next prize is still face down."""

    def measures(places: Places) -> Measures:
        after = position.after(places)
        win, points, margin = worth(after) if after.unseen else (after.win_share(seat), 0.0, 0.0)
        own = after.scores[seat] - position.scores[seat]
        others = sum(after.scores) - sum(position.scores) - own
        return win, points + own, margin + own - others / (position.players - 1)

    rows = [
        zip(*(measures(with_own(reply, seat, own)) for own in range(position.size)), strict=True)
        for reply in replies
    ]
    return Outcomes(*zip(*rows, strict=True))


def _worth(network: str, position: OpenPosition, seat: int) -> Measures:
    odds, points, margin = shipped(network)(describe(position, seat))
    return 0.5 + 0.5 * math.tanh(0.5 * odds), points * POINTS_UNIT, margin * POINTS_UNIT


def _duel_worth(position: OpenPosition, level: bool) -> Measures:
    """To seat 0, but judged from both seats: the two errors partly cancel."""
    seen = (position.levelled() if level else position).in_short()
    win, points, margin = _duellist(seen)
    turned = seen._replace(hands=seen.hands[::-1], scores=(0, -seen.scores[1]))
    loss, theirs, behind = _duellist(turned)
    return (win + 1 - loss) / 2, (points + theirs - behind) / 2, (margin - behind) / 2


@functools.lru_cache(1024)
def _duellist(position: OpenPosition) -> Measures:
    """Many cells of a turn's table play alike, and each of those is judged once."""
    return _worth("duel_value", position, 0)
