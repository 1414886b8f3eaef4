"""``seeno backup``: copy the database, even while it is being served."""

import os
from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.cli.options import blaming_variables


def register(app: typer.Typer) -> None:
    @app.command("backup", help=say("serve.backup_about"))
    def backup(
        context: typer.Context,
        target: Annotated[
            str | None, typer.Argument(metavar="[TARGET]", help=say("serve.backup_target"))
        ] = None,
        db: Annotated[
            str | None,
            typer.Option("--db", metavar="PATH_OR_URL", envvar="SEENO_DB", help=say("serve.db")),
        ] = None,
    ) -> None:
        from datetime import datetime
        from pathlib import Path

        from seeno.server.backup import back_up
        from seeno.server.places import describe, is_path, locate

        place = target or "."
        # A final slash means a folder: if that is missing, no file may take its name.
        if is_path(place) and (place.endswith(("/", os.sep)) or Path(place).expanduser().is_dir()):
            place = str(Path(place) / f"seeno-{datetime.now():%Y%m%d-%H%M%S}.db")
        copy = locate(place, "TARGET")
        with blaming_variables(context):
            count = back_up(locate(db), copy)
        print(say("serve.backed_up", n=count, place=describe(copy)))
