"""A pad as a screen shows it, with every sum done, and as a record."""

from collections.abc import Sequence

from seeno.errors import SeenoError
from seeno.records.scenes import result
from seeno.records.writing import write_record
from seeno.rules import Json, State
from seeno.rules.nimmt import NimmtRules
from seeno.study.pad.entries import Pad, Turn
from seeno.study.pad.reckoning import Line, Reckoning, Round, reckon
from seeno.text import Message


def show(pad: Pad, keeper: bool) -> Json:
    """The ``keeper`` sees every entry; a follower only what ``used_cards`` leaves open."""
    reckoning = reckon(pad)
    sound, rounds, confirmed = reckoning.sound, reckoning.rounds, pad.setup.confirmed
    shown = [_round(played, played is rounds[-1], keeper) for played in rounds]
    rests_on = {rule for played in rounds if played.state for rule in played.state.rests_on()}
    if not sound.finished:
        rests_on.discard("final_tie")
    return {
        "game": pad.game,
        "setup": pad.setup.model_dump(mode="json"),
        "rounds": shown,
        "totals": list(reckoning.totals),
        **_sums([played.state for played in rounds if played.state]),
        "to_end": _to_end(sound, reckoning.totals),
        "turns_per_round": sound.turns_per_round,
        "ended": _ended(reckoning),
        "flagged": sum(line.status == "misfit" for played in rounds for line in played.lines)
        + sum(played["gap"] is not None for played in shown),
        "result": result(sound, confirmed),
        "unconfirmed": [
            rule for rule in sound.rules.unconfirmed() if rule in rests_on and rule not in confirmed
        ],
        "has_record": bool(sound.rounds) and (keeper or sound.history_is_open),
    }


def record(pad: Pad, keeper: bool) -> Json:
    """The game up to the first entry that is missing or does not fit."""
    sound = reckon(pad).sound
    if not (keeper or sound.history_is_open):
        raise SeenoError("pad.record_hidden")
    return write_record(sound, confirmed=pad.setup.confirmed)


def _to_end(state: State, totals: tuple[int, ...]) -> list[int] | None:
    if not isinstance(state.rules, NimmtRules) or state.rules.rounds is not None:
        return None
    return [max(state.rules.end_score - total, 0) for total in totals]


def _ended(reckoning: Reckoning) -> bool:
    """Whether there is nothing more to write, even if something is yet to be corrected."""
    return any(
        played.over and played.state and played.state.finished for played in reckoning.rounds
    )


def _sums(states: Sequence[State]) -> Json:
    """Each seat's plus and minus prizes in each state's latest round, if all are known."""
    piles = [None if state.fewest_wins else state.rounds[-1].taken for state in states]
    known = [taken for taken in piles if taken is not None]
    if not known or len(known) < len(piles):
        return {"plus": None, "minus": None}
    by_seat = [[prize for pile in own for prize in pile] for own in zip(*known, strict=True)]
    return {
        "plus": [sum(prize for prize in prizes if prize > 0) for prizes in by_seat],
        "minus": [sum(prize for prize in prizes if prize < 0) for prizes in by_seat],
    }


def _round(played: Round, is_last: bool, keeper: bool) -> Json:
    state = played.state
    closed = not (keeper or state is None or state.history_is_open)
    now = state.rounds[-1] if state else None
    gap = None
    if now and state and played.fits and not (played.over or is_last):
        turns = {"n": len(now.turns), "turns": state.turns_per_round}
        gap = Message("pad.turns_missing", **turns) if now.played else Message("pad.left_open")
    return {
        "lines": [_line(line, closed and line is not played.lines[-1]) for line in played.lines],
        "scores": list(now.scores) if now else None,
        **_sums([state] if state else []),
        "over": played.over,
        "gap": gap.to_json() if gap else None,
    }


def _line(line: Line, face_down: bool) -> Json:
    entry, say = line.entry.model_dump(mode="json"), line.say
    if face_down and isinstance(line.entry, Turn):
        entry["cards"], say = [], ()
    return {
        "entry": entry,
        "status": line.status,
        "say": [sentence.to_json() for sentence in say],
        "points": None if line.points is None else list(line.points),
        "chooser": line.chooser,
        **line.table,
    }
