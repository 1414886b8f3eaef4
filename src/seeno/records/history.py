"""A replayed game as a screen steps through it."""

from dataclasses import replace

from seeno.records.replay import Replay
from seeno.records.scenes import result, scene
from seeno.rules import Json, State
from seeno.rules.geier_state import GeierState


def history(game: Replay, seat: int | None = None, *, whole: bool = False) -> Json:
    """Each turn's scene, with the hand of ``seat`` where it is known.

    While ``used_cards`` hides the round in play, it is left out unless ``whole`` is asked for.
    """
    state = game.state
    is_open = whole or state.history_is_open
    return {
        "game": state.game,
        "players": list(state.players),
        "rules": state.rules.to_json(),
        "seat": seat,
        "result": result(state, game.confirmed),
        "unconfirmed": list(game.unconfirmed),
        "rounds": [{"scores": list(played.scores)} for played in state.rounds],
        "turns": [
            {
                **scene(_with_spent_cards(turn.before), turn.events),
                "after": _with_spent_cards(turn.after).board(),
                "hand": None if seat is None else list(turn.before.hand(seat)) or None,
            }
            for turn in game.turns
            if is_open or turn.round < state.round
        ],
    }


def _with_spent_cards(state: State) -> State:
    """Every card of a turn that may be stepped through is shown in it anyway."""
    if state.history_is_open or not isinstance(state, GeierState):
        return state
    return replace(state, rules=replace(state.rules, used_cards="open"))
