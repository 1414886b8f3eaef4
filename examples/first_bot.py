"""A bot for each game.

seeno arena nimmt examples/first_bot.py:closest random random random
seeno arena geier examples/first_bot.py:OneUp "cmd:node examples/bot.mjs" --series 100
"""

from seeno import View

FULL_ROW = 5


def bullheads(card: int) -> int:
    if card % 11 == 0:
        return 7 if card == 55 else 5
    return 3 if card % 10 == 0 else 2 if card % 5 == 0 else 1


def closest(view: View) -> int:
    """6 nimmt!: play the card that lands closest behind a row with room."""
    rows = view["rows"]
    if view["ask"] == "row":
        return min(view["legal"], key=lambda row: sum(map(bullheads, rows[row])))

    def danger(card: int) -> int:
        below = [row for row in rows if row[-1] < card]
        if not below:
            return 100
        row = max(below, key=lambda row: row[-1])
        return 200 if len(row) == FULL_ROW else (card - row[-1]) * len(row)

    return min(view["legal"], key=danger)


class OneUp:
    """Hol's der Geier: learn what the others pay for each prize, and pay one more."""

    def __init__(self) -> None:
        self.price: dict[int, int] = {}

    def move(self, view: View) -> int:
        prize = view["pot"][-1]
        wanted = self.price.get(prize, abs(prize)) + 1
        return min((n for n in view["legal"] if n >= wanted), default=min(view["legal"]))

    def game_over(self, view: View) -> None:
        for turn in view["turns"]:
            others = [n for seat, n in enumerate(turn["cards"]) if seat != view["seat"]]
            self.price[turn["prize"]] = max(others)
