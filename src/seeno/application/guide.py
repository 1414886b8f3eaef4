"""For the guided first game: what each card of a hand would do on the rows as they lie."""

from typing_extensions import TypedDict

from seeno.rules import View
from seeno.rules.events import MustChoose, PassedRow, Placed, TookRow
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
    placing = rows.place([card])
    landing = placing.landing(card)
    match landing or placing.events[-1]:
        case Placed(row=row, beside=beside, end="back"):
            words = Message("guide.would_fit", card=card, row=row + 1, beside=beside)
        case Placed(row=row, beside=beside):
            words = Message("guide.would_fit_in_front", card=card, row=row + 1, beside=beside)
        case TookRow(row=row, bullheads=bullheads):
            cost = Message("game.bullheads", n=bullheads)
            words = Message("guide.would_be_sixth", card=card, row=row + 1, cost=cost)
        case MustChoose(why="too_low"):
            words = Message("guide.would_be_too_low", card=card)
        case _:
            words = Message("guide.would_fit_nowhere", card=card)
    first = placing.events[0]
    if isinstance(first, PassedRow) and first.row == rows.marker:
        marker = Message(f"game.marker_{rows.marker_word()}")
        words = Message("guide.would_pass_marker", row=first.row + 1, marker=marker, then=words)
    return {"row": landing.row if landing else None, "say": words.to_json()}
