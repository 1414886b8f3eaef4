"""For the guided first game: what each card of a hand would do on the rows as they lie."""

from typing_extensions import TypedDict

from seeno.rules import View
from seeno.rules.events import Placed, TookRow
from seeno.rules.nimmt import Rows, rows_in
from seeno.text import Message, Sentence


class Prospect(TypedDict):
    row: int | None
    say: Sentence


class Prospects(TypedDict):
    """``cards`` is by the card's number, and is empty where the board has no rows."""

    step: int
    cards: dict[str, Prospect]


def prospects(view: View) -> Prospects:
    if not view.get("rows"):
        return {"step": view["step"], "cards": {}}
    rows = rows_in(view)
    cards = {str(card): _prospect(rows, card) for card in view["hand"]}
    return {"step": view["step"], "cards": cards}


def _prospect(rows: Rows, card: int) -> Prospect:
    row: int | None
    match rows.place([card]).landing(card):
        case Placed(row=row, beside=beside):
            words = Message("guide.would_fit", card=card, row=row + 1, beside=beside)
        case TookRow(row=row, bullheads=bullheads):
            cost = Message("game.bullheads", n=bullheads)
            words = Message("guide.would_be_sixth", card=card, row=row + 1, cost=cost)
        case _:
            row, words = None, Message("guide.would_be_too_low", card=card)
    return {"row": row, "say": words.to_json()}
