"""Questions about one turn of 6 nimmt!."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from seeno.records.narration import narrate
from seeno.rules.events import Cards, Placed, TookRow
from seeno.rules.nimmt import (
    ROW_COUNT,
    ROW_LIMIT,
    Placing,
    Rows,
    bullheads,
    cheapest_row,
    cost,
)
from seeno.study.practice.puzzle import Answer, Mistakes, Picture, Puzzle, plays
from seeno.study.practice.totals import count_bullheads
from seeno.text import Message

ROWS = range(ROW_COUNT)


def place_one(rows: Rows, card: int, choice: int) -> Placing[Rows]:
    """Place a single card. ``choice`` is the row it takes, should it fit nowhere."""
    return rows.place([card], [] if rows.find_spot(card) else [choice])


@dataclass(frozen=True)
class RowPuzzle(Puzzle):
    """The question is about the card of ``seat``. ``take`` is the row that a low card chose."""

    rows: Rows
    cards: Cards
    seat: int = 0
    take: tuple[int, ...] = ()

    @cached_property
    def placing(self) -> Placing[Rows]:
        return self.rows.place(self.cards, self.take)

    @property
    def names(self) -> list[str]:
        return self.setting.names(len(self.cards))

    @property
    def card(self) -> int:
        return self.cards[self.seat]

    @property
    def landings(self) -> dict[int, Placed | TookRow]:
        """By card, in the order placed."""
        return {e.card: e for e in self.placing.events if isinstance(e, Placed | TookRow)}

    def picture(self, solved: bool = False) -> Picture:
        rows = self.placing.rows if solved else self.rows
        return {
            "kind": "rows",
            "rows": [list(row) for row in rows],
            "plays": plays(self.names, self.cards),
            "changed": rows != self.rows,
        }

    def steps(self) -> list[Message]:
        return narrate(self.placing.events, self.names, "nimmt")

    def given(self) -> Message | None:
        if not self.take:
            return None
        lowest = min(self.cards)
        name = self.names[self.cards.index(lowest)]
        return Message("practice.given_choice", name=name, card=lowest, row=self.take[0] + 1)

    def _ask(self, key: str) -> Message:
        return Message(key, name=self.names[self.seat], card=self.card)

    def _landings_in(self, order: Iterable[int]) -> dict[int, Placed | TookRow]:
        """Where each card would land if they were placed in this order."""
        rows, landings = self.rows, {}
        for card in order:
            placing = place_one(rows, card, self.take[0] if self.take else cheapest_row(rows))
            rows, landing = placing.rows, placing.events[-1]
            assert isinstance(landing, Placed | TookRow)
            landings[card] = landing
        return landings

    def _wrong_orders(self) -> dict[str, Cards]:
        return {"seat_order": self.cards, "highest_first": tuple(sorted(self.cards, reverse=True))}


class WhichRow(RowPuzzle):
    """An answer is a row, or "none" for a card that fits nowhere."""

    def prompt(self) -> Message:
        return self._ask("practice.ask_row")

    def answer(self) -> Answer:
        return self.landings[self.card].row

    def arrange(self, answers: list[Answer], rng: Random) -> list[Answer]:
        return sorted(answers, key=str)

    def mistakes(self) -> Mistakes:
        card, rows = self.card, self.rows
        if self.take:
            spot, after = rows.find_spot(card), self.placing.rows
            return {
                "rows_as_before": [spot.row if spot else "none"],
                "follows_low_card": self.take,
                "any_lower_row": [row for row in ROWS if after[row][-1] < card],
                "after_higher_card": [row for row in ROWS if after[row][-1] > card],
            }
        by_first = Rows.start([row[0] for row in rows]).find_spot(card)
        return {
            "into_the_middle": [row for row in ROWS if rows[row][0] < card < rows[row][-1]],
            "nearest_either_way": [min(ROWS, key=lambda row: abs(rows[row][-1] - card))],
            "by_first_card": [by_first.row] if by_first else [],
            "any_lower_row": [row for row in ROWS if rows[row][-1] < card],
            "in_front": [row for row in ROWS if card < rows[row][0]],
        }

    def label(self, answer: Answer) -> Message:
        if isinstance(answer, int):
            return Message("game.row", n=answer + 1)
        return Message("practice.no_row")


class WhatOrder(RowPuzzle):
    """An answer is the cards in the order placed."""

    def prompt(self) -> Message:
        return Message("practice.ask_order")

    def answer(self) -> Answer:
        return tuple(self.landings)

    def mistakes(self) -> Mistakes:
        by_row = tuple(sorted(self.landings, key=lambda card: self.landings[card].row))
        orders = self._wrong_orders() | {"row_by_row": by_row}
        return {name: [order] for name, order in orders.items()}

    def label(self, answer: Answer) -> Message:
        assert isinstance(answer, tuple)
        return Message("practice.as_is", text=" → ".join(map(str, answer)))


class NextToWhich(RowPuzzle):
    """An answer is the card that this one lands behind."""

    def prompt(self) -> Message:
        return self._ask("practice.ask_beside")

    def answer(self) -> Answer:
        landing = self.landings[self.card]
        assert isinstance(landing, Placed)
        return landing.beside

    def mistakes(self) -> Mistakes:
        orders = {"all_at_once": (self.card,)} | self._wrong_orders()
        landings = {name: self._landings_in(order)[self.card] for name, order in orders.items()}
        ends = [row[-1] for row in self.rows]
        return {name: [at.beside] for name, at in landings.items() if isinstance(at, Placed)} | {
            "nearest_either_way": [min(ends, key=lambda end: abs(end - self.card))],
            "any_lower_row": [end for end in ends if end < self.card],
        }

    def label(self, answer: Answer) -> Message:
        return Message("practice.as_is", text=str(answer))


class WhoTakesRow(RowPuzzle):
    """An answer is the seats that take a row."""

    def prompt(self) -> Message:
        return Message("practice.ask_row_taker")

    def answer(self) -> Answer:
        return self._takers(self.landings)

    def mistakes(self) -> Mistakes:
        orders = self._wrong_orders().items()
        return {
            "fifth_takes": [self._takers_if_rows_held(ROW_LIMIT - 1)],
            "row_holds_six": [self._takers_if_rows_held(ROW_LIMIT + 1)],
        } | {name: [self._takers(self._landings_in(order))] for name, order in orders}

    def label(self, answer: Answer) -> Message:
        assert isinstance(answer, tuple)
        takers = [self.names[seat] for seat in answer]
        return Message("practice.as_is", text=takers) if takers else Message("practice.nobody")

    def _takers(self, landings: dict[int, Placed | TookRow]) -> Answer:
        return tuple(s for s, card in enumerate(self.cards) if isinstance(landings[card], TookRow))

    def _takers_if_rows_held(self, most: int) -> Answer:
        lengths, takers = [len(row) for row in self.rows], []
        for landing in self.landings.values():
            lengths[landing.row] += 1
            if lengths[landing.row] > most:
                lengths[landing.row] = 1
                takers.append(landing.seat)
        return tuple(sorted(takers))


class CostOfCard(RowPuzzle):
    """An answer is the bullheads that a card which takes a row costs its player."""

    @property
    def taken(self) -> Cards:
        landing = self.landings[self.card]
        assert isinstance(landing, TookRow)
        return landing.cards

    def prompt(self) -> Message:
        return self._ask("practice.ask_chosen_cost" if self.take else "practice.ask_cost")

    def answer(self) -> Answer:
        return self.placing.points[self.seat]

    def steps(self) -> list[Message]:
        return [*super().steps(), count_bullheads(self.taken)]

    def mistakes(self) -> Mistakes:
        found: dict[str, list[Answer]] = {"takes_own_card": [cost((*self.taken, self.card))]}
        if not self.take:
            found["row_holds_six"] = [0]
            found["sixth_chooses"] = [cost(self.rows[cheapest_row(self.rows)])]
        return found | {
            "counts_cards": [len(self.taken)],
            "last_card_only": [bullheads(self.taken[-1])],
        }

    def label(self, answer: Answer) -> Message:
        assert isinstance(answer, int)
        return Message("game.bullheads", n=answer)


class WhatHappens(RowPuzzle):
    """An answer is "any" (take any row), "new" (a fifth row), or a deed and a row: "take 2"."""

    def prompt(self) -> Message:
        return self._ask("practice.ask_happens")

    def answer(self) -> Answer:
        if self.placing.chooser is not None:
            return "any"
        return f"back {self.landings[self.card].row}"

    def steps(self) -> list[Message]:
        free = [] if self.placing.chooser is None else [Message("practice.step_free_choice")]
        return [*super().steps(), *free]

    def mistakes(self) -> Mistakes:
        card, rows = self.card, self.rows
        higher = [row for row in ROWS if card < rows[row][0]]
        nearest = sorted(higher, key=lambda row: rows[row][0])[:1]
        found: dict[str, list[Answer]] = {"in_front": [f"front {row}" for row in nearest]}
        if self.placing.chooser is not None:
            return found | {
                "must_take_cheapest": [f"take {cheapest_row(rows)}"],
                "fifth_row": ["new"],
            }
        below_some = any(card < row[-1] for row in rows)
        return found | {"below_one_row": ["any"] if below_some else []}

    def label(self, answer: Answer) -> Message:
        deed, _, row = str(answer).partition(" ")
        if not row:
            return Message(f"practice.deed_{deed}")
        return Message(f"practice.deed_{deed}", row=int(row) + 1)
