"""Ways to try a position's moves on sampled deals. Every move meets the same deals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.plain_search import PLAIN_COST, NextTurns
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.rivals import RivalReader, scratch_for
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.nimmt_search.features import MERIT_ROW
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.lookahead import Rivals, Turns, sample_drafts, sample_turns
from seeno.kernels.nimmt_search.network import think
from seeno.kernels.nimmt_search.table import card_set, pack_rows
from seeno.kernels.playouts import nimmt_play_out
from seeno.kernels.rng import Rng, shuffle
from seeno.rules.events import Cards
from seeno.rules.nimmt import HAND_SIZE

# Nominal microseconds: the sharp network's look at a hand, each card in it, a card of a playout.
_HAND_COST, _CARD_COST, _PLAYOUT_COST = 1.6, 0.55, 0.003
# Python's share of reading a turn, and of scoring a seat in a sample.
_READING_COST, _SEAT_COST = 50.0, 0.03
# Reading asks every network about a hand, which takes this many times as long as the sharp one.
_READING_NETWORKS = 2.5
_READING_SHARE = 0.45
_DRAFT_CANDIDATES = 5


class Sampler(Protocol):
    def cost(self, moves: int) -> float:
        """Nominal microseconds for one deal."""

    def sample(self, moves: Sequence[int], deals: int) -> Matrix:
        """The bullheads to come in this round, by [deal, move, seat]."""


def make_sampler(
    position: Position, rng: Rng, budget: SearchBudget, plain_turns: int = HAND_SIZE
) -> Sampler:
    """Under rules that no kernel knows, it looks only `plain_turns` ahead."""
    if not position.is_learnt:
        if position.ask == "row":
            return RowChoices(position, rng, None, plain_turns)
        return _random_play(position, rng, plain_turns)
    if position.ask == "draft":
        return Drafts(position, rng)
    kind = Lookahead if position.ask == "card" else RowChoices
    return kind(position, rng, read_rivals(position, rng, budget))


def read_rivals(position: Position, rng: Rng, budget: SearchBudget) -> Rivals:
    reader = RivalReader(position, load_networks(), rng)
    for hands, cards in reader.read() if position.hand else ():
        cost = hands * _READING_NETWORKS * _hand_cost(cards) + _READING_COST
        if cost > budget.left(_READING_SHARE):
            break
        budget.charge(cost)
    return reader.rivals()


def _random_play(position: Position, rng: Rng, plain_turns: int) -> Sampler:
    if position.is_compiled or position.ask == "draft":
        return Playouts(position, rng)
    return NextTurns(position, rng, plain_turns)


def candidates(position: Position) -> list[int]:
    """The moves that a bot weighs. Playouts cannot tell a draft's neighbouring cards apart."""
    if position.ask == "draft" and not position.is_learnt:
        return position.spread_moves(_DRAFT_CANDIDATES)
    return list(position.moves)


def merits(position: Position, net: Matrix | None = None) -> Matrix:
    """The network's first impression of each card in hand, in bullheads."""
    hand, unseen, scratch = card_set(position.hand), card_set(position.unseen), scratch_for()
    net, rivals = load_networks().sharp if net is None else net, position.players - 1
    think(net, pack_rows(position.rows), hand, unseen, rivals, scratch)
    return scratch[MERIT_ROW, : len(position.hand)]


def merit_by_card(position: Position) -> dict[int, float]:
    return dict(zip(position.hand, merits(position).tolist(), strict=True))


def _hand_cost(cards: int) -> float:
    return _HAND_COST + _CARD_COST * cards


class Lookahead:
    """The rivals pick as they are thought to, and the network values what follows the turn."""

    def __init__(
        self, position: Position, rng: Rng, rivals: Rivals, net: Matrix | None = None
    ) -> None:
        self._position, self._rng, self._rivals = position, rng, rivals
        self._net = load_networks().sharp if net is None else net
        self._scratch = scratch_for(rivals.styles.mean(axis=0))
        dealt = [card for hand in position.hands[1:] for card in hand]
        self._unseen = np.array([*dealt, *sorted({*position.unseen} - {*dealt})], np.int64)
        if not position.open_hands:
            shuffle(rng, self._unseen, len(self._unseen))

    def knowing(self, hands: Sequence[Cards]) -> "Lookahead":
        """The same rivals, picking from these `hands`. One's own later play does not see them."""
        position = replace(self._position, hands=(self._position.hand, *hands))
        return Lookahead(position, self._rng, self._rivals, self._net)

    def cost(self, moves: int, further_turns: int = 0) -> float:
        players, cards = self._position.players, len(self._position.hand)
        further = range(max(cards - further_turns, 1), cards)
        each_move = sum(_hand_cost(left) * (players + 1) for left in further) + _hand_cost(cards)
        return (players - 1) * 1.2 * _hand_cost(cards) + moves * (each_move + _SEAT_COST * players)

    def sample(self, moves: Sequence[int], deals: int) -> Matrix:
        return self.turns(moves, deals).points

    def turns(self, moves: Sequence[int], deals: int, further_turns: int = 0) -> Turns:
        position = self._position
        found = Turns(
            *np.zeros((2, deals, len(moves), position.players), np.float32),
            *np.zeros((2, deals, len(moves)), np.float32),
        )
        sample_turns(
            self._net,
            load_networks(),
            self._rivals,
            position.open_hands,
            pack_rows(position.rows),
            card_set(position.hand),
            self._unseen,
            np.array(moves, np.int64),
            further_turns,
            self._rng,
            self._scratch,
            found,
        )
        return found


class Playouts:
    """Random cards to the end of the round, under rules that the networks have not learnt."""

    def __init__(self, position: Position, rng: Rng) -> None:
        self._position, self._rng = position, rng
        self._cards = HAND_SIZE if position.ask == "draft" else len(position.hand)
        self._unseen = {*position.unseen}.difference(*position.hands)
        self._play_out = nimmt_play_out(position.rules)
        self._card_cost = _PLAYOUT_COST if position.is_compiled else PLAIN_COST

    def cost(self, moves: int) -> float:
        players = self._position.players
        dealings = moves if self._position.ask == "draft" else 1
        cards = self._card_cost * moves + 3 * _PLAYOUT_COST * dealings
        return players * (self._cards * cards + _SEAT_COST * moves)

    def sample(self, moves: Sequence[int], deals: int) -> Matrix:
        mine, *others = self._position.hands
        if self._position.ask != "draft":
            return self._play(deals, [mine, *others], self._unseen, moves)
        start, by_card = self._rng.copy(), []
        for card in moves:
            self._rng[:] = start
            by_card.append(self._play(deals, [(*mine, card), *others], self._unseen - {card}))
        return np.concatenate(by_card, axis=1)

    def _play(
        self,
        deals: int,
        hands: Sequence[Sequence[int]],
        unseen: set[int],
        leads: Sequence[int] = (),
    ) -> Matrix:
        rng, rules, rows = self._rng, self._position.rules, self._position.rows
        points = self._play_out(rng, deals, rules, rows, hands, [*unseen], self._cards, leads)
        return points.transpose(2, 0, 1).astype(np.float32)


class RowChoices:
    """Finish the turn after each row, then sample from there as for a card."""

    def __init__(
        self, position: Position, rng: Rng, rivals: Rivals | None, plain_turns: int = HAND_SIZE
    ) -> None:
        self._rng, self._start = rng, rng.copy()
        self._now: dict[int, Matrix] = {}
        self._next: dict[int, tuple[Sampler, list[int]]] = {}
        for row in position.moves:
            rows, taken = position.rows.finish_after_taking(position.revealed, row)
            self._now[row] = np.array(taken, np.float32)
            after = replace(position, ask="card", rows=rows)
            if rivals is None and position.hand:
                self._next[row] = _random_play(after, rng, plain_turns), []
            elif rivals is not None and position.hand:
                rng[:] = self._start
                card = position.hand[int(merits(after).argmax())]
                self._next[row] = Lookahead(after, rng, rivals), [card]

    def cost(self, moves: int) -> float:
        return moves * max((sampler.cost(1) for sampler, _ in self._next.values()), default=1)

    def sample(self, moves: Sequence[int], deals: int) -> Matrix:
        points = np.tile([self._now[row] for row in moves], (deals, 1, 1))
        self._start[:] = self._rng
        for move, row in enumerate(moves if self._next else ()):
            self._rng[:] = self._start
            sampler, leads = self._next[row]
            points[:, move] += sampler.sample(leads, deals)[:, 0]
        return points


class Drafts:
    """The rest of the draft goes at random, and the network values the hand."""

    def __init__(self, position: Position, rng: Rng) -> None:
        self._position, self._rng = position, rng
        self._pool = np.array(position.moves, np.int64)
        self._scratch = scratch_for()

    def cost(self, moves: int) -> float:
        return moves * (_hand_cost(HAND_SIZE) + _SEAT_COST * self._position.players)

    def sample(self, moves: Sequence[int], deals: int) -> Matrix:
        position = self._position
        points = np.zeros((deals, len(moves), position.players), np.float32)
        deck, held = card_set(position.rules.cards(position.players)), card_set(position.hand)
        net, cards = load_networks().sharp, np.array(moves, np.int64)
        sample_drafts(net, deck, held, self._pool, cards, self._rng, self._scratch, points)
        return points
