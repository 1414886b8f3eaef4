"""``seeno review``: one player's decisions, judged on what they knew."""

from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.cli.loading import ColumnOption, CountingOption, DirectionOption, load_game
from seeno.cli.options import FileArgument, JsonFlag, RuleOption, SheetGameOption, print_json
from seeno.errors import SeenoError

Player = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help=say("review.cli_player"))
]


def register(app: typer.Typer) -> None:
    @app.command("review", help=say("review.cli"))
    def review(
        file: FileArgument,
        player: Player = None,
        every: Annotated[bool, typer.Option("--all", help=say("review.cli_all"))] = False,
        as_json: JsonFlag = False,
        game: SheetGameOption = None,
        rule: RuleOption = None,
        counting: CountingOption = None,
        direction: DirectionOption = None,
        column: ColumnOption = None,
    ) -> None:
        from seeno.cli import coaching, drawing
        from seeno.study.review.decisions import find_seat
        from seeno.study.review.report import Review

        played = load_game(file, game, rule, counting, direction, column)
        if player is None:
            raise SeenoError("review.which_player", names=played.state.players)
        study = Review.of(played, find_seat(played, player))
        report = study.report(coaching.advise_with_progress(study))
        if as_json:
            print_json(report)
        else:
            drawing.show(coaching.review_lines(study, report, every))
