"""How well each lesson is known, and which one to ask next. Speed plays no part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Self

from typing_extensions import TypedDict

from seeno.errors import SeenoError
from seeno.study.practice.puzzle import Lesson
from seeno.study.practice.questions import LESSONS

VERSION = 1
MOST_STARS = 3
STARS_TO_PASS = 2
STARS_LOST = 2
# By stars: how often a lesson comes back, against the others.
WEIGHTS = (24, 16, 3, 1)


class StoredStanding(TypedDict):
    stars: int
    asked: int
    right: int


class StoredProgress(TypedDict):
    version: int
    lessons: dict[str, StoredStanding]


class LessonStanding(StoredStanding):
    passed: bool
    needs_rule: bool


@dataclass(frozen=True, slots=True)
class LessonTally:
    stars: int = 0
    asked: int = 0
    right: int = 0

    @property
    def passed(self) -> bool:
        return self.stars >= STARS_TO_PASS

    @property
    def needs_rule(self) -> bool:
        """Whether the rule is shown with the question, without being asked for."""
        return self.stars == 0

    def stored(self) -> StoredStanding:
        return {"stars": self.stars, "asked": self.asked, "right": self.right}

    def to_json(self) -> LessonStanding:
        return {**self.stored(), "passed": self.passed, "needs_rule": self.needs_rule}


@dataclass(frozen=True, slots=True)
class Progress:
    """By lesson name. Names that this release does not know are kept."""

    standings: Mapping[str, LessonTally] = field(default_factory=dict)

    @classmethod
    def from_json(cls, stored: object) -> Self:
        match stored:
            case {"version": int(version), "lessons": dict(lessons)} if version == VERSION:
                return cls({name: _standing(entry) for name, entry in lessons.items()})
        raise SeenoError("practice.bad_progress")

    def to_json(self) -> StoredProgress:
        lessons = {name: standing.stored() for name, standing in self.standings.items()}
        return {"version": VERSION, "lessons": lessons}

    def __getitem__(self, lesson: Lesson) -> LessonTally:
        return self.standings.get(lesson.name, LessonTally())

    def after(self, lesson: Lesson, right: bool) -> Self:
        old = self[lesson]
        stars = min(old.stars + 1, MOST_STARS) if right else max(old.stars - STARS_LOST, 0)
        new = LessonTally(stars, old.asked + 1, old.right + right)
        return type(self)({**self.standings, lesson.name: new})

    def without(self, game: str) -> Self:
        names = {lesson.name for lesson in LESSONS if lesson.game == game}
        return type(self)({name: s for name, s in self.standings.items() if name not in names})

    def next_lesson(self, course: Sequence[Lesson], rng: Random) -> Lesson:
        """A new lesson once all before it are passed; else an old one, the weak most often."""
        for lesson in course:
            if not self[lesson].asked:
                return lesson
            if not self[lesson].passed:
                break
        met = [lesson for lesson in course if self[lesson].asked]
        return rng.choices(met, [WEIGHTS[self[lesson].stars] for lesson in met])[0]


def _standing(entry: object) -> LessonTally:
    match entry:
        case {"stars": int(stars), "asked": int(asked), "right": int(right)} if (
            0 <= stars <= MOST_STARS and 0 <= right <= asked
        ):
            return LessonTally(int(stars), int(asked), int(right))
    raise SeenoError("practice.bad_progress")
