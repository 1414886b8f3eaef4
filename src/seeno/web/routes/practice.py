"""The practice page. The device keeps the progress and sends it along; nothing is stored here."""

from random import Random
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.study.practice.progress import MOST_STARS, Progress
from seeno.study.practice.puzzle import Setting
from seeno.study.practice.questions import SEEDS, course, find_lesson, make_question
from seeno.text import Language
from seeno.web.hooks import TheLanguage
from seeno.web.shell import page

router = APIRouter(tags=["practice"])

Seed = Annotated[int, Field(ge=SEEDS[0], le=SEEDS[-1])]


class Learner(BaseModel):
    """``rules`` and ``confirmed`` are the learner's box of Hol's der Geier."""

    model_config = ConfigDict(strict=True)

    game: Literal["nimmt", "geier"]
    rules: dict[str, Any] = {}
    confirmed: list[str] = []

    def setting(self, language: Language = "en") -> Setting:
        return Setting.checked(language, self.rules, self.confirmed)


class Practising(Learner):
    progress: Any = None

    def known(self) -> Progress:
        return Progress() if self.progress is None else Progress.from_json(self.progress)


class Asking(Practising):
    lesson: str | None = None
    seed: Seed | None = None


class Answering(Practising):
    lesson: str
    seed: Seed
    choice: Annotated[int, Field(ge=0)]
    marked: list[int] | None = None


@router.get("/practice", include_in_schema=False)
async def practice_page(request: Request) -> HTMLResponse:
    return page(request, "practice", "pictures", "practice")


@router.post("/api/practice/lessons")
async def list_lessons(body: Practising) -> Json:
    """A game's lessons, with the learner's standing in each."""
    return _standings(body, body.known())


@router.post("/api/practice/restart")
async def restart(body: Practising) -> Json:
    """The progress without this game's stars."""
    return _standings(body, body.known().without(body.game))


@router.post("/api/practice/question")
async def ask(body: Asking, language: TheLanguage) -> Json:
    """A question from the lesson named, or from the one that is due."""
    setting, progress, rng = body.setting(language), body.known(), Random()
    if body.lesson is None:
        lesson = progress.next_lesson(course(body.game, setting), rng)
    else:
        lesson = find_lesson(body.game, body.lesson, setting)
    question = make_question(lesson, rng.choice(SEEDS) if body.seed is None else body.seed, setting)
    return {"question": question.to_json(), **_standings(body, progress)}


@router.post("/api/practice/answer")
async def answer(body: Answering, language: TheLanguage) -> Json:
    """The solution, and the progress after this answer."""
    setting = body.setting(language)
    question = make_question(find_lesson(body.game, body.lesson, setting), body.seed, setting)
    if body.choice >= len(question.choices):
        raise SeenoError("practice.no_such_choice", n=len(question.choices))
    corrections = question.corrections(body.choice, body.marked)
    progress = body.known().after(question.lesson, right=not corrections)
    return {
        "solution": question.solution(),
        "corrections": [line.to_json() for line in corrections],
        **_standings(body, progress),
    }


def _standings(learner: Learner, progress: Progress) -> Json:
    setting = learner.setting()
    lessons = [
        lesson.to_json(setting) | progress[lesson].to_json()
        for lesson in course(learner.game, setting)
    ]
    return {"lessons": lessons, "most_stars": MOST_STARS, "progress": progress.to_json()}
