"""An exact solver of Hol's der Geier endgames, written from the rules. It imports nothing of Seeno.

A win is *forced* if the player ends as the only winner whatever the others play and in whatever
order the prizes come.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

Cards = tuple[int, ...]

# By the number of players, the longest hand that the solver manages in about a second.
MOST_CARDS = {2: 7, 3: 4, 4: 4, 5: 3, 6: 3}


class Table(NamedTuple):
    """Before a turn's cards are shown. `pot` holds that turn's prize once it is turned up."""

    hands: tuple[Cards, ...]
    prizes: Cards
    pot: Cards
    totals: Cards
    best_prizes: Cards


class Solver:
    """For one seat of one record. `table` is the position before the given turn's cards."""

    def __init__(self, record: Mapping[str, Any], turn: int, seat: int) -> None:
        self._rules, self._seat = record["rules"], seat
        self._remembered = cache(self._search)
        *earlier, last = (entry["turns"] for entry in record["rounds"])
        players = len(record["players"])
        table = Table((), (), (), (0,) * players, (0,) * players)
        for turns in (*earlier, last[:turn]):
            prizes = tuple(prize for prize in range(-5, 11) if prize)
            table = table._replace(hands=(tuple(range(1, 16)),) * players, prizes=prizes, pot=())
            for past in turns:
                table = self._after(_turned_up(table, past["prize"]), past["cards"])
        self.table = _turned_up(table, last[turn]["prize"])

    def winning_cards(self) -> list[int]:
        return [card for card in self.table.hands[self._seat] if self._wins(self.table, card)]

    def punishments(self, card: int) -> list[Cards]:
        """Everyone's cards in each reply after which the win is not forced."""
        turns = self._replies(self.table, card)
        return [cards for cards in turns if not self._is_forced(self._after(self.table, cards))]

    def taker(self, pot: Cards, cards: Sequence[int]) -> int | None:
        alone = [card for card in cards if cards.count(card) == 1]
        if not alone:
            return None
        to_lowest = sum(pot) < 0 or (sum(pot) == 0 and self._rules["zero_pot"] == "lowest")
        return cards.index(min(alone) if to_lowest else max(alone))

    def _replies(self, table: Table, card: int) -> Iterator[Cards]:
        hands = [(card,) if seat == self._seat else hand for seat, hand in enumerate(table.hands)]
        # Cards just above it are the likeliest to hurt, so trying them first saves time.
        return product(*(sorted(hand, key=lambda held: held <= card) for hand in hands))

    def _wins(self, table: Table, card: int) -> bool:
        replies = self._replies(table, card)
        return all(self._is_forced(self._after(table, cards)) for cards in replies)

    def _is_forced(self, table: Table) -> bool:
        if not table.prizes:
            return self._winners(table) == [self._seat]
        behind = [table.totals[self._seat] - total for total in table.totals]
        lead = min(gap for seat, gap in enumerate(behind) if seat != self._seat)
        if lead > sum(map(abs, table.prizes + table.pot)):
            return True
        # Only the order of the numbers and the gaps between the totals matter.
        numbers = sorted({card for hand in table.hands for card in hand})
        hands = tuple(tuple(map(numbers.index, hand)) for hand in table.hands)
        return self._remembered(table._replace(hands=hands, totals=tuple(-gap for gap in behind)))

    def _search(self, table: Table) -> bool:
        return all(
            any(self._wins(_turned_up(table, prize), card) for card in table.hands[self._seat])
            for prize in table.prizes
        )

    def _after(self, table: Table, cards: Sequence[int]) -> Table:
        hands = tuple(
            tuple(held for held in hand if held != card)
            for hand, card in zip(table.hands, cards, strict=True)
        )
        taker = self.taker(table.pot, cards)
        if taker is None:
            pot = table.pot if self._rules["no_taker"] == "carry" else ()
            return table._replace(hands=hands, pot=pot)
        totals, best_prizes = list(table.totals), list(table.best_prizes)
        totals[taker] += sum(table.pot)
        if self._rules["final_tie"] == "best_prize":
            best_prizes[taker] = max(best_prizes[taker], *table.pot)
        return Table(hands, table.prizes, (), tuple(totals), tuple(best_prizes))

    def _winners(self, table: Table) -> list[int]:
        totals, seats = table.totals, range(len(table.totals))
        running = list(seats)
        if self._rules["final_tie"] == "exclude":
            running = [seat for seat in seats if totals.count(totals[seat]) == 1]
        standings = {seat: (totals[seat], table.best_prizes[seat]) for seat in running}
        return [seat for seat in running if standings[seat] == max(standings.values())]


def _turned_up(table: Table, prize: int) -> Table:
    prizes = tuple(other for other in table.prizes if other != prize)
    return table._replace(prizes=prizes, pot=tuple(sorted((*table.pot, prize))))
