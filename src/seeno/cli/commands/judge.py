"""``seeno judge``: a ruling on one turn, or on final totals, with its steps."""

import re
import sys
from collections.abc import Iterable, Mapping
from typing import Annotated

import typer

from seeno.cli.language import language, say
from seeno.cli.options import JsonFlag, RuleOption, parse_rules, print_json, read_numbers, read_rows
from seeno.errors import SeenoError
from seeno.records.narration import unconfirmed_note
from seeno.rules.names import parse_game
from seeno.rules.nimmt import ROW_COUNT, NimmtRules, cost
from seeno.study.referee import NamesAndRules, RowFacts, Ruling, judge_geier, judge_nimmt, judge_tie
from seeno.text import Message
from seeno.text.typed import fold, parse_int, printable

_BETWEEN_NAMES = re.compile(r"[,，、]")
# So that a total such as -3 is a number and not an unknown option.
_WITH_NEGATIVES = {"ignore_unknown_options": True}
_UNKNOWN = re.compile(r"(\b[xX]\b|\?)")

Cards = Annotated[list[str], typer.Argument(metavar="CARD...", help=say("referee.cli_cards"))]
Names = Annotated[str, typer.Option("--names", metavar="A,B", help=say("referee.cli_names"))]
Confirmed = Annotated[
    list[str] | None, typer.Option("--confirmed", metavar="RULE", help=say("referee.cli_confirmed"))
]


def register(app: typer.Typer) -> None:
    judge = typer.Typer(help=say("referee.cli"), rich_markup_mode=None)
    judge.command(help=say("referee.cli_geier"))(geier)
    judge.command(help=say("referee.cli_nimmt"))(nimmt)
    judge.command(help=say("referee.cli_tie"), context_settings=_WITH_NEGATIVES)(tie)
    app.add_typer(judge, name="judge")


def geier(
    cards: Cards,
    pot: Annotated[list[str], typer.Option(metavar="2,-5", help=say("referee.cli_pot"))],
    last_turn: Annotated[bool, typer.Option("--last-turn", help=say("referee.last_turn"))] = False,
    names: Names = "",
    rule: RuleOption = None,
    confirmed: Confirmed = None,
    as_json: JsonFlag = False,
) -> None:
    given = _names_and_rules(names, rule, confirmed)
    _tell(
        judge_geier(read_numbers("--pot", *pot), read_numbers("CARD", *cards), given, last_turn),
        as_json,
    )


def nimmt(
    cards: Cards,
    rows: Annotated[str, typer.Option(metavar='"12 14/37/43/58"', help=say("referee.cli_rows"))],
    take: Annotated[
        list[str] | None, typer.Option(metavar="ROW", help=say("referee.cli_take"))
    ] = None,
    marker: Annotated[
        str | None, typer.Option(metavar="ROW", help=say("referee.cli_marker"))
    ] = None,
    names: Names = "",
    rule: RuleOption = None,
    as_json: JsonFlag = False,
) -> None:
    table = read_rows("--rows", rows)
    played, given = read_numbers("CARD", *cards), _names_and_rules(names, rule, None)
    chosen = [row - 1 for row in read_numbers("--take", *take or ())]
    for row in chosen:
        if row not in range(ROW_COUNT):
            raise SeenoError("referee.bad_take", row=row + 1)
    marked = None if marker is None else _read_marker(marker)
    if marked is None and NimmtRules.from_json(given.options).kind_of_rows.has_marker:
        raise SeenoError("referee.marker_missing")
    ruling = judge_nimmt(table, played, chosen, given, marked)
    while (seat := ruling.facts.get("chooser")) is not None:
        chosen.append(_ask_row(ruling, ruling.players[seat], played[seat], can_ask=not as_json))
        ruling = judge_nimmt(table, played, chosen, given, marked)
    _tell(ruling, as_json)
    if not as_json:
        print(f"\n{say('referee.rows_after')}", *_row_lines(ruling), sep="\n")


def tie(
    totals: Annotated[
        list[str], typer.Argument(metavar="TOTAL...", help=say("referee.cli_totals"))
    ],
    game: Annotated[str, typer.Option("--game", metavar="GAME", help=say("cli.game"))] = "geier",
    best: Annotated[
        list[str] | None, typer.Option(metavar="7,9,x", help=say("referee.cli_best"))
    ] = None,
    names: Names = "",
    rule: RuleOption = None,
    confirmed: Confirmed = None,
    as_json: JsonFlag = False,
) -> None:
    best_prizes = _read_best(best) if best else None
    given = _names_and_rules(names, rule, confirmed)
    ruling = judge_tie(parse_game(game), read_numbers("TOTAL", *totals), best_prizes, given)
    _tell(ruling, as_json)
    if "undecided" in ruling.facts and not as_json:
        print(f"\n{say('referee.cli_add_best')}")


def _read_marker(text: str) -> int:
    row = parse_int(text)
    if row is None or not 1 <= row <= ROW_COUNT:
        raise SeenoError("referee.bad_marker", row=printable(text))
    return row - 1


def _read_best(texts: Iterable[str]) -> list[int | None]:
    best: list[int | None] = []
    for part in _UNKNOWN.split(fold(" ".join(texts))):
        best += [None] if _UNKNOWN.fullmatch(part) else read_numbers("--best", part)
    return best


def _names_and_rules(
    names: str, rules: list[str] | None, confirmed: Iterable[str] | None
) -> NamesAndRules:
    players = [name.strip() for name in _BETWEEN_NAMES.split(names)] if names else []
    return NamesAndRules(
        players, parse_rules(rules), [fold(rule).lower() for rule in confirmed or ()]
    )


def _ask_row(ruling: Ruling[RowFacts], name: str, card: int, can_ask: bool) -> int:
    costs = [
        Message("referee.row_costs", n=number, cost=Message("game.bullheads", n=cost(row)))
        for number, row in enumerate(ruling.facts["rows"], 1)
    ]
    unanswered = SeenoError("referee.take_missing", name=name, card=card, costs=costs)
    if not (can_ask and sys.stdin.isatty()):
        raise unanswered
    print(_line(ruling.verdict[-1]), *_row_lines(ruling), sep="\n")
    while True:
        try:
            row = parse_int(input(_line(Message("referee.cli_which_row", name=name)) + " "))
        except EOFError:
            raise unanswered from None
        if row is not None and 1 <= row <= ROW_COUNT:
            print()
            return row - 1


def _row_lines(ruling: Ruling[RowFacts]) -> list[str]:
    lines = []
    for number, row in enumerate(ruling.rows_after, 1):
        cards = " ".join(f"{card:>3}" for card in row["cards"])
        heads = say("game.bullheads", n=row["bullheads"])
        word = row.get("marker")
        marker = "  [" + say(f"game.marker_{word}") + "]" if word else ""
        lines.append(f"  {say('game.row', n=number)}  {cards:<19}  {heads}{marker}")
    return lines


def _tell(ruling: Ruling[Mapping[str, object]], as_json: bool) -> None:
    if as_json:
        print_json(ruling.answer())
        return
    print(*map(_line, ruling.verdict), "", sep="\n")
    for number, step in enumerate(ruling.steps, 1):
        print(f"{number}. {_line(step.title)}", *map(_line, step.lines), sep="\n   ")
    if ruling.unconfirmed:
        print(f"\n{_line(unconfirmed_note(ruling.unconfirmed))}")


def _line(message: Message) -> str:
    return printable(message.render(language()))
