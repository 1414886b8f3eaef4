"""Where a file's header is: on which worksheet, under which separator, and which way round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import islice, pairwise, zip_longest

from seeno.errors import RecordError
from seeno.records.files import decode, is_workbook
from seeno.records.other_files import refuse_prose
from seeno.records.sheets import delimited
from seeno.records.sheets.cells import MOST_CELLS, Cell, Grid
from seeno.records.sheets.games import TELLS_HEADER
from seeno.records.sheets.headers import is_exported, kind_of
from seeno.records.sheets.understanding import Direction
from seeno.text import Message
from seeno.text.typed import quote

MOST_COLUMNS = 200
MOST_TITLE_LINES = 100
NUMBERING = frozenset({"round", "turn"})
_LINES_LOOKED_AT = 8
_NAMES_LOOKED_AT = 12


class Sign(IntEnum):
    """What shows a line to be the header, the surest first."""

    GAME_WORD = auto()
    NUMBERING_AND_NAMES = auto()
    NAMES_ABOVE_NUMBERS = auto()
    NUMBERING = auto()
    NAMES_AFTER_NUMBERS = auto()
    FIRST_LINE = auto()


@dataclass(frozen=True, slots=True)
class Found:
    """A grid with a header. In one that is ``turned``, the turns run from left to right.

    Where the header was ``moved`` to the front, that is the line it came from.
    """

    grid: Grid
    header: int
    sign: Sign
    turned: bool
    moved: int = 0

    def cells(self, line: int, width: int) -> list[Cell]:
        texts = [*self.grid[line], *[""] * (width - len(self.grid[line]))]
        if line <= self.moved:
            line = line - 1 if line else self.moved
        return [
            Cell(text, *((index, line) if self.turned else (line, index)))
            for index, text in enumerate(texts[:width])
        ]

    @property
    def title(self) -> str:
        """All that stands before the names, whichever way the sheet runs."""
        above = [text for texts in self.grid[: self.header] for text in texts[:MOST_COLUMNS]]
        return " ".join([*above, *self.grid[self.header][:1]])


def find_header(data: bytes, direction: Direction | None) -> tuple[Found, list[Message]]:
    """The first game in the file, and what was passed over."""
    if is_workbook(data):
        return _in_workbook(data, direction)
    return _in_text(decode(data), direction), []


def _in_workbook(data: bytes, direction: Direction | None) -> tuple[Found, list[Message]]:
    from seeno.records.sheets import workbook

    grids = workbook.read(data).items()
    games = [(title, found) for title, grid in grids if (found := _find(grid, direction))]
    games.sort(key=lambda game: game[1].sign)
    if not games:
        raise RecordError("sheet.no_header")
    (title, found), *others = games
    skipped = [quote(other) for other, _ in others]
    return found, [Message("sheet.other_sheets", title=quote(title), others=skipped)] * bool(others)


def _in_text(text: str, direction: Direction | None) -> Found:
    open_quote, best = None, None
    for grid, is_closed, separator in delimited.split(text):
        found = _find(grid, direction)
        # Any sentence splits at its spaces, and many hold a word such as "takes" or "round".
        if found and separator == " " and _is_wordy(found):
            continue
        if best and not (found and found.sign < best.sign):
            continue
        if not is_closed:
            cell = Cell("", len(grid) - 1, len(grid[-1]) - 1)
            open_quote = open_quote or cell.error(Message("sheet.open_quote"))
            if found:
                raise open_quote
        elif (best := found) and best.sign == Sign.GAME_WORD:
            break
    if best is None:
        refuse_prose(text)
        raise open_quote or RecordError("sheet.no_header")
    return best


def _is_wordy(found: Found) -> bool:
    width = len(found.grid[found.header])
    texts = [text for line in _below(found.grid, found.header) for text in line[:width]]
    return 2 * sum(map(_has_number, texts)) <= len(texts) and bool(texts)


def _find(grid: Grid, direction: Direction | None) -> Found | None:
    best = None
    for found in _headers(grid, direction):
        if found.sign == Sign.GAME_WORD:
            return found
        # Where a person said which way the sheet runs, even a poor header is shown to them.
        if (direction or found.sign < Sign.FIRST_LINE) and (not best or found.sign < best.sign):
            best = found
    return best


def _headers(grid: Grid, direction: Direction | None) -> Iterator[Found]:
    if direction != "across":
        yield from _lines(grid, turned=False)
    is_small = len(grid) * max(map(len, grid), default=0) <= MOST_CELLS
    if direction != "down" and len(grid) <= MOST_COLUMNS and is_small:
        turned = [list(column) for column in zip_longest(*grid, fillvalue="")]
        yield from _lines(turned, turned=True)
        yield from _names_on_the_right(turned)
    if direction != "across":
        yield from _in_two_rows(grid)


def _lines(grid: Grid, *, turned: bool) -> Iterator[Found]:
    filled = [n for n, texts in enumerate(grid) if any(map(str.strip, texts))]
    for index, line in enumerate(filled[:MOST_TITLE_LINES]):
        below = [grid[n] for n in filled[index + 1 : index + 1 + _LINES_LOOKED_AT]]
        if sign := _sign(grid[line], below):
            yield Found(grid, line, sign, turned)


def _names_on_the_right(turned: Grid) -> Iterator[Found]:
    for line in range(1, min(len(turned), MOST_TITLE_LINES)):
        before = turned[max(line - _LINES_LOOKED_AT, 0) : line]
        if _sign(turned[line], before) in (Sign.NUMBERING_AND_NAMES, Sign.NAMES_ABOVE_NUMBERS):
            grid = [turned[line], *turned[:line], *turned[line + 1 :]]
            yield Found(grid, 0, Sign.NAMES_AFTER_NUMBERS, turned=True, moved=line)
            return


def _in_two_rows(grid: Grid) -> Iterator[Found]:
    """A header with merged cells: the names stand in a second row, under a word for them all."""
    for line, rows in enumerate(pairwise(grid[:MOST_TITLE_LINES]), 1):
        pairs = zip_longest(*rows, fillvalue="")
        joined = [lower if lower.strip() else upper for upper, lower in pairs]
        if sign := _sign(joined, _below(grid, line)):
            yield Found([*grid[:line], joined, *grid[line + 1 :]], line, sign, turned=False)


def _below(grid: Grid, line: int) -> Grid:
    filled = (texts for texts in islice(grid, line + 1, None) if any(map(str.strip, texts)))
    return list(islice(filled, _LINES_LOOKED_AT))


def _sign(texts: Sequence[str], below: Grid) -> Sign | None:
    words = {index: text for index, text in enumerate(texts[:MOST_COLUMNS]) if text.strip()}
    if len(words) < 2:
        return None
    if is_exported(list(words.values())):
        return Sign.GAME_WORD
    by_index = {index: kind_of(word) for index, word in words.items()}
    kinds = set(by_index.values())
    unknown = [index for index, kind in by_index.items() if kind is None]
    numbered = {i: n for i in unknown if (n := Cell(words[i], 0, 0).number) is not None}
    if 2 * len(numbered) <= len(unknown):
        # Among words, a kanji such as 零 or 百 is someone's name.
        numbered = {i: n for i, n in numbered.items() if not words[i].strip().isalpha()}
    # Players may go by their seat numbers. Any other number marks a line of cards.
    if len(numbered) == 1 or list(numbered.values()) != list(range(1, len(numbered) + 1)):
        return Sign.FIRST_LINE
    if len(unknown) >= 2 and kinds & TELLS_HEADER and not _numbers_rounds(texts, numbered, below):
        return Sign.GAME_WORD
    names = [
        i for i in unknown[:_NAMES_LOOKED_AT] if _is_word(words[i]) and _holds_numbers(i, below)
    ]
    if len(names) >= 2 and not numbered:
        return Sign.NUMBERING_AND_NAMES if kinds & NUMBERING else Sign.NAMES_ABOVE_NUMBERS
    return Sign.NUMBERING if len(unknown) >= 2 and kinds & NUMBERING else Sign.FIRST_LINE


def _numbers_rounds(texts: Sequence[str], numbered: dict[int, int], below: Grid) -> bool:
    """With a list of names to their left, 1, 2 and 3 are rounds and not seats."""
    return any(
        len(values := _column(index, below)) >= 2 and not any(map(_has_number, values))
        for index in range(min(numbered, default=0))
        if kind_of(texts[index]) in (None, *NUMBERING)
    )


def _holds_numbers(index: int, below: Grid) -> bool:
    values = [text for text in _column(index, below) if not Cell(text, 0, 0).is_void]
    return 2 * sum(map(_has_number, values)) > len(values)


def _column(index: int, lines: Grid) -> list[str]:
    return [line[index] for line in lines if index < len(line) and line[index].strip()]


def _is_word(text: str) -> bool:
    return not (_has_number(text) or Cell(text, 0, 0).is_void)


def _has_number(text: str) -> bool:
    return Cell(text, 0, 0).number is not None
