"""What runs inside a bot worker. Each seat's bot stays here, and so remembers its opponents."""

from collections import OrderedDict
from collections.abc import Callable
from random import Random

from seeno.bots import LevelBot, make_bot
from seeno.bots.base import Effort
from seeno.rules import GAMES, Json, State, View, make_rules, new_game

BOTS_KEPT = 256
_bots: OrderedDict[str, LevelBot] = OrderedDict()


def warm_up(game: str, options: Json, players: int) -> None:
    """Play a round as `expert`, so that every kernel is compiled before a table waits for it."""
    bot = LevelBot("expert", None, Effort(1, by_clock=True))
    bot.game_over(_play_a_round(game, options, players, bot.move))


def warm_up_coach(game: str, players: int) -> None:
    from seeno.study.advice import advise  # Only the launch needs it.

    def lowest_after_advice(view: View) -> int:
        advise(view)
        return view["legal"][0]

    _play_a_round(game, {}, players, lowest_after_advice)


def load_plain_levels() -> None:
    for game in GAMES:
        view = _dealt(game, {}, 4).view(0)
        for level in ("normal", "hard"):
            make_bot(level).move(view)


def _dealt(game: str, options: Json, players: int) -> State:
    state = new_game(game, [str(seat) for seat in range(players)], options)
    return state.deal(state.shuffle(Random(0)))


def _play_a_round(game: str, options: Json, players: int, move: Callable[[View], int]) -> View:
    """The first seat makes ``move`` against random players. Answers with its last view."""
    if make_rules(game, options).to_json()["rounds"]:
        options = options | {"rounds": 1}  # A game's last round may need kernels of its own.
    state, others = _dealt(game, options, players), make_bot("random", seed=0)
    while not state.rounds[0].over:
        moves = {seat: (others.move if seat else move)(state.view(seat)) for seat in state.actors}
        state, _ = state.play({seat: int(move) for seat, move in moves.items()})
    return state.view(0)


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
