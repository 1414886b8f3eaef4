"""What a lesson of 6 nimmt! says about a position. Every sentence is worked out from the view."""

from collections.abc import Callable, Mapping

from seeno.rules import View
from seeno.rules.nimmt import cheapest_row, cost, rows_in
from seeno.study.advice.figures import often
from seeno.study.strategy import nimmt_tips as tips
from seeno.study.strategy.examples import Example, ExampleMove
from seeno.study.strategy.nimmt_tips import Aimed, aimed, unseen_in_gap
from seeno.text import Message

# A card that takes a row less often than this is not faulted for its danger.
_FAIRLY_SAFE = 0.15


def about(example: Example, judged: ExampleMove) -> list[Message]:
    """Where a move leads, whatever the lesson."""
    view, move = example.view, judged.move
    if view["ask"] == "row":
        return [_about_row(view, move)]
    aim = _aim_of(view, move)
    chance = Message("strategy.takes_row", card=move, often=often(judged.takes))
    if example.fails and judged.right:
        return [chance]
    if aim is None:
        return [Message("strategy.too_low", card=move), chance]
    if not aim.room:
        where = Message("strategy.sixth", card=move, end=aim.end, price=_price(view, aim.row))
    else:
        where = Message("strategy.lands", card=move, end=aim.end, n=aim.room)
    said = [where, chance]
    if aim.room and (unseen := unseen_in_gap(view, aim)):
        said.insert(1, Message("strategy.unseen", n=len(unseen)))
    if not judged.right and judged.takes < _FAIRLY_SAFE:
        said.append(Message("strategy.can_wait"))
    return said


def _aim_of(view: View, card: int) -> Aimed | None:
    return next((aim for aim in aimed(view) if aim.card == card), None)


def _placed(view: View, card: int) -> Aimed:
    return next(aim for aim in aimed(view) if aim.card == card)


def _price(view: View, row: int) -> Message:
    return Message("game.bullheads", n=cost(view["rows"][row]))


def _about_row(view: View, row: int) -> Message:
    revealed, price = tips.own_first(view), _price(view, row)
    _, (_, *taken) = rows_in(view).finish_after_taking(revealed, row)
    cards = sorted(card for card, bullheads in zip(revealed[1:], taken, strict=True) if bullheads)
    if not cards:
        return Message("strategy.row_harmless", row=row + 1, price=price)
    harm = Message("game.bullheads", n=sum(taken))
    return Message(
        "strategy.row_harms", row=row + 1, price=price, cards=cards, n=len(cards), harm=harm
    )


def _safe_row(view: View, card: int) -> list[Message]:
    aim = _placed(view, card)
    return [Message("strategy.near_and_roomy", card=card, end=aim.end, gap=aim.gap, room=aim.room)]


def _count_gap(view: View, card: int) -> list[Message]:
    aim = _placed(view, card)
    unseen = unseen_in_gap(view, aim)
    if not unseen:
        return [Message("strategy.gap_is_empty", card=card, end=aim.end)]
    counted = Message("strategy.gap_holds", card=card, end=aim.end, n=len(unseen), unseen=unseen)
    return [counted, Message("strategy.room_is_enough", room=aim.room)]


def _fifth_card(view: View, card: int) -> list[Message]:
    aim = _placed(view, card)
    price = Message("game.bullheads", n=cost([*view["rows"][aim.row], card]))
    return [Message("strategy.fills_row", card=card, end=aim.end, price=price)]


def _cheap_row(view: View, card: int) -> list[Message]:
    return [Message("strategy.pay_now", card=card, price=_price(view, cheapest_row(view["rows"])))]


def _keep_for_end(view: View, card: int) -> list[Message]:
    end = _placed(view, card).end
    if card <= tips.LOW:
        return [Message("strategy.low_goes_now", card=card, end=end)]
    return [Message("strategy.high_goes_now", card=card, end=end)]


def _row_that_hurts(view: View, row: int) -> list[Message]:
    return [_about_row(view, row)]


def _row_may_vanish(view: View, card: int) -> Message | None:
    """The card's row is the cheapest, and without it the card would be a sixth."""
    aim, rows = _placed(view, card), rows_in(view)
    if cost(rows[aim.row]) > min(map(cost, rows)):
        return None
    spot = rows.after_taking(0, aim.row).find_spot(card)
    if spot is None or not rows.is_full(spot.row):
        return None
    return Message("strategy.row_may_vanish", card=card, end=aim.end, full=rows[spot.row][-1])


def _may_be_squeezed(view: View, card: int) -> Message | None:
    aim = _placed(view, card)
    unseen = unseen_in_gap(view, aim)
    if not unseen:
        return None
    price = _price(view, aim.row)
    return Message("strategy.squeezed", card=card, unseen=unseen, n=len(unseen), price=price)


def _another_may_fit(view: View, card: int) -> Message | None:
    if not any(aim.room >= tips.ROOMY for aim in aimed(view)):
        return None
    price = _price(view, cheapest_row(view["rows"]))
    return Message("strategy.no_need_to_pay", card=card, price=price)


def _gap_is_too_wide(view: View, card: int) -> Message | None:
    aim = _placed(view, card)
    unseen = len(unseen_in_gap(view, aim))
    if unseen <= tips.NEAR or aim.room >= len(view["players"]):
        return None
    return Message("strategy.too_far", card=card, end=aim.end, unseen=unseen, room=aim.room)


def _hurts_oneself(view: View, row: int) -> Message | None:
    """Some of one's own cards would be left without a place, and not after the cheapest row."""
    stranded = _stranded(view, row)
    if len(stranded) <= len(_stranded(view, cheapest_row(view["rows"]))):
        return None
    return Message("strategy.strands_you", row=row + 1, cards=stranded)


def _stranded(view: View, row: int) -> list[int]:
    rows, _ = rows_in(view).finish_after_taking(tips.own_first(view), row)
    spots = ((card, rows.find_spot(card)) for card in view["hand"])
    return [card for card, spot in spots if spot is None or rows.is_full(spot.row)]


# Why a move that follows the tip is good here.
HOLDS: Mapping[str, Callable[[View, int], list[Message]]] = {
    "safe_row": _safe_row,
    "count_gap": _count_gap,
    "fifth_card": _fifth_card,
    "cheap_row": _cheap_row,
    "keep_for_end": _keep_for_end,
    "row_that_hurts": _row_that_hurts,
}
# What speaks against that move here, if the lesson can name anything.
FAILS: Mapping[str, Callable[[View, int], Message | None]] = {
    "safe_row": _row_may_vanish,
    "count_gap": _row_may_vanish,
    "fifth_card": _may_be_squeezed,
    "cheap_row": _another_may_fit,
    "keep_for_end": _gap_is_too_wide,
    "row_that_hurts": _hurts_oneself,
}
