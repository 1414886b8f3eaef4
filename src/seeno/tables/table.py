"""A table at one moment. It never changes: ``log.apply`` makes the next one."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from seeno.rules import Rules, State
from seeno.rules.events import Events
from seeno.tables.entries import ReactionName
from seeno.tables.errors import ConflictError, ForbiddenError, UnknownCallerError
from seeno.tables.notes import Notes
from seeno.text import Sentence

# The id of whoever created the table without taking a seat, such as a TV.
SCREEN = 0
# Stands for anyone who is looking on without being a member.
ONLOOKER = -1
_EMPTY: Mapping[Any, Any] = MappingProxyType({})
# The level that moves for a bot, by the reason in the log. Only old logs have ``bot_cold``.
STAND_INS = {"expert_cold": "hard", "expert_busy": "hard", "bot_busy": "easy", "bot_cold": "easy"}
# These are about one of the owner's own bots, and not about the server.
OWN_EXCUSES = ("own_failed", "own_absent")
STAND_INS |= dict.fromkeys(OWN_EXCUSES, "easy")

Status: TypeAlias = Literal["lobby", "playing", "finished"]


class Notice(TypedDict):
    id: int
    say: Sentence


class Seat(NamedTuple):
    """``id`` stays the same while seats shift in the lobby, and through rematches.

    ``bot`` is a level, or the name of one of the owner's own bots.
    """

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
    """A request, from a browser without a token, for the seat with the id ``member``.

    One for a bot's seat has the ``name`` and ``recovery`` that the seat would get.
    """

    id: int
    member: int
    denied: bool = False
    name: str | None = None
    recovery: str | None = None

    @property
    def asker(self) -> int:
        """Stands for whoever is asking, among the ids of those who are online."""
        return ONLOOKER - self.id


class Latecomer(NamedTuple):
    """Waits for the next game, with a token that opens no seat yet. That seat will have ``id``."""

    id: int
    name: str
    recovery: str


class Reaction(NamedTuple):
    id: int
    member: int
    name: ReactionName
    at: int


class Table(NamedTuple):
    """``size`` counts the log's entries, and ``seq`` only those that everyone may know of.

    ``tokens`` and ``claims`` are by ``key``, a token's digest. Times are milliseconds since 1970.
    ``covered`` has the step and seat of each move that a bot made for a person, and ``hinted`` of
    each that followed a hint. ``players`` has, by a seat's id, the player that it counts for.
    ``stand_ins`` says, by a bot's id, why a weaker one made its latest move, and
    ``have_stood_in`` has the levels that ever did. ``excused`` has each own bot's id with the
    reasons that were announced. ``reactions`` has only the latest ones.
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
    queue: tuple[Latecomer, ...] = ()
    clock: int | None = None
    hints: bool | None = None
    confirmed: tuple[str, ...] = ()
    state: State | None = None
    picks: Mapping[int, Pick] = _EMPTY
    played: tuple[Mapping[int, int], ...] = ()
    covered: tuple[tuple[int, int], ...] = ()
    hinted: tuple[tuple[int, int], ...] = ()
    players: Mapping[int, str] = _EMPTY
    stand_ins: Mapping[int, str] = _EMPTY
    have_stood_in: frozenset[str] = frozenset()
    excused: frozenset[tuple[int, str]] = frozenset()
    last: tuple[State, Events] | None = None
    ready_at: int = 0
    played_at: int = 0
    notes: Notes = Notes()
    notices: tuple[Notice, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    reaction_count: int = 0
    club: str | None = None
    earlier_games: int = 0
    previous: str | None = None
    next: str | None = None

    @property
    def status(self) -> Status:
        return "lobby" if self.state is None else "finished" if self.state.finished else "playing"

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.bot is None and not seat.removed]

    @property
    def free_seats(self) -> int:
        return self.rules.seats[-1] - len(self.seats)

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
        return _turn_of(self.state) if self.state else None

    @property
    def last_turn(self) -> tuple[int, int] | None:
        """The round and turn whose cards ``last`` turned over."""
        return _turn_of(self.last[0]) if self.last else None

    def stand_in_for(self, member: int) -> str | None:
        """The level that made this bot's latest move, if it was not its own."""
        return STAND_INS.get(self.stand_ins.get(member, ""))

    def is_revealed(self, round: int, turn: int) -> bool:
        if self.state is None or round not in range(len(self.state.rounds)):
            return False
        return turn in range(len(self.state.rounds[round].turns)) or (round, turn) == self.last_turn

    def visitor(self, key: str | None) -> int:
        """The id under which this token's holder counts as online."""
        claim = self.claims.get(key or "")
        return claim.asker if claim else self.tokens.get(key or "", ONLOOKER)

    def seat_of(self, member: int | None) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.id == member:
                return index
        return None

    def is_queued(self, member: int | None) -> bool:
        return any(latecomer.id == member for latecomer in self.queue)

    def seat_held_by(self, key: str | None) -> int | None:
        return self.seat_of(self.tokens.get(key or ""))

    # Each of the following refuses what it cannot answer.

    def check_known(self, key: str | None) -> None:
        """No token at all is a spectator. A wrong one is refused, so that its holder learns so."""
        if key is not None and key not in self.tokens and key not in self.claims:
            raise UnknownCallerError("server.bad_token")

    def member(self, key: str | None) -> int:
        if key in self.claims and key not in self.tokens:
            raise ForbiddenError("server.no_seat")
        if key is None or key not in self.tokens:
            raise UnknownCallerError("server.bad_token")
        return self.tokens[key]

    def own_seat(self, key: str | None) -> int:
        index = self.seat_of(self.member(key))
        if index is None:
            raise ForbiddenError("server.no_seat")
        return index

    def check_host(self, key: str | None) -> None:
        if self.member(key) not in self.hosts:
            raise ForbiddenError("server.not_host")

    def check_no_club(self) -> None:
        """A club says who has its seats, under which names, and what they play next."""
        if self.club:
            raise ForbiddenError("club.decides")

    def check_lobby(self) -> None:
        if self.state is not None:
            raise ConflictError("server.already_started")

    def check_no_rematch(self) -> None:
        if self.next is not None:
            raise ConflictError("server.moved_on", table=self.next)

    def started(self) -> State:
        if self.state is None:
            raise ConflictError("server.not_started")
        return self.state


def _turn_of(state: State) -> tuple[int, int] | None:
    return (state.round, len(state.rounds[-1].turns)) if state.ask == "card" else None
