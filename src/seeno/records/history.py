"""A replayed game as a screen steps through it."""

from dataclasses import replace

from typing_extensions import TypedDict

from seeno.records.narration import comings_and_goings
from seeno.records.replay import Replay, RoundScores
from seeno.records.scenes import GameResult, Scene, result, scene
from seeno.rules import Board, GameId, Options, State
from seeno.rules.geier import GeierState
from seeno.text import Sentence


class PastTurn(Scene):
    after: Board
    hand: list[int] | None


class History(TypedDict):
    """``changes`` tell who came and went, and ``absent`` are those who are gone at the end."""

    game: GameId
    players: list[str]
    rules: Options
    seat: int | None
    result: GameResult | None
    unconfirmed: list[str]
    rounds: list[RoundScores]
    totals: list[int]
    changes: list[Sentence]
    absent: list[int]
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
        "rounds": game.round_scores(),
        "totals": list(state.scores),
        "changes": [line.to_json() for line in comings_and_goings(state)],
        "absent": sorted(state.absent),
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
