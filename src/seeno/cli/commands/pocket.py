"""``seeno pocket``: write the static site."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.text.typed import printable


def register(app: typer.Typer) -> None:
    @app.command("pocket", help=say("pocket.about"))
    def pocket(
        folder: Annotated[str, typer.Argument(metavar="FOLDER", help=say("pocket.folder"))],
        runtime: Annotated[
            str | None,
            typer.Option(
                "--runtime", metavar="FOLDER", envvar="SEENO_PYODIDE", help=say("pocket.runtime")
            ),
        ] = None,
    ) -> None:
        from seeno.pocket.archives import seeno_archive, with_bytecode
        from seeno.pocket.runtime import runtime_files
        from seeno.pocket.site import site_files
        from seeno.pocket.writing import check_folder, write_site

        target = Path(folder).expanduser()
        check_folder(target)
        pyodide = runtime_files(Path(runtime).expanduser() if runtime else None)
        print(say("pocket.building"), file=sys.stderr)
        seeno = seeno_archive()
        archives = with_bytecode(pyodide, seeno)
        if archives is None:
            print(say("pocket.no_node"), file=sys.stderr)
            archives = pyodide["python_stdlib.zip"], seeno
        write_site(target, site_files(pyodide, *archives))
        print(say("pocket.written", folder=printable(str(target))))
