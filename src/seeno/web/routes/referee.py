"""The referee's rulings. Nothing is stored."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import ConfigDict, Field

from seeno.application import referee
from seeno.study.referee import NamesAndRules
from seeno.web.bodies import Body, Whole
from seeno.web.caller import Caller
from seeno.web.hooks import TheCaller

router = APIRouter(tags=["referee"])

# Far above anything in play, so that the rules get to say what is wrong with too many.
_LONGEST = 100
Numbers = Annotated[list[Whole], Field(max_length=_LONGEST)]


class RulingRequest(Body):
    model_config = ConfigDict(extra="forbid")

    names: list[str] = Field([], max_length=_LONGEST)
    rules: dict[str, Any] = Field({})
    confirmed: list[str] = Field([])

    def names_and_rules(self, caller: Caller) -> NamesAndRules:
        longest = caller.services.limits.name_length
        return referee.names_and_rules(self.names, self.rules, self.confirmed, longest)


class GeierTurn(RulingRequest):
    pot: Numbers = Field(examples=[[2, -5]])
    cards: Numbers = Field(examples=[[4, 8, 11, 15]])
    last_turn: bool = False


class NimmtTurn(RulingRequest):
    rows: list[Numbers] = Field(examples=[[[12, 14], [37], [43], [58]]])
    cards: Numbers = Field(examples=[[3, 44]])
    take: Numbers = Field([])
    marker: Whole | None = Field(None, description="The marked row, from 0.", examples=[None])


class FinalTotals(RulingRequest):
    game: str = "geier"
    totals: Numbers = Field(examples=[[10, 10, 8]])
    best_prizes: Annotated[list[Whole | None], Field(max_length=_LONGEST)] | None = None


@router.post("/api/judge/geier")
async def rule_on_pot(turn: GeierTurn, caller: TheCaller) -> referee.PotRuling:
    """Who takes the pot."""
    return referee.rule_on_pot(turn.pot, turn.cards, turn.names_and_rules(caller), turn.last_turn)


@router.post("/api/judge/nimmt")
async def rule_on_rows(turn: NimmtTurn, caller: TheCaller) -> referee.RowRuling:
    """Where each card goes. A `marker` implies the variant that has one."""
    given = turn.names_and_rules(caller)
    return referee.rule_on_rows(turn.rows, turn.cards, turn.take, given, turn.marker)


@router.post("/api/judge/tie")
async def rule_on_totals(end: FinalTotals, caller: TheCaller) -> referee.TieRuling:
    """Who wins with these final totals, and who would under each tie rule."""
    given = end.names_and_rules(caller)
    return referee.rule_on_totals(end.game, end.totals, end.best_prizes, given)
