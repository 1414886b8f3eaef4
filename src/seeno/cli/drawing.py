"""Cards, rows, pots and scores for a terminal. Import it inside a command: Rich is slow to load.

Everything is a ``Text``, never a string, so a name is never read as markup. Without colour, the
same lines still tell everything.
"""

from collections.abc import Collection, Iterable, Sequence

from rich.console import Console
from rich.text import Text

from seeno.cli.language import language
from seeno.records.narration import announce, narrate
from seeno.rules import State
from seeno.rules import events as e
from seeno.rules.nimmt import ROW_LIMIT, bullheads
from seeno.rules.shapes import Board, ShownRow
from seeno.text import Message, Param, signed
from seeno.text.typed import printable

CARD_WIDTH = 5
_BY_BULLHEADS = {
    1: "grey3 on grey89",
    2: "grey3 on sky_blue1",
    3: "grey3 on light_goldenrod1",
    5: "grey100 on red3",
    7: "grey100 on purple4",
}
_PLUS, _MINUS = "grey100 on dark_green", "grey100 on red3"
_DANGER = "bold red"
_MARKER = "bold magenta"


def console(*, stderr: bool = False) -> Console:
    """It leaves out colour for pipes and for ``NO_COLOR``, and lets the terminal wrap lines."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def show(lines: Iterable[Text]) -> None:
    # Line by line: Rich is slow to lay out one long text with many styles.
    with console() as out:
        for text in lines:
            out.print(text)


def sentence(message: Message, style: str = "") -> Text:
    return Text(printable(message.render(language())), style)


def line(key: str, style: str = "", /, **params: Param) -> Text:
    return sentence(Message(key, **params), style)


def stack(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)


def padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def nimmt_cards(cards: Sequence[int], marked: Collection[int] = ()) -> tuple[Text, Text]:
    """Two lines: the numbers, and a star for each bullhead. ``marked`` cards get brackets."""
    numbers, stars = Text(), Text()
    for card in cards:
        heads = bullheads(card)
        style = _BY_BULLHEADS[heads]
        face = f"[{card:^3}]" if card in marked else str(card)
        pips = "*" * heads if heads <= CARD_WIDTH else f"**{heads}**"
        numbers.append(face.center(CARD_WIDTH), f"bold {style}").append(" ")
        stars.append(pips.center(CARD_WIDTH), f"underline {style}").append(" ")
    return numbers, stars


def rows(table: Iterable[ShownRow], marked: Collection[int] = (), *, airy: bool = False) -> Text:
    """The four rows, each with its free places, its cost and perhaps the marker."""
    lines: list[Text] = []
    for number, row in enumerate(table, 1):
        if airy and lines:
            lines.append(Text())
        label = line("game.row", "bold", n=number).append("  ")
        numbers, stars = nimmt_cards(row["cards"], marked)
        numbers.append(f"{'.':^{CARD_WIDTH}} " * (ROW_LIMIT - len(row["cards"])), "dim")
        price = line("game.bullheads", _DANGER if row["full"] else "", n=row["bullheads"])
        warning = line("cli.row_full", _DANGER) if row["full"] else ""
        lines.append(Text.assemble(label, numbers, " ", price, warning, marker(row)))
        lines.append(Text.assemble(" " * label.cell_len, stars))
    return stack(lines)


def marker(row: ShownRow) -> Text:
    """What follows the marked row. For any other row it is empty."""
    if "marker" not in row:
        return Text()
    return Text.assemble(
        " ", ("<", _MARKER), line(f"game.marker_{row['marker']}", _MARKER), (">", _MARKER)
    )


def _rows_in_line(table: Iterable[ShownRow]) -> Text:
    return Text(" / ").join(
        Text.assemble(
            *((f" {card} ", _BY_BULLHEADS[bullheads(card)]) for card in row["cards"]), marker(row)
        )
        for row in table
    )


def at_stake(board: Board) -> Text:
    """The rows or the pot, in one line."""
    return _rows_in_line(board["rows"]) if "rows" in board else pot(board["pot"])


def cards_in_lines(cards: Sequence[int], width: int = 80, *, with_bullheads: bool) -> Text:
    """Cards side by side, on as many lines as ``width`` needs."""
    per_line = max(width // (CARD_WIDTH + 1 if with_bullheads else CARD_WIDTH), 1)
    lines: list[Text] = []
    for first in range(0, len(cards), per_line):
        some = cards[first : first + per_line]
        lines += nimmt_cards(some) if with_bullheads else [numbers(some)]
    return stack(lines)


def numbers(cards: Iterable[int]) -> Text:
    """Number cards, or any cards in one line."""
    return Text(" ").join(Text(f" {card:>2} ", f"bold {_BY_BULLHEADS[1]}") for card in cards)


def prizes(cards: Iterable[int]) -> Text:
    return Text(" ").join(
        Text(f" {signed(card)} ", f"bold {_PLUS if card > 0 else _MINUS}") for card in cards
    )


def pot(cards: Sequence[int]) -> Text:
    """Every card of the pot, and their signed sum when there are several."""
    total = Text(f" = {signed(sum(cards))}", "bold") if len(cards) > 1 else ""
    return Text.assemble(line("cli.pot", "bold"), "  ", prizes(cards), total)


def told(events: Sequence[e.Event], players: Sequence[str], game: str) -> list[Text]:
    """A line for each event. Those that move points stand out."""
    pairs = zip(events, narrate(events, players, game), strict=True)
    return [sentence(message, _style(event)) for event, message in pairs]


def _style(event: e.Event) -> str:
    match event:
        case e.Revealed() | e.RoundEnded():
            return "bold"
        case e.TookRow():
            return _DANGER
        case e.TookPot():
            return _DANGER if event.total < 0 else "bold green"
        case e.LeftOut() | e.NoTaker() | e.MustChoose():
            return "yellow"
        case e.PassedRow() | e.MarkerMoved():
            return "magenta"
    return ""


def points(state: State, score: int | None) -> str:
    """Bullheads as plain numbers, prizes with their sign, and a dash for no score."""
    if score is None:
        return "-"
    return str(score) if state.fewest_wins else signed(score)


def scores(state: State, last_rounds: int = 8) -> Text:
    """A line for each player: the latest rounds' scores, and the total."""
    shown = range(len(state.rounds))[-last_rounds:] if len(state.rounds) > 1 else range(0)
    total = line("cli.total_bullheads" if state.fewest_wins else "cli.total")
    heads = [*(Text(f"#{round + 1}") for round in shown), total]
    cells = [
        [
            *(Text(points(state, state.scores_in(round)[seat])) for round in shown),
            Text(points(state, score), "bold"),
        ]
        for seat, score in enumerate(state.scores)
    ]
    table = _by_player(state, heads, cells)
    if by_hand := state.scores_by_hand:
        return stack([table, Text(), line("cli.by_hand", "bold"), _hands(state, by_hand)])
    return table


def _hands(state: State, by_hand: Sequence[Sequence[int | None]]) -> Text:
    """A column for each hand, under the name of its first holder."""
    heads = [Text(printable(name)) for name in state.players]
    cells = [[Text(points(state, score)) for score in row] for row in by_hand]
    return _by_player(state, heads, cells)


def _by_player(state: State, heads: Sequence[Text], cells: Sequence[Sequence[Text]]) -> Text:
    names = [Text(), *(Text(printable(name)) for name in state.players)]
    name_width = max(name.cell_len for name in names)
    table = [[Text.assemble(head, style="dim") for head in heads], *cells]
    widths = [
        max(3, *(cell.cell_len for cell in column)) + 2 for column in zip(*table, strict=True)
    ]
    lines = [padded(name, name_width) for name in names]
    for text, row in zip(lines, table, strict=True):
        for cell, width in zip(row, widths, strict=True):
            text.append(" " * (width - cell.cell_len)).append(cell)
    return stack(lines)


def result(state: State, confirmed: Collection[str] = ()) -> Text:
    """Who won a finished game, and why."""
    headline, *reasons = announce(state, confirmed)
    return stack([sentence(headline, "bold green"), *map(sentence, reasons)])
