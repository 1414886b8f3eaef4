"""CSV and its relatives, read and written."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from seeno.errors import RecordError
from seeno.records.sheets.cells import MOST_CELLS, Grid
from seeno.records.sheets.quoting import guarded

SEPARATORS = (",", "\t", ";", "|", "，", "；", "、", " ")
_LAST_LINE = "\0"


def split(text: str) -> Iterator[tuple[Grid, bool, str]]:
    """The text under each separator that it holds, whether every quote was closed, and which."""
    # Excel reads a first line such as "sep=;" and shows it as no row.
    text = re.sub(r'\A"?sep=."?[\r\n]+', "", text)
    for separator in SEPARATORS:
        spaced = text
        if separator == " ":
            spaced = "\n".join(" ".join(line.split()) for line in text.splitlines())
        if separator not in spaced:
            continue
        if spaced.count(separator) + max(map(spaced.count, "\r\n")) > MOST_CELLS:
            raise RecordError("sheet.too_many_cells", most=MOST_CELLS)
        # An open quote would swallow the rest of the file unnoticed, and this last line with it.
        lines = io.StringIO(f"{spaced}\n{_LAST_LINE}", newline="")
        try:
            grid = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        is_closed = grid[-1] == [_LAST_LINE]
        yield (grid[:-1] if is_closed else grid), is_closed, separator


def write(rows: Iterable[Sequence[str | float]]) -> bytes:
    """UTF-8 behind a byte order mark, without which Japanese Excel would read it as CP932."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")
