"""What a lesson of Hol's der Geier says about a position. All of it is worked out from the view."""

from collections.abc import Callable, Mapping

from seeno.rules import View
from seeno.study.advice.figures import often
from seeno.study.strategy import geier_tips as tips
from seeno.study.strategy.examples import Example, ExampleMove
from seeno.study.strategy.geier_tips import best_of_others, prizes_to_come, sure_cards
from seeno.text import Message, signed


def about(example: Example, judged: ExampleMove) -> list[Message]:
    """Where a card leads, whatever the lesson. A sure card that is right needs no chance."""
    view, card = example.view, judged.move
    if judged.right and card in sure_cards(view):
        return []
    said = [Message("strategy.takes_pot", card=card, pot=_pot(view), often=often(judged.takes))]
    if not example.fails and card > max(one.move for one in example.moves if one.right):
        said.append(Message("strategy.better_kept"))
    return said


def _pot(view: View) -> str:
    return signed(sum(view["pot"]))


def _best_to_come(view: View) -> int:
    return max([0, *prizes_to_come(view)])


def _card_worth(view: View, card: int) -> list[Message]:
    if card >= tips.HIGH_CARD:
        return [Message("strategy.worth_it", card=card, pot=_pot(view))]
    high = [held for held in view["hand"] if held >= tips.HIGH_CARD]
    prize = signed(_best_to_come(view))
    return [Message("strategy.not_worth_it", card=card, pot=_pot(view), high=high, prize=prize)]


def _minus_pot(view: View, card: int) -> list[Message]:
    size = -sum(view["pot"])
    return [Message("strategy.twice", card=card, size=size, twice=2 * size)]


def _sure_card(view: View, card: int) -> list[Message]:
    sure = sure_cards(view)[0]
    counted = Message("strategy.is_sure", card=sure, best=best_of_others(view))
    if card == sure:
        return [counted, Message("strategy.spend_sure", pot=_pot(view))]
    return [counted, Message("strategy.keep_sure", prize=signed(_best_to_come(view)))]


def _let_it_go(view: View, card: int) -> list[Message]:
    best, own = best_of_others(view), max(view["hand"])
    return [Message("strategy.outgunned", best=best, own=own, card=card)]


def _carried_pot(view: View, card: int) -> list[Message]:
    parts = [signed(prize) for prize in view["pot"]]
    return [Message("strategy.adds_up", parts=parts, pot=_pot(view), card=card)]


def _mix(view: View, card: int) -> list[Message]:
    return [Message("strategy.all_good", cards=tips.mix(view), card=card)]


def _nothing_to_save_for(view: View, card: int) -> Message | None:
    if card >= tips.HIGH_CARD or _best_to_come(view) >= sum(view["pot"]):
        return None
    return Message("strategy.nothing_to_save_for", pot=_pot(view))


def _others_hold_more(view: View, card: int) -> Message | None:
    held = [number for hand in tips.hands_of_others(view) for number in hand]
    higher = sum(number > card for number in held)
    if 3 * higher < 2 * len(held):
        return None
    return Message("strategy.others_hold_more", card=card, higher=higher, held=len(held))


def _minus_costs_more(view: View, _card: int) -> Message | None:
    prize = _best_to_come(view)
    if not 0 < prize < -sum(view["pot"]):
        return None
    sure = sure_cards(view)[0]
    return Message("strategy.minus_costs_more", card=sure, pot=_pot(view), prize=signed(prize))


def _others_may_tie(view: View, _card: int) -> Message | None:
    best = best_of_others(view)
    holders = sum(best in hand for hand in tips.hands_of_others(view))
    return Message("strategy.may_tie", best=best, holders=holders) if holders > 1 else None


def _may_be_matched(view: View, card: int) -> Message | None:
    holders = sum(max(hand) == card for hand in tips.hands_of_others(view))
    return Message("strategy.may_be_matched", card=card, n=holders) if holders else None


def _nothing_to_hide(view: View, _card: int) -> Message | None:
    sure = sure_cards(view)
    if len(sure) != 1 or sum(view["pot"]) <= _best_to_come(view):
        return None
    return Message("strategy.nothing_to_hide", card=sure[0], pot=_pot(view))


# Why a card that follows the tip is good here.
HOLDS: Mapping[str, Callable[[View, int], list[Message]]] = {
    "card_worth": _card_worth,
    "minus_pot": _minus_pot,
    "sure_card": _sure_card,
    "let_it_go": _let_it_go,
    "carried_pot": _carried_pot,
    "mix": _mix,
}
# What speaks against the highest such card here, if the lesson can name anything.
FAILS: Mapping[str, Callable[[View, int], Message | None]] = {
    "card_worth": _nothing_to_save_for,
    "minus_pot": _others_hold_more,
    "sure_card": _minus_costs_more,
    "let_it_go": _others_may_tie,
    "carried_pot": _may_be_matched,
    "mix": _nothing_to_hide,
}
