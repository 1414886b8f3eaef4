"""``seeno replay``: check a record or a sheet, and tell the game."""

from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.cli.loading import ColumnOption, CountingOption, DirectionOption, load_game
from seeno.cli.options import FileArgument, JsonFlag, RuleOption, SheetGameOption, print_json


def register(app: typer.Typer) -> None:
    @app.command("replay", help=say("cli.replay_about"))
    def replay(
        file: FileArgument,
        as_json: JsonFlag = False,
        brief: Annotated[bool, typer.Option("--brief", help=say("cli.replay_brief"))] = False,
        game: SheetGameOption = None,
        rule: RuleOption = None,
        counting: CountingOption = None,
        direction: DirectionOption = None,
        column: ColumnOption = None,
    ) -> None:
        played = load_game(file, game, rule, counting, direction, column)
        if as_json:
            print_json(played.summary())
            return
        from seeno.cli import drawing
        from seeno.cli.transcript import transcript

        drawing.show(transcript(played, turns=not brief))
