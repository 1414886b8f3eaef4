"""Options and output that several commands share."""

import json
from collections.abc import Iterable
from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.errors import RulesError
from seeno.rules import Json
from seeno.text.typed import fold, parse_int, quote

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=say("cli.game"))]
JsonFlag = Annotated[bool, typer.Option("--json", help=say("cli.json"))]
RuleOption = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help=say("cli.rule"))
]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help=say("cli.seed"))]

_WORDS = {"true": True, "false": False, "null": None, "none": None}


def parse_rules(settings: Iterable[str] | None) -> Json:
    """The ``--rule`` options, not yet checked against a game.

    >>> parse_rules(["rounds=３", "draft=true", "deck=tactics"])
    {'rounds': 3, 'draft': True, 'deck': 'tactics'}
    """
    options: Json = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in fold(setting).lower().partition("="))
        if not equals:
            raise RulesError("cli.bad_rule", setting=quote(setting))
        number = parse_int(value)
        options[name] = _WORDS.get(value, value) if number is None else number
    return options


def print_json(value: object) -> None:
    # ASCII only, so it reads the same through any console or pipe encoding.
    print(json.dumps(value))
