"""6 nimmt!: its cards, its rows, its options and variants, and a whole game."""

from seeno.rules.nimmt.cards import (
    HAND_SIZE,
    HIGHEST_CARD,
    ROW_COUNT,
    ROW_LIMIT,
    bullheads,
    check_cards,
    cost,
)
from seeno.rules.nimmt.options import NimmtRules, rows_in, with_a_marker
from seeno.rules.nimmt.rows import Placing, Rows, Spot, cheapest_row
from seeno.rules.nimmt.state import NimmtState

__all__ = [
    "HAND_SIZE",
    "HIGHEST_CARD",
    "ROW_COUNT",
    "ROW_LIMIT",
    "NimmtRules",
    "NimmtState",
    "Placing",
    "Rows",
    "Spot",
    "bullheads",
    "cheapest_row",
    "check_cards",
    "cost",
    "rows_in",
    "with_a_marker",
]
