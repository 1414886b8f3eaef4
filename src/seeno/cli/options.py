"""Options and output that several commands share."""

import json
from collections.abc import Iterable
from typing import Annotated

import typer

from seeno.cli.language import language, say
from seeno.rules import Json
from seeno.rules.names import parse_options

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


def print_json(value: object) -> None:
    """Each message in it becomes a sentence in the terminal's language."""
    # ASCII only, so it reads the same through any console or pipe encoding.
    print(json.dumps(value, default=lambda message: message.render(language())))
