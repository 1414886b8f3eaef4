"""Practice, and the papers to print. The device keeps the progress; nothing is stored here."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from seeno.application import practice
from seeno.rules import GameId
from seeno.study.practice.progress import Progress
from seeno.study.practice.puzzle import Setting
from seeno.study.practice.questions import SEEDS
from seeno.text import Language
from seeno.web.hooks import TheJobs, TheLanguage

router = APIRouter(tags=["practice"])

Seed = Annotated[int, Field(ge=SEEDS[0], le=SEEDS[-1])]


class Learner(BaseModel):
    """``rules`` and ``confirmed`` are the learner's box of Hol's der Geier."""

    model_config = ConfigDict(strict=True)

    game: GameId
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


class Printing(Learner):
    lesson: str | None = None
    number: Seed | None = None


@router.post("/api/practice/lessons")
async def list_lessons(body: Practising) -> practice.Course:
    """A game's lessons, with the learner's standing in each."""
    return practice.list_lessons(body.game, body.setting(), body.known())


@router.post("/api/practice/restart")
async def restart(body: Practising) -> practice.Course:
    """The progress without this game's stars."""
    return practice.list_lessons(body.game, body.setting(), body.known().without(body.game))


@router.post("/api/practice/question")
async def ask(body: Asking, language: TheLanguage) -> practice.CourseWithQuestion:
    """A question from the lesson named, or from the one that is due."""
    return practice.ask(body.game, body.setting(language), body.known(), body.lesson, body.seed)


@router.post("/api/practice/answer")
async def answer(body: Answering, language: TheLanguage) -> practice.CourseWithSolution:
    """The solution, and the progress after this answer."""
    setting, progress = body.setting(language), body.known()
    return practice.answer(
        body.game, setting, progress, body.lesson, body.seed, body.choice, body.marked
    )


@router.post("/api/paper")
async def papers(body: Printing, language: TheLanguage, jobs: TheJobs) -> practice.Papers:
    """All four papers of a game. ``number`` and ``lesson`` choose the worksheet."""
    setting = body.setting(language)
    return await jobs.run_here(practice.papers, body.game, setting, body.lesson, body.number)
