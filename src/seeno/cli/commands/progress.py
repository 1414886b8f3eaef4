"""``seeno progress``: one player's level and habits, over many games."""

from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.cli.options import JsonFlag, print_json

Files = Annotated[
    list[str], typer.Argument(metavar="FILE_OR_FOLDER...", help=say("progress.cli_files"))
]
Player = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help=say("progress.cli_player"))
]


def register(app: typer.Typer) -> None:
    @app.command("progress", help=say("progress.cli"))
    def progress(files: Files, player: Player = None, as_json: JsonFlag = False) -> None:
        from seeno.cli import drawing, own_games, progress_screen

        found = progress_screen.progress_of(own_games.find(files, player))
        if as_json:
            print_json(found)
        else:
            drawing.show(progress_screen.lines(found))
