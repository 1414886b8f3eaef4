"""What one caller may read from a table."""

from dataclasses import dataclass

from seeno.records.writing import GameRecord
from seeno.rules import View
from seeno.rules.shapes import check_asked
from seeno.tables import snapshot
from seeno.tables.errors import ConflictError, ForbiddenError
from seeno.tables.table import Table


@dataclass(frozen=True, slots=True)
class Visit:
    """``seat`` is None for a spectator. ``table`` holds every secret."""

    table: Table
    key: str | None

    @property
    def seat(self) -> int | None:
        return self.table.seat_held_by(self.key)

    def view(self) -> View:
        """Refused in the lobby, and without a seat."""
        return self.table.started().view(self.table.own_seat(self.key))

    def record(self) -> GameRecord:
        """Without what the caller may not know. Refused in the lobby."""
        return snapshot.record(self.table, self.seat)

    def view_for_hint(self) -> View:
        view = self.view()
        if not self.table.hints_allowed:
            raise ForbiddenError("server.hints_off")
        check_asked(view)
        return view

    def seat_to_review(self, named: int | None) -> int:
        """The caller's own, unless another is named."""
        if self.table.status != "finished":
            raise ConflictError("review.still_in_play")
        seat = self.seat if named is None else named
        if seat is None:
            raise ForbiddenError("server.no_seat")
        return seat
