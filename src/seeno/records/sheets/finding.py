"""Where a file's header is: on which worksheet, under which separator, and which way round."""

from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest

from seeno.errors import RecordError
from seeno.records.files import decode, is_workbook
from seeno.records.sheets import delimited
from seeno.records.sheets.cells import MOST_CELLS, Cell, Grid
from seeno.records.sheets.headers import kind_of
from seeno.text import Message
from seeno.text.typed import quote

MOST_COLUMNS = 200
MOST_TITLE_LINES = 100
TELLS_GAME = {"start": "nimmt", "draft": "nimmt", "prize": "geier", "pot": "geier"}
TELLS_HEADER = frozenset({*TELLS_GAME, "points", "take"})
NUMBERING = frozenset({"round", "turn"})


@dataclass(frozen=True, slots=True)
class Found:
    """A grid with a header. In one that is ``turned``, the turns run from left to right."""

    grid: Grid
    header: int
    turned: bool

    @property
    def has_turns(self) -> bool:
        return any(kind_of(text) in TELLS_HEADER for text in self.grid[self.header])

    def cells(self, line: int, width: int) -> list[Cell]:
        texts = [*self.grid[line], *[""] * (width - len(self.grid[line]))]
        return [
            Cell(text, *((index, line) if self.turned else (line, index)))
            for index, text in enumerate(texts[:width])
        ]


def find_header(data: bytes) -> tuple[Found, list[Message]]:
    """The first game in the file, and what was passed over."""
    return _in_workbook(data) if is_workbook(data) else (_in_text(decode(data)), [])


def _in_workbook(data: bytes) -> tuple[Found, list[Message]]:
    from seeno.records.sheets import workbook

    grids = workbook.read(data).items()
    games = [(title, found) for title, grid in grids if (found := _find(grid))]
    games.sort(key=lambda game: not game[1].has_turns)
    if not games:
        raise RecordError("sheet.no_header")
    (title, found), *others = games
    skipped = [quote(other) for other, _ in others]
    return found, [Message("sheet.other_sheets", title=quote(title), others=skipped)] * bool(others)


def _in_text(text: str) -> Found:
    open_quote = None
    for grid, is_closed in delimited.split(text):
        found = _find(grid)
        if not is_closed:
            cell = Cell("", len(grid) - 1, len(grid[-1]) - 1)
            open_quote = open_quote or cell.error(Message("sheet.open_quote"))
            if found:
                raise open_quote
        elif found:
            return found
    raise open_quote or RecordError("sheet.no_header")


def _find(grid: Grid) -> Found | None:
    for telling in (TELLS_HEADER, NUMBERING):
        if (line := _header_line(grid, telling)) is not None:
            return Found(grid, line, turned=False)
        if len(grid) <= MOST_COLUMNS and len(grid) * max(map(len, grid), default=0) <= MOST_CELLS:
            turned = [list(column) for column in zip_longest(*grid, fillvalue="")]
            if (line := _header_line(turned, telling)) is not None:
                return Found(turned, line, turned=True)
        if found := _in_two_rows(grid, telling):
            return found
    return None


def _in_two_rows(grid: Grid, telling: frozenset[str]) -> Found | None:
    """A header with merged cells: the names stand in a second row, under a word for them all."""
    for line, rows in enumerate(pairwise(grid[:MOST_TITLE_LINES]), 1):
        pairs = zip_longest(*rows, fillvalue="")
        joined = [lower if lower.strip() else upper for upper, lower in pairs]
        if _header_line([joined], telling) is not None:
            return Found([*grid[:line], joined, *grid[line + 1 :]], line, turned=False)
    return None


def _header_line(grid: Grid, telling: frozenset[str]) -> int | None:
    filled = ((n, texts) for n, texts in enumerate(grid) if "".join(texts).strip())
    for number, texts in islice(filled, MOST_TITLE_LINES):
        words = [text for text in texts[:MOST_COLUMNS] if text.strip()]
        kinds = [kind_of(word) for word in words]
        numbers = [n for word in words if (n := Cell(word, 0, 0).number) is not None]
        # Players may go by their seat numbers. Any other number marks a line of cards.
        is_words = numbers == list(range(1, len(numbers) + 1)) and len(numbers) != 1
        if is_words and kinds.count(None) >= 2 and telling & {*kinds}:
            return number
    return None
