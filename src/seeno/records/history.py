"""A replayed game as a screen steps through it."""

from seeno.records.replay import Replay
from seeno.records.scenes import result, scene
from seeno.rules import Json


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
        "rounds": [{"scores": list(played.scores)} for played in state.rounds],
        "turns": [
            {
                **scene(turn.before, turn.events),
                "after": turn.after.board(),
                "hand": None if seat is None else list(turn.before.hand(seat)) or None,
            }
            for turn in game.turns
            if is_open or turn.round < state.round
        ],
    }
