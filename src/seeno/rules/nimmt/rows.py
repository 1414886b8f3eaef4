"""The four rows, and how one turn's cards find their places in them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from seeno.errors import IllegalMoveError
from seeno.rules.events import (
    Cards,
    Event,
    Events,
    MarkerMoved,
    MustChoose,
    PassedRow,
    Placed,
    TookRow,
)
from seeno.rules.nimmt.cards import ROW_COUNT, ROW_LIMIT, cost
from seeno.rules.shapes import ShownRow

R = TypeVar("R", bound="Rows", covariant=True)


class Spot(NamedTuple):
    """An end of a row. Spots sort best first: on equal gaps the back wins."""

    gap: int
    front: bool
    row: int


@dataclass(frozen=True, slots=True)
class Placing(Generic[R]):
    """A turn, as far as the choices given carry it. ``chooser`` is the seat it waits for."""

    rows: R
    points: tuple[int, ...]
    events: Events
    chooser: int | None

    def landing(self, card: int) -> Placed | TookRow | None:
        """What became of a card. None while it waits for a choice."""
        landings = (event for event in self.events if isinstance(event, Placed | TookRow))
        return next((event for event in landings if event.card == card), None)


@dataclass(frozen=True, slots=True)
class Rows:
    """Rows that know where a card goes. A variant overrides the hooks, and nothing else.

    Get them from a state, from ``rules.rows(...)`` or from ``rows_in(view)``, so that they are
    those of the rules in force. ``marker`` is the marked row, in a variant that has a marker.

    >>> Rows(((12, 14), (37,), (43,), (58,))).place([3, 44], take=[1]).rows.cards
    ((12, 14), (3,), (43, 44), (58,))
    """

    has_marker: ClassVar[bool] = False

    cards: tuple[Cards, ...] = ()
    marker: int | None = None

    # The hooks.

    def spots(self, card: int) -> list[Spot]:
        """Every end of a row that the card's number suits."""
        rows = enumerate(self.cards)
        return [Spot(card - cards[-1], False, row) for row, cards in rows if cards[-1] < card]

    def refuses(self, row: int, card: int) -> str | None:
        """Why the row will not have the card all the same: a word for ``game.passed_WORD``."""
        return None

    def next_marker(self) -> int | None:
        """Where the marker goes at the deal, and after each take."""
        return None

    def marker_word(self) -> str:
        """What the marker stands for just now: a word for ``game.marker_WORD``."""
        raise NotImplementedError

    def must_choose(self, seat: int, card: int) -> MustChoose:
        """The event for a card that fits nowhere."""
        is_too_low = all(card < cards[-1] for cards in self.cards)
        return MustChoose(seat, card, "too_low" if is_too_low else "no_row_takes")

    # What all variants share.

    @classmethod
    def start(cls, cards: Sequence[int]) -> Self:
        rows = tuple((card,) for card in cards)
        return cls(rows, cls(rows).next_marker())

    def __getitem__(self, row: int) -> Cards:
        return self.cards[row]

    def __iter__(self) -> Iterator[Cards]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def is_full(self, row: int) -> bool:
        return len(self.cards[row]) >= ROW_LIMIT

    def find_spot(self, card: int) -> Spot | None:
        """Where a card goes, or None if it fits nowhere.

        >>> Rows.start([12, 37, 43, 58]).find_spot(44)
        Spot(gap=1, front=False, row=2)
        """
        for spot in sorted(self.spots(card)):
            if self.refuses(spot.row, card) is None:
                return spot
        return None

    def after_laying(self, card: int, spot: Spot) -> Self:
        rows = list(self.cards)
        rows[spot.row] = (card, *rows[spot.row]) if spot.front else (*rows[spot.row], card)
        return type(self)(tuple(rows), self.marker)

    def after_taking(self, card: int, row: int) -> Self:
        rows = (*self.cards[:row], (card,), *self.cards[row + 1 :])
        begun = type(self)(rows, self.marker)
        return type(self)(rows, begun.next_marker()) if self.has_marker else begun

    def place(self, cards: Sequence[int], take: Sequence[int] = ()) -> Placing[Self]:
        """Place revealed ``cards`` (by seat), lowest first. ``take`` has the rows chosen so far."""
        rows, choices = self, list(take)
        points = [0] * len(cards)
        events: list[Event] = []
        for card in sorted(cards):
            seat, spot = cards.index(card), rows.find_spot(card)
            events += rows._passed_rows(seat, card, spot)
            if spot is not None and not rows.is_full(spot.row):
                events.append(_placed(seat, card, spot, rows[spot.row]))
                rows = rows.after_laying(card, spot)
                continue
            if spot is None:
                events.append(rows.must_choose(seat, card))
                if not choices:
                    return Placing(rows, tuple(points), tuple(events), seat)
            row = choices.pop(0) if spot is None else spot.row
            if row not in range(ROW_COUNT):
                raise IllegalMoveError("rules.no_such_row")
            points[seat] = cost(rows[row])
            why: Literal["sixth", "chosen"] = "chosen" if spot is None else "sixth"
            events.append(TookRow(seat, card, row, rows[row], points[seat], why))
            rows = rows.after_taking(card, row)
            if rows.marker is not None:
                events.append(MarkerMoved(rows.marker, rows.marker_word()))
        if choices:
            raise IllegalMoveError("rules.needless_take", n=len(choices))
        return Placing(rows, tuple(points), tuple(events), None)

    def play_cheaply(self, cards: Sequence[int], points: list[int]) -> Self:
        """For searches: no events, any choice is the cheapest row, and ``points`` are added to."""
        rows = self
        for card in sorted(cards):
            spot = rows.find_spot(card)
            if spot is not None and not rows.is_full(spot.row):
                rows = rows.after_laying(card, spot)
            else:
                row = cheapest_row(rows) if spot is None else spot.row
                points[cards.index(card)] += cost(rows[row])
                rows = rows.after_taking(card, row)
        return rows

    def finish_after_taking(self, revealed: Sequence[int], row: int) -> tuple[Self, list[int]]:
        """For searches: seat 0 takes ``row``, and the higher cards are played cheaply after it."""
        later = [card for card in revealed if card > revealed[0]]
        taken = [0] * len(later)
        rows = self.after_taking(revealed[0], row).play_cheaply(later, taken)
        by_card = {revealed[0]: cost(self[row]), **dict(zip(later, taken, strict=True))}
        return rows, [by_card.get(card, 0) for card in revealed]

    def check(self) -> None:
        """Raise unless the rows have a shape that play can reach."""
        if len(self) != ROW_COUNT:
            raise IllegalMoveError("rules.row_count", n=len(self))
        for number, row in enumerate(self, 1):
            if not 1 <= len(row) <= ROW_LIMIT:
                raise IllegalMoveError("rules.row_length", row=number, n=len(row))
            if list(row) != sorted(row):
                raise IllegalMoveError("rules.row_order", row=number)
        if self.has_marker and self.marker not in range(ROW_COUNT):
            raise IllegalMoveError("rules.marker_missing")
        if self.marker is not None and not self.has_marker:
            raise IllegalMoveError("rules.needless_marker")

    def to_json(self) -> list[ShownRow]:
        """The rows as a board shows them."""
        shown: list[ShownRow] = [
            {"cards": list(cards), "bullheads": cost(cards), "full": self.is_full(row)}
            for row, cards in enumerate(self)
        ]
        if self.marker is not None:
            shown[self.marker]["marker"] = self.marker_word()
        return shown

    def _passed_rows(self, seat: int, card: int, found: Spot | None) -> Iterator[PassedRow]:
        for spot in sorted(self.spots(card)):
            if spot == found:
                return
            yield PassedRow(seat, card, spot.row, self.refuses(spot.row, card) or "")


def _placed(seat: int, card: int, spot: Spot, row: Cards) -> Placed:
    if spot.front:
        return Placed(seat, card, spot.row, "front", row[0])
    return Placed(seat, card, spot.row, "back", row[-1])


def cheapest_row(rows: Iterable[Sequence[int]]) -> int:
    """The first of the rows with the fewest bullheads."""
    costs = [cost(row) for row in rows]
    return costs.index(min(costs))
