"""Gathers the commands, and turns bad input into one message and exit status 2."""

import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import typer

from seeno.cli import commands
from seeno.cli.language import language, say, take_language
from seeno.errors import SeenoError
from seeno.text.typed import printable

BAD_INPUT = 2


def build() -> typer.Typer:
    app = typer.Typer(
        help=say("cli.about"),
        epilog=say("cli.epilog"),
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    try:
        words = take_language(sys.argv[1:] if arguments is None else arguments)
        if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
            words = ["serve", *words]
        build()(args=words, prog_name="seeno")
    except SeenoError as error:
        print(f"seeno: {printable(error.explain(language()))}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    sys.exit(0)
