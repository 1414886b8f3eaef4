"""Positions of Hol's der Geier for the bots' tests."""

from random import Random

from seeno.bots import LevelBot, tell_game_over
from seeno.bots.base import Effort
from seeno.bots.geier.compiled.judge import row_of
from seeno.bots.geier.position import position_of
from seeno.rules import new_game
from tests.support.games import names, random_steps

CONTRACT_KEYS = {
    *("game", "rules", "players", "seat", "step", "round", "finished", "ask", "legal", "hand"),
    *("scores", "turns", "last_round", "pot"),
}
RULE_SETS = [
    {},
    {"final_tie": "shared", "no_taker": "discard"},
    {"final_tie": "best_prize", "zero_pot": "lowest", "rounds": 2},
]


def contract_view(state, seat):
    return {key: value for key, value in state.view(seat).items() if key in CONTRACT_KEYS}


def in_bulk(level, seed):
    return LevelBot(level, seed, Effort(20, by_clock=False, in_bulk=True))


def row_in(view):
    """The view as the kernels' position."""
    return row_of(position_of(view))


def with_cards_left(cards, players, rules=None, seed=0):
    """A random game, stopped in its last round."""
    return [state for state, *_ in random_steps("geier", players, rules, seed)][-cards]


def play(bots, seed=0, rules=None, tell=True):
    """The finished state of a game between bots, which see only the contract's keys."""
    rng, state = Random(seed), new_game("geier", names(len(bots)), rules)
    while not state.finished:
        if state.needs_deal:
            state = state.deal(state.shuffle(rng))
        state, _ = state.play({i: bot.move(contract_view(state, i)) for i, bot in enumerate(bots)})
    for seat, bot in enumerate(bots if tell else ()):
        tell_game_over(bot, contract_view(state, seat))
    return state
