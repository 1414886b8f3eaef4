"""The ``easy`` level: stay close to the end of a short row, as a beginner would."""

from random import Random

from seeno.rules import View
from seeno.rules.nimmt import ROW_LIMIT, Rows, cheapest_row, cost, rows_in

# Bullheads of guesswork added to each card's risk.
GUESSWORK = 2.0
# How often it plays without looking. Otherwise a child who only avoids full rows would seldom win.
CARELESS = 0.3


class EasyNimmtBot:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def move(self, view: View) -> int:
        if view["ask"] == "row":
            return cheapest_row(view["rows"])
        if view["ask"] == "draft":
            return self._rng.choice(view["legal"][len(view["legal"]) // 2 :])
        if self._rng.random() < CARELESS:
            return self._rng.choice(view["legal"])
        rows, rivals = rows_in(view), len(view["players"]) - 1
        return min(
            view["legal"],
            key=lambda card: _risk(rows, rivals, card) + GUESSWORK * self._rng.random(),
        )


def _risk(rows: Rows, rivals: int, card: int) -> float:
    spot = rows.find_spot(card)
    if spot is None:
        return cost(rows[cheapest_row(rows)])
    if rows.is_full(spot.row):
        return cost(rows[spot.row])
    room = ROW_LIMIT - len(rows[spot.row])
    # The wider the gap and the more rivals, the likelier that they fill the row first.
    squeezed_in = rivals * min(1.0, (spot.gap - 1) / 40)
    return (cost(rows[spot.row]) + room) * min(1.0, squeezed_in / (room + 1)) ** room
