"""Where the game lies in a file: its header, its lines, and what each column is."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from seeno.errors import RecordError
from seeno.records.sheets.cells import MOST_CELLS, Cell, key
from seeno.records.sheets.finding import MOST_COLUMNS, find_header
from seeno.records.sheets.games import GAME_COLUMNS
from seeno.records.sheets.headers import Column, player_name
from seeno.records.sheets.understanding import Counting, Direction, SheetColumn, Understanding
from seeno.rules import GameId
from seeno.text import Message

MOST_LINES = 20_000
_SAMPLES, _LONGEST_SHOWN = 3, 40


@dataclass(slots=True)
class Layout:
    """Columns go by their index in a line. ``columns`` has None where there is nothing to read.

    ``told`` are those whose kind needs no guess and no remark, as when a person gave it.
    ``names`` are the players whom a person named.
    ``places`` gives the indexes of each (kind, seat or None).
    """

    header: list[Cell]
    lines: list[list[Cell]]
    title: str
    direction: Direction
    findings: list[Message]
    game: GameId | None = None
    counting: Counting | None = None
    columns: list[Column | None] = field(default_factory=list)
    told: set[int] = field(default_factory=set)
    names: dict[int, str] = field(default_factory=dict)
    players: list[str] = field(default_factory=list)
    places: dict[tuple[str, int | None], list[int]] = field(default_factory=dict)

    @property
    def by_totals(self) -> bool:
        """Whether each line is a whole round."""
        return self.counting != "cards"

    def may_have(self, kind: str) -> bool:
        """Whether the game has such a column. While the game is open, it may."""
        return self.game is None or kind in GAME_COLUMNS[self.game].own

    def has(self, kind: str) -> bool:
        return (kind, None) in self.places

    def all(self, line: Sequence[Cell], kind: str, seat: int | None = None) -> list[Cell]:
        return [line[index] for index in self.places.get((kind, seat), ())]

    def get(self, line: Sequence[Cell], kind: str, seat: int | None = None) -> Cell | None:
        """The cell of this kind, if there is one and it is not blank."""
        return next((cell for cell in self.all(line, kind, seat) if not cell.is_blank), None)

    def cards(self, line: Sequence[Cell]) -> list[Cell]:
        return self.all(line, "player")

    def values(self, index: int) -> list[Cell]:
        return [line[index] for line in self.lines if not line[index].is_void]

    def filled(self, kind: str) -> list[Cell]:
        return [cell for index in self.places.get((kind, None), ()) for cell in self.values(index)]

    def indexes(self, *kinds: str) -> list[int]:
        """The columns of these kinds that are no one player's own."""
        wanted = [Column(kind) for kind in kinds]
        return [index for index, column in enumerate(self.columns) if column in wanted]

    def place(self, index: int) -> str:
        """What a spreadsheet calls this column, or this row where the sheet runs across."""
        cell = self.header[index]
        return str(cell.row + 1) if self.direction == "across" else cell.name.rstrip("0123456789")

    def name(self, index: int) -> str:
        return self.names.get(index) or player_name(self.header[index].text) or self.place(index)

    def understood(self) -> Understanding:
        columns = [self._shown(index, column) for index, column in enumerate(self.columns)]
        used = tuple(c for c in columns if c["title"] or c["sample"] or c["kind"] != "aside")
        return Understanding(self.game, self.counting, self.direction, used)

    def _shown(self, index: int, column: Column | None) -> SheetColumn:
        column = column or Column("aside")
        owner = index if column.kind == "player" else column.owner
        return {
            "place": self.place(index),
            "kind": column.kind,
            "name": None if owner is None else self.name(owner),
            "title": _short(self.header[index]),
            "sample": [_short(cell) for cell in self.values(index)[:_SAMPLES]],
        }


def find_layout(data: bytes, direction: Direction | None) -> Layout:
    """The header and the lines under it. What the columns are is still open."""
    found, findings = find_header(data, direction)
    below = [n for n in range(found.header + 1, len(found.grid)) if "".join(found.grid[n]).strip()]
    width = max(_used_width(found.grid[n]) for n in (found.header, *below))
    if width > MOST_COLUMNS or len(below) > MOST_LINES or width * len(below) > MOST_CELLS:
        raise RecordError("sheet.too_large", rows=len(below), columns=width)
    header = found.cells(found.header, width)
    keys = [key(cell.text) for cell in header]
    lines = [found.cells(n, width) for n in below]
    # A header may be repeated above each round.
    lines = [
        line for line in lines if any(key(c.text) != k for c, k in zip(line, keys, strict=True))
    ]
    return Layout(header, lines, found.title, "across" if found.turned else "down", findings)


def _used_width(texts: Sequence[str]) -> int:
    return max((index + 1 for index, text in enumerate(texts) if text.strip()), default=0)


def _short(cell: Cell) -> str:
    return cell.text.strip()[:_LONGEST_SHOWN]
