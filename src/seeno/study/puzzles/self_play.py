"""Decisions from single rounds between bots, where puzzles are looked for."""

from collections.abc import Mapping
from random import Random

from seeno.bots import LevelBot
from seeno.bots.base import Effort
from seeno.rules import GameId, Options, View, new_game

# AMIGO's rules are all in its rulebook, so no puzzle rests on one that is unconfirmed.
_RULES: Mapping[GameId, Options] = {"nimmt": {}, "geier": {"edition": "amigo"}}
_PLAYERS: Mapping[GameId, tuple[int, ...]] = {
    "nimmt": (2, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 10),
    "geier": (2, 3, 4, 5),
}
_LEVELS = ("easy", "normal")
# Two bots of one level can tie turn after turn, as people seldom do.
_LARGEST_POT = 3


def decisions(game: GameId, rng: Random, *, quick: bool) -> list[View]:
    """One round's, in any order, so that a search which stops early favours no turn.

    For the ``quick`` coach Hol's der Geier has no duels, as it could not search one deeper.
    """
    sizes = [size for size in _PLAYERS[game] if size > 2 or not (quick and game == "geier")]
    state = new_game(game, [str(seat) for seat in range(rng.choice(sizes))], _RULES[game])
    state = state.deal(state.shuffle(rng))
    effort = Effort(1, by_clock=False, in_bulk=not quick)
    bots = [LevelBot(rng.choice(_LEVELS), rng.getrandbits(32), effort) for _ in state.seats]
    views: list[View] = []
    while state.ask and len(state.view(0).get("pot", ())) <= _LARGEST_POT:
        asked = {seat: state.view(seat) for seat in state.actors}
        views += asked.values()
        state, _ = state.play({seat: bots[seat].move(view) for seat, view in asked.items()})
    rng.shuffle(views)
    return views
