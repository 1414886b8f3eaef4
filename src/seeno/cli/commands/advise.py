"""``seeno advise``: the coach's advice for a position at a real table."""

import re
from typing import Annotated

import typer

from seeno.cli.language import say
from seeno.cli.options import JsonFlag, RuleOption, parse_rules, print_json, read_numbers, read_rows
from seeno.errors import SeenoError
from seeno.rules import View
from seeno.text.typed import fold, quote

_AFTER_PRIZE = re.compile(r"[:/|]")

Players = Annotated[int, typer.Option("--players", metavar="N", help=say("coach.cli_players"))]


def register(app: typer.Typer) -> None:
    advise = typer.Typer(help=say("coach.cli"), rich_markup_mode=None)
    advise.command(help=say("coach.cli_nimmt"))(nimmt)
    advise.command(help=say("coach.cli_geier"))(geier)
    app.add_typer(advise, name="advise")


def nimmt(
    rows: Annotated[str, typer.Option(metavar='"12 14/37/43/58"', help=say("coach.cli_rows"))],
    players: Players,
    hand: Annotated[
        list[str] | None, typer.Argument(metavar="CARD...", help=say("coach.cli_hand"))
    ] = None,
    seen: Annotated[str, typer.Option(metavar="5,20", help=say("coach.cli_seen"))] = "",
    revealed: Annotated[str, typer.Option(metavar="3,44", help=say("coach.cli_revealed"))] = "",
    marker: Annotated[int | None, typer.Option(metavar="ROW", help=say("coach.cli_marker"))] = None,
    rule: RuleOption = None,
    as_json: JsonFlag = False,
) -> None:
    from seeno.study.advice.typed import nimmt_position

    view = nimmt_position(
        players,
        read_rows("--rows", rows),
        read_numbers("CARD", *hand or ()),
        seen=read_numbers("--seen", seen),
        revealed=read_numbers("--revealed", revealed),
        marker=None if marker is None else marker - 1,
        rules=parse_rules(rule),
    )
    _tell(view, as_json)


def geier(
    prize: Annotated[str, typer.Option(metavar="6", help=say("coach.cli_prize"))],
    players: Players,
    turn: Annotated[
        list[str] | None, typer.Option(metavar='"9: 15 14 2"', help=say("coach.cli_turn"))
    ] = None,
    rule: RuleOption = None,
    as_json: JsonFlag = False,
) -> None:
    from seeno.study.advice.typed import geier_position

    prizes = read_numbers("--prize", prize)
    if len(prizes) != 1:
        raise SeenoError("coach.one_prize", typed=quote(prize))
    turns = [read_numbers("--turn", *_AFTER_PRIZE.split(fold(text))) for text in turn or ()]
    _tell(geier_position(players, prizes[0], turns, rules=parse_rules(rule)), as_json)


def _tell(view: View, as_json: bool) -> None:
    from seeno.application.advice import hint_for
    from seeno.cli import coaching, drawing

    hint = hint_for(view)
    if as_json:
        print_json(hint)
    else:
        drawing.show(coaching.hint_lines(hint))
