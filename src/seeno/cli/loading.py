"""The game that a FILE argument holds."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from seeno.cli.language import language, say
from seeno.cli.options import parse_rules
from seeno.cli.streams import read_input
from seeno.errors import SeenoError
from seeno.text import Message
from seeno.text.typed import printable

if TYPE_CHECKING:
    from seeno.records.replay import Replay
    from seeno.records.sheets.understanding import SheetError, SheetQuestion, Understanding

CountingOption = Annotated[
    str | None, typer.Option("--counting", metavar="WAY", help=say("sheet.cli_counting"))
]
DirectionOption = Annotated[
    str | None, typer.Option("--direction", metavar="WAY", help=say("sheet.cli_direction"))
]
ColumnOption = Annotated[
    list[str] | None, typer.Option("--column", metavar="PLACE=KIND", help=say("sheet.cli_column"))
]


def load_game(
    file: str,
    game: str | None = None,
    rule: Iterable[str] | None = None,
    counting: str | None = None,
    direction: str | None = None,
    column: Iterable[str] | None = None,
    *,
    explain: bool = False,
) -> "Replay":
    """Read a record or a sheet. What the sheet misjudged is listed on standard error.

    With ``explain``, so is what was understood of it, even if it is then refused.
    """
    from seeno.records.reading import read_game
    from seeno.records.sheets.understanding import SheetError, parse_understanding

    told = parse_understanding(game, counting, direction, column)
    try:
        reading = read_game(read_input(file), rules=parse_rules(rule), told=told)
    except SheetError as error:
        _tell(_as_flags(error.understood) if explain else [])
        raise _with_flags(error) from None
    _tell([*(_as_flags(reading.understood) if explain else []), *reading.findings])
    return reading.replay


def _tell(messages: Iterable[Message]) -> None:
    for message in messages:
        if message.key == "sheet.counting_in_doubt":
            flags = "--counting rounds | running | countdown"
            message = Message("sheet.cli_answer_with", cause=message, flags=flags)
        elif message.key == "bgstats.points_left":
            message = Message("bgstats.cli_if_bullheads", cause=message, flags="--counting rounds")
        print(printable(message.render(language())), file=sys.stderr)


def _as_flags(understood: "Understanding | None") -> list[Message]:
    """Each part as the flag that would say it, ready to be copied and changed."""
    if understood is None:
        return []
    parts = {name: getattr(understood, name) for name in ("game", "counting", "direction")}
    flags = " ".join(f"--{name} {value}" for name, value in parts.items() if value)
    return [
        Message("sheet.cli_understood", flags=flags),
        *(
            Message(
                "sheet.cli_understood_column",
                setting="{place}={kind}".format(**column)
                + (f":{column['name']}" if column["name"] else ""),
                title=column["title"],
            )
            for column in understood.columns
        ),
    ]


def _flag(question: "SheetQuestion", answer: str) -> str:
    if question["part"] == "rule":
        return " ".join(f"--rule {name}=true" for name in answer.split())
    place = f"{question['place']}=" if question["place"] else ""
    return f"--{question['part']} {place}{answer}"


def _with_flags(error: "SheetError") -> SeenoError:
    """The library's messages also serve the pages, so the flags are added here."""
    if question := error.question:
        flags = " | ".join(_flag(question, answer) for answer in question["answers"])
    elif error.message.params.get("cause") == Message("sheet.after_the_end"):
        flags = "--rule rounds=N | --rule end_score=N"
    else:
        return error
    params = error.message.params
    if "cause" not in params:
        return SeenoError("sheet.cli_answer_with", cause=error.message, flags=flags)
    # Inside the message, so that the error keeps the code which programs know it by.
    cause = Message("sheet.cli_answer_with", cause=params["cause"], flags=flags)
    return SeenoError(error.message.key, **{**params, "cause": cause})
