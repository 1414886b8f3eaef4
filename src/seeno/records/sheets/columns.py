"""What each column is: as a person said, or else by its header, or else by what it holds."""

from collections import Counter
from collections.abc import Mapping

from seeno.errors import RecordError
from seeno.records.sheets import contents
from seeno.records.sheets.cells import key
from seeno.records.sheets.games import GAME_COLUMNS, TELLS_GAME, TELLS_HEADER
from seeno.records.sheets.headers import (
    Column,
    classify,
    is_exported,
    is_marked_player,
    likely_kind,
    means,
)
from seeno.records.sheets.layout import Layout
from seeno.records.sheets.understanding import (
    OF_A_PLAYER,
    SheetError,
    Understanding,
)
from seeno.rules import GAMES
from seeno.text import Message
from seeno.text.typed import fold, quote

# Twice the cards of the longest game.
_MOST_GUESSED = 200_000
_MAY_REPEAT = ("start", "take", "note", "guess")
_OF_TURNS_ALONE = ("note", "guess", "shared", "taker", "left_out", "repeated", "points", "take")


def settle_columns(layout: Layout, told: Understanding) -> None:
    """Fill in the layout. A sheet of totals may leave its game and its counting open."""
    layout.game, layout.counting = told.game, told.counting
    titles = [cell.text for cell in layout.header]
    layout.columns, is_export = classify(titles), is_exported(titles)
    for index in [] if is_export else contents.unknown(layout):
        layout.columns[index] = Column(likely_kind(layout.header[index].text) or "player")
    _apply(layout, told)
    if len(layout.indexes("player")) * len(layout.lines) > _MOST_GUESSED:
        raise RecordError("sheet.too_large", rows=len(layout.lines), columns=len(titles))
    contents.find_game_columns(layout)
    if layout.counting is None and layout.indexes(*TELLS_HEADER):
        _rename(layout, {"points": "aside"} if _only_sums_players(layout) else {})
        layout.counting = "cards" if layout.indexes(*TELLS_HEADER) else None
    if layout.by_totals:
        _rename(layout, {"turn": "aside" if layout.indexes("round") else "round"})
        _rename(layout, dict.fromkeys([*TELLS_GAME, *_OF_TURNS_ALONE], "aside"))
        contents.find_rounds(layout)
        contents.drop_titles(layout)
    else:
        _settle_game(layout)
    _drop_non_players(layout, by_contents=not is_export)
    _place(layout)
    _check_names(layout)


def _apply(layout: Layout, told: Understanding) -> None:
    """Players first, so that another column can be said to be theirs."""
    said = {_index(layout, c["place"]): (c["kind"], c["name"]) for c in told.columns}
    layout.told = set(said)
    for index, (kind, name) in said.items():
        layout.columns[index] = Column(kind)
        if kind == "player" and name:
            layout.names[index] = name
    for index, (kind, name) in said.items():
        if name and kind in OF_A_PLAYER:
            owners = [i for i in layout.indexes("player") if key(layout.name(i)) == key(name)]
            if not owners:
                raise RecordError("sheet.no_such_player", name=quote(name))
            layout.columns[index] = Column(kind, owners[0])


def _index(layout: Layout, place: str) -> int:
    """By its letter, or else by its header."""
    indexes = range(len(layout.header))
    by_place = [i for i in indexes if layout.place(i) == fold(place).upper()]
    by_title = [i for i in indexes if key(layout.header[i].text) == key(place) != ""]
    if not (by_place or by_title):
        raise RecordError("sheet.no_such_column", value=quote(place))
    return (by_place or by_title)[0]


def _rename(layout: Layout, kinds: Mapping[str, str]) -> None:
    for index in set(layout.indexes(*kinds)) - layout.told:
        column = layout.columns[index]
        layout.columns[index] = column and Column(kinds[column.kind])


def _only_sums_players(layout: Layout) -> bool:
    """Whether "Points" is the only word of a game, and heads no prizes."""
    indexes = layout.indexes(*TELLS_HEADER)
    if indexes != layout.indexes("points"):
        return False
    return not (layout.may_have("prize") and contents.may_hold_prizes(layout, indexes[0]))


def _settle_game(layout: Layout) -> None:
    if not layout.indexes(*TELLS_GAME, "take") and layout.may_have("prize"):
        for index in set(layout.indexes("points")) - layout.told:
            if likely_kind(layout.header[index].text) is None:
                layout.columns[index] = Column("prize")
    games = {game for kind, game in TELLS_GAME.items() if layout.indexes(kind)}
    if not games:
        raise RecordError("sheet.no_game_column")
    if not layout.game and len(games) > 1:
        which = layout.header[0].about(Message("sheet.which_game"))
        raise SheetError.asking(which, "game", GAMES)
    if layout.game and layout.game not in games:
        found, wanted = (Message(f"game.{game}") for game in (games.pop(), layout.game))
        raise RecordError("record.other_game", found=found, wanted=wanted)
    layout.game = layout.game or games.pop()
    _rename(layout, GAME_COLUMNS[layout.game].read_as)


def _drop_non_players(layout: Layout, *, by_contents: bool) -> None:
    wordy = [i for i in contents.unknown(layout) if not contents.holds_numbers(layout, i)]
    for index in wordy:
        layout.columns[index] = Column("aside")
    if by_contents and not layout.by_totals:
        contents.find_working(layout, wordy)
    # Among players who have played, an empty column is a seat that nobody took.
    players = layout.indexes("player")
    used = [index for index in players if layout.values(index)]
    for index in players if used else ():
        if index not in used and index not in layout.told:
            layout.columns[index] = None
            title = layout.header[index]
            # Where the players are rows, a title stands in line with their names.
            if layout.direction == "down":
                empty = Message("sheet.column_empty", title=quote(title.text))
                layout.findings.append(title.about(empty))


def _place(layout: Layout) -> None:
    cards = layout.places["player", None] = layout.indexes("player")
    layout.players = [layout.name(index) for index in cards]
    for index, column in enumerate(layout.columns):
        title = layout.header[index]
        if column is None:
            _check_unnamed(layout, index)
        elif column.owner not in (None, *cards) or column in (Column("total"), Column("aside")):
            layout.columns[index] = Column("aside")
            if index not in layout.told:
                aside = Message("sheet.column_aside", title=quote(title.text))
                layout.findings.append(title.about(aside))
        elif column.kind != "player":
            seat = None if column.owner is None else cards.index(column.owner)
            places = layout.places.setdefault((column.kind, seat), [])
            if places and column.kind not in _MAY_REPEAT:
                other = layout.header[places[0]].name
                twice = Message("sheet.column_twice", title=quote(title.text), other=other)
                raise title.error(twice)
            places.append(index)


def _check_names(layout: Layout) -> None:
    for index in set(layout.indexes("note")) - layout.told:
        numbers = [line[index].number for line in layout.lines]
        if len(numbers) > 2 and numbers.count(None) * 10 < len(numbers):
            title = layout.header[index]
            which = title.about(Message("sheet.name_or_note", title=title.text.strip()))
            raise SheetError.asking(which, "column", ("player", "note"), layout.place(index))
    plain = [i for i in layout.indexes("player") if not is_marked_player(layout.header[i].text)]
    counts = Counter(fold(layout.name(index)) for index in plain)
    for index in reversed(plain):
        if counts[fold(name := layout.name(index))] > 1:
            raise layout.header[index].error(Message("sheet.name_twice", name=quote(name)))


def _check_unnamed(layout: Layout, index: int) -> None:
    """A column without a header may hold labels or count the lines, but not cards."""
    values = layout.values(index)
    numbers = [cell for cell in values if cell.number is not None]
    is_first = all(cell.is_blank for cell in layout.header[:index])
    if numbers and not (is_first and contents.counts_up(numbers)):
        raise numbers[0].error(Message("sheet.no_title", header=layout.header[index].name))
    labels = ("total", "plus_sum", "minus_sum", "ranking", "starting")
    if words := [c for c in values if c.number is None and not means(c.text, *labels)]:
        layout.findings.append(words[0].about(Message("sheet.unnamed_aside")))
