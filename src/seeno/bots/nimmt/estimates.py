"""What each move leads to, from a few deals and without Numba. `hard` and quick advice rest on it.

Each function gives the bullheads to come in this round, by move. Every move meets the same deals.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean

from seeno.bots.nimmt import random_play
from seeno.bots.nimmt.network import Bullheads, network
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.risks import random_picks
from seeno.rules.nimmt import HAND_SIZE, ROW_COUNT, Rows

# Neighbouring cards are worth much the same in a draft, so only so many are tried.
_DRAFT_CARDS = 10


def estimate(position: Position, dealer: Random, deals: int) -> list[Bullheads]:
    """For any decision but a card under rules that the network knows, which has `merits`."""
    if position.ask == "row":
        return _rows(position, dealer, deals)
    if position.ask == "draft":
        return _draft(position, dealer, deals)
    picks = [random_picks(position, dealer, 1)[0] for _ in range(deals)]
    now = means([split(taken) for _, taken in try_cards(position, theirs)] for theirs in picks)
    return added(now, random_play.after_cards(position, dealer, deals))


def merits(position: Position) -> list[float]:
    """The network's first impression of each move, in bullheads, up to a shared constant."""
    judged = network().merits(position.rows, position.hand, position.unseen, position.players - 1)
    return [judged[position.hand.index(card)] for card in position.moves]


def try_cards(position: Position, picks: Sequence[int]) -> list[tuple[Rows, list[int]]]:
    """This turn alone, for each move: the rows that it leaves, and what each seat took."""
    tried = []
    for card in position.moves:
        taken = [0] * position.players
        rows = position.rows.play_cheaply([card, *picks], taken)
        tried.append((rows, taken))
    return tried


def try_drafting(
    position: Position, cards: Sequence[int], dealer: Random, deals: int
) -> list[Bullheads]:
    """For some of a draft's cards, which ascend."""
    if position.is_learnt:
        return means(_finish_draft(position, cards, dealer) for _ in range(deals))
    return random_play.after_drafting(position, cards, dealer, deals)


def means(by_deal: Iterable[Sequence[Bullheads]]) -> list[Bullheads]:
    by_move = zip(*by_deal, strict=True)
    return [Bullheads(*map(fmean, zip(*deals, strict=True))) for deals in by_move]


def added(now: Sequence[Bullheads], later: Sequence[Bullheads]) -> list[Bullheads]:
    return [Bullheads(a.own + b.own, a.others + b.others) for a, b in zip(now, later, strict=True)]


def split(taken: Sequence[float]) -> Bullheads:
    return Bullheads(taken[0], (sum(taken) - taken[0]) / (len(taken) - 1))


def _rows(position: Position, dealer: Random, deals: int) -> list[Bullheads]:
    finished = [position.rows.finish_after_taking(position.revealed, row) for row in position.moves]
    tables, now = [rows for rows, _ in finished], [split(taken) for _, taken in finished]
    if not position.hand:
        return now
    if not position.is_learnt:
        # Each row needs playouts of its own, so it gets half as many.
        return added(now, random_play.from_tables(position, tables, dealer, -(-deals // 2)))
    facing = position.hand, position.unseen, position.players - 1
    return added(now, [network().outlook(rows, *facing) for rows in tables])


def _draft(position: Position, dealer: Random, deals: int) -> list[Bullheads]:
    tried = position.spread_moves(_DRAFT_CARDS)
    found = try_drafting(position, tried, dealer, deals)
    return [_between(tried, found, card) for card in position.moves]


def _finish_draft(position: Position, cards: Sequence[int], dealer: Random) -> list[Bullheads]:
    """Take each of the cards, let the rest go at random, and ask the network about the hand."""
    wanted, deck = HAND_SIZE - len(position.hand) - 1, position.rules.cards(position.players)
    spare, *drawn = dealer.sample(position.moves, 1 + wanted + ROW_COUNT)
    outlooks = []
    for card in cards:
        rest = [spare if other == card else other for other in drawn]
        hand, start = sorted([*position.hand, card, *rest[:wanted]]), rest[wanted:]
        unseen = sorted({*deck}.difference(hand, start))
        outlooks.append(network().outlook(Rows.start(start), hand, unseen, position.players - 1))
    return outlooks


def _between(tried: Sequence[int], found: Sequence[Bullheads], card: int) -> Bullheads:
    above = bisect_left(tried, card)
    if tried[above] == card:
        return found[above]
    share = (card - tried[above - 1]) / (tried[above] - tried[above - 1])
    pairs = zip(found[above - 1], found[above], strict=True)
    return Bullheads(*(low + share * (high - low) for low, high in pairs))
