"""``seeno play``: a game against bots in the terminal."""

from random import Random, SystemRandom
from typing import Annotated

import typer

from seeno.bots import THINK_MS, make_bot
from seeno.cli.language import say
from seeno.cli.options import GameArgument, RuleOption, SeedOption, ThinkOption, parse_rules
from seeno.cli.streams import check_writable, write_output
from seeno.errors import SeenoError
from seeno.records.writing import record_bytes, write_record
from seeno.rules import Rules, make_rules, new_game
from seeno.rules.names import parse_game
from seeno.text.typed import fold, is_printable, quote

USUAL_PLAYERS = 4
USUAL_LEVEL = "easy"
LONGEST_NAME = 40


def register(app: typer.Typer) -> None:
    @app.command("play", help=say("terminal.about"), epilog=say("terminal.example"))
    def play(
        game: GameArgument,
        bots: Annotated[
            list[str] | None,
            typer.Option("--bot", "--bots", metavar="LEVEL", help=say("terminal.bot")),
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
        seed: SeedOption = None,
    ) -> None:
        from seeno.cli.drawing import line
        from seeno.cli.table import TerminalGame
        from seeno.cli.table_screen import YOU, Screen

        game, options = parse_game(game), parse_rules(rule)
        levels = _levels(bots or [], players, make_rules(game, options))
        state = new_game(game, _names(name, len(levels)), options)
        seated = {
            seat: make_bot(level, seed=seed, think_ms=think_ms)
            for seat, level in enumerate(levels, 1)
        }
        if save is not None:
            check_writable(save)
        screen = Screen(fast=fast)
        experts = None
        # A seed promises the same moves every time, and a script does not mind waiting.
        if "expert" in levels and seed is None and screen.is_live:
            from seeno.cli.experts import ExpertInWorker, ExpertWorker

            experts = ExpertWorker(state)
            screen.experts_are_ready = experts.is_ready
            for seat, level in enumerate(levels, 1):
                if level == "expert":
                    seated[seat] = ExpertInWorker(experts, think_ms or THINK_MS)
        table = TerminalGame(
            state, seated, SystemRandom() if seed is None else Random(seed), screen
        )
        try:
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


def _levels(given: list[str], players: int | None, rules: Rules) -> list[str]:
    """A level for each bot. The last one named fills the seats that are left."""
    levels = [word for entry in given for word in fold(entry).lower().replace(",", " ").split()]
    if players is None:
        players = len(levels) + 1 if levels else USUAL_PLAYERS
    rules.check_player_count(players)
    if len(levels) >= players:
        raise SeenoError("terminal.too_many_bots", n=len(levels), players=players)
    return levels + (levels[-1:] or [USUAL_LEVEL]) * (players - 1 - len(levels))


def _names(given: str | None, bots: int) -> list[str]:
    name = say("terminal.you") if given is None else given.strip()
    if not (0 < len(name) <= LONGEST_NAME and all(map(is_printable, name))):
        raise SeenoError("terminal.bad_name", name=quote(name), most=LONGEST_NAME)
    others = [other for other in say("terminal.bot_names").split() if other.lower() != name.lower()]
    return [name, *others[:bots]]
