"""A pad as a screen shows it, with every sum done, and as a record."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from seeno.errors import SeenoError
from seeno.records.scenes import GameResult, result
from seeno.records.writing import GameRecord, write_record
from seeno.rules import GameId, Json, State
from seeno.rules.geier import GeierState
from seeno.rules.lineups import MOST_SEATS
from seeno.rules.nimmt import NimmtRules
from seeno.rules.shapes import Note, ShownRow
from seeno.study.pad.entries import Entry, Pad, PadSetup, SeatEntry, TurnEntry
from seeno.study.pad.reckoning import ReckonedLine, ReckonedRound, Reckoning, reckon
from seeno.text import Message, Sentence

# What was written down is shown as JSON. Its own classes declare it, once.
if TYPE_CHECKING:
    EntryJson: TypeAlias = Json
    SetupJson: TypeAlias = Json
else:
    EntryJson, SetupJson = Entry, PadSetup


class UsualStarts(TypedDict):
    """What a newcomer is often given: the ``average`` total of those playing, or the ``last``."""

    average: int
    last: int


class PadLine(TypedDict):
    """An entry, and what it leaves on the table. ``chooser`` is yet to name a row."""

    entry: EntryJson
    status: Literal["ok", "misfit", "waiting"]
    say: list[Sentence]
    points: list[int] | None
    chooser: int | None
    rows: NotRequired[list[ShownRow]]
    pot: NotRequired[list[int]]
    usual_starts: NotRequired[UsualStarts]


class PrizeSums(TypedDict):
    """Each seat's plus and minus prizes, where all are known."""

    plus: list[int] | None
    minus: list[int] | None


class PadRound(PrizeSums):
    """``gap`` says what is missing from it. A change of players is shown as one without scores."""

    lines: list[PadLine]
    scores: list[int | None] | None
    over: bool
    gap: Sentence | None


class PadContent(PrizeSums):
    """``flagged`` counts misfits and gaps. ``ended`` holds even while some are left to correct.

    ``players`` has every seat, and ``playing`` those at the table now. ``count_down_from`` is set
    where the totals are shown as points left.
    """

    game: GameId
    setup: SetupJson
    players: list[str]
    playing: list[int]
    players_may_change: bool
    table_size: list[int]
    most_seats: int
    usual_starts: UsualStarts
    count_down_from: int | None
    rounds: list[PadRound]
    totals: list[int]
    to_end: list[int] | None
    turns_per_round: int
    highest_card: int
    follows_turns: bool
    hands_pass_on: bool
    ended: bool
    flagged: int
    result: GameResult | None
    unconfirmed: list[str]
    ask_best_of: list[int]
    next: str | None
    has_record: bool


def show(pad: Pad, keeper: bool) -> PadContent:
    """The ``keeper`` sees every entry; a follower no note, and what ``used_cards`` leaves open."""
    reckoning = reckon(pad)
    sound, rounds, confirmed = reckoning.sound, reckoning.rounds, pad.setup.confirmed
    shown = [_round(played, played is rounds[-1], keeper) for played in rounds]
    latest, end = reckoning.latest, _end_score(sound)
    rests_on = {rule for played in rounds if played.state for rule in played.state.rests_on()}
    if not sound.finished:
        rests_on.discard("final_tie")
    return {
        "game": sound.game,
        "setup": pad.setup.to_json(),
        "players": list(latest.players),
        "playing": list(latest.playing),
        "players_may_change": latest.rules.players_may_change,
        "table_size": [latest.rules.seats[0], latest.rules.seats[-1]],
        "most_seats": MOST_SEATS,
        "usual_starts": _usual_starts(latest),
        "count_down_from": end if pad.setup.counts_down else None,
        "rounds": shown,
        "totals": list(latest.scores),
        **_sums([played.state for played in rounds if played.state]),
        "to_end": None if end is None else [max(end - total, 0) for total in latest.scores],
        "turns_per_round": sound.turns_per_round,
        "highest_card": sound.deck[-1],
        "follows_turns": not sound.open_hands,
        "hands_pass_on": sound.scores_by_hand is not None,
        "ended": _ended(reckoning),
        "flagged": sum(line.status == "misfit" for played in rounds for line in played.lines)
        + sum(played["gap"] is not None for played in shown),
        "result": result(sound, confirmed),
        "unconfirmed": [
            rule for rule in sound.rules.unconfirmed() if rule in rests_on and rule not in confirmed
        ],
        "ask_best_of": _ask_best_of(sound, confirmed),
        "next": pad.next,
        "has_record": bool(sound.rounds) and (keeper or sound.history_is_open),
    }


def record(pad: Pad, keeper: bool) -> GameRecord:
    """The game up to the first entry that is missing, still open or does not fit."""
    reckoning = reckon(pad)
    sound = reckoning.sound
    if not (keeper or sound.history_is_open):
        raise SeenoError("pad.record_hidden")
    notes = _notes(reckoning.rounds, len(sound.players)) if keeper else None
    return write_record(sound, notes=notes, confirmed=pad.setup.confirmed)


def _notes(rounds: Sequence[ReckonedRound], players: int) -> dict[tuple[int, int], list[Note]]:
    dealt = [played for played in rounds if not isinstance(played.lines[0].entry, SeatEntry)]
    return {
        (index, number): [
            note.among(players).in_record(players)
            for note in line.entry.notes
            if note.seat < players
        ]
        for index, played in enumerate(dealt)
        for number, line in enumerate(played.lines[1:])
        if isinstance(line.entry, TurnEntry)
    }


def _ask_best_of(state: State, confirmed: Collection[str]) -> list[int]:
    """The seats in a tie that their highest plus cards may settle, unless all cards were noted."""
    if not isinstance(state, GeierState) or state.outcome is None or state.best_prizes:
        return []
    in_doubt = "final_tie" in state.rests_on() and "final_tie" not in confirmed
    return list(state.outcome.tied) if in_doubt or state.rules.final_tie == "best_prize" else []


def _end_score(state: State) -> int | None:
    if not isinstance(state.rules, NimmtRules) or state.rules.rounds is not None:
        return None
    return state.rules.end_score


def _usual_starts(state: State) -> UsualStarts:
    """The average is rounded to the nearest whole number, and a half upwards."""
    totals = [state.scores[seat] for seat in state.playing]
    average = (2 * sum(totals) + len(totals)) // (2 * len(totals))
    return {"average": average, "last": max(totals) if state.fewest_wins else min(totals)}


def _ended(reckoning: Reckoning) -> bool:
    """Whether there is nothing more to write, even if something is yet to be corrected."""
    return any(
        played.over and played.state and played.state.finished for played in reckoning.rounds
    )


def _sums(states: Sequence[State]) -> PrizeSums:
    """Over each state's latest round."""
    piles = [None if state.fewest_wins else state.rounds[-1].taken for state in states]
    known = [taken for taken in piles if taken is not None]
    if not known or len(known) < len(piles):
        return {"plus": None, "minus": None}
    by_seat = [[prize for pile in own for prize in pile] for own in zip(*known, strict=True)]
    return {
        "plus": [sum(prize for prize in prizes if prize > 0) for prizes in by_seat],
        "minus": [sum(prize for prize in prizes if prize < 0) for prizes in by_seat],
    }


def _round(played: ReckonedRound, is_last: bool, keeper: bool) -> PadRound:
    state, table = played.state, played.table
    closed = not (keeper or table is None or table.history_is_open)
    gap = None
    if table and played.fits and not (played.over or is_last):
        now = table.rounds[-1]
        turns = {"n": len(now.turns), "turns": table.turns_per_round}
        gap = Message("pad.turns_missing", **turns) if now.played else Message("pad.left_open")
    return {
        "lines": [
            _line(line, closed and line is not played.lines[-1], keeper) for line in played.lines
        ],
        "scores": state.scores_in(state.round) if state else None,
        **_sums([state] if state else []),
        "over": played.over,
        "gap": gap.to_json() if gap else None,
    }


def _line(line: ReckonedLine, face_down: bool, keeper: bool) -> PadLine:
    entry, say = line.entry.to_json(), line.say
    if not (keeper and entry.get("notes")):
        entry.pop("notes", None)
    if face_down and isinstance(line.entry, TurnEntry):
        entry["cards"], say = [], ()
    shown: PadLine = {
        "entry": entry,
        "status": line.status,
        "say": [sentence.to_json() for sentence in say],
        "points": None if line.points is None else list(line.points),
        "chooser": line.chooser,
    }
    if line.rows is not None:
        shown["rows"] = line.rows
    if line.pot is not None:
        shown["pot"] = line.pot
    if line.before is not None:
        shown["usual_starts"] = _usual_starts(line.before)
    return shown
