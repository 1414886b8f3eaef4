"""`seeno contest`: a contest among a folder of bots."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from seeno.cli import contest_options as shared
from seeno.cli.contest_options import option
from seeno.cli.language import language, say
from seeno.cli.options import GameArgument, JsonFlag, RuleOption, SeedOption, print_json
from seeno.errors import SeenoError
from seeno.text.typed import fold, printable, quote


def register(app: typer.Typer) -> None:
    @app.command(help=say("contest.help"), epilog=say("contest.example"))
    def contest(
        game: GameArgument,
        folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=say("contest.help_folder"))],
        out: Annotated[Path, option("out", "FOLDER")],
        players: shared.Players = shared.PLAYERS,
        games: Annotated[int, option("games", "N")] = 1000,
        rule: RuleOption = None,
        seed: SeedOption = None,
        landmark: Annotated[list[str] | None, option("landmark", "LEVEL")] = None,
        rank: Annotated[str, option("rank", "score|points")] = "score",
        review: Annotated[int, option("review", "N")] = 12,
        timeout: shared.Timeout = shared.TIMEOUT,
        memory_mb: shared.Memory = shared.MEMORY_MB,
        output_kb: shared.Output = shared.OUTPUT_KB,
        sandbox: shared.Sandbox = None,
        workers: Annotated[int | None, option("workers", "N")] = None,
        scheduler: Annotated[str | None, option("scheduler", "ADDRESS")] = None,
        restart: Annotated[bool, option("restart")] = False,
        ignore_changes: Annotated[bool, option("ignore-changes")] = False,
        as_json: JsonFlag = False,
    ) -> None:
        from seeno.cli import contest_screen
        from seeno.cli.standings import INTERRUPTED, termination_as_ctrl_c
        from seeno.contest.run import run_contest
        from seeno.contest.settings import Contest
        from seeno.contest.workers import Workers

        if rank not in ("score", "points"):
            raise SeenoError("contest.bad_rank", value=quote(rank))
        if review < 0:
            raise SeenoError("contest.bad_review", value=review)
        asked = Contest(
            settings=shared.read_settings(
                game, rule, players, timeout, memory_mb, output_kb, sandbox
            ),
            folder=folder,
            out=out,
            games=games,
            seed=seed,
            landmarks=fold(" ".join(landmark or ())).lower().replace(",", " ").split(),
            ranked_by="points" if rank == "points" else "score",
            review=review,
            restart=restart,
            ignore_changes=ignore_changes,
            language=language(),
        )
        try:
            with termination_as_ctrl_c(), contest_screen.watching() as onlooker:
                result = run_contest(asked, Workers(workers, scheduler), onlooker)
        except KeyboardInterrupt:
            key = "contest.interrupted_restart" if restart else "contest.interrupted"
            print(f"seeno: {say(key)}", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None
        if as_json:
            print_json(contest_screen.as_json(result))
        else:
            contest_screen.print_leaderboard(result)
            print(say("contest.site_written", path=printable(str(out / "index.html"))))
