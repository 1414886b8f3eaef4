"""A pad as it was written down, and the edits that change it.

An entry is kept whether or not it fits the game; only its shape and size are checked here.
"""

from typing import Annotated, Any, Literal, Self, TypeAlias, cast

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from seeno.errors import SeenoError
from seeno.records import fields
from seeno.rules import State, new_game, shapes
from seeno.rules.geier import CHECKLIST, GeierState
from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT
from seeno.study.referee import check_confirmed

MOST_ENTRIES = 300
MOST_PLAYERS = 10
LONGEST_NOTE = 500
REMEMBERED_EDITS = 50

Id: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Number: TypeAlias = Annotated[StrictInt, Field(ge=-9999, le=9999)]
BySeat: TypeAlias = Annotated[tuple[Number, ...], Field(max_length=MOST_PLAYERS)]
PerhapsBySeat: TypeAlias = Annotated[tuple[Number | None, ...], Field(max_length=MOST_PLAYERS)]
Pile: TypeAlias = Annotated[tuple[Number, ...], Field(max_length=HIGHEST_CARD)]


class StaleEditError(SeenoError):
    """The part of the pad that an edit means has changed since. Nothing was changed."""


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Scores(_Frozen):
    """A round by its totals."""

    id: Id
    kind: Literal["scores"]
    scores: BySeat


class Taken(_Frozen):
    """A round by the cards that each player took; ``open`` while it is still being played."""

    id: Id
    kind: Literal["taken"]
    taken: Annotated[tuple[Pile, ...], Field(max_length=MOST_PLAYERS)]
    open: StrictBool = False


class Deal(_Frozen):
    """Begins a round that is followed turn by turn. ``start`` is for 6 nimmt!."""

    id: Id
    kind: Literal["deal"]
    start: Annotated[tuple[Number, ...], Field(max_length=ROW_COUNT)] = ()


class Note(_Frozen):
    """What one player expected of the others, by seat, and thought. Only keepers see it."""

    seat: Number
    guess: PerhapsBySeat | None = None
    text: Annotated[str, Field(max_length=LONGEST_NOTE)] = ""

    def to_json(self) -> shapes.Note:
        given = self.model_dump(mode="json", exclude_defaults=True)
        return cast(shapes.Note, {**given, "shared": False})


class Turn(_Frozen):
    id: Id
    kind: Literal["turn"]
    cards: BySeat
    prize: Number | None = None
    take: BySeat = ()
    notes: Annotated[tuple[Note, ...], Field(max_length=MOST_PLAYERS)] = ()


Entry: TypeAlias = Annotated[Scores | Taken | Deal | Turn, Field(discriminator="kind")]
Entries: TypeAlias = Annotated[tuple[Entry, ...], Field(max_length=MOST_ENTRIES)]


class Setup(_Frozen):
    """``best_prizes`` are the highest plus cards, named where a tie needs them."""

    players: Annotated[tuple[str, ...], Field(max_length=100)]
    rules: dict[str, Any] = {}
    confirmed: Annotated[tuple[str, ...], Field(max_length=len(CHECKLIST))] = ()
    best_prizes: PerhapsBySeat = ()

    def table(self, game: str) -> State:
        state = new_game(game, self.players, self.rules)
        if isinstance(state, GeierState) and any(card is not None for card in self.best_prizes):
            return state.with_named_prizes(self.best_prizes)
        return state

    def spelled_out(self, game: str) -> Self:
        """Checked, and with every option named so that no later default can change the pad."""
        rules = self.table(game).rules.to_json()
        if rules.get("draft"):
            raise SeenoError("pad.no_draft")
        check_confirmed(self.confirmed)
        return self.model_copy(update={"rules": rules})


class Splice(_Frozen):
    """Put ``now`` in the place of ``was``. What is new goes between ``after`` and ``before``."""

    id: Id
    was: Entries = ()
    now: Entries = ()
    after: Id | None = None
    before: Id | None = None


class Resetup(_Frozen):
    """Change the names, the rules, the "my box" marks or the cards named for a tie."""

    id: Id
    old: Setup
    new: Setup


class Pad(_Frozen):
    """``next`` is the code of the pad on which these players went on to another game."""

    game: str
    setup: Setup
    entries: tuple[Entry, ...] = ()
    edits: tuple[str, ...] = ()
    next: str | None = None

    def table(self) -> State:
        return self.setup.table(self.game)

    def again(self) -> "Pad":
        """An empty pad for the same people and rules."""
        return Pad(game=self.game, setup=self.setup.model_copy(update={"best_prizes": ()}))

    def edited(self, edit: Splice | Resetup) -> Self:
        """An edit says what it saw, so it never overwrites what it did not see.

        One that is sent again, because its answer was lost, changes nothing.
        """
        if edit.id in self.edits:
            return self
        changes: dict[str, Any] = {"edits": (*self.edits, edit.id)[-REMEMBERED_EDITS:]}
        if isinstance(edit, Splice):
            changes["entries"] = self._spliced(edit)
        else:
            changes["setup"] = self._set_up(edit)
        return self.model_copy(update=changes)

    def _set_up(self, edit: Resetup) -> Setup:
        if edit.old != self.setup:
            raise StaleEditError("pad.stale_edit")
        if len(edit.new.players) != len(self.setup.players):
            raise SeenoError("pad.players_fixed")
        return edit.new.spelled_out(self.game)

    def _spliced(self, edit: Splice) -> tuple[Entry, ...]:
        for entry in edit.now:
            for note in entry.notes if isinstance(entry, Turn) else ():
                fields.note(note.to_json(), len(self.setup.players))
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
