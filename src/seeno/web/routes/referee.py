"""The referee's page, and the rulings that it asks for. Nothing is stored."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import ConfigDict, Field

from seeno.rules import Json
from seeno.rules.events import NoTaker
from seeno.rules.nimmt import Rows
from seeno.study.referee import Company, Ruling, judge_geier, judge_nimmt, judge_tie
from seeno.tables.names import clean_name
from seeno.web.bodies import Body, Whole
from seeno.web.caller import Caller
from seeno.web.hooks import TheCaller
from seeno.web.shell import page

router = APIRouter(tags=["referee"])

# Far above anything in play, so that the rules get to say what is wrong with too many.
_LONGEST = 100
Numbers = Annotated[list[Whole], Field(max_length=_LONGEST)]


class Question(Body):
    model_config = ConfigDict(extra="forbid")

    names: list[str] = Field([], max_length=_LONGEST)
    rules: dict[str, Any] = Field({})
    confirmed: list[str] = Field([])

    def company(self, caller: Caller) -> Company:
        longest = caller.services.limits.name_length
        names = [name.strip() and clean_name(name, longest) for name in self.names]
        return Company(names, self.rules, self.confirmed)


class GeierTurn(Question):
    pot: Numbers = Field(examples=[[2, -5]])
    cards: Numbers = Field(examples=[[4, 8, 11, 15]])
    last_turn: bool = False


class NimmtTurn(Question):
    rows: list[Numbers] = Field(examples=[[[12, 14], [37], [43], [58]]])
    cards: Numbers = Field(examples=[[3, 44]])
    take: Numbers = Field([])


class FinalTotals(Question):
    game: str = "geier"
    totals: Numbers = Field(examples=[[10, 10, 8]])
    best_prizes: Annotated[list[Whole | None], Field(max_length=_LONGEST)] | None = None


@router.get("/referee", include_in_schema=False)
async def referee_page(request: Request) -> HTMLResponse:
    return page(request, "referee", "picker", "referee", "coach")


@router.post("/api/judge/geier")
async def rule_on_pot(turn: GeierTurn, caller: TheCaller) -> Json:
    """Who takes the pot. `carried` is what stays for the next turn."""
    ruling = judge_geier(turn.pot, turn.cards, turn.company(caller), turn.last_turn)
    ending = ruling.events[-1]
    stays = isinstance(ending, NoTaker) and ending.fate == "carried"
    return {**_told(ruling), "carried": turn.pot if stays else []}


@router.post("/api/judge/nimmt")
async def rule_on_rows(turn: NimmtTurn, caller: TheCaller) -> Json:
    """Where each card goes. With `chooser`, ask again with that seat's row added to `take`."""
    ruling = judge_nimmt(turn.rows, turn.cards, turn.take, turn.company(caller))
    return {**_told(ruling), "board_rows": Rows(ruling.facts["rows"]).to_json()}


@router.post("/api/judge/tie")
async def rule_on_totals(end: FinalTotals, caller: TheCaller) -> Json:
    """Who wins with these final totals, and who would under each tie rule."""
    return _told(judge_tie(end.game, end.totals, end.best_prizes, end.company(caller)))


def _told(ruling: Ruling) -> Json:
    return {
        **ruling.answer(),
        "players": ruling.players,
        "verdict": [line.to_json() for line in ruling.verdict],
        "steps": [
            {"title": step.title.to_json(), "lines": [line.to_json() for line in step.lines]}
            for step in ruling.steps
        ],
    }
