"""The guesses and notes of one line. They never touch a result, so any wording will do."""

import re

from seeno.records.sheets.cells import Cell, key
from seeno.records.sheets.headers import means
from seeno.records.sheets.layout import Layout
from seeno.records.sheets.quoting import unguarded
from seeno.rules import Json
from seeno.text import Message
from seeno.text.typed import fold

NO_GUESS = "?"
_SWALLOWED_LINE = re.compile(r"[\r\n].*\d[,;\t] ?\d+[,;\t]")


def read_notes(layout: Layout, line: list[Cell]) -> list[Json]:
    notes: dict[int, Json] = {}
    for (kind, owner), places in layout.places.items():
        for cell in (line[index] for index in places if kind in ("guess", "note")):
            if cell.is_blank:
                continue
            # Two stray quotes swallow the lines between them. Turn numbers would show the gap.
            if not layout.has("turn") and _SWALLOWED_LINE.search(cell.text[:1000]):
                raise cell.error(Message("sheet.open_quote"))
            text = unguarded(cell.text, values_too=layout.has("quoted")).replace("\r\n", "\n")
            seat, text = _writer(layout, cell, text) if owner is None else (owner, text)
            note = notes.setdefault(seat, {"seat": seat})
            guess = _guess(layout, Cell(text, 0, 0), seat) if kind == "guess" else None
            if guess is not None and "guess" not in note:
                note["guess"] = guess
            else:
                note["text"] = f"{note['text']}\n{text}" if "text" in note else text
    for seat, note in notes.items():
        shared = layout.get(line, "shared", seat) or layout.get(line, "shared")
        note["shared"] = shared is not None and means(shared.text, "yes")
    return [notes[seat] for seat in sorted(notes)]


def _writer(layout: Layout, cell: Cell, text: str) -> tuple[int, str]:
    """In a column for everyone, "Aki: …" is Aki's. Any other note goes to the first player."""
    name, *rest = re.split("[:：]", text, maxsplit=1)
    for seat, player in enumerate(layout.players):
        if rest and key(name) == key(player):
            return seat, rest[0].strip()
    said = Message("sheet.whose_note", name=layout.players[0])
    if all(finding.params.get("cause") != said for finding in layout.findings):
        layout.findings.append(cell.about(said))
    return 0, text


def _guess(layout: Layout, cell: Cell, seat: int) -> list[int | None] | None:
    """Numbers by seat ("? 15 3", perhaps without the writer's own), or by name ("Ben 15")."""
    count = len(layout.players)
    parts = [Cell(part, 0, 0) for part in cell.parts[: 2 * count + 1]]
    if all(part.number is not None or part.text == NO_GUESS or part.is_void for part in parts):
        guess = [part.number for part in parts]
        if len(guess) == count - 1:
            guess.insert(seat, None)
        return guess if len(guess) == count else None
    seats = {key(name): seat for seat, name in enumerate(layout.players)}
    *pieces, rest = re.split(r"(\d{1,3})", fold(cell.text))
    names = [key(name).removesuffix("は") for name in pieces[::2]]
    if key(rest) or not names or not all(name in seats for name in names):
        return None
    by_seat = {seats[name]: int(n) for name, n in zip(names, pieces[1::2], strict=True)}
    return [by_seat.get(seat) for seat in range(count)]
