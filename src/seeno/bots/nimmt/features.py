"""What the network sees, without Numba. A test holds it to `kernels/nimmt_search/features.py`."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import comb
from typing import NamedTuple

from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT, ROW_LIMIT, bullheads, cost

# The network has learnt from shares of the unseen cards that were rounded down to such steps.
_STEPS = 200
_MEAN_BULLHEADS = 1.5
_LENGTHS = [[1.5 * (n == length) for n in range(ROW_LIMIT + 1)] for length in range(ROW_LIMIT + 1)]


class Features(NamedTuple):
    table: list[float]
    cards: list[list[float]]


class _Span(NamedTuple):
    """The numbers between one row's last card and the next, and the row that they would join.

    `floor` and `ceiling` count the unseen cards below its two ends, `first` and `last` one's own.
    """

    length: int
    stake: int
    floor: int
    ceiling: int
    first: int
    last: int


def describe(
    rows: Iterable[Sequence[int]], hand: Sequence[int], unseen: Sequence[int], rivals: int
) -> Features:
    """`hand` and `unseen` are in ascending order."""
    spans = _spans(rows, hand, unseen)
    hidden = len(unseen)
    return Features(_table(spans, len(hand), hidden, rivals), _cards(spans, hand, unseen, rivals))


def _spans(
    rows: Iterable[Sequence[int]], hand: Sequence[int], unseen: Sequence[int]
) -> list[_Span]:
    """First the numbers that are too low for every row, and so cost the cheapest."""
    ordered = sorted((row[-1], len(row), cost(row)) for row in rows)
    ordered.insert(0, (0, 0, min(stake for _, _, stake in ordered)))
    ends = [*(end for end, _, _ in ordered), HIGHEST_CARD + 1]
    theirs, mine = ([bisect_left(cards, end) for end in ends] for cards in (unseen, hand))
    return [
        _Span(length, stake, theirs[at], theirs[at + 1], mine[at], mine[at + 1])
        for at, (_, length, stake) in enumerate(ordered)
    ]


def _table(spans: Sequence[_Span], cards: int, hidden: int, rivals: int) -> list[float]:
    too_low, *rows = spans
    step = too_low.ceiling * _STEPS // hidden
    features = [
        cards * 0.2 - 1,
        2 / cards,
        cards == 1,
        cards == 2,
        rivals * 0.25 - 1,
        2 / rivals - 0.7,
        rivals * cards / hidden * 2 - 0.7,
        too_low.stake * 0.4 - 1,
        too_low.ceiling / hidden * 3 - 0.7,
        _holds(cards)[step],
        too_low.last * 0.5,
        1 - _exactly(rivals, step)[0],
    ]
    for row in rows:
        features += (
            (row.ceiling - row.floor) / hidden * 3 - 0.5,
            row.length * 0.5 - 1.5,
            row.length == ROW_LIMIT,
            row.length == ROW_LIMIT - 1,
            row.stake * 0.2 - 1,
        )
    return features


def _cards(
    spans: Sequence[_Span], hand: Sequence[int], unseen: Sequence[int], rivals: int
) -> list[list[float]]:
    cards, hidden, holds = len(hand), len(unseen), _holds(len(hand))
    ranks = [bisect_left(unseen, card) for card in hand]
    between = (1.5 / (1 + (high - low) / hidden * 20) for low, high in pairwise(ranks))
    closeness = [0.0, *between, 0.0]
    cheapest = min(range(1, len(spans)), key=lambda at: spans[at].stake)
    described = []
    for at, (length, stake, floor, ceiling, first, last) in enumerate(spans):
        room = ROW_LIMIT - length if length else 0
        loss = (stake + room * _MEAN_BULLHEADS) * 0.3
        lower_length, lower_stake = spans[at - 1][:2] if at > 1 else (0, 0)
        for place in range(first, last):
            rank = ranks[place]
            gap, above, height = rank - floor, ceiling - rank, rank / hidden
            step = gap * _STEPS // hidden
            by_chance = _exactly(rivals, step)
            by_choice = _exactly(rivals, int(holds[step] * _STEPS))[room]
            described.append(
                [
                    height * 3 - 1.5,
                    bullheads(hand[place]) * 0.4 - 0.6,
                    *_LENGTHS[length],
                    stake * 0.2 - 1,
                    gap / hidden * 4 - 0.7,
                    2 / (1 + gap),
                    holds[step] * 2 - 1,
                    by_chance[0] * 2 - 1,
                    by_chance[room] * 2,
                    by_chance[room] * loss,
                    by_choice * 2,
                    by_choice * loss,
                    (1 - sum(by_chance[: room + 1])) * 2,
                    above / hidden * 4 - 0.7,
                    holds[above * _STEPS // hidden] * 2 - 1,
                    at == cheapest,
                    at == ROW_COUNT,
                    at == 1,
                    min(place - first, 4) * 0.5,
                    min(last - place - 1, 4) * 0.5,
                    lower_length * 0.4 - 0.6,
                    lower_stake * 0.2 - 0.5,
                    2 * (1 - height) ** 8,
                    2 * height**8,
                    (2 * place + 1) / cards - 1,
                    closeness[place],
                    closeness[place + 1],
                ]
            )
    return described


@cache
def _exactly(rivals: int, step: int) -> list[float]:
    """By count: the chance that so many rivals pick from this share of the unseen cards."""
    share = step / _STEPS
    return [
        comb(rivals, count) * share**count * (1 - share) ** max(rivals - count, 0)
        for count in range(ROW_LIMIT)
    ]


@cache
def _holds(cards: int) -> Sequence[float]:
    """By step: the chance that a rival holds a card from that share, rounded as in the kernel."""
    return array("f", (1 - (1 - step / _STEPS) ** cards for step in range(_STEPS + 1)))
