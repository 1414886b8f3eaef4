"""The options that `seeno contest` and `seeno check` share."""

from typing import TYPE_CHECKING, Annotated

import typer

from seeno.cli.language import say
from seeno.cli.options import parse_rules
from seeno.rules.names import parse_game

if TYPE_CHECKING:
    from seeno.contest.settings import ContestSettings

PLAYERS, TIMEOUT, MEMORY_MB, OUTPUT_KB = 4, 2.0, 2048, 1024


def option(name: str, metavar: str | None = None) -> typer.models.OptionInfo:
    text = say(f"contest.help_{name.replace('-', '_')}", folder="{folder}")
    info: typer.models.OptionInfo = typer.Option(f"--{name}", metavar=metavar, help=text)
    return info


Players = Annotated[int, option("players", "N")]
Timeout = Annotated[float, option("timeout", "SECONDS")]
Memory = Annotated[int, option("memory-mb", "N")]
Output = Annotated[int, option("output-kb", "N")]
Sandbox = Annotated[str | None, option("sandbox", "COMMAND")]


def read_settings(
    game: str,
    rules: list[str] | None,
    players: int,
    timeout: float,
    memory_mb: int,
    output_kb: int,
    sandbox: str | None,
) -> "ContestSettings":
    from seeno.contest.limits import make_limits
    from seeno.contest.settings import make_settings

    limits = make_limits(timeout, memory_mb, output_kb, sandbox)
    return make_settings(parse_game(game), parse_rules(rules), players, limits)
