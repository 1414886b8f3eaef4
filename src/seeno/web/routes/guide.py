"""For the guided first game: what each card of a hand would do on the rows as they lie."""

from fastapi import APIRouter

from seeno.rules import Json, View
from seeno.rules.events import Placed, TookRow
from seeno.rules.nimmt import rows_in
from seeno.text import Message
from seeno.web.hooks import TheVisit

router = APIRouter(include_in_schema=False)


@router.get("/api/tables/{code}/prospects")
async def prospects(visit: TheVisit) -> Json:
    view = visit.view()
    cards = view["hand"] if view.get("rows") else []
    return {"step": view["step"], "cards": {card: _prospect(view, card) for card in cards}}


def _prospect(view: View, card: int) -> Json:
    row: int | None
    match rows_in(view).place([card]).landing(card):
        case Placed(row=row, beside=beside):
            words = Message("guide.would_fit", card=card, row=row + 1, beside=beside)
        case TookRow(row=row, bullheads=bullheads):
            cost = Message("game.bullheads", n=bullheads)
            words = Message("guide.would_be_sixth", card=card, row=row + 1, cost=cost)
        case _:
            row, words = None, Message("guide.would_be_too_low", card=card)
    return {"row": row, "say": words.to_json()}
