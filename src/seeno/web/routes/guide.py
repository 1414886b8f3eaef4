"""For the guided first game."""

from fastapi import APIRouter

from seeno.application.guide import Prospects, prospects
from seeno.web.hooks import TheVisit

router = APIRouter(tags=["tables"])


@router.get("/api/tables/{code}/prospects")
async def read_prospects(visit: TheVisit) -> Prospects:
    """What each card of the caller's hand would do on the rows as they lie."""
    return prospects(visit.view())
