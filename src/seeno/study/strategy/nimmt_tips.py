"""The tips for 6 nimmt!. Each gives the moves that follow it, and none where it does not apply."""

from typing import NamedTuple

from seeno.rules import View
from seeno.rules.nimmt import ROW_LIMIT, cost, rows_in

# A safe card is at most so far from the end of a row, which has at least so much room.
NEAR, ROOMY = 10, 2
# A card for a row's last place is at most so far from its end.
VERY_NEAR = 4
# A row of up to so many bullheads is worth taking on purpose.
CHEAP = 3
# Cards up to the one and from the other are the hardest to place late in a round.
LOW, HIGH = 25, 85
# The bullheads that it is worth paying for a row that hurts.
EXTRA = 1


class Aimed(NamedTuple):
    """A card of the hand, and the row that it would go to as the table stands."""

    card: int
    row: int
    end: int
    room: int

    @property
    def gap(self) -> int:
        return self.card - self.end


def aimed(view: View) -> list[Aimed]:
    """Without the cards that are too low for every row."""
    if view["ask"] != "card":
        return []
    rows = rows_in(view)
    spots = ((card, rows.find_spot(card)) for card in view["hand"])
    return [
        Aimed(card, spot.row, rows[spot.row][-1], ROW_LIMIT - len(rows[spot.row]))
        for card, spot in spots
        if spot
    ]


def unseen_in_gap(view: View, aim: Aimed) -> list[int]:
    """The cards that somebody else might slip in before this one."""
    played = (card for turn in view["turns"] for card in turn["cards"])
    seen = {*view["start"], *view["hand"], *played}
    return [card for card in range(aim.end + 1, aim.card) if card not in seen]


def own_first(view: View) -> list[int]:
    """The revealed cards, from one's own seat on."""
    revealed, seat = view["revealed"] or [], view["seat"]
    return revealed[seat:] + revealed[:seat]


def harm_by_row(view: View) -> list[int]:
    """For each row that one could take: the bullheads that the higher cards then take."""
    rows, revealed = rows_in(view), own_first(view)
    return [sum(rows.finish_after_taking(revealed, row)[1][1:]) for row in range(len(rows))]


def takes_least(view: View) -> list[int]:
    """What anyone sees: the cards that take no row as the table stands, or the cheapest rows."""
    if view["ask"] == "row":
        prices = [cost(row) for row in view["rows"]]
        return [row for row, price in enumerate(prices) if price == min(prices)]
    return [aim.card for aim in aimed(view) if aim.room]


def safe_row(view: View) -> list[int]:
    return [aim.card for aim in aimed(view) if aim.room >= ROOMY and aim.gap <= NEAR]


def count_gap(view: View) -> list[int]:
    return [aim.card for aim in aimed(view) if len(unseen_in_gap(view, aim)) < aim.room]


def fifth_card(view: View) -> list[int]:
    return [aim.card for aim in aimed(view) if aim.room == 1 and aim.gap <= VERY_NEAR]


def cheap_row(view: View) -> list[int]:
    if view["ask"] != "card" or min(map(cost, view["rows"])) > CHEAP:
        return []
    lowest = min(view["hand"])
    return [] if rows_in(view).find_spot(lowest) or safe_row(view) or count_gap(view) else [lowest]


def keep_for_end(view: View) -> list[int]:
    return [aim.card for aim in aimed(view) if aim.room >= ROOMY and not LOW < aim.card < HIGH]


def row_that_hurts(view: View) -> list[int]:
    if view["ask"] != "row":
        return []
    prices, harm = [cost(row) for row in view["rows"]], harm_by_row(view)
    cheap = [row for row, price in enumerate(prices) if price <= min(prices) + EXTRA]
    most = max(harm[row] for row in cheap)
    if all(harm[row] == most for row in cheap if prices[row] == min(prices)):
        return []
    hurting = [row for row in cheap if harm[row] == most]
    return [row for row in hurting if prices[row] == min(prices[other] for other in hurting)]


TIPS = (safe_row, count_gap, fifth_card, cheap_row, keep_for_end, row_that_hurts)
# What the lessons' words need, so that they say what was measured.
NUMBERS_TOLD = {
    "near": NEAR,
    "short": ROW_LIMIT - ROOMY,
    "very_near": VERY_NEAR,
    "cheap": CHEAP,
    "low": LOW,
    "high": HIGH,
    "extra": EXTRA,
}
