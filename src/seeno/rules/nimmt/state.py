"""A whole game of 6 nimmt!: deals, the draft, row choices and the end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from seeno.errors import IllegalMoveError
from seeno.rules.events import Cards, Drafted, Event, Revealed, TookRow
from seeno.rules.nimmt.cards import HAND_SIZE, ROW_COUNT, check_cards, cost
from seeno.rules.nimmt.options import NimmtRules
from seeno.rules.nimmt.rows import Rows
from seeno.rules.shapes import Ask, Board, Json, View
from seeno.rules.state import Outcome, State, Turn

_NO_ROWS = Rows()


@dataclass(frozen=True, slots=True)
class OpenTurn:
    """Revealed cards that wait for ``chooser`` to take a row."""

    rows: Rows
    cards: Cards
    take: tuple[int, ...] = ()
    chooser: int = 0
    told: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class NimmtState(State):
    """A deal is ``{"start", "hands"}``, where a hand may be None; for a draft it is empty."""

    rules: NimmtRules
    rows: Rows = _NO_ROWS
    hands: tuple[Cards | None, ...] = ()
    pool: Cards = ()
    open_turn: OpenTurn | None = None

    @property
    def open_hands(self) -> bool:
        return self.rules.dealing.open_hands

    @property
    def scores_by_hand(self) -> list[list[int | None]] | None:
        dealing, players = self.rules.dealing, len(self.players)
        over = [past for past in self.rounds if past.over]
        if not (dealing.passes_hands and over):
            return None
        table: list[list[int | None]] = [[None] * players for _ in self.seats]
        for number, past in enumerate(over):
            for seat, holder in enumerate(dealing.first_holders(number, players)):
                table[seat][holder] = past.scores[seat]
        return table

    @property
    def next_is_drafted(self) -> bool:
        return self.rules.dealing.is_drafted(len(self.rounds))

    @property
    def next_deal(self) -> Json | None:
        """The next round's deal, where the rules leave nothing to shuffle."""
        return {} if self.next_is_drafted else self.rules.dealing.fixed_deal(self.rounds)

    @property
    def ask(self) -> Ask | None:
        if self.finished or self.needs_deal:
            return None
        return "draft" if self.pool else "row" if self.open_turn else "card"

    @property
    def actors(self) -> tuple[int, ...]:
        if self.pool:
            return ((self.round + len(self.deck) - len(self.pool)) % len(self.players),)
        if self.open_turn:
            return (self.open_turn.chooser,)
        return tuple(self.seats) if self.ask else ()

    def hand(self, seat: int) -> Cards:
        return self.hands[seat] or () if self.hands else ()

    def legal(self, seat: int) -> tuple[int, ...]:
        if seat not in self.actors:
            return ()
        if self.ask != "card":
            return self.pool or tuple(range(ROW_COUNT))
        if (hand := self.hands[seat]) is not None:
            return hand
        elsewhere = self._seen().union(*(hand for hand in self.hands if hand))
        return tuple(card for card in self.deck if card not in elsewhere)

    def shuffle(self, rng: Random) -> Json:
        if (fixed := self.next_deal) is not None:
            return fixed
        cards = rng.sample(self.deck, ROW_COUNT + HAND_SIZE * len(self.players))
        firsts = range(ROW_COUNT, len(cards), HAND_SIZE)
        hands = [sorted(cards[first : first + HAND_SIZE]) for first in firsts]
        return {"start": cards[:ROW_COUNT], "hands": hands}

    def _deal(self, deal: Mapping[str, Any]) -> Self:
        count = len(self.players)
        if self.next_is_drafted:
            rounds = self._fresh_round(start=(), draft=())
            pool = tuple(self.deck)
            return replace(self, rounds=rounds, rows=_NO_ROWS, hands=((),) * count, pool=pool)
        deal = self.next_deal or deal
        start = tuple(deal["start"])
        hands = tuple(
            None if hand is None else tuple(sorted(hand))
            for hand in deal.get("hands") or [None] * count
        )
        if len(start) != ROW_COUNT:
            raise IllegalMoveError("rules.row_count", n=len(start))
        if len(hands) != count:
            raise IllegalMoveError("rules.one_each", n=len(hands), players=count)
        for name, hand in zip(self.players, hands, strict=True):
            if hand is not None and len(hand) != HAND_SIZE:
                raise IllegalMoveError("rules.hand_size", name=name, n=len(hand))
        check_cards([*start, *(card for hand in hands for card in hand or ())], self.deck)
        rounds = self._fresh_round(start=start, hands=hands)
        return replace(self, rounds=rounds, rows=self.rules.kind_of_rows.start(start), hands=hands)

    def _seen(self) -> set[int]:
        now = self.rounds[-1]
        return {*(now.start or ()), *(card for turn in now.turns for card in turn.cards)}

    def _refusal(self, seat: int, move: int) -> IllegalMoveError:
        name = self.players[seat]
        if self.ask == "row":
            return IllegalMoveError("rules.bad_row", name=name)
        if move not in self.deck:
            highest = self.deck[-1]
            return IllegalMoveError("rules.bad_card", name=name, card=move, highest=highest)
        if self.ask == "draft":
            return IllegalMoveError("rules.already_drafted", name=name, card=move)
        if any(move in turn.cards for turn in self.rounds[-1].turns):
            return IllegalMoveError("rules.already_played", name=name, card=move)
        if move in (self.rounds[-1].start or ()):
            return IllegalMoveError("rules.on_table", name=name, card=move)
        return IllegalMoveError("rules.not_in_hand", name=name, card=move)

    def _play(self, moves: tuple[int, ...]) -> tuple[Self, list[Event]]:
        if self.pool:
            return self._draft(self.actors[0], moves[0])
        if self.open_turn:
            return self._place(replace(self.open_turn, take=self.open_turn.take + moves), [])
        for seat, card in enumerate(moves):
            if card in moves[:seat]:
                names = [self.players[moves.index(card)], self.players[seat]]
                raise IllegalMoveError("rules.same_card", names=names, card=card)
        hands = tuple(
            None if hand is None else tuple([card for card in hand if card != played])
            for hand, played in zip(self.hands, moves, strict=True)
        )
        return replace(self, hands=hands)._place(OpenTurn(self.rows, moves), [Revealed(moves)])

    def _draft(self, seat: int, card: int) -> tuple[Self, list[Event]]:
        pool = tuple(other for other in self.pool if other != card)
        hands = tuple(
            tuple(sorted((*self.hand(i), card))) if i == seat else self.hand(i) for i in self.seats
        )
        draft = (*(self.rounds[-1].draft or ()), card)
        if len(pool) > ROW_COUNT:
            state = replace(self, rounds=self._with_round(draft=draft), hands=hands, pool=pool)
        else:
            rounds = self._with_round(draft=draft, start=pool, hands=hands)
            rows = self.rules.kind_of_rows.start(pool)
            state = replace(self, rounds=rounds, hands=hands, pool=(), rows=rows)
        return state, [Drafted(seat, card)]

    def _place(self, turn: OpenTurn, events: list[Event]) -> tuple[Self, list[Event]]:
        # The turn is placed again from its start after each choice; only the news is told.
        placing = turn.rows.place(turn.cards, turn.take)
        state = self
        for event in placing.events[turn.told :]:
            events.append(event)
            if isinstance(event, TookRow):
                state = state._credit(event.seat, event.cards)
        if placing.chooser is not None:
            waiting = replace(turn, chooser=placing.chooser, told=len(placing.events))
            return replace(state, rows=placing.rows, open_turn=waiting), events
        rounds = state._with_round(turns=(*self.rounds[-1].turns, Turn(turn.cards, turn.take)))
        return replace(state, rounds=rounds, rows=placing.rows, open_turn=None), events

    def _check_takeable(self, card: int) -> None:
        check_cards([card], self.deck)

    def _check_scores(self, scores: Sequence[int]) -> None:
        for name, score in zip(self.players, scores, strict=True):
            if score < 0:
                raise IllegalMoveError("rules.negative_bullheads", name=name, score=score)
        if sum(scores) > (most := cost(self.deck)):
            raise IllegalMoveError("rules.too_many_bullheads", total=sum(scores), most=most)

    def _is_last_round(self) -> bool:
        if self.rules.rounds is not None:
            return len(self.rounds) == self.rules.rounds
        return max(self.scores) >= self.rules.end_score

    def _outcome(self, seats: Sequence[int]) -> Outcome:
        totals = [self.scores[seat] for seat in seats]
        best = tuple(place for place, total in enumerate(totals) if total == min(totals))
        return Outcome(best, "fewest", best if len(best) > 1 else ())

    def _add_to_view(self, view: View) -> None:
        now = self.rounds[-1] if self.rounds else None
        view["start"] = list(now.start or ()) if now else []
        view["rows"] = [list(row) for row in self.rows]
        view["revealed"] = list(self.open_turn.cards) if self.open_turn else None
        if self.rules.kind_of_rows.has_marker:
            view["marker"] = self.rows.marker
        if self.open_hands:
            view["draft"] = list(now.draft or ()) if now else []
            view["hands"] = [list(self.hand(seat)) for seat in self.seats]

    def _add_to_board(self, board: Board) -> None:
        board["rows"] = self.rows.to_json()
        board["revealed"] = list(self.open_turn.cards) if self.open_turn else None
        board["pool"] = list(self.pool)
        board["hands"] = [list(self.hand(seat)) for seat in self.seats] if self.open_hands else None
        if self.rules.dealing.passes_hands and self.round > 0:
            board["drafted_by"] = self.rules.dealing.first_holders(self.round, len(self.players))
