"""6 nimmt!: its options, its cards, and how one turn's cards find their rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from seeno.errors import IllegalMoveError, RulesError
from seeno.rules.events import Cards, Event, Events, MustChoose, Placed, TookRow
from seeno.rules.options import MOST_ROUNDS, SWITCH, Option, checked
from seeno.rules.view import Json

HIGHEST_CARD = 104
HAND_SIZE = 10
ROW_COUNT = 4
ROW_LIMIT = 5

Rows: TypeAlias = tuple[Cards, ...]


@dataclass(frozen=True, slots=True)
class NimmtRules:
    OPTIONS: ClassVar[Mapping[str, Option]] = {
        "end_score": Option(span=range(1, 10_001)),
        "rounds": Option((None,), range(1, MOST_ROUNDS + 1)),
        "deck": Option(("full", "tactics")),
        "draft": SWITCH,
        "both_ends": SWITCH,
    }

    end_score: int = 66
    rounds: int | None = None
    deck: Literal["full", "tactics"] = "full"
    draft: bool = False
    both_ends: bool = False

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        rules = cls(**checked(cls.OPTIONS, given))
        if rules.draft and rules.deck != "tactics":
            raise RulesError("rules.draft_needs_tactics")
        return rules

    def to_json(self) -> Json:
        return {name: getattr(self, name) for name in self.OPTIONS}

    @property
    def seats(self) -> range:
        return range(2, 11)

    def cards(self, players: int) -> range:
        highest = HAND_SIZE * players + ROW_COUNT if self.deck == "tactics" else HIGHEST_CARD
        return range(1, highest + 1)

    def unconfirmed(self) -> tuple[str, ...]:
        return ()


def bullheads(card: int) -> int:
    """
    >>> [bullheads(card) for card in (55, 22, 30, 15, 7)]
    [7, 5, 3, 2, 1]
    """
    if card == 55:
        return 7
    if card % 11 == 0:
        return 5
    if card % 10 == 0:
        return 3
    return 2 if card % 5 == 0 else 1


def cost(cards: Iterable[int]) -> int:
    return sum(map(bullheads, cards))


def cheapest_row(rows: Sequence[Sequence[int]]) -> int:
    """The first of the rows with the fewest bullheads."""
    return min(range(len(rows)), key=lambda row: cost(rows[row]))


class Spot(NamedTuple):
    """An end of a row. Spots sort best first: on equal gaps the back wins."""

    gap: int
    front: bool
    row: int


def find_spot(rows: Sequence[Sequence[int]], card: int, both_ends: bool = False) -> Spot | None:
    """Where a card goes, or None if it fits nowhere.

    >>> find_spot([[12], [37], [43], [58]], 44)
    Spot(gap=1, front=False, row=2)
    """
    spots = [Spot(card - row[-1], False, i) for i, row in enumerate(rows) if row[-1] < card]
    if both_ends:
        spots += [Spot(row[0] - card, True, i) for i, row in enumerate(rows) if card < row[0]]
    return min(spots, default=None)


@dataclass(frozen=True, slots=True)
class Placing:
    """A turn, as far as the choices given carry it. ``chooser`` is the seat it waits for."""

    rows: Rows
    points: tuple[int, ...]
    events: Events
    chooser: int | None


def place_cards(
    rows: Sequence[Sequence[int]],
    cards: Sequence[int],
    take: Sequence[int] = (),
    both_ends: bool = False,
) -> Placing:
    """Place revealed ``cards`` (by seat), lowest first. ``take`` lists the rows chosen so far.

    >>> place_cards([[12, 14], [37], [43], [58]], [3, 44], take=[1]).rows
    ((12, 14), (3,), (43, 44), (58,))
    """
    table = [tuple(row) for row in rows]
    points = [0] * len(cards)
    events: list[Event] = []
    choices = list(take)
    for card, seat in sorted((card, seat) for seat, card in enumerate(cards)):
        spot = find_spot(table, card, both_ends)
        if spot is not None and len(table[spot.row]) < ROW_LIMIT:
            old = table[spot.row]
            if spot.front:
                table[spot.row] = (card, *old)
                events.append(Placed(seat, card, spot.row, "front", old[0]))
            else:
                table[spot.row] = (*old, card)
                events.append(Placed(seat, card, spot.row, "back", old[-1]))
            continue
        if spot is None:
            events.append(MustChoose(seat, card, both_ends))
            if not choices:
                return Placing(tuple(table), tuple(points), tuple(events), seat)
        row = choices.pop(0) if spot is None else spot.row
        if row not in range(ROW_COUNT):
            raise IllegalMoveError("rules.no_such_row")
        points[seat] = cost(table[row])
        why: Literal["sixth", "chosen"] = "chosen" if spot is None else "sixth"
        events.append(TookRow(seat, card, row, table[row], points[seat], why))
        table[row] = (card,)
    if choices:
        raise IllegalMoveError("rules.needless_take", n=len(choices))
    return Placing(tuple(table), tuple(points), tuple(events), None)


def check_cards(cards: Iterable[int], deck: range) -> None:
    """Raise unless all these cards can come from one deck."""
    seen = set()
    for card in cards:
        if card not in deck:
            raise IllegalMoveError("rules.no_such_card", card=card, highest=deck[-1])
        if card in seen:
            raise IllegalMoveError("rules.card_twice", card=card)
        seen.add(card)


def check_rows(rows: Sequence[Sequence[int]]) -> None:
    """Raise unless the rows have a shape that play can reach."""
    if len(rows) != ROW_COUNT:
        raise IllegalMoveError("rules.row_count", n=len(rows))
    for number, row in enumerate(rows, 1):
        if not 1 <= len(row) <= ROW_LIMIT:
            raise IllegalMoveError("rules.row_length", row=number, n=len(row))
        if list(row) != sorted(row):
            raise IllegalMoveError("rules.row_order", row=number)


def finish_turn(
    rows: Sequence[Sequence[int]], cards: Sequence[int], take: Sequence[int], both_ends: bool
) -> Placing:
    """As ``place_cards``, with the cheapest row for any further choice."""
    while (placing := place_cards(rows, cards, take, both_ends)).chooser is not None:
        take = (*take, cheapest_row(placing.rows))
    return placing


def rows_json(rows: Sequence[Sequence[int]]) -> list[Json]:
    """Rows as a board shows them."""
    return [{"cards": list(r), "bullheads": cost(r), "full": len(r) == ROW_LIMIT} for r in rows]
