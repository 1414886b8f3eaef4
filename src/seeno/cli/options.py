"""Options that several commands share, their values as people type them, and JSON output."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from seeno.cli.language import language, say
from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.rules.names import parse_options
from seeno.text.typed import fold, parse_int, quote

_BETWEEN_NUMBERS = re.compile(r"[\s,、;]+")
_BETWEEN_ROWS = re.compile(r"[/|・]")

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=say("cli.game"))]
JsonFlag = Annotated[bool, typer.Option("--json", help=say("cli.json"))]
RuleOption = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help=say("cli.rule"))
]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help=say("cli.seed"))]
FileArgument = Annotated[str, typer.Argument(metavar="FILE", help=say("cli.file"))]
SheetGameOption = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help=say("cli.sheet_game"))
]
ThinkOption = Annotated[int | None, typer.Option("--think-ms", metavar="N", help=say("cli.think"))]


def parse_rules(settings: Iterable[str] | None) -> Json:
    """The ``--rule`` options, not yet checked against a game."""
    return parse_options(settings or ())


def read_numbers(place: str, *texts: str) -> list[int]:
    """``place`` names the argument, should a word in it be no number."""
    numbers = []
    for word in filter(None, _BETWEEN_NUMBERS.split(fold(" ".join(texts)))):
        if (number := parse_int(word)) is None:
            raise SeenoError("referee.not_a_number", place=place, word=quote(word))
        numbers.append(number)
    return numbers


def read_rows(place: str, text: str) -> list[list[int]]:
    return [read_numbers(place, row) for row in _BETWEEN_ROWS.split(fold(text).strip("/"))]


@contextmanager
def blaming_variables(context: typer.Context) -> Iterator[None]:
    """An error that gives a flag as its ``name`` names the variable, if the value came from it."""
    try:
        yield
    except SeenoError as error:
        key, params = error.message.key, error.message.params
        for param in context.command.params:
            source = context.get_parameter_source(param.name or "")
            if params.get("name") in param.opts and source and source.name == "ENVIRONMENT":
                raise SeenoError(key, **{**params, "name": str(param.envvar)}) from None
        raise


def print_json(value: object) -> None:
    """Each message in it becomes a sentence in the terminal's language."""
    # ASCII only, so it reads the same through any console or pipe encoding.
    print(json.dumps(value, default=lambda message: message.render(language())))
