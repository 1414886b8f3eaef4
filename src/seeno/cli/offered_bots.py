"""The bots that ``seeno serve --bot`` offers in the lobby."""

from collections.abc import Sequence

from seeno.arena.entrants import Entrant
from seeno.bots import LEVELS
from seeno.cli import own_bots
from seeno.errors import SeenoError
from seeno.rules import GAMES
from seeno.server.own_bots import OwnBot
from seeno.tables.limits import Limits
from seeno.tables.names import likeness
from seeno.text import Message
from seeno.text.typed import quote


def bots_to_offer(given: Sequence[str], limits: Limits) -> tuple[OwnBot, ...]:
    """Each is loaded and tried in every game."""
    wanted: dict[str, tuple[str, Entrant]] = {}
    for name, bot in own_bots.read_bots(given, limits.name_length):
        if name is None or isinstance(bot, str):
            raise SeenoError("own_bots.is_a_level", level=quote(bot))
        if likeness(name) in LEVELS or wanted.setdefault(likeness(name), (name, bot))[1] != bot:
            raise SeenoError("own_bots.name_taken", name=quote(name))
    with own_bots.unwinding_on_signals(0):
        return tuple(_tried(name, bot, limits.own_bot_seconds) for name, bot in wanted.values())


def _tried(name: str, entrant: Entrant, seconds: float) -> OwnBot:
    faults = own_bots.try_games(name, entrant, list(GAMES), seconds)
    games = tuple(game for game in GAMES if game not in faults)
    if not games:
        own_bots.check_program_runs(name, entrant, next(iter(faults.values())))
    for game, fault in faults.items():
        title = Message(f"game.{game}")
        if games:
            # A traceback would look like trouble, and knowing one game is none.
            own_bots.report(Message("own_bots.not_offered", name=name, game=title), fault.brief)
        else:
            own_bots.report(Message("own_bots.offered_anyway", name=name, game=title), fault)
    # One that failed everywhere may need certain rules, or more players.
    return OwnBot(name, entrant, games or tuple(GAMES))
