"""``seeno import`` and ``seeno export``: a sheet as a record, and a record as a sheet."""

import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from seeno.cli.language import language, say
from seeno.cli.loading import ColumnOption, CountingOption, DirectionOption, load_game
from seeno.cli.options import FileArgument, JsonFlag, RuleOption, SheetGameOption
from seeno.cli.streams import STANDARD_STREAM, write_output
from seeno.errors import SeenoError
from seeno.records.writing import record_bytes
from seeno.text.typed import fold, printable


def register(app: typer.Typer) -> None:
    @app.command("import", help=say("sheet.import_about"))
    def import_(
        file: FileArgument,
        game: SheetGameOption = None,
        rule: RuleOption = None,
        counting: CountingOption = None,
        direction: DirectionOption = None,
        column: ColumnOption = None,
        output: Annotated[
            str | None, typer.Option("--output", "-o", metavar="FILE", help=say("sheet.output"))
        ] = None,
        explain: Annotated[bool, typer.Option("--explain", help=say("sheet.cli_explain"))] = False,
        _json: JsonFlag = False,
    ) -> None:
        _check_apart(file, output)
        played = load_game(file, game, rule, counting, direction, column, explain=explain)
        write_output(output or STANDARD_STREAM, record_bytes(played.record()))

    @app.command("export", help=say("sheet.export_about"))
    def export(
        file: FileArgument,
        output: Annotated[
            str | None, typer.Option("--output", "-o", metavar="FILE", help=say("sheet.output"))
        ] = None,
        format: Annotated[
            str | None, typer.Option("--format", metavar="FORMAT", help=say("sheet.format"))
        ] = None,
        game: SheetGameOption = None,
        rule: RuleOption = None,
        counting: CountingOption = None,
        direction: DirectionOption = None,
        column: ColumnOption = None,
    ) -> None:
        from seeno.records.sheets.export import export_sheet, parse_format

        _check_apart(file, output)
        output = output or STANDARD_STREAM
        typed = format or Path(output).suffix.lstrip(".") or "csv"
        if fold(typed).lower() in ("bgsplay", "bgstats"):
            from seeno.records.bgstats.games import export_play

            played = load_game(file, game, rule, counting, direction, column)
            write_output(output, export_play(played, _last_saved(file)))
            return
        kind = parse_format(typed)
        if kind == "xlsx" and output == STANDARD_STREAM and sys.stdout.isatty():
            raise SeenoError("sheet.needs_output")
        played = load_game(file, game, rule, counting, direction, column)
        write_output(output, export_sheet(played, kind, language()))


def _last_saved(file: str) -> datetime:
    """The nearest thing to a date that a record has."""
    if file == STANDARD_STREAM:
        return datetime.now()
    return datetime.fromtimestamp(Path(file).stat().st_mtime)


def _check_apart(file: str, output: str | None) -> None:
    """The result never replaces the file that it came from."""
    paths = [Path(name) for name in (file, output) if name and name != STANDARD_STREAM]
    if len(paths) == 2 and all(map(os.path.exists, paths)) and paths[0].samefile(paths[1]):
        raise SeenoError("sheet.same_file", file=printable(file))
