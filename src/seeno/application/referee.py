"""The referee's rulings as a screen gets them: the facts, and the sentences that tell them."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from seeno.rules import Json
from seeno.rules.events import NoTaker
from seeno.rules.shapes import ShownRow
from seeno.study import referee
from seeno.study.referee import NamesAndRules, PotFacts, RowFacts, Ruling, TieFacts
from seeno.tables.names import clean_name
from seeno.text import Sentence


class ToldStep(TypedDict):
    title: Sentence
    lines: list[Sentence]


class ToldRuling(TypedDict):
    unconfirmed: list[str]
    players: list[str]
    verdict: list[Sentence]
    steps: list[ToldStep]


class PotRuling(PotFacts, ToldRuling):
    """``carried`` is what stays for the next turn."""

    carried: list[int]


class RowRuling(RowFacts, ToldRuling):
    """With ``chooser``, ask again with that seat's row added to ``take``."""

    board_rows: list[ShownRow]


class TieRuling(TieFacts, ToldRuling):
    pass


def names_and_rules(
    names: Sequence[str], rules: Json, confirmed: Sequence[str], longest_name: int
) -> NamesAndRules:
    cleaned = [name.strip() and clean_name(name, longest_name) for name in names]
    return NamesAndRules(cleaned, rules, confirmed)


def rule_on_pot(
    pot: Sequence[int], cards: Sequence[int], given: NamesAndRules, last_turn: bool
) -> PotRuling:
    ruling = referee.judge_geier(pot, cards, given, last_turn)
    ending = ruling.events[-1]
    stays = isinstance(ending, NoTaker) and ending.fate == "carried"
    return {**ruling.facts, **_told(ruling), "carried": list(pot) if stays else []}


def rule_on_rows(
    rows: Sequence[Sequence[int]],
    cards: Sequence[int],
    take: Sequence[int],
    given: NamesAndRules,
    marker: int | None,
) -> RowRuling:
    ruling = referee.judge_nimmt(rows, cards, take, given, marker)
    return {**ruling.facts, **_told(ruling), "board_rows": list(ruling.rows_after)}


def rule_on_totals(
    game: str, totals: Sequence[int], best_prizes: Sequence[int | None] | None, given: NamesAndRules
) -> TieRuling:
    ruling = referee.judge_tie(game, totals, best_prizes, given)
    return {**ruling.facts, **_told(ruling)}


def _told(ruling: Ruling[Mapping[str, object]]) -> ToldRuling:
    return {
        "unconfirmed": list(ruling.unconfirmed),
        "players": list(ruling.players),
        "verdict": [line.to_json() for line in ruling.verdict],
        "steps": [
            {"title": step.title.to_json(), "lines": [line.to_json() for line in step.lines]}
            for step in ruling.steps
        ],
    }
