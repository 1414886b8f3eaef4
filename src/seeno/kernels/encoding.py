"""Views and moves as numbers for a learner. `docs/engine.md` has the layout, which is a promise.

The environments encode views with this module. `Batch` writes the same numbers from its kernels.
Seats are counted from the observer, who comes first.
"""

import numpy as np
from numpy.typing import NDArray

from seeno.rules import Rules, View
from seeno.rules.geier import NUMBERS, PRIZES
from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT, ROW_LIMIT, NimmtRules, cost

# An action is the number on a card, or one of these.
WAIT = 0
FIRST_ROW = HIGHEST_CARD + 1
ACTIONS = {"nimmt": FIRST_ROW + ROW_COUNT, "geier": len(NUMBERS) + 1}

NOTHING, CARD, ROW, DRAFT = range(4)
_ASKS = {None: NOTHING, "card": CARD, "row": ROW, "draft": DRAFT}
HIDDEN, IN_POT, GONE = range(3)

# Where each part of an observation starts. The parts that have an entry for each seat come last.
ASK, ROUND, TURN = range(3)
ROWS = 3
ROW_HEADS = ROWS + ROW_COUNT * ROW_LIMIT
HELD = ROW_HEADS + ROW_COUNT
SEEN = HELD + HIGHEST_CARD
NIMMT_SEATS = SEEN + HIGHEST_CARD
POT_SUM = 3
PRIZE_STATES = 4
GEIER_SEATS = PRIZE_STATES + len(PRIZES)
# A seat's entry: its total; then its revealed card, or its best prize and its hand.
NIMMT_PER_SEAT = 2
GEIER_PER_SEAT = 2 + len(NUMBERS)


def observation_size(rules: Rules, players: int) -> int:
    if isinstance(rules, NimmtRules):
        markers = 1 if rules.kind_of_rows.has_marker else 0
        return NIMMT_SEATS + NIMMT_PER_SEAT * players + markers
    return GEIER_SEATS + GEIER_PER_SEAT * players


def move_of(action: int) -> int:
    return action - FIRST_ROW if action >= FIRST_ROW else action


def encode_mask(view: View) -> NDArray[np.int8]:
    mask = np.zeros(ACTIONS[view["game"]], np.int8)
    offset = FIRST_ROW if view["ask"] == "row" else 0
    mask[[move + offset for move in view["legal"]] or WAIT] = 1
    return mask


def encode_view(view: View) -> NDArray[np.float32]:
    count = len(view["players"])
    order = [(view["seat"] + step) % count for step in range(count)]
    rest = _nimmt(view, order) if view["game"] == "nimmt" else _geier(view, order)
    return np.array([_ASKS[view["ask"]], view["round"], len(view["turns"]), *rest], np.float32)


def _nimmt(view: View, order: list[int]) -> list[int]:
    rows = view["rows"] or [[]] * ROW_COUNT
    revealed = view["revealed"] or [0] * len(order)
    held, seen = [0] * (HIGHEST_CARD + 1), [0] * (HIGHEST_CARD + 1)
    for card in view["start"]:
        seen[card] = len(order) + 1
    hands = dict(enumerate(view.get("hands", ()))) or {view["seat"]: view["hand"]}
    for number, seat in enumerate(order, 1):
        for card in hands.get(seat, ()):
            held[card] = number
        for card in (revealed[seat], *(turn["cards"][seat] for turn in view["turns"])):
            seen[card] = number
    return [
        *(card for row in rows for card in [*row, *[0] * (ROW_LIMIT - len(row))]),
        *map(cost, rows),
        *held[1:],
        *seen[1:],
        *(number for seat in order for number in (view["scores"][seat], revealed[seat])),
        *_marker(view),
    ]


def _marker(view: View) -> list[int]:
    """The marked row, from 1, or 0 before there are rows. Rules without a marker add nothing."""
    if "marker" not in view:
        return []
    return [0 if view["marker"] is None else view["marker"] + 1]


def _geier(view: View, order: list[int]) -> list[int]:
    states = {turn["prize"]: GONE for turn in view["turns"]} | dict.fromkeys(view["pot"], IN_POT)
    numbers = [sum(view["pot"]), *(states.get(prize, HIDDEN) for prize in PRIZES)]
    best_prizes = view.get("best_prizes") or [0] * len(order)
    for seat in order:
        spent = {turn["cards"][seat] for turn in view["turns"]}
        numbers += [view["scores"][seat], best_prizes[seat], *(n not in spent for n in NUMBERS)]
    return numbers
