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
from seeno.rules.nimmt import ROW_LIMIT, bullheads, cost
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


def rows(
    table: Iterable[Sequence[int]], marked: Collection[int] = (), *, airy: bool = False
) -> Text:
    """The four rows, each with its free places and its cost."""
    lines: list[Text] = []
    for number, row in enumerate(table, 1):
        if airy and lines:
            lines.append(Text())
        label = line("game.row", "bold", n=number).append("  ")
        numbers, stars = nimmt_cards(row, marked)
        numbers.append(f"{'.':^{CARD_WIDTH}} " * (ROW_LIMIT - len(row)), "dim")
        is_full = len(row) == ROW_LIMIT
        price = line("game.bullheads", _DANGER if is_full else "", n=cost(row))
        warning = line("cli.row_full", _DANGER) if is_full else ""
        lines.append(Text.assemble(label, numbers, " ", price, warning))
        lines.append(Text.assemble(" " * label.cell_len, stars))
    return stack(lines)


def rows_in_line(table: Iterable[Sequence[int]]) -> Text:
    """The four rows in one line, as ``seeno judge`` takes them."""
    return Text(" / ").join(
        Text().join(Text(f" {card} ", _BY_BULLHEADS[bullheads(card)]) for card in row)
        for row in table
    )


def hand(game: str, cards: Sequence[int], width: int = 80) -> Text:
    """Cards side by side, on as many lines as ``width`` needs."""
    per_line = max(width // (CARD_WIDTH + 1 if game == "nimmt" else CARD_WIDTH), 1)
    lines: list[Text] = []
    for first in range(0, len(cards), per_line):
        some = cards[first : first + per_line]
        lines += nimmt_cards(some) if game == "nimmt" else [numbers(some)]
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
    return ""


def points(state: State, score: int) -> str:
    """Bullheads as plain numbers, prizes with their sign."""
    return str(score) if state.fewest_wins else signed(score)


def scores(state: State, last_rounds: int = 8) -> Text:
    """A line for each player: the latest rounds' scores, and the total."""
    shown = list(enumerate(state.rounds, 1))[-last_rounds:] if len(state.rounds) > 1 else []
    names = [Text(printable(name)) for name in state.players]
    width = max(name.cell_len for name in names)
    total = line("cli.total_bullheads" if state.fewest_wins else "cli.total", "dim")
    heads = "".join(f"{f'#{number}':>5}" for number, _ in shown)
    lines = [Text.assemble(" " * width, (heads, "dim"), "  ", total)]
    for seat, name in enumerate(names):
        by_round = "".join(f"{points(state, played.scores[seat]):>5}" for _, played in shown)
        running = f"{points(state, state.scores[seat]):>{total.cell_len + 2}}"
        lines.append(Text.assemble(padded(name, width), by_round, (running, "bold")))
    return stack(lines)


def result(state: State, confirmed: Collection[str] = ()) -> Text:
    """Who won a finished game, and why."""
    headline, *reasons = announce(state, confirmed)
    return stack([sentence(headline, "bold green"), *map(sentence, reasons)])
