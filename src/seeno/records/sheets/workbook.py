"""xlsx, read and written. Import it only when needed: openpyxl is slow to load."""

import io
import unicodedata
import warnings
import zipfile
from collections.abc import Sequence
from contextlib import closing

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from seeno.errors import RecordError
from seeno.records.files import MEGABYTE
from seeno.records.sheets.cells import MOST_CELLS, Grid
from seeno.records.sheets.quoting import is_formula

MOST_UNPACKED = 10 * MEGABYTE
MOST_SHEETS = 100
NARROWEST, WIDEST = 6, 40


def read(data: bytes) -> dict[str, Grid]:
    """Each worksheet's values by its title, hidden sheets last."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never gives more than the size that an entry declares.
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
                raise _too_far()
            if archive.read("xl/workbook.xml").count(b"sheetId") > MOST_SHEETS:
                raise RecordError("sheet.too_many_sheets", most=MOST_SHEETS)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            return _grids(data)
    except (RecordError, MemoryError):
        raise
    # A damaged workbook fails inside zipfile, zlib, XML or openpyxl, with no common error class.
    except Exception:
        raise RecordError("sheet.not_xlsx") from None


def _grids(data: bytes) -> dict[str, Grid]:
    grids: dict[str, Grid] = {}
    cells = letters = 0
    opened = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(opened) as book:
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            # The size that a file claims for a sheet is often wrong.
            sheet.reset_dimensions()
            grid = grids[sheet.title] = []
            for row in sheet.iter_rows(values_only=True):
                cells += len(row) or 1
                if cells > MOST_CELLS:
                    raise RecordError("sheet.too_many_cells", most=MOST_CELLS)
                grid.append([_text(value) for value in row])
                # Many cells may share one long text, which the archive holds only once.
                letters += sum(map(len, grid[-1]))
                if letters > MOST_UNPACKED:
                    raise _too_far()
    return grids


def _too_far() -> RecordError:
    return RecordError("sheet.unpacks_too_far", megabytes=MOST_UNPACKED // MEGABYTE)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value).replace("_x000D_", "")


def write(title: str, rows: Sequence[Sequence[str | float]]) -> bytes:
    """One worksheet whose first row is its header."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value == "":
                continue
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                if is_formula(value):
                    # Reading drops one guarding quote, so a text's own quote is doubled.
                    cell.value = f"'{value}" if value.startswith("'") else value
                    cell.quotePrefix = True
                cell.data_type = "s"
            if number == 1:
                cell.font = Font(bold=True)
                cell.fill = PatternFill("solid", fgColor="E8E8E8")
                cell.alignment = Alignment(horizontal="center")
    for column, values in enumerate(zip(*rows, strict=True), 1):
        width = max(NARROWEST, *(_width(str(value)) + 2 for value in values))
        sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST)
    sheet.freeze_panes = "C2"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text[:WIDEST])
