"""The prize of each turn of a Geier round, from a column of cards or of pots."""

from collections.abc import Sequence

from seeno.errors import IllegalMoveError
from seeno.records.sheets.cells import Cell
from seeno.records.sheets.checking import named_seats
from seeno.records.sheets.headers import Column
from seeno.records.sheets.layout import Layout
from seeno.records.sheets.rounds import Line
from seeno.rules import Json
from seeno.rules.geier import PRIZES, GeierRules, check_prizes
from seeno.text import Message
from seeno.text.typed import quote


def prize_cell(layout: Layout, line: Line) -> Cell:
    return (layout.all(line, "prize") or layout.all(line, "pot"))[0]


def read_prizes(
    layout: Layout, lines: Sequence[Line], is_taken: Sequence[bool], rules: GeierRules
) -> list[int]:
    """A lone "pot" column may hold each new card or the pot's sum. The deck tells which."""
    cells = [prize_cell(layout, line) for line in lines]
    for cell in cells:
        if cell.is_blank:
            raise cell.error(Message("sheet.no_prize"))
    written = [cell.required_number() for cell in cells]
    if rules.no_taker != "carry":
        return written
    new_cards, carried = [], 0
    for total, taken in zip(written, is_taken, strict=True):
        new_cards.append(total - carried)
        carried = 0 if taken else total
    # "6+3" spells out a pot, whatever its column is called.
    spelled = zip(cells, written, new_cards, strict=True)
    written = [card if cell.is_sum else number for cell, number, card in spelled]
    if layout.has("prize") or new_cards == written:
        return written
    (index,) = layout.places["pot", None]
    if index in layout.told:
        return new_cards
    as_cards = _are_prizes(written) or not _are_prizes(new_cards)
    layout.columns[index] = Column("prize" if as_cards else "pot")
    if _are_prizes(new_cards):
        cell = next(c for c, a, b in zip(cells, written, new_cards, strict=True) if a != b)
        said = Message("sheet.pot_as_card" if as_cards else "sheet.pot_as_sum")
        layout.findings.append(cell.about(said))
    return written if as_cards else new_cards


def round_by_takers(layout: Layout, lines: Sequence[Line], rules: GeierRules) -> Json:
    """Where spent cards are hidden, people write down the pots and their takers alone."""
    if len(lines) != len(PRIZES):
        raise prize_cell(layout, lines[-1]).error(Message("sheet.takers_stop", n=len(lines)))
    takers = [_taker(layout, line) for line in lines]
    prizes = read_prizes(layout, lines, [taker is not None for taker in takers], rules)
    piles: list[list[int]] = [[] for _ in layout.players]
    pot: list[int] = []
    for number, (line, prize, taker) in enumerate(zip(lines, prizes, takers, strict=True), 1):
        try:
            check_prizes(prizes[:number])
        except IllegalMoveError as error:
            raise prize_cell(layout, line).error(error.message) from None
        pot = [*pot, prize] if rules.no_taker == "carry" else [prize]
        if taker is not None:
            piles[taker] += pot
            pot = []
    layout.findings.append(prize_cell(layout, lines[0]).about(Message("sheet.by_takers")))
    return {"scores": list(map(sum, piles)), "taken": piles}


def _taker(layout: Layout, line: Line) -> int | None:
    (cell,) = layout.all(line, "taker")
    seats = named_seats(layout, cell)
    if seats is None or len(seats) > 1:
        raise cell.error(Message("sheet.no_such_player", name=quote(cell.text.strip())))
    return min(seats, default=None)


def _are_prizes(cards: Sequence[int]) -> bool:
    try:
        check_prizes(cards)
    except IllegalMoveError:
        return False
    return True
