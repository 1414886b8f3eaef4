"""A pad as it was written down, and the edits that change it.

An entry is kept whether or not it fits the game. The annotations limit only its shape and size,
and whoever takes one from a stranger checks them with Pydantic. This module needs no Pydantic.

Whoever joins takes the next seat and keeps it, so no earlier entry changes. A list by seat has None
for someone who is not at the table, and stops short of those who join later.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from seeno.errors import SeenoError
from seeno.records.fields import LONGEST_NAME
from seeno.records.fields import note as checked_note
from seeno.rules import CHECKLIST, Json, Options, State, checked_lines, new_game
from seeno.rules.geier import GeierState
from seeno.rules.lineups import MOST_SEATS
from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT
from seeno.rules.shapes import Note

MOST_ENTRIES = 300
LONGEST_NOTE = 500
REMEMBERED_EDITS = 50


class _Limits:
    """Constraints in an annotation, which Pydantic adds to its schema of the type."""

    def __init__(self, **limits: object) -> None:
        self.limits = limits

    def __get_pydantic_core_schema__(self, annotated: Any, schema_of: Any) -> Any:
        return {**schema_of(annotated), **self.limits}


class _ByKind:
    """Has Pydantic read an entry by its ``kind``, so that a refusal names the field at fault."""

    def __get_pydantic_core_schema__(self, _: Any, handler: Any) -> Any:
        choices = {kind: handler.generate_schema(entry) for kind, entry in _KINDS.items()}
        return {"type": "tagged-union", "discriminator": "kind", "choices": choices}


Id: TypeAlias = Annotated[str, _Limits(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Number: TypeAlias = Annotated[int, _Limits(strict=True, ge=-9999, le=9999)]
BySeat: TypeAlias = Annotated[tuple[Number | None, ...], _Limits(max_length=MOST_SEATS)]
Pile: TypeAlias = Annotated[tuple[Number, ...], _Limits(max_length=HIGHEST_CARD)]


class StaleEditError(SeenoError):
    """The part of the pad that an edit means has changed since. Nothing was changed."""


class _Written:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    def to_json(self, defaults: bool = True) -> Json:
        assert is_dataclass(self)
        return {
            each.name: _plain(getattr(self, each.name), defaults)
            for each in fields(self)
            if defaults or getattr(self, each.name) != each.default
        }


def _plain(value: object, defaults: bool) -> object:
    if isinstance(value, tuple):
        return [_plain(item, defaults) for item in value]
    return value.to_json(defaults) if isinstance(value, _Written) else value


def _fitted(by_seat: BySeat, seats: int) -> BySeat:
    return (*by_seat, *[None] * seats)[:seats]


def _with_tuples(stored: Json) -> Json:
    def frozen(value: object) -> object:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return {name: frozen(value) for name, value in stored.items()}


@dataclass(frozen=True)
class ScoresEntry(_Written):
    """A round by its totals."""

    id: Id
    kind: Literal["scores"]
    scores: BySeat


@dataclass(frozen=True)
class TakenEntry(_Written):
    """A round by the cards that each player took; ``open`` while it is still being played."""

    id: Id
    kind: Literal["taken"]
    taken: Annotated[tuple[Pile | None, ...], _Limits(max_length=MOST_SEATS)]
    open: Annotated[bool, _Limits(strict=True)] = False


@dataclass(frozen=True)
class DealEntry(_Written):
    """Begins a round that is followed turn by turn. ``start`` is for 6 nimmt!."""

    id: Id
    kind: Literal["deal"]
    start: Annotated[tuple[Number, ...], _Limits(max_length=ROW_COUNT)] = ()


@dataclass(frozen=True)
class PadNote(_Written):
    """What one player expected of the others, by seat, and thought. Only keepers see it."""

    seat: Number
    guess: BySeat | None = None
    text: Annotated[str, _Limits(max_length=LONGEST_NOTE)] = ""

    def in_record(self, players: int) -> Note:
        """Refused if no record could hold it."""
        return checked_note({**self.to_json(defaults=False), "shared": False}, players)

    def among(self, players: int) -> Self:
        """With a guess for so many seats, as players may have joined since it was written."""
        return self if self.guess is None else replace(self, guess=_fitted(self.guess, players))


@dataclass(frozen=True)
class TurnEntry(_Written):
    id: Id
    kind: Literal["turn"]
    cards: BySeat
    prize: Number | None = None
    take: Annotated[tuple[Number, ...], _Limits(max_length=MOST_SEATS)] = ()
    notes: Annotated[tuple[PadNote, ...], _Limits(max_length=MOST_SEATS)] = ()


@dataclass(frozen=True)
class JoinEntry(_Written):
    """A new player, and the total that they start from."""

    id: Id
    kind: Literal["join"]
    name: Annotated[str, _Limits(max_length=LONGEST_NAME)]
    score: Number = 0


@dataclass(frozen=True)
class LeaveEntry(_Written):
    id: Id
    kind: Literal["leave"]
    seat: Number


@dataclass(frozen=True)
class ReturnEntry(_Written):
    """Someone is back. Without a ``score``, they go on from their own total."""

    id: Id
    kind: Literal["return"]
    seat: Number
    score: Number | None = None


_KINDS: Mapping[str, Any] = {
    "scores": ScoresEntry,
    "taken": TakenEntry,
    "deal": DealEntry,
    "turn": TurnEntry,
    "join": JoinEntry,
    "leave": LeaveEntry,
    "return": ReturnEntry,
}
# These stand between rounds.
SeatEntry: TypeAlias = JoinEntry | LeaveEntry | ReturnEntry
Entry: TypeAlias = Annotated[
    ScoresEntry | TakenEntry | DealEntry | TurnEntry | SeatEntry, _ByKind()
]
Entries: TypeAlias = Annotated[tuple[Entry, ...], _Limits(max_length=MOST_ENTRIES)]


@dataclass(frozen=True)
class PadSetup(_Written):
    """``best_prizes`` are the highest plus cards, named where a tie needs them.

    ``players`` are those who began. ``counts_down`` changes only how the totals are shown.
    """

    players: Annotated[tuple[str, ...], _Limits(max_length=100)]
    rules: Options = field(default_factory=dict)
    confirmed: Annotated[tuple[str, ...], _Limits(max_length=len(CHECKLIST))] = ()
    best_prizes: BySeat = ()
    counts_down: Annotated[bool, _Limits(strict=True)] = False

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(**_with_tuples(stored))

    def table(self, game: str, late: Sequence[str] = ()) -> State:
        """With an empty seat for each of those who will come ``late``."""
        players = (*self.players, *late)
        state = new_game(game, players, self.rules, range(len(self.players), len(players)))
        if isinstance(state, GeierState) and any(card is not None for card in self.best_prizes):
            return state.with_named_prizes(self.best_prizes)
        return state

    def spelled_out(self, game: str, late: Sequence[str] = ()) -> Self:
        """Checked, and with every option named so that no later default can change the pad."""
        rules = self.table(game, late).rules.to_json()
        checked_lines(self.confirmed, "referee.unknown_check")
        return replace(self, rules=rules)


@dataclass(frozen=True)
class Splice(_Written):
    """Put ``now`` in the place of ``was``. What is new goes between ``after`` and ``before``."""

    id: Id
    was: Entries = ()
    now: Entries = ()
    after: Id | None = None
    before: Id | None = None


@dataclass(frozen=True)
class SetupChange(_Written):
    """Change the names, the rules, the "my box" marks or the cards named for a tie."""

    id: Id
    old: PadSetup
    new: PadSetup


@dataclass(frozen=True)
class Pad(_Written):
    """``next`` is the code of the pad on which these players went on to another game."""

    game: str
    setup: PadSetup
    entries: tuple[Entry, ...] = ()
    edits: tuple[str, ...] = ()
    next: str | None = None

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        """A pad that was checked when it was written."""
        setup = PadSetup.from_json(stored["setup"])
        entries = tuple(map(_entry, stored.get("entries", ())))
        return cls(
            stored["game"], setup, entries, tuple(stored.get("edits", ())), stored.get("next")
        )

    @property
    def joins(self) -> list[JoinEntry]:
        return [entry for entry in self.entries if isinstance(entry, JoinEntry)]

    @property
    def players(self) -> tuple[str, ...]:
        """By seat: those who began, and then those who joined."""
        return (*self.setup.players, *(entry.name for entry in self.joins))

    def table(self) -> State:
        return self.setup.table(self.game, [entry.name for entry in self.joins])

    def again(self, seats: Sequence[int] | None = None) -> "Pad":
        """An empty pad under the same rules, for everyone or for the people in these seats."""
        players = self.players if seats is None else tuple(self.players[seat] for seat in seats)
        return Pad(self.game, replace(self.setup, players=players, best_prizes=()))

    def with_entries(self, entries: tuple[Entry, ...]) -> Self:
        """Cards named for a tie go by seat, so their list follows the number of seats."""
        pad = replace(self, entries=entries)
        if not self.setup.best_prizes or len(pad.joins) == len(self.joins):
            return pad
        named = _fitted(self.setup.best_prizes, len(pad.players))
        return replace(pad, setup=replace(self.setup, best_prizes=named))

    def edited(self, edit: Splice | SetupChange) -> Self:
        """An edit says what it saw, so it never overwrites what it did not see.

        One that is sent again, because its answer was lost, changes nothing.
        """
        if edit.id in self.edits:
            return self
        edits = (*self.edits, edit.id)[-REMEMBERED_EDITS:]
        if isinstance(edit, Splice):
            edited = self.with_entries(self._spliced(edit))
            edited._check_seats(self.joins)
            edited._check_notes(edit.now)
            return replace(edited, edits=edits)
        return replace(self, edits=edits, setup=self._set_up(edit))

    def _set_up(self, edit: SetupChange) -> PadSetup:
        if edit.old != self.setup:
            raise StaleEditError("pad.stale_edit")
        if len(edit.new.players) != len(self.setup.players):
            raise SeenoError("pad.players_fixed")
        return edit.new.spelled_out(self.game, [entry.name for entry in self.joins])

    def _check_seats(self, joins_before: Sequence[JoinEntry]) -> None:
        """Nobody's seat may shift, or their scores would become another's."""
        places = {entry.id: place for place, entry in enumerate(joins_before)}
        for place, entry in enumerate(self.joins):
            if places.get(entry.id, place) != place:
                raise SeenoError("pad.joined_later", name=entry.name)
        self.table()

    def _check_notes(self, entries: Sequence[Entry]) -> None:
        count = len(self.players)
        for entry in entries:
            for note in entry.notes if isinstance(entry, TurnEntry) else ():
                has_a_table = len(self.setup.players) <= len(note.guess or ()) <= count
                (note.among(count) if has_a_table else note).in_record(count)

    def _spliced(self, edit: Splice) -> tuple[Entry, ...]:
        ids = [entry.id for entry in self.entries]
        if edit.was:
            at = ids.index(edit.was[0].id) if edit.was[0].id in ids else None
        else:
            gaps = list(zip([None, *ids], [*ids, None], strict=True))
            gap = (edit.after, edit.before)
            at = gaps.index(gap) if gap in gaps else None
        if at is None or self.entries[at : at + len(edit.was)] != edit.was:
            raise StaleEditError("pad.stale_edit")
        entries = (*self.entries[:at], *edit.now, *self.entries[at + len(edit.was) :])
        if len(entries) > MOST_ENTRIES:
            raise SeenoError("pad.pad_full", most=MOST_ENTRIES)
        if len({entry.id for entry in entries}) < len(entries):
            raise StaleEditError("pad.stale_edit")
        return entries


def edit_from_json(edit: Json) -> Splice | SetupChange:
    """An edit that Seeno's own page made, so its shape is not checked."""
    if "new" in edit:
        old, new = (PadSetup.from_json(edit[name]) for name in ("old", "new"))
        return SetupChange(edit["id"], old, new)
    was, now = (tuple(map(_entry, edit.get(name, ()))) for name in ("was", "now"))
    return Splice(edit["id"], was, now, edit.get("after"), edit.get("before"))


def _entry(stored: Json) -> Entry:
    given = _with_tuples(stored)
    if "notes" in given:
        given["notes"] = tuple(PadNote(**_with_tuples(note)) for note in given["notes"])
    entry: Entry = _KINDS[given["kind"]](**given)
    return entry
