"""Even/Odd: the marked row takes only cards that are even or odd as its last card is."""

from seeno.rules.nimmt.rows import Rows


class EvenOdd(Rows):
    has_marker = True

    def refuses(self, row: int, card: int) -> str | None:
        if row == self.marker and card % 2 != self.cards[row][-1] % 2:
            return self.marker_word()
        return None

    def next_marker(self) -> int:
        others = [row for row in range(len(self)) if row != self.marker]
        return min(others, key=lambda row: self[row][-1])

    def marker_word(self) -> str:
        assert self.marker is not None
        return "odd" if self[self.marker][-1] % 2 else "even"
