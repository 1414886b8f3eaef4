"""What a column under an unknown word is, told by what it holds."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from seeno.records.sheets.cells import Cell, key
from seeno.records.sheets.games import TELLS_HEADER
from seeno.records.sheets.headers import Column, is_marked_player, means
from seeno.records.sheets.layout import Layout
from seeno.records.sheets.understanding import SheetError
from seeno.rules.geier import NUMBERS, PRIZES
from seeno.rules.nimmt import ROW_COUNT
from seeno.text import Message
from seeno.text.typed import fold, quote

Line: TypeAlias = Sequence[Cell]

# A mistyped number, as against a date or a time.
_LIKE_A_CARD = re.compile(r"\D?\d{1,3}(?:[.,]\d+)?\D?")
# Fewer lines than this could look like anything.
_ENOUGH_LINES = 5


def unknown(layout: Layout) -> list[int]:
    """The columns that are players only because their header is no known word."""
    return [
        index
        for index in layout.indexes("player")
        if index not in layout.told and not is_marked_player(layout.header[index].text)
    ]


def holds_numbers(layout: Layout, index: int) -> bool:
    values = layout.values(index)
    numeric = [c for c in values if c.number is not None or _LIKE_A_CARD.fullmatch(fold(c.text))]
    # No card and no score has four digits, but a year or a date may.
    return 2 * sum(abs(cell.number or 0) < 1900 for cell in numeric) >= len(values)


def counts_up(values: Sequence[Cell]) -> bool:
    numbers = [cell.number for cell in values if cell.number is not None]
    return numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


def may_hold_prizes(layout: Layout, index: int) -> bool:
    numbers = _numbers(layout, index)
    return 2 * sum(number in PRIZES for number in numbers) >= len(numbers)


def find_game_columns(layout: Layout) -> None:
    """The four starting cards and the prizes look like nothing else."""
    if not layout.lines or layout.counting not in (None, "cards"):
        return
    is_open = not layout.indexes(*TELLS_HEADER - {"take"})
    others = unknown(layout) if is_open else []
    # Words such as 場 head a prize in one game, and the four starting cards in the other.
    for index in sorted({*layout.indexes("prize", "pot"), *others} - layout.told):
        parts = layout.lines[0][index].parts
        is_deal = len(parts) == ROW_COUNT and (index not in others or all(map(str.isdigit, parts)))
        if is_deal and not layout.indexes("start"):
            _guess(layout, index, "start", is_said=index in others)
            return
    decks = {index: _numbers(layout, index)[: len(PRIZES)] for index in others}
    prizes = [i for i, deck in decks.items() if _is_from(deck, PRIZES) and min(deck) < 0]
    if len(prizes) == 1 and sum(_is_from(deck, NUMBERS) for deck in decks.values()) >= 2:
        _guess(layout, prizes[0], "prize")


def find_rounds(layout: Layout) -> None:
    """In a sheet of totals, a column before the players that counts 1, 2, 3 numbers the rounds."""
    used = [i for i in range(len(layout.columns)) if _numbers(layout, i) and i not in layout.told]
    counting = [i for i in used if counts_up(layout.values(i)) or _heads_names(layout, i)]
    if layout.indexes("round") or not counting or len(layout.indexes("player")) < 2:
        return
    first, title = counting[0], layout.header[counting[0]]
    values = layout.values(first)
    if first not in unknown(layout) or means(title.text, "names"):
        is_open = layout.columns[first] in (None, Column("player"))
        if is_open and not is_marked_player(title.text):
            _guess(layout, first, "round", is_said=False)
    elif len(unknown(layout)) > 2 and all(_is_title(layout, i, first) for i in used if i < first):
        if len(values) > 2 or any(not fold(cell.text).isdigit() for cell in values):
            _guess(layout, first, "round")
        elif len(values) == 2:
            raise _question(layout, first, "sheet.player_or_rounds", "round")


def _heads_names(layout: Layout, index: int) -> bool:
    """Where the players are rows, "Name" is nobody, whatever numbers stand beside it."""
    is_corner = layout.direction == "across" and means(layout.header[index].text, "names")
    return is_corner and holds_numbers(layout, index)


def drop_titles(layout: Layout) -> None:
    """Where the players are rows, a title or a repeated header stands in line with their names."""
    for rounds in layout.indexes("round")[:1] if layout.direction == "across" else ():
        for index in set(range(len(layout.columns))) - {rounds, *layout.told}:
            is_again = all(
                key(line[index].text) == key(line[rounds].text)
                for line in (layout.header, *layout.lines)
            )
            if is_again or _is_title(layout, index, rounds):
                layout.columns[index] = Column("aside")
                layout.told.add(index)  # So that nothing is said of it.


def _is_title(layout: Layout, index: int, rounds: int) -> bool:
    return index < rounds and len(_numbers(layout, index)) < len(_numbers(layout, rounds))


def find_working(layout: Layout, wordy: Sequence[int]) -> None:
    """Beside the cards, people keep their working: repeated numbers, takers and amounts."""
    lines = [line for line in layout.lines if _is_turn(layout, line)]
    unfit = {
        index: sum(line[index].is_void or not _may_be_card(line[index]) for line in lines)
        for index in unknown(layout)
    }
    doubtful = [index for index, count in unfit.items() if count and layout.values(index)]
    seats = [index for index in layout.indexes("player") if index not in doubtful]
    tests = _tests(layout, seats) if layout.may_have("prize") and len(seats) >= 2 else {}
    for index in sorted({*doubtful, *wordy, *layout.indexes("left_out")} - layout.told):
        written = [line for line in lines if not line[index].is_void]
        for kind, fits in tests.items():
            right = sum(fits(line, line[index]) for line in written)
            if right >= 2 and 3 * right >= 2 * len(written) and not layout.indexes(kind):
                _guess(layout, index, kind)
                break
    for index in unknown(layout):
        title, values = layout.header[index], layout.values(index)
        if index in doubtful and len(seats) >= 2 and unfit[index] >= max(2, len(lines) / 4):
            raise _question(layout, index, "sheet.player_or_not", "aside")
        is_first = all(cell.is_blank for cell in layout.header[:index])
        if is_first and len(values) >= _ENOUGH_LINES and counts_up(values):
            layout.findings.append(title.about(Message("sheet.counts_up", title=quote(title.text))))


def _tests(layout: Layout, seats: Sequence[int]) -> dict[str, Callable[[Line, Cell], bool]]:
    """For each kind of working, whether a cell is what its line would give."""
    pots = layout.indexes("prize", "pot")

    def is_repeated(line: Line, cell: Cell) -> bool:
        cards = [line[seat].number for seat in seats]
        return set(cell.any_numbers()) == {card for card in cards if cards.count(card) > 1} != set()

    def is_taker(line: Line, cell: Cell) -> bool:
        cards = [line[seat].number or 0 for seat in seats]
        alone = sorted(card for card in cards if cards.count(card) == 1)
        ends = [seats[cards.index(card)] for card in (*alone[:1], *alone[-1:])]
        return key(cell.text) in [key(layout.name(seat)) for seat in ends]

    def is_amount(line: Line, cell: Cell) -> bool:
        return cell.number in (0, *(line[index].number for index in pots))

    return {"repeated": is_repeated, "taker": is_taker, "points": is_amount}


def _is_turn(layout: Layout, line: Line) -> bool:
    labels = ("total", "totals_only", "plus_sum", "minus_sum", "starting")
    if any(means(cell.text, *labels) for cell in line[:3]):
        return False
    if layout.may_have("prize"):
        return any(line[index].number is not None for index in layout.indexes("prize", "pot"))
    return sum(line[index].number is not None for index in layout.indexes("player")) >= 2


def _may_be_card(cell: Cell) -> bool:
    return cell.number is None or cell.number > 0


def _numbers(layout: Layout, index: int) -> list[int]:
    return [cell.number for cell in layout.values(index) if cell.number is not None]


def _is_from(cards: Sequence[int], deck: Sequence[int]) -> bool:
    return _ENOUGH_LINES <= len(cards) == len(set(cards) & set(deck))


def _guess(layout: Layout, index: int, kind: str, *, is_said: bool = True) -> None:
    layout.columns[index] = Column(kind)
    if is_said:
        title, what = layout.header[index], Message(f"sheet.kind_{kind}")
        read_as = Message("sheet.read_as", title=quote(title.text), what=what)
        layout.findings.append(title.about(read_as))


def _question(layout: Layout, index: int, asking: str, other: str) -> SheetError:
    title = layout.header[index]
    which = title.about(Message(asking, title=quote(title.text)))
    return SheetError.asking(which, "column", ("player", other), layout.place(index))
