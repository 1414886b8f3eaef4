"""The table at one moment of a game, as `static/positions.js` draws it."""

from seeno.contest.coaching import shown_game
from seeno.records.scenes import scene
from seeno.records.writing import GameRecord
from seeno.rules import Json


def position(record: GameRecord, step: int, seat: int) -> Json:
    """Before that step, or at the end. `last` is the round's latest turn, as far as it has come."""
    if "used_cards" in record["rules"]:  # A bot sees them under any rule.
        record = {**record, "rules": {**record["rules"], "used_cards": "open"}}
    game = shown_game(record)
    state = game.steps[step].before if step < len(game.steps) else game.state
    begun = [turn for turn in game.turns if turn.round == state.round and turn.before.step < step]
    last = None
    if begun:
        before = begun[-1].before
        events = [event for made in game.steps[before.step : step] for event in made.events]
        last = scene(before, events)
    return {
        "game": state.game,
        "players": state.players,
        "seat": seat,
        "board": state.board(),
        "last": last,
        "hand": state.hand(seat),
    }
