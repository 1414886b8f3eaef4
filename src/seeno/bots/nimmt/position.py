"""A view, checked and arranged for search: the bot's own seat comes first in every list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from seeno.errors import IllegalMoveError
from seeno.kernels.support import NETWORKS, ONE_ROUND
from seeno.rules import View, new_game
from seeno.rules.events import Cards
from seeno.rules.nimmt import HAND_SIZE, ROW_COUNT, NimmtRules, Rows, check_cards
from seeno.rules.shapes import Ask, RecordedRound, check_asked

Item = TypeVar("Item")


class SeenTurn(NamedTuple):
    """The rows as they lay before the picks."""

    rows: Rows
    cards: Cards


@dataclass(frozen=True)
class Position:
    """`hands` is empty for a rival whose hand is hidden. `unseen` includes the open hands."""

    rules: NimmtRules
    ask: Ask
    moves: Cards
    round: int
    scores: tuple[int, ...]
    rows: Rows
    hands: tuple[Cards, ...]
    unseen: Cards
    revealed: Cards
    turns: tuple[SeenTurn, ...]
    last_round: tuple[SeenTurn, ...]

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def hand(self) -> Cards:
        return self.hands[0]

    @property
    def open_hands(self) -> bool:
        return all(len(hand) == len(self.hand) for hand in self.hands)

    @cached_property
    def is_learnt(self) -> bool:
        """Whether the networks know these rules. If not, random playouts serve."""
        return self.rules.are_within(NETWORKS)

    @property
    def has_first_impression(self) -> bool:
        """Whether the network judges the moves without any search."""
        return self.ask == "card" and self.is_learnt

    @cached_property
    def is_compiled(self) -> bool:
        """Whether a kernel plays these rules. If not, playouts are a thousand times slower."""
        return self.rules.are_within(ONE_ROUND)

    def spread_moves(self, most: int) -> list[int]:
        """Up to so many moves, evenly from the lowest to the highest."""
        last = len(self.moves) - 1
        return sorted({self.moves[round(n * last / (most - 1))] for n in range(most)})

    @classmethod
    def from_view(cls, view: View) -> Self:
        """Views may be typed in by hand, and compiled code checks no index, so this checks all."""
        seat, players = view["seat"], len(view["players"])
        new_game("nimmt", view["players"]).check_seat(seat)
        ask = check_asked(view)
        rules = NimmtRules.from_json(view["rules"]).for_players(players)
        deck = rules.cards(players)

        def mine_first(by_seat: Sequence[Item]) -> tuple[Item, ...]:
            if len(by_seat) != players:
                raise IllegalMoveError("rules.one_each", n=len(by_seat), players=players)
            return (*by_seat[seat:], *by_seat[:seat])

        def replay(played: RecordedRound) -> tuple[tuple[SeenTurn, ...], Rows]:
            turns = []
            if len(played.get("start") or ()) != ROW_COUNT:
                return (), rules.rows(())
            rows = rules.kind_of_rows.start(played["start"])
            shown = (card for turn in played["turns"] for card in turn["cards"])
            check_cards([*played["start"], *shown], deck)
            for turn in played["turns"]:
                turns.append(SeenTurn(rows, mine_first(turn["cards"])))
                rows = rows.place(turn["cards"], turn.get("take", ())).rows
            return tuple(turns), rows

        hand = tuple(sorted(view["hand"]))
        rows = rules.rows(()) if ask == "draft" else rules.rows(view["rows"], view.get("marker"))
        revealed = mine_first(view.get("revealed") or ()) if ask == "row" else ()
        on_table = [card for row in rows for card in row]
        played = [card for turn in view["turns"] for card in turn["cards"]]
        shown = {*on_table, *(view.get("start") or ()), *played, *revealed}
        check_cards(on_table, deck)
        check_cards(revealed, deck)
        check_cards([*shown, *hand], deck)
        if ask != "draft":
            rows.check()
        unseen = tuple(sorted({*deck} - shown - {*hand}))

        others = [tuple(sorted(cards)) for cards in mine_first(view.get("hands") or [()] * players)]
        check_cards([*shown, *hand, *(card for cards in others[1:] for card in cards)], deck)
        turns, reached = replay({"start": view.get("start") or [], "turns": view["turns"]})
        if ask == "row" and rules.are_within(NETWORKS):
            turns += (SeenTurn(rows, revealed),)
        if reached != rows or len(turns) + len(hand) != HAND_SIZE:
            turns = ()
        last_round = replay(view.get("last_round") or {})[0]
        position = cls(
            rules,
            ask,
            tuple(sorted(view["legal"])),
            view["round"],
            mine_first(view["scores"]),
            rows,
            (hand, *others[1:]),
            unseen,
            revealed,
            turns,
            last_round if len(last_round) == HAND_SIZE else (),
        )
        if not position._adds_up():
            raise IllegalMoveError("nimmt_bots.bad_position")
        return position

    def _adds_up(self) -> bool:
        cards, moves = len(self.hand), set(self.moves)
        if not 0 < len(moves) == len(self.moves):
            return False
        if self.ask == "draft":
            pool = {*self.unseen}.difference(*self.hands)
            return (
                self.rules.dealing.is_drafted(self.round)
                and cards < HAND_SIZE
                and all(len(hand) <= HAND_SIZE for hand in self.hands)
                and moves <= pool
                and len(moves) >= HAND_SIZE - cards + ROW_COUNT
            )
        if max(map(len, self.hands)) > cards or cards * (self.players - 1) > len(self.unseen):
            return False
        if self.ask == "card":
            return cards <= HAND_SIZE and moves <= {*self.hand}
        waiting = [card for card in self.revealed if card >= self.revealed[0]]
        return (
            cards < HAND_SIZE
            and moves <= {*range(ROW_COUNT)}
            and not any(card in row for row in self.rows for card in waiting)
            and self.rows.place(waiting).chooser == 0
        )
