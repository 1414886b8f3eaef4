"""``seeno play``: a game against bots in the terminal."""

from random import Random, SystemRandom
from typing import TYPE_CHECKING, Annotated

import typer

from seeno.bots import THINK_MS, make_bot
from seeno.cli.language import say
from seeno.cli.options import GameArgument, RuleOption, SeedOption, ThinkOption, parse_rules
from seeno.cli.streams import check_writable, write_output
from seeno.errors import SeenoError
from seeno.records.writing import record_bytes, write_record
from seeno.rules import Rules, make_rules, new_game
from seeno.rules.names import parse_game
from seeno.tables.limits import Limits
from seeno.tables.names import likeness, numbered
from seeno.text.typed import is_printable, quote

if TYPE_CHECKING:
    from seeno.cli.own_bots import WantedBot

USUAL_PLAYERS = 4
USUAL_LEVEL = "easy"
LONGEST_NAME = 40


def register(app: typer.Typer) -> None:
    @app.command("play", help=say("terminal.about"), epilog=say("terminal.example"))
    def play(
        game: GameArgument,
        bots: Annotated[
            list[str] | None,
            typer.Option("--bot", "--bots", metavar="BOT", help=say("terminal.bot")),
        ] = None,
        players: Annotated[
            int | None, typer.Option("--players", metavar="N", help=say("terminal.players"))
        ] = None,
        name: Annotated[
            str | None, typer.Option("--name", metavar="NAME", help=say("terminal.name"))
        ] = None,
        rule: RuleOption = None,
        save: Annotated[
            str | None, typer.Option("--save", metavar="FILE", help=say("terminal.save"))
        ] = None,
        fast: Annotated[bool, typer.Option("--fast", help=say("terminal.fast"))] = False,
        think_ms: ThinkOption = None,
        timeout: Annotated[
            float, typer.Option("--timeout", metavar="SECONDS", help=say("terminal.timeout"))
        ] = Limits().own_bot_seconds,
        seed: SeedOption = None,
    ) -> None:
        from seeno.cli.drawing import line
        from seeno.cli.table import TerminalGame
        from seeno.cli.table_bots import seated_own_bots
        from seeno.cli.table_screen import YOU, Screen

        game, options = parse_game(game), parse_rules(rule)
        wanted = _bots(bots or [], players, make_rules(game, options))
        state = new_game(game, _names(name, wanted), options)
        levels = {seat: bot for seat, (_, bot) in enumerate(wanted, 1) if isinstance(bot, str)}
        own = {seat: bot for seat, (_, bot) in enumerate(wanted, 1) if not isinstance(bot, str)}
        seated = {
            seat: make_bot(level, seed=seed, think_ms=think_ms) for seat, level in levels.items()
        }
        if not 0 < timeout < float("inf"):
            raise SeenoError("bots.bad_effort", name="timeout", value=f"{timeout:g}")
        if save is not None:
            check_writable(save)
        screen = Screen(fast=fast)
        experts = None
        # A seed promises the same moves every time, and a script does not mind waiting.
        if "expert" in levels.values() and seed is None and screen.is_live:
            from seeno.cli.experts import ExpertInWorker, ExpertWorker

            experts = ExpertWorker(state)
            screen.experts_are_ready = experts.is_ready
            for seat, level in levels.items():
                if level == "expert":
                    seated[seat] = ExpertInWorker(experts, think_ms or THINK_MS)
        table = TerminalGame(
            state, seated, SystemRandom() if seed is None else Random(seed), screen
        )
        try:
            with seated_own_bots(own, timeout, seed, screen, lambda: table.state) as own_bots:
                seated.update(own_bots)
                with screen.opened():
                    table.play()
        except (EOFError, KeyboardInterrupt):
            pass
        finally:
            if experts is not None:
                experts.process.stop()
            # Whatever ended the game, the turns that were played are kept.
            saving = save is not None and any(played.turns for played in table.state.rounds)
            if save is not None and saving:
                write_output(save, record_bytes(write_record(table.state, hands_of=[YOU])))
        screen.finish(table.state)
        if save is not None and saving:
            screen.out.print(line("terminal.saved", file=save))


def _bots(given: list[str], players: int | None, rules: Rules) -> "list[WantedBot]":
    """The last one named fills the seats that are left."""
    from seeno.cli.own_bots import WantedBot, read_bots

    bots = read_bots(given, LONGEST_NAME)
    if players is None:
        players = len(bots) + 1 if bots else USUAL_PLAYERS
    rules.check_player_count(players)
    if len(bots) >= players:
        raise SeenoError("terminal.too_many_bots", n=len(bots), players=players)
    return bots + (bots[-1:] or [WantedBot(None, USUAL_LEVEL)]) * (players - 1 - len(bots))


def _names(given: str | None, bots: "list[WantedBot]") -> list[str]:
    name = say("terminal.you") if given is None else given.strip()
    if not (0 < len(name) <= LONGEST_NAME and all(map(is_printable, name))):
        raise SeenoError("terminal.bad_name", name=quote(name), most=LONGEST_NAME)
    names = [name]
    taken = {likeness(name), *(likeness(bot.name) for bot in bots if bot.name)}
    spare = (other for other in say("terminal.bot_names").split() if likeness(other) not in taken)
    for bot in bots:
        names.append(numbered(bot.name, names) if bot.name else next(spare))
    return names
