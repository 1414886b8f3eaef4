"""`seeno check`: the contest's own check of an entry."""

from pathlib import Path
from typing import Annotated

import typer

from seeno.cli import contest_options as shared
from seeno.cli.language import say
from seeno.cli.options import GameArgument, JsonFlag, RuleOption, print_json
from seeno.errors import SeenoError
from seeno.text.typed import printable

Entries = Annotated[
    list[Path], typer.Argument(metavar="ENTRY...", help=say("contest.help_entries"))
]


def register(app: typer.Typer) -> None:
    @app.command(help=say("contest.help_check"), epilog=say("contest.example_check"))
    def check(
        game: GameArgument,
        paths: Entries,
        players: shared.Players = shared.PLAYERS,
        rule: RuleOption = None,
        timeout: shared.Timeout = shared.TIMEOUT,
        memory_mb: shared.Memory = shared.MEMORY_MB,
        output_kb: shared.Output = shared.OUTPUT_KB,
        sandbox: shared.Sandbox = None,
        as_json: JsonFlag = False,
    ) -> None:
        from seeno.cli import contest_screen
        from seeno.cli.app import FAILED
        from seeno.cli.standings import termination_as_ctrl_c
        from seeno.contest.check import check_entries
        from seeno.contest.entries import entries_at
        from seeno.contest.workers import Workers

        settings = shared.read_settings(game, rule, players, timeout, memory_mb, output_kb, sandbox)
        for path in paths:
            if not path.exists():
                raise SeenoError("arena.no_such_entry", path=printable(str(path)))
        with termination_as_ctrl_c(), contest_screen.watching() as onlooker:
            checks = check_entries(
                settings,
                entries_at(paths),
                Workers(),
                lambda done, of: onlooker.progress("check", done, of),
            )
        if as_json:
            print_json(contest_screen.checks_as_json(checks))
        else:
            contest_screen.print_checks(checks, timeout)
        if any(checked.faults for checked in checks.values()):
            raise typer.Exit(FAILED)
