"""What runs inside a bot worker. Each seat's bot stays here, and so remembers its opponents."""

from collections import OrderedDict
from random import Random

from seeno.bots import LevelBot, make_bot
from seeno.bots.base import Effort
from seeno.rules import Json, View, new_game

BOTS_KEPT = 256
_bots: OrderedDict[str, LevelBot] = OrderedDict()


def warm_up(game: str, options: Json, players: int, level: str) -> None:
    """Play a round, so that every kernel is compiled before a table waits for it."""
    if options.get("rounds"):
        options = options | {"rounds": 1}  # A game's last round may need kernels of its own.
    state = new_game(game, [str(seat) for seat in range(players)], options)
    state = state.deal(state.shuffle(Random(0)))
    bot, others = LevelBot(level, None, Effort(1, by_clock=True)), make_bot("random", seed=0)
    while not state.rounds[0].over:
        moves = {seat: (others if seat else bot).move(state.view(seat)) for seat in state.actors}
        state, _ = state.play({seat: int(move) for seat, move in moves.items()})
    bot.game_over(state.view(0))


def think(identity: str, level: str, view: View, think_ms: float) -> int:
    effort = Effort(think_ms, by_clock=True)
    bot = _bots.setdefault(identity, LevelBot(level, None, effort))
    _bots.move_to_end(identity)
    bot.effort = effort
    if len(_bots) > BOTS_KEPT:
        _bots.popitem(last=False)
    return int(bot.move(view))


def game_over(identity: str, view: View) -> None:
    if identity in _bots:
        _bots[identity].game_over(view)
