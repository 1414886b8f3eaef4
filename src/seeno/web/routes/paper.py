"""The page that prints worksheets, score sheets, the ruling card and the set-up."""

from random import Random

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from seeno.rules import Json
from seeno.study.practice import paper
from seeno.study.practice.questions import course, find_lesson
from seeno.web.hooks import TheJobs, TheLanguage
from seeno.web.routes.practice import Learner, Seed
from seeno.web.shell import page

router = APIRouter(tags=["paper"])

# Short enough to copy from a printed sheet.
SHEET_NUMBERS = range(1000, 10_000)


class Printing(Learner):
    lesson: str | None = None
    number: Seed | None = None


@router.get("/paper", include_in_schema=False)
async def paper_page(request: Request) -> HTMLResponse:
    return page(request, "paper", "pictures", "paper")


@router.post("/api/paper")
async def papers(body: Printing, language: TheLanguage, jobs: TheJobs) -> Json:
    """All four papers of a game. ``number`` and ``lesson`` choose the worksheet."""
    setting = body.setting(language)
    lessons = course(body.game, setting)
    chosen = lessons if body.lesson is None else [find_lesson(body.game, body.lesson, setting)]
    number = Random().choice(SHEET_NUMBERS) if body.number is None else body.number
    questions = await jobs.run_here(paper.worksheet, chosen, number, setting)
    return {
        "game": body.game,
        "edition": setting.rules.edition if body.game == "geier" else None,
        "lessons": [lesson.to_json(setting) for lesson in lessons],
        "worksheet": {
            "number": number,
            "lesson": None if body.lesson is None else chosen[0].name,
            "questions": [{**each.to_json(), "solution": each.solution()} for each in questions],
        },
        "card": paper.ruling_card(body.game, setting),
        "setup": paper.setup(body.game, setting),
        "scores": paper.score_sheet(body.game, setting),
    }
