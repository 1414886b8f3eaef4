"""Everything that follows from a pad's entries, worked out afresh by playing them through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from seeno.errors import IllegalMoveError
from seeno.records.narration import summary
from seeno.rules import State
from seeno.rules.events import Events
from seeno.rules.geier import GeierState, check_prizes
from seeno.rules.nimmt import NimmtState
from seeno.rules.shapes import ShownRow
from seeno.study.pad.entries import (
    DealEntry,
    Entry,
    JoinEntry,
    LeaveEntry,
    Pad,
    ReturnEntry,
    ScoresEntry,
    SeatEntry,
    TakenEntry,
    TurnEntry,
)
from seeno.text import Message

T = TypeVar("T")


@dataclass(slots=True)
class ReckonedLine:
    """One entry's outcome. A turn is ``waiting`` when an earlier one of its round is a misfit.

    A change of players keeps the game as it stood ``before``.
    """

    entry: Entry
    status: Literal["ok", "misfit", "waiting"] = "ok"
    say: Sequence[Message] = ()
    points: tuple[int, ...] | None = None
    rows: list[ShownRow] | None = None
    pot: list[int] | None = None
    chooser: int | None = None
    before: State | None = None


@dataclass(slots=True)
class ReckonedRound:
    """``state`` is the game as far as this round's lines fit; None if its first does not.

    The turns are played at ``table``, which is ``state`` unless a seat is empty. A change of
    players stands alone between two rounds, like one of them, and has neither.
    """

    lines: list[ReckonedLine]
    state: State | None = None
    table: State | None = None
    over: bool = False

    @property
    def fits(self) -> bool:
        return all(line.status == "ok" for line in self.lines)


@dataclass(frozen=True, slots=True)
class Reckoning:
    """``sound`` is the game up to the first entry that is missing or does not fit.

    It ends with a round. ``latest`` has all that fits, and so the totals that the pad shows.
    """

    rounds: list[ReckonedRound]
    latest: State
    sound: State


def reckon(pad: Pad) -> Reckoning:
    state = sound = pad.table()
    rounds: list[ReckonedRound] = []
    newcomers = iter(state.seats[len(pad.setup.players) :])
    unbroken, written, sound_entries = True, 0, 0
    for entries in _by_round(pad.entries):
        written += len(entries)
        if isinstance(entries[0], SeatEntry):
            line, state = _change_seats(state, entries[0], newcomers)
            rounds.append(ReckonedRound([line], over=line.status == "ok"))
            unbroken = unbroken and line.status == "ok"
            continue
        played = _play_round(state, entries)
        rounds.append(played)
        if played.state is not None:
            if unbroken and (played.over or played.state.rounds[-1].played):
                sound, sound_entries = played.state, written
            # What fits of a broken round counts, so that the rounds after it still add up.
            scores = played.state.scores_in(played.state.round)
            state = played.state if played.over else state.tally(scores)[0]
        elif not state.finished:
            state = state.tally([None if seat in state.absent else 0 for seat in state.seats])[0]
        unbroken = unbroken and played.over
    if any(isinstance(entry, JoinEntry) for entry in pad.entries[sound_entries:]):
        # Whoever joins after the last sound round has no seat in that game.
        sound = reckon(pad.with_entries(pad.entries[:sound_entries])).sound
    return Reckoning(rounds, state, sound)


def _by_round(entries: Sequence[Entry]) -> list[list[Entry]]:
    rounds: list[list[Entry]] = []
    for entry in entries:
        if (
            isinstance(entry, TurnEntry)
            and rounds
            and isinstance(rounds[-1][0], DealEntry | TurnEntry)
        ):
            rounds[-1].append(entry)
        else:
            rounds.append([entry])
    return rounds


def _change_seats(
    state: State, entry: SeatEntry, newcomers: Iterator[int]
) -> tuple[ReckonedLine, State]:
    line = ReckonedLine(entry, before=state)
    try:
        match entry:
            case JoinEntry():
                after = state.join(next(newcomers), entry.score)
            case ReturnEntry():
                after = state.join(entry.seat, entry.score)
            case LeaveEntry():
                after = state.leave(entry.seat)
    except IllegalMoveError as error:
        line.status, line.say = "misfit", [error.message]
        return line, state
    line.points = _gained(state, after)
    return line, after


def _play_round(state: State, entries: Sequence[Entry]) -> ReckonedRound:
    played = ReckonedRound([ReckonedLine(entry) for entry in entries])
    blocked = False
    for line in played.lines:
        if blocked:
            line.status, line.say = "waiting", [Message("pad.waiting")]
            continue
        try:
            table = _play_entry(state, played.table, line)
        except IllegalMoveError as error:
            line.status, line.say = "misfit", [error.message]
            blocked = True
            continue
        is_apart = len(table.players) < len(state.players)
        after = state.tally_table(table) if is_apart else table
        line.points = _gained(played.state or state, after)
        played.state, played.table = after, table
        still_open = isinstance(line.entry, TakenEntry) and line.entry.open
        played.over = table.rounds[-1].over and not still_open
    return played


def _gained(before: State, after: State) -> tuple[int, ...]:
    return tuple(new - old for new, old in zip(after.scores, before.scores, strict=True))


def _play_entry(state: State, table: State | None, line: ReckonedLine) -> State:
    """``state`` is the game before this round, and ``table`` the round so far."""
    entry = line.entry
    match entry:
        case ScoresEntry():
            return state.tally(_for_every_seat(state, entry.scores))[0]
        case TakenEntry():
            return state.tally_piles(_for_every_seat(state, entry.taken))
        case DealEntry():
            if entry.start and isinstance(state, GeierState):
                raise IllegalMoveError("pad.other_game")
            if state.open_hands:
                raise IllegalMoveError("pad.no_draft")
            table = state.table_of_those_playing() if state.absent else state
            after = table.deal({"start": entry.start, "prizes": ()})
        case TurnEntry():
            if table is None:
                raise IllegalMoveError("pad.no_round")
            if table.rounds[-1].over:
                raise IllegalMoveError("pad.surplus_turn", turns=state.turns_per_round)
            cards = state.of_those_playing(_for_every_seat(state, entry.cards))
            if isinstance(table, GeierState):
                after, events = _play_for_prize(table, entry, cards)
            else:
                after, events = _play_into_rows(table, entry, cards, line, state.playing)
            line.say = summary(events, table.players, table.game)
    board = after.board()
    line.rows, line.pot = board.get("rows"), board.get("pot")
    return after


def _for_every_seat(state: State, by_seat: Sequence[T | None]) -> Sequence[T | None]:
    """An entry knows nothing of those who joined after it was written."""
    return [*by_seat, *[None] * (len(state.players) - len(by_seat))] if state.lineups else by_seat


def _play_for_prize(
    state: GeierState, turn: TurnEntry, cards: Sequence[int]
) -> tuple[State, Events]:
    if turn.prize is None or turn.take:
        raise IllegalMoveError("pad.other_game")
    earlier = [past.prize for past in state.rounds[-1].turns if past.prize is not None]
    check_prizes([*earlier, turn.prize])
    # At a real table nobody knows the pile, so each prize is dealt as it turns up.
    return replace(state, prizes=(turn.prize,)).play(dict(enumerate(cards)))


def _play_into_rows(
    state: State, turn: TurnEntry, cards: Sequence[int], line: ReckonedLine, seats: Sequence[int]
) -> tuple[State, Events]:
    assert isinstance(state, NimmtState)
    if turn.prize is not None:
        raise IllegalMoveError("pad.other_game")
    after, _ = state.play(dict(enumerate(cards)))
    placing = state.rows.place(cards, turn.take)
    if placing.chooser is not None:
        line.chooser, line.rows = seats[placing.chooser], placing.rows.to_json()
        name, card = state.players[placing.chooser], cards[placing.chooser]
        raise IllegalMoveError("pad.which_row", name=name, card=card)
    for row in turn.take:
        after, _ = after.play({after.actors[0]: row})
    return after, placing.events
