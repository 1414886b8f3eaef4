"""What is printed for an evening without a server: worksheet, ruling card, set-up, score sheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random

from typing_extensions import TypedDict

from seeno.rules import GameId, Rules, geier, nimmt
from seeno.rules.events import Cards
from seeno.rules.nimmt import Rows
from seeno.study.practice.pots import WhoTakesPot
from seeno.study.practice.puzzle import Lesson, LessonRule, Picture, Puzzle, Setting, StatedRule
from seeno.study.practice.questions import SEEDS, Question, course, make_question
from seeno.study.practice.rows import WhoTakesRow
from seeno.text import Message, Param, Sentence, signed

WORKSHEET_LENGTH = 12


class WorkedExample(TypedDict):
    before: Picture
    after: Picture
    steps: list[Sentence]
    unconfirmed: list[str]


class RulingCard(TypedDict):
    steps: list[LessonRule | StatedRule]
    cases: list[LessonRule | StatedRule]
    examples: list[WorkedExample]


class SetupSheet(TypedDict):
    about: Sentence
    layout: Picture
    steps: list[StatedRule]
    checklist: list[str]


class ScoreSheet(TypedDict):
    seats: list[int]
    turns: int
    end_score: int | None
    unconfirmed: list[str]


def worksheet(lessons: list[Lesson], number: int, setting: Setting) -> list[Question]:
    """Every lesson equally often, easiest first. A sheet's number always gives the same sheet."""
    rng = Random(number)
    each = max(WORKSHEET_LENGTH // len(lessons), 1)
    questions = []
    for lesson in lessons:
        # Each way of asking comes once before chance may repeat one.
        ways = [replace(lesson, drills=(drill,)) for drill in lesson.drills] + [lesson] * each
        questions += [make_question(way, rng.choice(SEEDS), setting) for way in ways[:each]]
    return questions


class GamePapers(ABC):
    """One game's papers, for one learner's box."""

    def __init__(self, setting: Setting, rules: Rules) -> None:
        self.setting, self.rules = setting, rules

    @abstractmethod
    def ruling_card(self) -> RulingCard: ...

    @abstractmethod
    def setup(self) -> SetupSheet: ...

    def score_sheet(self) -> ScoreSheet:
        return {
            "seats": list(self.rules.seats),
            "turns": self.rules.turns_per_round,
            "end_score": self.rules.to_json().get("end_score"),
            "unconfirmed": self._in_doubt("carry_over", "used_cards"),
        }

    def _in_doubt(self, *lines: str) -> list[str]:
        return [line for line in self.setting.in_doubt(lines) if line in self.rules.CHECKLIST]

    def _rules_of(self, *names: str) -> list[LessonRule]:
        lessons = {lesson.name: lesson for lesson in course(self.rules.game, self.setting)}
        return [lessons[name].to_json(self.setting) for name in names if name in lessons]

    def _setup(self, about: str, layout: Puzzle, steps: list[StatedRule]) -> SetupSheet:
        seats = self.rules.seats
        return {
            "about": Message(f"paper.about_{about}", low=seats[0], high=seats[-1]).to_json(),
            "layout": layout.picture(),
            "steps": steps,
            "checklist": self._in_doubt(*self.rules.CHECKLIST),
        }


class NimmtPapers(GamePapers):
    def __init__(self, setting: Setting) -> None:
        rules = nimmt.NimmtRules()
        super().__init__(setting, rules)
        self._end = _entry("end", end_score=rules.end_score)

    def ruling_card(self) -> RulingCard:
        rows = Rows(((12, 14, 15, 21), (30, 36), (43, 44), (58, 61)))
        return {
            "steps": [*self._rules_of("placing_order", "which_row", "sixth_card", "too_low")],
            "cases": [*self._rules_of("low_card_first", "bullheads"), self._end],
            "examples": [
                _worked(WhoTakesRow(self.setting, rows, (27, 26, 62))),
                _worked(WhoTakesRow(self.setting, rows, (47, 3), take=(2,))),
            ],
        }

    def setup(self) -> SetupSheet:
        layout = WhoTakesRow(self.setting, Rows.start([12, 37, 43, 58]), (14, 61))
        steps = [
            _entry("shuffle", n=nimmt.HIGHEST_CARD),
            _entry("deal", n=nimmt.HAND_SIZE),
            _entry("rows", n=nimmt.ROW_COUNT, limit=nimmt.ROW_LIMIT),
            _entry("reveal"),
            _entry("taken"),
            self._end,
        ]
        return self._setup("nimmt", layout, steps)


class GeierPapers(GamePapers):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting, setting.rules)

    def ruling_card(self) -> RulingCard:
        turns: list[tuple[Cards, Cards]] = [
            ((7,), (14, 14, 10, 10, 5)),
            ((-3,), (2, 2, 2, 15)),
            ((6,), (9, 9, 4, 4)),
        ]
        if self.setting.rules.no_taker == "carry":
            turns.append(((-5, 2), (8, 4, 11, 15)))
        steps = [_entry(name) for name in ("read_pot", "leave_out", "compare")]
        return {
            "steps": [*steps, *self._rules_of("nobody_left")],
            "cases": [*self._rules_of("number_not_score", "zero_pot", "last_turn", "final_tie")],
            "examples": [_worked(WhoTakesPot(self.setting, pot, cards)) for pot, cards in turns],
        }

    def setup(self) -> SetupSheet:
        box = self.setting.rules
        low, high = signed(min(geier.PRIZES)), signed(max(geier.PRIZES))
        steps = [
            _entry("hands", n=max(geier.NUMBERS)),
            _entry("prizes", n=len(geier.PRIZES), low=low, high=high),
            _entry("turn_up"),
            _entry("reveal"),
            _entry(f"used_{box.used_cards}", self._in_doubt("used_cards")),
            _entry("count_up", self._in_doubt("last_turn"), n=len(geier.PRIZES)),
        ]
        return self._setup(box.edition, WhoTakesPot(self.setting, (6,), (4, 9, 13, 7)), steps)


PAPERS: Mapping[GameId, Callable[[Setting], GamePapers]] = {
    "nimmt": NimmtPapers,
    "geier": GeierPapers,
}


def _worked(example: Puzzle) -> WorkedExample:
    return {
        "before": example.picture(),
        "after": example.picture(solved=True),
        "steps": [step.to_json() for step in example.steps()],
        "unconfirmed": list(example.setting.in_doubt(example.rests_on())),
    }


def _entry(name: str, unconfirmed: Sequence[str] = (), **params: Param) -> StatedRule:
    title, text = Message(f"paper.{name}"), Message(f"paper.{name}_text", **params)
    return {"title": title.to_json(), "text": text.to_json(), "unconfirmed": list(unconfirmed)}
