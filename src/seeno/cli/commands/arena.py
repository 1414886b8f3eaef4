"""`seeno arena`: a match between bots."""

from pathlib import Path
from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.cli.options import GameArgument, JsonFlag, RuleOption, SeedOption, parse_rules


def _option(name: str, metavar: str | None = None) -> typer.models.OptionInfo:
    text = say(f"arena.help_{name.replace('-', '_')}")
    option: typer.models.OptionInfo = typer.Option(f"--{name}", metavar=metavar, help=text)
    return option


def register(app: typer.Typer) -> None:
    @app.command(help=say("arena.help"))
    def arena(
        game: GameArgument,
        bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=say("arena.help_bots"))],
        games: Annotated[int, _option("games", "N")] = 1000,
        players: Annotated[int | None, _option("players", "N")] = None,
        rule: RuleOption = None,
        seed: SeedOption = None,
        series: Annotated[int | None, _option("series", "N")] = None,
        work: Annotated[int | None, _option("work", "N")] = None,
        think_ms: Annotated[float | None, _option("think-ms", "MS")] = None,
        timeout: Annotated[float, _option("timeout", "SECONDS")] = 10,
        workers: Annotated[int | None, _option("workers", "N")] = None,
        scheduler: Annotated[str | None, _option("scheduler", "ADDRESS")] = None,
        as_json: JsonFlag = False,
        csv: Annotated[Path | None, _option("csv", "FILE")] = None,
        plot: Annotated[Path | None, _option("plot", "FILE")] = None,
        records: Annotated[Path | None, _option("records", "FOLDER")] = None,
        verbose: Annotated[bool, _option("verbose")] = False,
    ) -> None:
        from seeno.arena.run import Interrupted, StoppedError, run_arena
        from seeno.cli.standings import MatchOutputs, progress_bar, termination_as_ctrl_c

        report = MatchOutputs(as_json, csv, plot)
        try:
            with termination_as_ctrl_c(), progress_bar(games) as progress:
                result = run_arena(
                    game,
                    bots,
                    games,
                    rules=parse_rules(rule),
                    players=players,
                    seed=seed,
                    series=series,
                    work=work,
                    think_ms=think_ms,
                    timeout=timeout,
                    workers=workers,
                    scheduler=scheduler,
                    records=records,
                    verbose=verbose,
                    progress=progress,
                )
        except StoppedError as error:
            raise typer.Exit(report.failed(error)) from None
        except Interrupted as interruption:
            raise typer.Exit(report.interrupted(interruption.result)) from None
        report.show(result)
