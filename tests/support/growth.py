"""Long games and long pads."""

from seeno.application.tables import playing
from tests.support.tables import pick, sender, started


def noted_game(game, players, rounds, text="a note", code="TABLE", **rules):
    """A finished table's log, with a guess and a note on every pick of a card."""
    names = [f"P{seat}" for seat in range(players)]
    change = started(game, names, code=code, rounds=rounds, **rules)
    while change.table.status == "playing":
        table = change.table
        seat = table.waiting[0]
        if table.turn:
            note = {"guess": [1] * players, "text": text}
            playing.write_note(change, sender(names[seat]), *table.turn, **note)
        pick(change, names[seat], table.state.legal(seat)[0])
    return change
