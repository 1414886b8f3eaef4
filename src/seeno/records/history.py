"""A replayed game as a screen steps through it."""

from dataclasses import replace

from typing_extensions import TypedDict

from seeno.records.replay import Replay, RoundScores
from seeno.records.scenes import GameResult, Scene, result, scene
from seeno.rules import Board, GameId, Options, State
from seeno.rules.geier import GeierState


class PastTurn(Scene):
    after: Board
    hand: list[int] | None


class History(TypedDict):
    game: GameId
    players: list[str]
    rules: Options
    seat: int | None
    result: GameResult | None
    unconfirmed: list[str]
    rounds: list[RoundScores]
    turns: list[PastTurn]


def history(game: Replay, seat: int | None = None, *, whole: bool = False) -> History:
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
