"""Practice and its papers. The learner's device keeps the progress, and sends it along."""

from random import Random

from typing_extensions import TypedDict

from seeno.errors import SeenoError
from seeno.rules import GameId
from seeno.study.practice.paper import PAPERS, RulingCard, ScoreSheet, SetupSheet, worksheet
from seeno.study.practice.progress import MOST_STARS, LessonStanding, Progress, StoredProgress
from seeno.study.practice.puzzle import LessonRule, Setting
from seeno.study.practice.questions import (
    SEEDS,
    AskedQuestion,
    Solution,
    course,
    find_lesson,
    make_question,
)
from seeno.text import Sentence

# Short enough to copy from a printed sheet.
SHEET_NUMBERS = range(1000, 10_000)


class CourseLesson(LessonRule, LessonStanding):
    pass


class Course(TypedDict):
    lessons: list[CourseLesson]
    most_stars: int
    progress: StoredProgress


class CourseWithQuestion(Course):
    question: AskedQuestion


class CourseWithSolution(Course):
    """``corrections`` say what was wrong with the answer. A right one has none."""

    solution: Solution
    corrections: list[Sentence]


class SolvedQuestion(AskedQuestion):
    solution: Solution


class Worksheet(TypedDict):
    number: int
    lesson: str | None
    questions: list[SolvedQuestion]


class Papers(TypedDict):
    game: GameId
    edition: str | None
    lessons: list[LessonRule]
    worksheet: Worksheet
    card: RulingCard
    setup: SetupSheet
    scores: ScoreSheet


def list_lessons(game: GameId, setting: Setting, progress: Progress) -> Course:
    lessons: list[CourseLesson] = [
        {**lesson.to_json(setting), **progress[lesson].to_json()}
        for lesson in course(game, setting)
    ]
    return {"lessons": lessons, "most_stars": MOST_STARS, "progress": progress.to_json()}


def ask(
    game: GameId, setting: Setting, progress: Progress, lesson: str | None, seed: int | None
) -> CourseWithQuestion:
    rng = Random()
    if lesson is None:
        due = progress.next_lesson(course(game, setting), rng)
    else:
        due = find_lesson(game, lesson, setting)
    question = make_question(due, rng.choice(SEEDS) if seed is None else seed, setting)
    return {"question": question.to_json(), **list_lessons(game, setting, progress)}


def answer(
    game: GameId,
    setting: Setting,
    progress: Progress,
    lesson: str,
    seed: int,
    choice: int,
    marked: list[int] | None,
) -> CourseWithSolution:
    question = make_question(find_lesson(game, lesson, setting), seed, setting)
    if choice not in range(len(question.choices)):
        raise SeenoError("practice.no_such_choice", n=len(question.choices))
    corrections = question.corrections(choice, marked)
    return {
        "solution": question.solution(),
        "corrections": [line.to_json() for line in corrections],
        **list_lessons(game, setting, progress.after(question.lesson, right=not corrections)),
    }


def papers(game: GameId, setting: Setting, lesson: str | None, number: int | None) -> Papers:
    lessons = course(game, setting)
    chosen = lessons if lesson is None else [find_lesson(game, lesson, setting)]
    number = Random().choice(SHEET_NUMBERS) if number is None else number
    questions = worksheet(chosen, number, setting)
    printed = PAPERS[game](setting)
    return {
        "game": game,
        "edition": printed.rules.to_json().get("edition"),
        "lessons": [each.to_json(setting) for each in lessons],
        "worksheet": {
            "number": number,
            "lesson": None if lesson is None else chosen[0].name,
            "questions": [{**each.to_json(), "solution": each.solution()} for each in questions],
        },
        "card": printed.ruling_card(),
        "setup": printed.setup(),
        "scores": printed.score_sheet(),
    }
