"""Where the game lies in a file: its header, its players, and the cells of each line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from seeno.errors import RecordError
from seeno.records.files import decode, is_workbook
from seeno.records.sheets import delimited
from seeno.records.sheets.cells import MOST_CELLS, Cell, Grid, key
from seeno.records.sheets.headers import (
    Column,
    classify,
    is_marked_player,
    kind_of,
    means,
    player_name,
)
from seeno.text import Message
from seeno.text.typed import fold, quote

MOST_COLUMNS = 200
MOST_TITLE_LINES = 100
MOST_LINES = 20_000
_TELLS_GAME = {"start": "nimmt", "draft": "nimmt", "prize": "geier", "pot": "geier"}
# A mistyped number, as against a date or a time.
_LIKE_A_CARD = re.compile(r"\D?\d{1,3}(?:[.,]\d+)?\D?")
_WRITTEN = ("note", "guess")


@dataclass(frozen=True, slots=True)
class Found:
    """A grid with a header. In one that is ``turned``, the turns run from left to right."""

    grid: Grid
    header: int
    turned: bool

    def cells(self, line: int, width: int) -> list[Cell]:
        texts = [*self.grid[line], *[""] * (width - len(self.grid[line]))]
        return [
            Cell(text, *((index, line) if self.turned else (line, index)))
            for index, text in enumerate(texts[:width])
        ]


@dataclass(slots=True)
class Layout:
    """``places`` gives the indexes, within a line, of each (kind, seat or None)."""

    game: str
    header: list[Cell]
    lines: list[list[Cell]]
    players: list[str] = field(default_factory=list)
    places: dict[tuple[str, int | None], list[int]] = field(default_factory=dict)
    findings: list[Message] = field(default_factory=list)

    def has(self, kind: str) -> bool:
        return (kind, None) in self.places

    def all(self, line: Sequence[Cell], kind: str, seat: int | None = None) -> list[Cell]:
        return [line[index] for index in self.places.get((kind, seat), ())]

    def get(self, line: Sequence[Cell], kind: str, seat: int | None = None) -> Cell | None:
        """The cell of this kind, if there is one and it is not blank."""
        return next((cell for cell in self.all(line, kind, seat) if not cell.is_blank), None)

    def cards(self, line: Sequence[Cell]) -> list[Cell]:
        return self.all(line, "player")


def find_layout(data: bytes, wanted: str | None) -> Layout:
    found, findings = _in_workbook(data) if is_workbook(data) else (_in_text(decode(data)), [])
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
    columns = classify([cell.text for cell in header])
    layout = Layout(_game(header, columns, wanted), header, lines, findings=findings)
    _place(layout, _for_game(columns, layout.game))
    return layout


def _used_width(texts: Sequence[str]) -> int:
    return max((index + 1 for index, text in enumerate(texts) if text.strip()), default=0)


def _in_workbook(data: bytes) -> tuple[Found, list[Message]]:
    from seeno.records.sheets import workbook

    games = [
        (title, found) for title, grid in workbook.read(data).items() if (found := _find(grid))
    ]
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
    if (line := _header_line(grid)) is not None:
        return Found(grid, line, turned=False)
    if len(grid) > MOST_COLUMNS or len(grid) * max(map(len, grid), default=0) > MOST_CELLS:
        return None
    turned = [list(column) for column in zip_longest(*grid, fillvalue="")]
    return None if (line := _header_line(turned)) is None else Found(turned, line, turned=True)


def _header_line(grid: Grid) -> int | None:
    filled = ((n, texts) for n, texts in enumerate(grid) if "".join(texts).strip())
    for number, texts in islice(filled, MOST_TITLE_LINES):
        words = [text for text in texts[:MOST_COLUMNS] if text.strip()]
        kinds = [kind_of(word) for word in words]
        numbers = [n for word in words if (n := Cell(word, 0, 0).number) is not None]
        # Players may go by their seat numbers. Any other number marks a line of cards.
        is_words = numbers == list(range(1, len(numbers) + 1)) and len(numbers) != 1
        if is_words and kinds.count(None) >= 2 and {*_TELLS_GAME, "points", "take"} & {*kinds}:
            return number
    return None


def _game(header: Sequence[Cell], columns: Sequence[Column | None], wanted: str | None) -> str:
    kinds = {column.kind for column in columns if column and column.owner is None}
    told = {game for kind, game in _TELLS_GAME.items() if kind in kinds}
    if not told and "points" in kinds and "take" not in kinds and wanted != "nimmt":
        return "geier"
    if not told:
        raise RecordError("sheet.no_header")
    if wanted is None and len(told) > 1:
        raise header[0].error(Message("sheet.which_game"))
    if wanted is None or wanted in told:
        return wanted or told.pop()
    found = Message(f"game.{told.pop()}")
    raise RecordError("record.other_game", found=found, wanted=Message(f"game.{wanted}"))


def _for_game(columns: Sequence[Column | None], game: str) -> list[Column | None]:
    """Some words mean one thing in one game and another in the other."""
    kinds = {column.kind for column in columns if column and column.owner is None}
    renamed = {"take": "taker"} if game == "geier" else {}
    if game == "geier" and not kinds & {"prize", "pot"}:
        renamed["points"] = "prize"
    return [
        Column(renamed[column.kind])
        if column and column.owner is None and column.kind in renamed
        else column
        for column in columns
    ]


def _place(layout: Layout, columns: Sequence[Column | None]) -> None:
    cards: list[int] = []
    for index, column in enumerate(columns):
        if column is None:
            _check_unnamed(layout, index)
        elif column.kind == "player" and _holds_cards(layout, index):
            cards.append(index)
    # Among players who have played, an empty column is a seat that nobody took.
    if any(_values(layout, index) for index in cards):
        for index in [index for index in cards if not _values(layout, index)]:
            cards.remove(index)
            title = layout.header[index]
            empty = Message("sheet.column_empty", title=quote(title.text))
            layout.findings.append(title.about(empty))
    seats = {index: seat for seat, index in enumerate(cards)}
    layout.players = [player_name(layout.header[index].text) for index in cards]
    layout.places["player", None] = cards
    for index, column in enumerate(columns):
        title = layout.header[index]
        if column is None or column.kind == "player":
            continue
        if column.owner not in (None, *seats) or column == Column("total"):
            _set_aside(layout, index)
            continue
        seat = None if column.owner is None else seats[column.owner]
        places = layout.places.setdefault((column.kind, seat), [])
        if places and column.kind not in ("start", "take", *_WRITTEN):
            other = layout.header[places[0]].name
            raise title.error(Message("sheet.column_twice", title=quote(title.text), other=other))
        places.append(index)
        if column == Column("note") and _is_all_numbers(layout, index):
            raise title.error(Message("sheet.name_or_note", title=title.text.strip()))
    plain = [cell for cell in layout.cards(layout.header) if not is_marked_player(cell.text)]
    counts = Counter(fold(cell.text) for cell in plain)
    for cell in reversed(plain):
        if counts[fold(cell.text)] > 1:
            raise cell.error(Message("sheet.name_twice", name=quote(cell.text)))


def _values(layout: Layout, index: int) -> list[Cell]:
    return [line[index] for line in layout.lines if not line[index].is_void]


def _is_all_numbers(layout: Layout, index: int) -> bool:
    numbers = [line[index].number for line in layout.lines]
    return len(numbers) > 2 and numbers.count(None) * 10 < len(numbers)


def _counts_up(values: Sequence[Cell]) -> bool:
    numbers = [cell.number for cell in values if cell.number is not None]
    return numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


def _holds_cards(layout: Layout, index: int) -> bool:
    """Whether a column under an unknown word is a player's."""
    title, values = layout.header[index], _values(layout, index)
    numeric = sum(
        c.number is not None or bool(_LIKE_A_CARD.fullmatch(fold(c.text))) for c in values
    )
    if 2 * numeric < len(values) and not is_marked_player(title.text):
        _set_aside(layout, index)
        return False
    is_first = all(cell.is_blank for cell in layout.header[:index])
    if is_first and len(values) > 4 and _counts_up(values):
        layout.findings.append(title.about(Message("sheet.counts_up", title=quote(title.text))))
    return True


def _check_unnamed(layout: Layout, index: int) -> None:
    """A column without a header may hold labels or count the lines, but not cards."""
    values = _values(layout, index)
    numbers = [cell for cell in values if cell.number is not None]
    is_first = all(cell.is_blank for cell in layout.header[:index])
    if numbers and not (is_first and _counts_up(numbers)):
        raise numbers[0].error(Message("sheet.no_title", header=layout.header[index].name))
    if words := [c for c in values if c.number is None and not means(c.text, "total")]:
        layout.findings.append(words[0].about(Message("sheet.unnamed_aside")))


def _set_aside(layout: Layout, index: int) -> None:
    title = layout.header[index]
    layout.findings.append(title.about(Message("sheet.column_aside", title=quote(title.text))))
