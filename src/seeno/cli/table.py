"""One person's game against bots: the questions asked, and the moves made."""

from collections.abc import Mapping
from random import Random

from seeno.bots import Bot, tell_game_over
from seeno.cli import drawing
from seeno.cli.table_screen import YOU, Screen
from seeno.errors import IllegalMoveError
from seeno.rules import State
from seeno.rules.events import Drafted, Revealed, RoundEnded
from seeno.text.typed import fold, parse_int, quote

QUIT = ("q", "quit", "exit", "やめる", "おわり", "終了")
HELP = ("?", "h", "help", "ヘルプ", "ルール")
USED = ("u", "used", "う", "履歴")


class TerminalGame:
    """``state`` is always the game so far, however ``play`` ended."""

    def __init__(self, state: State, bots: Mapping[int, Bot], rng: Random, screen: Screen) -> None:
        self.state = state
        self._bots = bots
        self._rng = rng
        self._screen = screen

    def play(self) -> None:
        """Play to the end. Raises ``EOFError`` when the person leaves."""
        while not self.state.finished:
            if self.state.needs_deal:
                self.state = self.state.deal(self.state.shuffle(self._rng))
            before = self.state
            moves = {YOU: self._ask()} if YOU in before.actors else {}
            for seat in before.actors:
                if seat != YOU:
                    moves[seat] = self._bots[seat].move(before.view(seat))
            self.state, events = before.play(moves)
            if isinstance(events[0], Revealed) or YOU in moves or not self._screen.news:
                self._screen.begin_news(before, keep=before.ask == "row")
            self._screen.tell(before, events, slowly=not isinstance(events[0], Drafted))
            if isinstance(events[-1], RoundEnded) and not self.state.finished:
                self._screen.end_round(self.state)
        for seat, bot in self._bots.items():
            tell_game_over(bot, self.state.view(seat))

    def _ask(self) -> int:
        state, screen = self.state, self._screen
        screen.show(state)
        legal = state.legal(YOU)
        question = "terminal.ask_last" if len(legal) == 1 else f"terminal.ask_{state.ask}"
        while True:
            answer = fold(screen.ask(drawing.line(question, "bold"))).lower()
            if answer in QUIT:
                raise EOFError
            if not answer and len(legal) == 1:
                return legal[0]
            if answer in HELP:
                screen.explain(state)
            elif answer in USED:
                screen.used_cards(state)
            elif answer and (move := self._move(answer)) is not None:
                return move

    def _move(self, answer: str) -> int | None:
        choosing_row = self.state.ask == "row"
        if choosing_row:
            answer = answer.removeprefix("row").removesuffix("目").removesuffix("列")
        number = parse_int(answer)
        if number is None:
            self._screen.complain(drawing.line("terminal.not_a_number", answer=quote(answer)))
            return None
        move = number - 1 if choosing_row else number
        try:
            self.state.check(YOU, move)
        except IllegalMoveError as error:
            self._screen.complain(drawing.sentence(error.message))
            return None
        return move
