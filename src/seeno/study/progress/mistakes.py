"""The kinds of mistake: what a move has about it that the coach's move has not.

One mistake may be of several kinds. Kinds are stored, so a name keeps its meaning.
"""

from collections.abc import Callable, Iterator
from statistics import median
from typing import Literal, TypeAlias, get_args

from seeno.rules import GameId, View
from seeno.rules.geier import NUMBERS, PRIZES
from seeno.rules.nimmt import ROW_LIMIT, cost, rows_in
from seeno.study.advice.figures import Advice

# Within a game the narrower kinds come first, and get a mistake when two fit equally well.
NimmtMistake: TypeAlias = Literal[
    "full_row",
    "too_low",
    "dear_row",
    "cheapest_row",
    "highest_first",
    "lowest_first",
    "wide_gap",
    "puts_off",
    "spends_safe",
    "no_pressure",
    "draft_pick",
]
GeierMistake: TypeAlias = Literal[
    "gives_up_win",
    "carried_pot",
    "spends_sure",
    "minus_too_low",
    "minus_too_high",
    "overpays",
    "underbids",
    "half_hearted",
    "predictable",
]
MistakeKind: TypeAlias = NimmtMistake | GeierMistake
KINDS: dict[GameId, tuple[MistakeKind, ...]] = {
    "nimmt": get_args(NimmtMistake),
    "geier": get_args(GeierMistake),
}

# Chances of taking a row or a pot: one that is hardly there, and a difference that shows.
_UNLIKELY, _CLEARLY_MORE = 0.3, 0.1
_SAFE = 0.05


def kinds_of(view: View, advice: Advice, move: int) -> list[MistakeKind]:
    """What would be wrong with this move, if the advice faults it. It may be nothing nameable."""
    found = set(_BY_GAME[view["game"]](view, advice, move))
    return [kind for kind in KINDS[view["game"]] if kind in found]


def _in_nimmt(view: View, advice: Advice, move: int) -> Iterator[MistakeKind]:
    if view["ask"] == "draft":
        yield "draft_pick"
    elif view["ask"] == "row":
        prices = [cost(row) for row in view["rows"]]
        if prices[move] > prices[advice.favourite.move]:
            yield "dear_row"
        elif prices[move] == min(prices):
            yield "cheapest_row"
    else:
        yield from _of_a_bull_card(view, advice, move)


def _of_a_bull_card(view: View, advice: Advice, card: int) -> Iterator[MistakeKind]:
    rows, played, better = rows_in(view), advice.option(card), advice.favourite
    spot, better_spot = rows.find_spot(card), rows.find_spot(better.move)
    is_riskier = played.takes > better.takes + _CLEARLY_MORE
    if card == max(view["hand"]):
        yield "highest_first"
    if card == min(view["hand"]):
        yield "lowest_first"
    if spot is None:
        if better_spot:
            yield "too_low"
    elif is_riskier:
        yield "full_row" if rows.is_full(spot.row) else "wide_gap"
    elif better_spot is None:
        yield "puts_off"
    elif len(rows[better_spot.row]) == ROW_LIMIT - 1 and better.takes < _UNLIKELY:
        yield "no_pressure"
    elif played.takes < _SAFE:
        yield "spends_safe"


def _in_geier(view: View, advice: Advice, card: int) -> Iterator[MistakeKind]:
    pot, played, usual = sum(view["pot"]), advice.option(card), advice.favourite.move
    if played.certain_win == "gives_up":
        yield "gives_up_win"
    if len(view["pot"]) > 1:
        yield "carried_pot"
    if card > usual and _is_sure(view, card) and _bigger_is_to_come(view):
        yield "spends_sure"
    if pot < 0:
        yield "minus_too_low" if card < usual else "minus_too_high"
    elif card < usual:
        yield "underbids"
    elif played.takes < _UNLIKELY and card <= median(view["hand"]):
        yield "half_hearted"
    else:
        yield "overpays"


def _is_sure(view: View, card: int) -> bool:
    """Whether it is higher than any card that another player still holds."""
    others = (seat for seat in range(len(view["players"])) if seat != view["seat"])
    spent = ({turn["cards"][seat] for turn in view["turns"]} for seat in others)
    return all(card > max({*NUMBERS} - cards) for cards in spent)


def _bigger_is_to_come(view: View) -> bool:
    shown = {*view["pot"], *(turn["prize"] for turn in view["turns"])}
    return any(prize > abs(sum(view["pot"])) for prize in PRIZES if prize not in shown)


_BY_GAME: dict[GameId, Callable[[View, Advice, int], Iterator[MistakeKind]]] = {
    "nimmt": _in_nimmt,
    "geier": _in_geier,
}
