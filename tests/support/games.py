"""The shared cases, and seeded games to walk through."""

import json
from pathlib import Path
from random import Random

from seeno.rules import new_game

CASES = Path(__file__).parent.parent / "cases"


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def names(count):
    return [f"P{number}" for number in range(1, count + 1)]


def random_steps(game, players, rules=None, seed=0):
    """Yield (state, moves, next state, events) for each step of a random game."""
    rng = Random(seed)
    state = new_game(game, names(players), rules)
    while not state.finished:
        if state.needs_deal:
            state = state.deal(state.shuffle(rng))
        moves = {seat: rng.choice(state.legal(seat)) for seat in state.actors}
        after, events = state.play(moves)
        yield state, moves, after, events
        state = after


def random_game(game, players, rules=None, seed=0):
    """The finished state of a random game."""
    *_, (_, _, state, _) = random_steps(game, players, rules, seed)
    return state
