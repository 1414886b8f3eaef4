"""Practice in a terminal: one question after another, and then the stars."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count as endlessly
from random import Random

import typer
from rich.text import Text

from seeno.cli import drawing
from seeno.cli.language import language
from seeno.records.narration import unconfirmed_note
from seeno.rules import GAMES
from seeno.study.practice.progress import MOST_STARS, Progress
from seeno.study.practice.puzzle import Lesson, Picture, Setting
from seeno.study.practice.questions import SEEDS, Question, course, make_question
from seeno.study.practice.saved import SavedProgress
from seeno.text import Message, signed
from seeno.text.typed import fold, parse_int, quote

LETTERS = "ABCDEF"
STOP_WORDS = ("q", "quit", "exit")
BLANK = Text()


def choose_game() -> str:
    games = list(GAMES)
    _show(drawing.line("practice.game", "bold"))
    try:
        labels = [Message(f"game.{game}") for game in games]
        return games[_choose(labels, lambda: _show(drawing.line("practice.intro")))]
    except (EOFError, KeyboardInterrupt):
        raise typer.Exit from None


class Session:
    def __init__(self, game: str, setting: Setting, saved: SavedProgress) -> None:
        self.game, self.setting, self.saved = game, setting, saved
        self.lessons = course(game, setting)
        self._warned = False

    def restart(self) -> None:
        self._record(lambda progress: progress.without(self.game))

    def practise(self, rng: Random, only: Lesson | None, count: int | None) -> None:
        _show(drawing.line("practice.intro"), drawing.line("practice.cli_keys", "dim"))
        if any(True in option.choices for option in GAMES[self.game].OPTIONS.values()):
            _show(drawing.line("practice.standard_rules", "dim"))
        try:
            for asked in endlessly() if count is None else range(count):
                if asked and sys.stdin.isatty():
                    _read(drawing.line("practice.cli_next", "dim"))
                lesson = only or self.saved.progress.next_lesson(self.lessons, rng)
                self._ask(make_question(lesson, rng.choice(SEEDS), self.setting))
        except (EOFError, KeyboardInterrupt):
            _show(BLANK)

    def list_lessons(self) -> None:
        _show(BLANK, drawing.line(f"game.{self.game}", "bold"))
        progress = self.saved.progress
        for number, lesson in enumerate(self.lessons, 1):
            standing = progress[lesson]
            entry = Text.assemble(
                f"{number:>2}  ", self._stars(lesson), "  ", drawing.sentence(lesson.title)
            )
            if standing.asked:
                tally = drawing.line(
                    "practice.tally", "dim", right=standing.right, asked=standing.asked
                )
                entry = Text.assemble(drawing.padded(entry, 40), "  ", tally)
            _show(entry)
        if all(progress[lesson].passed for lesson in self.lessons):
            _show(BLANK, drawing.line("practice.cli_all_passed", "bold green", game=self.game))

    def _ask(self, question: Question) -> None:
        lesson = question.lesson
        number = drawing.line("practice.lesson", n=self.lessons.index(lesson) + 1)
        title = Text.assemble(number, ": ", drawing.sentence(lesson.title), style="bold cyan")
        _show(BLANK, Text.assemble(title, "  ", self._stars(lesson)))
        before = self.saved.progress[lesson]
        if before.needs_rule:
            self._tell_rule(lesson)
        picture = question.puzzle.picture()
        _show(BLANK, _picture(picture), BLANK)
        explain = partial(self._tell_rule, lesson)
        marked = None
        if question.marking is not None and picture["kind"] == "pot":
            _show(drawing.sentence(question.marking, "bold"))
            marked = _mark_players([each["name"] for each in picture["plays"]], explain)
        _show(*(drawing.sentence(line, "bold") for line in question.wording))
        labels = [choice.label for choice in question.choices]
        corrections = question.corrections(_choose(labels, explain), marked)
        self._record(lambda progress: progress.after(lesson, right=not corrections))
        if not corrections:
            _show(BLANK, drawing.line("practice.right", "bold green"))
        else:
            wrong = drawing.line("practice.wrong", "bold red")
            _show(BLANK, Text(" ").join([wrong, *map(drawing.sentence, corrections)]))
            _show(drawing.line("practice.answer_is", "bold", answer=labels[question.right]))
        _show(*(Text.assemble("  ", drawing.sentence(step)) for step in question.puzzle.steps()))
        _mark(question.unconfirmed)
        if self.saved.progress[lesson].passed and not before.passed:
            _show(drawing.line("practice.passed", "bold green"))

    def _tell_rule(self, lesson: Lesson) -> None:
        _show(drawing.sentence(lesson.rule(self.setting), "cyan"))
        _mark(self.setting.in_doubt(lesson.rests_on))

    def _stars(self, lesson: Lesson) -> Text:
        stars = self.saved.progress[lesson].stars
        return Text.assemble("[", ("*" * stars, "bold yellow"), "-" * (MOST_STARS - stars), "]")

    def _record(self, how: Callable[[Progress], Progress]) -> None:
        try:
            self.saved.change(how)
        except OSError as error:
            if not self._warned:
                file, why = str(self.saved.path), error.strerror or ""
                warning = drawing.line("practice.cli_unsaved", "yellow", file=file, why=why)
                drawing.console(stderr=True).print(warning)
            self._warned = True


def _show(*lines: Text) -> None:
    console = drawing.console()
    # Left to itself, a terminal breaks long sentences in the middle of a word.
    console.print(drawing.stack(lines), soft_wrap=not console.is_terminal)


def _mark(unconfirmed: Sequence[str]) -> None:
    if unconfirmed:
        _show(drawing.sentence(unconfirmed_note(unconfirmed), "yellow"))


def _read(prompt: Text) -> str:
    typed = fold(drawing.console().input(prompt))
    if typed.lower() in STOP_WORDS:
        raise EOFError
    return typed


def _list_by_letter(words: Sequence[str]) -> str:
    letters = LETTERS[: len(words)]
    _show(*(Text.assemble((f"  {a}) ", "bold"), b) for a, b in zip(letters, words, strict=True)))
    return letters


def _mark_players(names: Sequence[str], explain: Callable[[], None]) -> list[int]:
    letters = _list_by_letter(names)
    while True:
        typed = _read(drawing.line("practice.cli_mark"))
        marked = re.sub(r"[\s,、]", "", typed.upper())
        if marked in ("-", "ー"):
            return []
        if marked and set(marked) <= set(letters):
            return [letters.index(letter) for letter in marked]
        if typed == "?":
            explain()
        elif typed:
            span = {"first": letters[0], "last": letters[-1]}
            _show(drawing.line("practice.cli_not_marks", "red", typed=quote(typed), **span))


def _choose(labels: Sequence[Message], explain: Callable[[], None]) -> int:
    """An answer is typed as its letter, as its words, or as the one number in it."""
    words = [label.render(language()) for label in labels]
    letters = _list_by_letter(words)
    span = {"first": letters[0], "last": letters[-1]}
    while True:
        typed = _read(drawing.line("practice.cli_prompt", **span))
        number = parse_int(typed)
        found = [
            index
            for index, (letter, word) in enumerate(zip(letters, words, strict=True))
            if typed.casefold() in (letter.casefold(), fold(word).casefold())
            or (number is not None and number == _number_in(labels[index]))
        ]
        if len(found) == 1:
            return found[0]
        if typed == "?":
            explain()
        elif typed:
            _show(drawing.line("practice.cli_not_a_choice", "red", typed=quote(typed), **span))


def _number_in(label: Message) -> int | None:
    return next((parse_int(str(value)) for value in label.params.values()), None)


def _picture(shown: Picture) -> Text:
    """Without the sum of the pot or the cost of a row: those are what some lessons ask."""
    if shown["kind"] == "pile":
        cards = shown["cards"]
        return (
            drawing.cards_in_lines(cards, with_bullheads=True)
            if GAMES[shown["game"]].fewest_wins
            else drawing.prizes(cards)
        )
    if shown["kind"] == "totals":
        total, best = (
            drawing.line("practice.total", "dim"),
            drawing.line("practice.best_prize", "dim"),
        )
        return _by_name(
            (
                each["name"],
                Text.assemble(
                    total,
                    (f" {signed(each['total']):>3}   ", "bold"),
                    best,
                    " ",
                    drawing.prizes([each["best"]]),
                ),
            )
            for each in shown["players"]
        )
    if shown["kind"] == "pot":
        table = Text.assemble(
            drawing.line("practice.pot", "bold"), "  ", drawing.prizes(shown["pot"])
        )
    else:
        table = drawing.stack(_row(n, row) for n, row in enumerate(shown["rows"], 1))
    plays = _by_name((each["name"], drawing.numbers([each["card"]])) for each in shown["plays"])
    return drawing.stack([table, BLANK, plays])


def _row(number: int, cards: Sequence[int]) -> Text:
    label = drawing.line("game.row", "bold", n=number).append("  ")
    numbers, stars = drawing.nimmt_cards(cards)
    return Text.assemble(label, numbers, "\n", " " * label.cell_len, stars)


def _by_name(people: Iterable[tuple[str, Text]]) -> Text:
    named = [(Text(name), shown) for name, shown in people]
    width = max(name.cell_len for name, _ in named) + 2
    return drawing.stack(drawing.padded(name, width) + shown for name, shown in named)
