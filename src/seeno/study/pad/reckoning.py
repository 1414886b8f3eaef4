"""Everything that follows from a pad's entries, worked out afresh by playing them through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from seeno.errors import IllegalMoveError
from seeno.records.narration import summary
from seeno.rules import State
from seeno.rules.events import Events
from seeno.rules.geier import GeierState, check_prizes
from seeno.rules.nimmt import NimmtState
from seeno.rules.shapes import ShownRow
from seeno.study.pad.entries import DealEntry, Entry, Pad, ScoresEntry, TakenEntry, TurnEntry
from seeno.text import Message


@dataclass(slots=True)
class ReckonedLine:
    """One entry's outcome. A turn is ``waiting`` when an earlier one of its round is a misfit."""

    entry: Entry
    status: Literal["ok", "misfit", "waiting"] = "ok"
    say: Sequence[Message] = ()
    points: tuple[int, ...] | None = None
    rows: list[ShownRow] | None = None
    pot: list[int] | None = None
    chooser: int | None = None


@dataclass(slots=True)
class ReckonedRound:
    """``state`` is the game as far as this round's lines fit; None if its first does not."""

    lines: list[ReckonedLine]
    state: State | None = None
    over: bool = False

    @property
    def fits(self) -> bool:
        return all(line.status == "ok" for line in self.lines)


@dataclass(frozen=True, slots=True)
class Reckoning:
    """``sound`` is the game up to the first entry that is missing or does not fit."""

    rounds: list[ReckonedRound]
    totals: tuple[int, ...]
    sound: State


def reckon(pad: Pad) -> Reckoning:
    state = sound = pad.table()
    rounds: list[ReckonedRound] = []
    unbroken = True
    for entries in _by_round(pad.entries):
        played = _play_round(state, entries)
        rounds.append(played)
        if played.state is not None:
            if unbroken and (played.over or isinstance(entries[0], DealEntry)):
                sound = played.state
            # What fits of a broken round counts, so that the rounds after it still add up.
            scores = played.state.rounds[-1].scores
            state = played.state if played.over else state.tally(scores)[0]
        elif not state.finished:
            state = state.tally([0] * len(state.players))[0]
        unbroken = unbroken and played.over
    return Reckoning(rounds, state.scores, sound)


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


def _play_round(state: State, entries: Sequence[Entry]) -> ReckonedRound:
    played = ReckonedRound([ReckonedLine(entry) for entry in entries])
    blocked = False
    for line in played.lines:
        if blocked:
            line.status, line.say = "waiting", [Message("pad.waiting")]
            continue
        try:
            after = _play_entry(state, line, begun=played.state is not None)
        except IllegalMoveError as error:
            line.status, line.say = "misfit", [error.message]
            blocked = True
            continue
        line.points = tuple(new - old for new, old in zip(after.scores, state.scores, strict=True))
        played.state = state = after
        still_open = isinstance(line.entry, TakenEntry) and line.entry.open
        played.over = after.rounds[-1].over and not still_open
    return played


def _play_entry(state: State, line: ReckonedLine, begun: bool) -> State:
    entry = line.entry
    match entry:
        case ScoresEntry():
            return state.tally(entry.scores)[0]
        case TakenEntry():
            _check_one_each(state, entry.taken)
            state.check_piles(entry.taken)
            return state.tally([state.points(pile) for pile in entry.taken], entry.taken)[0]
        case DealEntry():
            if entry.start and isinstance(state, GeierState):
                raise IllegalMoveError("pad.other_game")
            if state.open_hands:
                raise IllegalMoveError("pad.no_draft")
            after = state.deal({"start": entry.start, "prizes": ()})
        case TurnEntry():
            if not begun:
                raise IllegalMoveError("pad.no_round")
            if state.rounds[-1].over:
                raise IllegalMoveError("pad.surplus_turn", turns=state.turns_per_round)
            _check_one_each(state, entry.cards)
            if isinstance(state, GeierState):
                after, events = _play_for_prize(state, entry)
            else:
                after, events = _play_into_rows(state, entry, line)
            line.say = summary(events, state.players, state.game)
    board = after.board()
    line.rows, line.pot = board.get("rows"), board.get("pot")
    return after


def _check_one_each(state: State, by_seat: Sequence[object]) -> None:
    if len(by_seat) != len(state.players):
        raise IllegalMoveError("rules.one_each", n=len(by_seat), players=len(state.players))


def _play_for_prize(state: GeierState, turn: TurnEntry) -> tuple[State, Events]:
    if turn.prize is None or turn.take:
        raise IllegalMoveError("pad.other_game")
    earlier = [past.prize for past in state.rounds[-1].turns if past.prize is not None]
    check_prizes([*earlier, turn.prize])
    # At a real table nobody knows the pile, so each prize is dealt as it turns up.
    return replace(state, prizes=(turn.prize,)).play(dict(enumerate(turn.cards)))


def _play_into_rows(state: State, turn: TurnEntry, line: ReckonedLine) -> tuple[State, Events]:
    assert isinstance(state, NimmtState)
    if turn.prize is not None:
        raise IllegalMoveError("pad.other_game")
    after, _ = state.play(dict(enumerate(turn.cards)))
    placing = state.rows.place(turn.cards, turn.take)
    if placing.chooser is not None:
        line.chooser, line.rows = placing.chooser, placing.rows.to_json()
        name, card = state.players[placing.chooser], turn.cards[placing.chooser]
        raise IllegalMoveError("pad.which_row", name=name, card=card)
    for row in turn.take:
        after, _ = after.play({after.actors[0]: row})
    return after, placing.events
