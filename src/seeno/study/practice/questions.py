"""A lesson and a seed make a question; a question and a choice make a verdict."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from typing_extensions import TypedDict

from seeno.errors import SeenoError
from seeno.study.practice import geier_lessons, nimmt_lessons
from seeno.study.practice.puzzle import Answer, Drill, Lesson, Picture, Puzzle, Setting
from seeno.text import Message, Sentence
from seeno.text.typed import fold, parse_int, quote

LESSONS = (*nimmt_lessons.LESSONS, *geier_lessons.LESSONS)
SEEDS = range(1_000_000_000)
FEWEST_CHOICES, MOST_CHOICES = 3, 4


class AskedQuestion(TypedDict):
    """``marking`` is asked before the choices are shown."""

    lesson: str
    seed: int
    wording: list[Sentence]
    marking: Sentence | None
    picture: Picture
    choices: list[Sentence]


class Solution(TypedDict):
    """``corrections`` has an entry for each choice."""

    right: int
    corrections: list[Sentence | None]
    steps: list[Sentence]
    picture: Picture
    unconfirmed: list[str]


def course(game: str, setting: Setting) -> list[Lesson]:
    """A game's lessons, without those that cannot arise under the learner's rules."""
    carries = setting.rules.no_taker == "carry"
    return [each for each in LESSONS if each.game == game and (carries or not each.needs_carry)]


def find_lesson(game: str, wanted: str, setting: Setting) -> Lesson:
    """By its name, or by its number in the course."""
    lessons = course(game, setting)
    for number, lesson in enumerate(lessons, 1):
        if parse_int(wanted) == number or fold(wanted).lower().replace("-", "_") == lesson.name:
            return lesson
    raise SeenoError("practice.no_such_lesson", lesson=quote(wanted), last=len(lessons))


@dataclass(frozen=True, slots=True)
class Choice:
    """``mistake`` is the misunderstanding that gives this answer; the right one has none."""

    answer: Answer
    label: Message
    mistake: str | None

    @property
    def correction(self) -> Message | None:
        return Message(f"practice.mistake_{self.mistake}") if self.mistake else None


@dataclass(frozen=True, slots=True)
class Question:
    lesson: Lesson
    seed: int
    puzzle: Puzzle
    choices: tuple[Choice, ...]

    @property
    def right(self) -> int:
        return next(i for i, choice in enumerate(self.choices) if choice.mistake is None)

    @property
    def wording(self) -> list[Message]:
        return [line for line in (self.puzzle.given(), self.puzzle.prompt()) if line]

    @property
    def unconfirmed(self) -> tuple[str, ...]:
        return self.puzzle.setting.in_doubt(self.puzzle.rests_on())

    @property
    def marking(self) -> Message | None:
        """What is asked before the choices are shown, if anything."""
        return None if self.puzzle.to_mark() is None else Message("practice.ask_left_out")

    def corrections(self, choice: int, marked: Collection[int] | None = None) -> list[Message]:
        """What was wrong with an answer. Nothing, if it was right."""
        correction = self.choices[choice].correction
        return [*self._wrong_marks(marked), *([correction] if correction else [])]

    def _wrong_marks(self, marked: Collection[int] | None) -> list[Message]:
        wanted, shown = self.puzzle.to_mark(), self.puzzle.picture()
        if wanted is None or shown["kind"] != "pot":
            return []
        if marked is None:
            raise SeenoError("practice.marks_missing")
        names = [play["name"] for play in shown["plays"]]
        missed = [name for seat, name in enumerate(names) if seat in wanted and seat not in marked]
        extra = [name for seat, name in enumerate(names) if seat in marked and seat not in wanted]
        found = [Message("practice.mark_missed", names=missed)] if missed else []
        return [*found, Message("practice.mark_needless", names=extra)] if extra else found

    def to_json(self) -> AskedQuestion:
        return {
            "lesson": self.lesson.name,
            "seed": self.seed,
            "wording": [line.to_json() for line in self.wording],
            "marking": self.marking.to_json() if self.marking else None,
            "picture": self.puzzle.picture(),
            "choices": [choice.label.to_json() for choice in self.choices],
        }

    def solution(self) -> Solution:
        return {
            "right": self.right,
            "corrections": [c.correction.to_json() if c.correction else None for c in self.choices],
            "steps": [step.to_json() for step in self.puzzle.steps()],
            "picture": self.puzzle.picture(solved=True),
            "unconfirmed": list(self.unconfirmed),
        }


def make_question(lesson: Lesson, seed: int, setting: Setting) -> Question:
    """The same lesson, seed and rules always give the same question, in either language."""
    rng = Random(f"{lesson.name} {seed}")
    (drill,) = rng.choices(lesson.drills, [drill.weight for drill in lesson.drills])
    while True:
        puzzle = drill.deal(rng, setting)
        if puzzle is not None and (wrong := _wrong_answers(puzzle, drill, rng)):
            answers = puzzle.arrange([puzzle.answer(), *wrong], rng)
            choices = [Choice(each, puzzle.label(each), wrong.get(each)) for each in answers]
            return Question(lesson, seed, puzzle, tuple(choices))


def _wrong_answers(puzzle: Puzzle, drill: Drill, rng: Random) -> dict[Answer, str]:
    """Each with its misunderstanding. Empty unless every one taught has an answer of its own."""
    right, mistakes = puzzle.answer(), puzzle.mistakes()
    taught = [name for name in drill.teaches if name in mistakes]
    if not taught or any(right in mistakes[name] for name in taught):
        return {}
    names = [*taught, *(name for name in mistakes if name not in taught)]
    shuffled = [rng.sample(list(mistakes[name]), len(mistakes[name])) for name in names]
    wrong: dict[Answer, str] = {}
    # One answer from each misunderstanding before a second from any.
    for answers in zip_longest(*shuffled):
        for answer in answers:
            if answer not in (None, right) and len(wrong) < MOST_CHOICES - 1:
                wrong[answer] = next(name for name in names if answer in mistakes[name])
    enough = len(wrong) >= FEWEST_CHOICES - 1 and set(taught) <= set(wrong.values())
    return wrong if enough else {}
