"""Who played in which of a sheet's rounds, and from what starting score."""

from collections.abc import Sequence
from typing import TypeAlias

from seeno.records.sheets.cells import Cell
from seeno.records.sheets.rounds import Sorter
from seeno.text import Message

# A line for each round, with None for a seat that was empty.
Rows: TypeAlias = list[list[int | None]]

_FEWEST_PLAYERS = 2


def written_scores(sheet: Sorter) -> Rows:
    """The numbers in a sheet of totals. A gap that may be a forgotten cell is refused."""
    layout = sheet.layout
    rows = [layout.cards(played.first) for played in sheet.rounds]
    for name, cells in zip(layout.players, zip(*rows, strict=True), strict=True):
        for index in _doubtful_gaps(cells):
            raise cells[index].error(Message("sheet.no_score", name=name))
    for row in rows:
        if sum(not cell.is_void for cell in row) < _FEWEST_PLAYERS:
            for name, cell in zip(layout.players, row, strict=True):
                if cell.is_void and not cell.says_absent:
                    raise cell.error(Message("sheet.no_score", name=name))
    return [[None if cell.is_void else cell.required_number() for cell in row] for row in rows]


def _doubtful_gaps(cells: Sequence[Cell]) -> list[int]:
    """Gaps before a player's first score mean a late arrival, and after the last a departure.

    But one blank at the very end is as likely forgotten, and to leave is to give up the win.
    """
    filled = [index for index, cell in enumerate(cells) if not cell.is_void]
    first, end = (filled[0], filled[-1] + 1) if filled else (0, len(cells))
    if end == len(cells) - 1 and cells[-1].is_blank:
        end = len(cells)
    return [i for i in range(first, end) if cells[i].is_void and not cells[i].says_absent]


def place_starting_scores(sheet: Sorter, absent: Sequence[Sequence[int]]) -> None:
    """Give each to the round for which its player next sits down, or else first sat down.

    ``absent`` has the empty seats of each round.
    """
    layout = sheet.layout
    arrivals = [_arrivals(absent, seat) for seat in range(len(layout.players))]
    for below, line in sheet.starting_lines:
        for seat, cell in enumerate(layout.cards(line)):
            if cell.is_void:
                continue
            cell.required_number()
            plays_on = 0 < below < len(absent) and seat not in (*absent[below - 1], *absent[below])
            if plays_on or not arrivals[seat]:
                aside = Message("sheet.start_aside", name=layout.players[seat])
                layout.findings.append(cell.about(aside))
                continue
            round = next((round for round in arrivals[seat] if round >= below), arrivals[seat][0])
            sheet.rounds[round].starts[seat] = cell


def _arrivals(absent: Sequence[Sequence[int]], seat: int) -> list[int]:
    return [
        round
        for round, empty in enumerate(absent)
        if seat not in empty and (round == 0 or seat in absent[round - 1])
    ]


def assumptions(sheet: Sorter, rows: Rows) -> list[Message]:
    """What the gaps in a sheet of totals were taken to mean."""
    layout, findings = sheet.layout, []
    start = sheet.start if layout.counting == "countdown" and sheet.start else 0
    for seat, name in enumerate(layout.players):
        own = [round for round, row in enumerate(rows) if row[seat] is not None]
        cells = [layout.cards(played.first)[seat] for played in sheet.rounds]
        if own and own[0] > 0 and seat not in sheet.rounds[own[0]].starts:
            late = Message("sheet.joined_late", name=name, n=own[0] + 1, start=start)
            findings.append(cells[0].about(late))
        if own and own[-1] + 1 < len(rows) and not cells[own[-1] + 1].says_absent:
            early = Message("sheet.left_early", name=name, n=own[-1] + 1)
            findings.append(cells[own[-1] + 1].about(early))
    return findings


def empty_seats(row: Sequence[int | None]) -> list[int]:
    return [seat for seat, score in enumerate(row) if score is None]
