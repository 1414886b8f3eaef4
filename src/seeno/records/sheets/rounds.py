"""A sheet's lines, sorted into rounds, turns and rows of totals."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

from seeno.records.sheets.cells import Cell
from seeno.records.sheets.delimited import SEPARATORS
from seeno.records.sheets.finding import MOST_COLUMNS
from seeno.records.sheets.headers import means
from seeno.records.sheets.layout import Layout
from seeno.rules.lineups import MOST_SEATS
from seeno.rules.nimmt import ROW_COUNT, NimmtRules
from seeno.text import Message
from seeno.text.typed import quote

Line: TypeAlias = list[Cell]

_FREE_TEXT = ("note", "guess", "taker", "left_out", "repeated", "rules")
_SEPARATOR = re.compile(rf"[\s{''.join(SEPARATORS)}]+")
_SETTINGS = ("rules", "confirmed", "best_prizes", "quoted")
_DEAL = ("start", "draft")
_MOST_ROWS_OF_TOTALS = 4
_LABELS = ("totals_only", "total", "plus_sum", "minus_sum", "ranking")


@dataclass(slots=True)
class SheetRound:
    """``first`` holds the deal, or the scores of a round kept by its ``totals_only``.

    ``starts`` are the starting scores of those who sit down for it, by seat.
    """

    first: Line
    turns: list[Line] = field(default_factory=list)
    totals_only: bool = False
    starts: dict[int, Cell] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Totals:
    """A row of totals, under this many rounds and this many turns of the last of them.

    With a ``sign``, it adds up only the prizes of that sign.
    """

    line: Line
    rounds: int
    turns: int
    sign: int = 0


class Sorter:
    def __init__(self, layout: Layout, turns_per_round: int) -> None:
        self.layout = layout
        self.rounds: list[SheetRound] = []
        self.totals: list[Totals] = []
        # Each row of starting scores, with the number of rounds above it.
        self.starting_lines: list[tuple[int, Line]] = []
        # The points that everyone had before the first round, where a sheet counts them down.
        self.start: int | None = None
        self._turns_per_round = turns_per_round
        self._turns_so_far = 0
        self._round_kind, self._turn_kind = "round", "turn"
        # Geier's leaflets call one reveal a round, and so do the people who have read them.
        numbers = [cell.number for line in layout.lines if (cell := layout.get(line, "round"))]
        counts_turns = numbers[:2] == [1, 2] and len(numbers) > len(layout.lines) / 2
        if counts_turns and not (layout.has("turn") or layout.by_totals):
            self._round_kind, self._turn_kind = "", "round"
        self._next_lines: list[Line] = []
        for number, line in enumerate(layout.lines, 1):
            self._next_lines = layout.lines[number : number + _MOST_ROWS_OF_TOTALS]
            self._sort(line)

    def _sort(self, line: Line) -> None:
        layout = self.layout
        free = {
            index for (kind, _), at in layout.places.items() if kind in _FREE_TEXT for index in at
        }
        words = [c for i, c in enumerate(line) if i not in free and c.number is None and c.text]
        said = {word for word in _LABELS for cell in words if means(cell.text, word)}
        marks = [layout.get(line, kind) for kind in (self._turn_kind, "prize", "pot")]
        if any(cell and cell.number is not None for cell in marks):
            said &= {"totals_only", "total"}  # Beside a turn, "plus" or "winner" is a remark.
        if self._gives_starting_scores(line, words):
            self.starting_lines.append((len(self.rounds), line))
        elif "totals_only" in said:
            self._begin(line).totals_only = True
        elif "ranking" in said:
            self._set_aside(line)
        elif said or self._is_bare_totals(line):
            turns = len(self.rounds[-1].turns) if self.rounds else 0
            sign = ("plus_sum" in said) - ("minus_sum" in said)
            self.totals.append(Totals(line, len(self.rounds), turns, sign))
        elif self._is_turn(line):
            self._add_line(line)
        elif self._deal(line):
            self._begin(line)
        else:
            self._set_aside(line)

    def _gives_starting_scores(self, line: Line, words: Line) -> bool:
        """Beside the number of a turn or of a round's scores, such a label is only a remark."""
        layout = self.layout
        numbered = layout.get(line, "round" if layout.by_totals else self._turn_kind)
        if numbered and numbered.number:
            return False
        # Among turns, "Start" alone speaks of the four cards.
        leading = line[: layout.places["player", None][0]] if layout.by_totals else []
        is_labelled = any(means(cell.text, "starting") for cell in words) or any(
            means(cell.text, "start") for cell in leading
        )
        return is_labelled and not self._deal(line)

    def _is_turn(self, line: Line) -> bool:
        cards = [cell for cell in self.layout.cards(line) if not cell.is_void]
        others = [self.layout.get(line, kind) for kind in ("prize", "pot", "take")]
        cells = [cell for cell in (*cards, *others) if cell and not _is_round_title(cell)]
        return len(cards) > 1 or any(cell.number is not None for cell in cells)

    def _is_bare_totals(self, line: Line) -> bool:
        """Numbers right under a full round, with nothing that would begin the next."""
        if not (self.rounds and self._is_full(self.rounds[-1]) and self._is_turn(line)):
            return False
        if self._begins_unmarked_round():
            return False
        marks = [self.layout.get(line, kind) for kind in ("turn", "prize", "pot", "take")]
        number = self._number(line, self._round_kind)
        return not (any(marks) or self._deal(line)) and number in (None, len(self.rounds))

    def _begins_unmarked_round(self) -> bool:
        """Where the rules settle the deal, a round may begin with nothing but its turns."""
        lines = self._next_lines
        return (
            not any(map(self.layout.has, ("round", "turn", "prize", "pot")))
            and len(lines) == _MOST_ROWS_OF_TOTALS
            and all(self._is_turn(line) and not self._deal(line) for line in lines)
        )

    def _is_full(self, current: SheetRound) -> bool:
        return current.totals_only or len(current.turns) == self._turns_per_round

    def _deal(self, line: Line) -> list[int]:
        cells = [cell for kind in _DEAL for cell in self.layout.all(line, kind)]
        # On a line of its own, a title such as "Round 2" is no deal.
        if not self._is_turn(line) and sum(len(cell.parts) for cell in cells) < ROW_COUNT:
            return []
        return [number for cell in cells for number in cell.numbers()]

    def _number(self, line: Line, kind: str) -> int | None:
        cell = self.layout.get(line, kind)
        return None if cell is None or cell.is_void else cell.required_number()

    def _add_line(self, line: Line) -> None:
        number, turn = self._number(line, self._round_kind), self._number(line, self._turn_kind)
        deal = self._deal(line)
        current = self.rounds[-1] if self.rounds else None
        if current is None or current.totals_only:
            current = self._begin(line)
        elif number is not None:
            if number != len(self.rounds):
                current = self._begin(line)
            elif deal and deal != self._deal(current.first):
                cell = self.layout.get(line, "start") or line[0]
                raise cell.error(Message("sheet.second_start"))
        elif self._is_full(current) or (deal and deal != self._deal(current.first)):
            current = self._begin(line)
        current.turns.append(line)
        self._turns_so_far += 1
        if turn not in (None, len(current.turns), self._turns_so_far):
            cell = self.layout.all(line, self._turn_kind)[0]
            raise cell.error(Message("sheet.turn_order", n=len(current.turns), found=turn or 0))

    def _begin(self, line: Line) -> SheetRound:
        self.rounds.append(SheetRound(line))
        if (number := self._number(line, self._round_kind)) not in (None, len(self.rounds)):
            cell = self.layout.all(line, self._round_kind)[0]
            raise cell.error(Message("sheet.round_order", n=len(self.rounds), found=number or 0))
        return self.rounds[-1]

    def _set_aside(self, line: Line) -> None:
        """Say so, unless the line holds only its numbering, the rules, or a ruled line."""
        settings = [cell for kind in _SETTINGS for cell in self.layout.all(line, kind)]
        filled = [cell for cell in line if not cell.is_blank]
        if len(filled) == 1 and _count_numbers(cell := filled[0]) > len(self.layout.players):
            raise cell.error(Message("sheet.in_one_cell", value=quote(cell.text.strip())))
        for cell in line:
            if cell.number is None and cell not in settings and any(map(str.isalnum, cell.text)):
                cause = Message("sheet.line_aside", value=quote(cell.text.strip()))
                self.layout.findings.append(cell.about(cause))
                return


class TotalsSorter(Sorter):
    """For a sheet in which each line is a whole round."""

    def __init__(self, layout: Layout) -> None:
        self._skipped = 0
        self._sums = [0] * len(layout.players)
        labelled = [line for line in layout.lines if layout.get(line, "round")]
        self._is_numbered = bool(labelled) and 2 * len(labelled) >= len(layout.lines) - 1
        super().__init__(layout, turns_per_round=0)

    def _sort(self, line: Line) -> None:
        if not self.rounds and self.start is None and self._is_start(line):
            cells = [cell for cell in self.layout.cards(line) if not cell.is_void]
            self.start = max(cell.required_number() for cell in cells)
            numbered = self.layout.get(line, "round")
            self._skipped = (numbered and numbered.number) or 0
        else:
            super()._sort(line)

    def _is_start(self, line: Line) -> bool:
        """The same number for everyone, before the first round."""
        numbers = {cell.number for cell in self.layout.cards(line) if cell.number is not None}
        if len(numbers) != 1 or (first := numbers.pop()) < 0:
            return False
        for below in self._next_lines[:1]:
            pairs = zip(self.layout.cards(line), self.layout.cards(below), strict=True)
            if any(cell.is_void and not score.is_void for cell, score in pairs):
                return False  # Only those who come late may lack it.
        numbered = self.layout.get(line, "round")
        if numbered and means(numbered.text, "total"):
            return False
        is_unnumbered = self._is_numbered and not (numbered and numbered.number)
        is_whole = all(cell.number == first or cell.is_void for cell in self.layout.cards(line))
        return is_unnumbered or (is_whole and first in (0, NimmtRules().end_score))

    def _is_turn(self, line: Line) -> bool:
        """Words alone, such as a remark for each player, are no round."""
        cells = [*self.layout.cards(line), *self.layout.all(line, "round")]
        return super()._is_turn(line) and any(cell.number is not None for cell in cells)

    def _is_bare_totals(self, line: Line) -> bool:
        if not (self.rounds and self._is_turn(line)):
            return False
        if any(means(cell.text, "remaining") for cell in line):
            return True
        if self._is_numbered:
            return self._number(line, "round") in (None, len(self.rounds))
        numbers = [cell.number for cell in self.layout.cards(line)]
        sums = list(self._sums)
        for _, starting in self.starting_lines[:MOST_SEATS]:
            cells = self.layout.cards(starting)
            sums = [total + (cell.number or 0) for total, cell in zip(sums, cells, strict=True)]
        return len(self.rounds) > 1 and numbers == sums

    def _number(self, line: Line, kind: str) -> int | None:
        number = super()._number(line, kind)
        return None if number is None else number - self._skipped

    def _add_line(self, line: Line) -> None:
        self._begin(line).totals_only = True
        for seat, cell in enumerate(self.layout.cards(line)):
            self._sums[seat] += cell.number or 0


def _count_numbers(cell: Cell) -> int:
    """Between separators alone, so that a date is not three numbers."""
    parts = _SEPARATOR.split(cell.text, MOST_COLUMNS)
    return sum(Cell(part, 0, 0).number is not None for part in parts)


def _is_round_title(cell: Cell) -> bool:
    return any(word in cell.text.lower() for word in ("round", "ラウンド", "局"))
