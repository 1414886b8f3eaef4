"""A pad as a screen shows it, with every sum done, and as a record."""

from seeno.errors import SeenoError
from seeno.records.scenes import result
from seeno.records.writing import write_record
from seeno.rules import Json, State
from seeno.rules.nimmt import NimmtRules
from seeno.study.pad.entries import Deal, Pad, Turn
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
        "to_end": _to_end(sound, reckoning.totals),
        "turns_per_round": sound.turns_per_round,
        "next": _next(reckoning),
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


def _next(reckoning: Reckoning) -> str | None:
    """What the keeper writes next: a "round", a "turn", or more cards "taken" in an open round."""
    if not reckoning.rounds:
        return "round"
    last = reckoning.rounds[-1]
    if reckoning.sound.finished or (last.over and last.state and last.state.finished):
        return None
    if isinstance(last.lines[0].entry, Deal):
        return "turn" if len(last.lines) <= reckoning.sound.turns_per_round else "round"
    return "taken" if last.fits and not last.over else "round"


def _round(played: Round, is_last: bool, keeper: bool) -> Json:
    state = played.state
    closed = not (keeper or state is None or state.history_is_open)
    now = state.rounds[-1] if state else None
    piles = now.taken if now and state and not state.fewest_wins else None
    gap = None
    if now and state and played.fits and not (played.over or is_last):
        turns = {"n": len(now.turns), "turns": state.turns_per_round}
        gap = Message("pad.turns_missing", **turns) if now.played else Message("pad.left_open")
    return {
        "lines": [_line(line, closed and line is not played.lines[-1]) for line in played.lines],
        "scores": list(now.scores) if now else None,
        "plus": None if piles is None else [sum(p for p in pile if p > 0) for pile in piles],
        "minus": None if piles is None else [sum(p for p in pile if p < 0) for pile in piles],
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
