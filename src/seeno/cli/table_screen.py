"""What the person at a terminal game sees.

A real terminal is redrawn for each question, on a screen without scrollback, so earlier reveals
stay hidden where the rules hide them. A pipe gets the same lines as a transcript.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.text import Text

from seeno.cli import drawing
from seeno.cli.transcript import BLANK, title
from seeno.records.narration import round_name, unconfirmed_note
from seeno.rules import Board, State
from seeno.rules import events as e
from seeno.text import Message
from seeno.text.typed import printable

YOU = 0
SECONDS_PER_LINE = 0.5
# With this many lines there is room for a gap between the rows.
TALL = 30


class Screen:
    def __init__(self, *, fast: bool) -> None:
        self.out = drawing.console()
        self.news: list[e.Event] = []
        self._warnings: list[Text] = []
        self.experts_are_ready: Callable[[], bool] = lambda: True
        is_terminal = self.out.is_terminal and not self.out.is_dumb_terminal
        self.is_live = is_terminal and sys.stdin.isatty()
        self._pause = SECONDS_PER_LINE if self.is_live and not fast else 0

    @contextmanager
    def opened(self) -> Iterator[None]:
        own_screen = self.is_live and self.out.set_alt_screen(True)
        try:
            yield
        finally:
            if own_screen:
                self.out.set_alt_screen(False)

    def ask(self, question: Text) -> str:
        self.out.print(question, end=" ")
        self.out.file.flush()
        answer = sys.stdin.readline() if sys.stdin else ""
        if not (self.is_live and answer):
            self.out.print()
        if not answer:
            raise EOFError
        return answer

    def complain(self, complaint: Text) -> None:
        self.out.print(complaint, style="yellow")

    def warn(self, message: Message) -> None:
        """It comes with the next question: the screen is cleared before then."""
        if (warning := drawing.sentence(message, "yellow")) not in self._warnings:
            self._warnings.append(warning)

    def _take_warnings(self) -> list[Text]:
        warnings, self._warnings = self._warnings, []
        return warnings

    def show(self, state: State) -> None:
        """The table, what has just happened, and the person's hand."""
        aside = self._recap(state) if self.is_live else []
        if state.step == 0:
            aside = [drawing.line(f"terminal.goal_{state.game}"), drawing.line("terminal.keys")]
        if not self.experts_are_ready():
            aside.append(drawing.line("notice.expert_cold", "yellow"))
        aside += self._take_warnings()
        self._table(state, [*aside, BLANK] if aside else [])
        if state.ask != "draft":
            has_rows = "rows" in state.board()
            hand = drawing.cards_in_lines(state.hand(YOU), self.out.width, with_bullheads=has_rows)
            self._print(drawing.line("terminal.your_hand", "bold"), hand)

    def begin_news(self, before: State, *, keep: bool) -> None:
        """Clear the screen for what follows a move. ``keep`` goes on with the same turn."""
        if not keep:
            self.news = []
        if self.is_live:
            self._table(before)

    def tell(self, before: State, events: Sequence[e.Event], *, slowly: bool) -> None:
        self.news += events
        for told in drawing.told(events, before.players, before.game):
            self._print(told)
            time.sleep(self._pause * slowly)
        time.sleep(self._pause * slowly)

    def end_round(self, state: State) -> None:
        self._print(BLANK, drawing.scores(state))
        if self.is_live:
            self._print(BLANK)
            self.ask(drawing.line("terminal.next_round", "bold"))
        self.news = []

    def finish(self, state: State) -> None:
        """What stays in the terminal after the game."""
        if self.is_live:
            self._print(title(state))
            if state.finished:
                self._print(*drawing.told(self.news, state.players, state.game))
        self._print(*self._take_warnings(), BLANK, drawing.scores(state), BLANK)
        self._print(drawing.result(state) if state.finished else drawing.line("terminal.left"))

    def explain(self, state: State) -> None:
        keys = [f"terminal.goal_{state.game}", f"terminal.rules_{state.game}"]
        for name, value in state.rules.to_json().items():
            if value is True:
                keys.append(f"options.says_{name}")
            elif name == "no_taker":
                keys.append(f"terminal.rules_{value}")
        lines = [drawing.line(key) for key in keys]
        if unconfirmed := state.rules.unconfirmed():
            lines.append(drawing.sentence(unconfirmed_note(unconfirmed), "yellow"))
        self._print(*lines, drawing.line("terminal.keys"))

    def used_cards(self, state: State) -> None:
        if not state.history_is_open:
            self.complain(drawing.line("terminal.used_hidden"))
            if "used_cards" in state.rules.unconfirmed():
                self.complain(drawing.sentence(unconfirmed_note(["used_cards"])))
            return
        turns = state.rounds[-1].turns
        self._print(drawing.line("terminal.used" if turns else "terminal.used_none", "bold"))
        if turns:
            spent = [" ".join(f"{turn.cards[seat]:>3}" for turn in turns) for seat in state.seats]
            self._print(_by_player(state, [Text(cards) for cards in spent]))

    def _table(self, state: State, aside: Sequence[Text] = ()) -> None:
        if self.is_live:
            self.out.clear()
        else:
            self._print(BLANK)
        self._print(_heading(state))
        board = state.board()
        if "rows" in board:
            self._rows(state, board)
            self._print(BLANK, *aside)
        else:
            self._pot(state, board, aside)

    def _pot(self, state: State, board: Board, aside: Sequence[Text]) -> None:
        piles = [
            Text.assemble((f"{drawing.points(state, score):>4}", "bold"), "  ", drawing.prizes(won))
            for score, won in zip(state.scores, board["taken"], strict=True)
        ]
        reading = e.PotRead(tuple(board["pot"]), board["pot_sum"], board["goes_to"])
        self._print(BLANK, _by_player(state, piles), BLANK, *aside, drawing.pot(board["pot"]))
        self._print(*drawing.told([reading], state.players, state.game), BLANK)

    def _rows(self, state: State, board: Board) -> None:
        each = [
            Text.assemble(_name(state, seat), " ", (str(score), "bold"))
            for seat, score in enumerate(state.scores)
        ]
        self._print(Text("   ").join([drawing.line("terminal.bullheads", "dim"), *each]), BLANK)
        pool = board["pool"]
        if pool:
            self._print(drawing.line("terminal.pool", "bold"))
            self._print(drawing.cards_in_lines(pool, self.out.width, with_bullheads=False))
        else:
            first = self.news[0] if self.news else None
            latest = first.cards if isinstance(first, e.Revealed) else ()
            airy = self.is_live and self.out.height >= TALL
            self._print(drawing.rows(board["rows"], latest, airy=airy))
        if state.open_hands:
            hands = [Text(" ".join(map(str, state.hand(seat)))) for seat in state.seats]
            # Once the draft is over, the person's own hand is drawn as cards.
            self._print(_by_player(state, hands, first=0 if pool else YOU + 1))

    def _recap(self, state: State) -> list[Text]:
        """The latest reveal and the lines that mattered: there is no room for all of them."""
        if self.news and isinstance(self.news[0], e.Drafted) and state.ask != "draft":
            return []
        told = drawing.told(self.news, state.players, state.game)
        return [line for event, line in zip(self.news, told, strict=True) if self._matters(event)]

    def _matters(self, event: e.Event) -> bool:
        last = self.news[-1]
        match event:
            case e.Placed() | e.PotRead():
                return False
            case e.MustChoose() | e.PassedRow():
                return isinstance(last, e.MustChoose) and last.card == event.card
            case e.MarkerMoved():
                return event is [move for move in self.news if isinstance(move, e.MarkerMoved)][-1]
        return True

    def _print(self, *lines: Text) -> None:
        self.out.print(drawing.stack(lines))


def _heading(state: State) -> Text:
    options = state.rules.to_json()
    turn = len(state.rounds[-1].turns) + 1
    parts = [
        round_name(state.game, state.round),
        Message("terminal.drafting")
        if state.ask == "draft"
        else Message("terminal.turn", n=turn, turns=state.turns_per_round),
    ]
    if options["rounds"] is None:
        parts.append(Message("terminal.ends_at", score=options["end_score"]))
    elif options["rounds"] > 1:
        parts.append(Message("terminal.of_rounds", n=options["rounds"]))
    name = Text.assemble(" ", drawing.line(f"game.{state.game}"), " ", style="bold reverse")
    return Text("  ").join([name, *(drawing.sentence(part, "cyan") for part in parts)])


def _name(state: State, seat: int) -> Text:
    return Text(printable(state.players[seat]), "bold cyan" if seat == YOU else "")


def _by_player(state: State, entries: Sequence[Text], first: int = 0) -> Text:
    names = [_name(state, seat) for seat in state.seats]
    width = max(name.cell_len for name in names) + 2
    return drawing.stack(
        Text.assemble(drawing.padded(name, width), entry)
        for name, entry in zip(names[first:], entries[first:], strict=True)
    )
