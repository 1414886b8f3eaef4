"""Models of a child who knows the rules, to check that `easy` can be beaten.

seeno arena nimmt benchmarks/beginners.py:any_safe_card easy easy easy --games 2000
"""

from random import Random

from seeno.rules import View
from seeno.rules.nimmt import ROW_LIMIT, cheapest_row, rows_in


def any_safe_card(view: View) -> int:
    """6 nimmt!: any card that would take no row as the table stands."""
    if view["ask"] == "row":
        return cheapest_row(view["rows"])
    return Random(str(view)).choice(list(_safe_gaps(view)) or view["legal"])


def closest_safe_card(view: View) -> int:
    """6 nimmt!: of those cards, the one nearest to its row."""
    gaps = _safe_gaps(view) if view["ask"] == "card" else {}
    return min(gaps, key=gaps.__getitem__) if gaps else any_safe_card(view)


def big_for_big(view: View) -> int:
    """Hol's der Geier: any card from the higher half of the hand for a big pot, else the lower."""
    hand, half = sorted(view["legal"]), (len(view["legal"]) + 1) // 2
    is_big = not -3 < sum(view["pot"]) < 6
    return Random(str(view)).choice(hand[-half:] if is_big else hand[:half])


def _safe_gaps(view: View) -> dict[int, int]:
    rows = view["rows"]
    spots = {card: rows_in(view).find_spot(card) for card in view["legal"]}
    return {card: s.gap for card, s in spots.items() if s and len(rows[s.row]) < ROW_LIMIT}
