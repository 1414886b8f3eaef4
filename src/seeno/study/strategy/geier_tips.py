"""The tips for Hol's der Geier. Each gives the cards that follow it: none where it cannot apply."""

from seeno.rules import View
from seeno.rules.geier import NUMBERS, PRIZES

# Cards from the one number up are worth a pot from the other.
HIGH_CARD, WORTHY_POT = 12, 4
# From this pot on, the others play their best cards.
BIG_POT = 6


def prizes_to_come(view: View) -> list[int]:
    shown = {*view["pot"], *(turn["prize"] for turn in view["turns"])}
    return [prize for prize in PRIZES if prize not in shown]


def hands_of_others(view: View) -> list[set[int]]:
    others = (seat for seat in range(len(view["players"])) if seat != view["seat"])
    return [{*NUMBERS} - {turn["cards"][seat] for turn in view["turns"]} for seat in others]


def best_of_others(view: View) -> int:
    return max(map(max, hands_of_others(view)))


def sure_cards(view: View) -> list[int]:
    best = best_of_others(view)
    return [card for card in view["hand"] if card > best]


def matching_card(view: View) -> int:
    """The card whose place in the hand is the pot's place among the stakes that are left."""
    stake = abs(sum(view["pot"]))
    return view["hand"][sum(abs(prize) < stake for prize in prizes_to_come(view))]


def card_worth(view: View) -> list[int]:
    pot = sum(view["pot"])
    if pot <= 0:
        return []
    return _unless_all(view, [c for c in view["hand"] if (c >= HIGH_CARD) == (pot >= WORTHY_POT)])


def minus_pot(view: View) -> list[int]:
    pot = sum(view["pot"])
    if pot >= 0:
        return []
    nearest_first = sorted(view["hand"], key=lambda card: (abs(card + 2 * pot), -card))
    return _unless_all(view, sorted(nearest_first[:2]))


def sure_card(view: View) -> list[int]:
    pot, sure = sum(view["pot"]), sure_cards(view)
    if pot > 0 and sum(prize > pot for prize in prizes_to_come(view)) < len(sure):
        return sure[:1]
    return _unless_all(view, [card for card in view["hand"] if card not in sure])


def let_it_go(view: View) -> list[int]:
    is_beaten = max(view["hand"]) < best_of_others(view)
    return [min(view["hand"])] if sum(view["pot"]) >= BIG_POT and is_beaten else []


def carried_pot(view: View) -> list[int]:
    is_biggest = sum(view["pot"]) > max([0, *prizes_to_come(view)])
    return [max(view["hand"])] if len(view["pot"]) > 1 and is_biggest else []


def mix(view: View) -> list[int]:
    place = view["hand"].index(matching_card(view))
    return view["hand"][max(place - 1, 0) : place + 2]


def _unless_all(view: View, cards: list[int]) -> list[int]:
    """A tip that rules no card out does not apply."""
    return cards if len(cards) < len(view["hand"]) else []


TIPS = (card_worth, minus_pot, sure_card, let_it_go, carried_pot, mix)
# What the lessons' words need, so that they say what was measured.
NUMBERS_TOLD = {"high": HIGH_CARD, "worthy": WORTHY_POT, "big": BIG_POT}
