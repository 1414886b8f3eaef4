"""Where the game lies in a file: its header, its players, and the cells of each line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from seeno.errors import RecordError
from seeno.records.sheets.cells import MOST_CELLS, Cell, key
from seeno.records.sheets.finding import (
    MOST_COLUMNS,
    NUMBERING,
    TELLS_GAME,
    TELLS_HEADER,
    find_header,
)
from seeno.records.sheets.headers import (
    Column,
    classify,
    is_marked_player,
    means,
    player_name,
)
from seeno.rules.nimmt import ROW_COUNT
from seeno.text import Message
from seeno.text.typed import fold, quote

MOST_LINES = 20_000
# A mistyped number, as against a date or a time.
_LIKE_A_CARD = re.compile(r"\D?\d{1,3}(?:[.,]\d+)?\D?")
_WRITTEN = ("note", "guess")


@dataclass(slots=True)
class Layout:
    """``places`` gives the indexes, within a line, of each (kind, seat or None).

    In a sheet kept ``by_totals``, each line is a whole round's bullheads.
    """

    game: str
    header: list[Cell]
    lines: list[list[Cell]]
    players: list[str] = field(default_factory=list)
    places: dict[tuple[str, int | None], list[int]] = field(default_factory=dict)
    findings: list[Message] = field(default_factory=list)
    by_totals: bool = False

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
    found, findings = find_header(data)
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
    columns = _with_start(classify([cell.text for cell in header]), lines)
    layout = Layout(_game(header, columns, wanted), header, lines, findings=findings)
    layout.by_totals = not _kinds(columns) & TELLS_HEADER
    if layout.by_totals:
        findings.append(Message("sheet.by_totals"))
    _place(layout, _for_game(columns, layout))
    return layout


def _kinds(columns: Sequence[Column | None]) -> set[str]:
    return {column.kind for column in columns if column and column.owner is None}


def _with_start(columns: list[Column | None], lines: Sequence[list[Cell]]) -> list[Column | None]:
    """Words such as 場 head a prize in one game, and the four starting cards in the other."""
    if "start" in _kinds(columns) or not lines:
        return columns
    return [
        Column("start")
        if column in (Column("prize"), Column("pot")) and len(cell.parts) == ROW_COUNT
        else column
        for column, cell in zip(columns, lines[0], strict=True)
    ]


def _used_width(texts: Sequence[str]) -> int:
    return max((index + 1 for index, text in enumerate(texts) if text.strip()), default=0)


def _game(header: Sequence[Cell], columns: Sequence[Column | None], wanted: str | None) -> str:
    kinds = _kinds(columns)
    if wanted == "nimmt" and len(kinds & NUMBERING) == 1 and not kinds & TELLS_HEADER:
        return wanted
    told = {game for kind, game in TELLS_GAME.items() if kind in kinds}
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


def _for_game(columns: Sequence[Column | None], layout: Layout) -> list[Column | None]:
    """Some words mean one thing in one game and another in the other."""
    renamed = {"take": "taker"} if layout.game == "geier" else {}
    if layout.game == "geier" and not _kinds(columns) & {"prize", "pot"}:
        renamed["points"] = "prize"
    if layout.by_totals:
        renamed["turn"] = "round"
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
        if column.owner not in (None, *seats) or column in (Column("total"), Column("aside")):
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
    counts = Counter(fold(player_name(cell.text)) for cell in plain)
    for cell in reversed(plain):
        if counts[fold(player_name(cell.text))] > 1:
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
    labels = ("total", "plus_sum", "minus_sum", "ranking")
    if words := [c for c in values if c.number is None and not means(c.text, *labels)]:
        layout.findings.append(words[0].about(Message("sheet.unnamed_aside")))


def _set_aside(layout: Layout, index: int) -> None:
    title = layout.header[index]
    layout.findings.append(title.about(Message("sheet.column_aside", title=quote(title.text))))
