"""Positions for the 6 nimmt! bots."""

from seeno.rules import make_rules
from tests.support.games import names, random_steps

DRAFT = {"deck": "tactics", "draft": True}


def typed_view(rows, hand, players=4, *, revealed=None, rules=None, **changes):
    """A position without a history, as someone with real cards would type it. Seat 0 moves."""
    return {
        "game": "nimmt",
        "rules": make_rules("nimmt", rules).to_json(),
        "players": names(players),
        "seat": 0,
        "step": 0,
        "round": 0,
        "finished": False,
        "ask": "row" if revealed else "card",
        "legal": [0, 1, 2, 3] if revealed else hand,
        "hand": hand,
        "scores": [0] * players,
        "turns": [],
        "last_round": None,
        "start": [],
        "rows": rows,
        "revealed": revealed,
        **changes,
    }


def decisions(players, rules=None, seed=0):
    """The view of one seat that must move, at each step of a random game."""
    for state, *_ in random_steps("nimmt", players, rules, seed):
        yield state.view(state.actors[-1])
