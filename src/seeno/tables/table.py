"""A table at one moment. It never changes: ``log.apply`` makes the next one."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from seeno.rules import Json, Rules, State
from seeno.rules.events import Events

# The id of whoever created the table without taking a seat, such as a TV.
SCREEN = 0
_EMPTY: Mapping[Any, Any] = MappingProxyType({})


class Seat(NamedTuple):
    """``id`` stays the same while seats shift in the lobby, and through rematches."""

    id: int
    name: str
    bot: str | None = None
    recovery: str | None = None
    covered: bool = False
    removed: bool = False
    wins: int = 0

    @property
    def plays_by_hand(self) -> bool:
        return self.bot is None and not self.covered


class Pick(NamedTuple):
    move: int
    attempt: int
    covered: bool = False


class Claim(NamedTuple):
    """A request, from a browser without a token, for the seat with the id ``member``."""

    id: int
    member: int
    denied: bool = False


class Table(NamedTuple):
    """``size`` counts the log's entries, and ``seq`` only those that everyone may know of.

    ``tokens`` and ``claims`` are by a token's digest. Times are milliseconds since 1970.
    ``covered`` has the step and seat of each move that a bot made for a person.
    """

    code: str
    game: str
    rules: Rules
    salt: str
    first_code: str
    size: int = 0
    seq: int = 0
    seats: tuple[Seat, ...] = ()
    host: int | None = None
    last_id: int = SCREEN
    tokens: Mapping[str, int] = _EMPTY
    claims: Mapping[str, Claim] = _EMPTY
    clock: int | None = None
    hints: bool | None = None
    confirmed: tuple[str, ...] = ()
    state: State | None = None
    picks: Mapping[int, Pick] = _EMPTY
    played: tuple[Mapping[int, int], ...] = ()
    covered: tuple[tuple[int, int], ...] = ()
    has_stand_in: bool = False
    last: tuple[State, Events] | None = None
    ready_at: int = 0
    notes: Mapping[tuple[int, int, int], Json] = _EMPTY
    notices: tuple[Json, ...] = ()
    earlier_games: int = 0
    next: str | None = None

    @property
    def status(self) -> Literal["lobby", "playing", "finished"]:
        return "lobby" if self.state is None else "finished" if self.state.finished else "playing"

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.bot is None and not seat.removed]

    @property
    def hosts(self) -> tuple[int, ...]:
        """Who has the host's powers. A TV has no mouse, so it shares them with the first person."""
        if self.host != SCREEN:
            return () if self.host is None else (self.host,)
        return (SCREEN, *[seat.id for seat in self.seats if seat.plays_by_hand][:1])

    @property
    def hints_allowed(self) -> bool:
        alone = len(self.seats) > 1 and sum(seat.bot is None for seat in self.seats) == 1
        return alone if self.hints is None else self.hints

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to move at this step."""
        return [seat for seat in self.state.actors if seat not in self.picks] if self.state else []

    @property
    def deadline(self) -> int | None:
        if self.clock is None or self.status != "playing":
            return None
        if not any(seat.plays_by_hand for seat in self.seats):
            return None
        return self.ready_at + self.clock * 1000

    @property
    def turn(self) -> tuple[int, int] | None:
        """The round and turn whose cards are being picked."""
        if self.state is None or self.state.ask != "card":
            return None
        return self.state.round, len(self.state.rounds[-1].turns)

    def seat_of(self, member: int | None) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.id == member:
                return index
        return None
