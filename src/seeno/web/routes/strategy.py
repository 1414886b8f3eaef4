"""The strategy lessons. Nothing is stored here."""

import orjson
from fastapi import APIRouter, Response

from seeno.application import strategy
from seeno.rules import GameId
from seeno.text import Message

router = APIRouter(prefix="/api", tags=["practice"])


@router.get("/strategy", response_model=strategy.StrategyCourse)
async def strategy_lessons(game: GameId, lesson: str | None = None) -> Response:
    """A game's strategy lessons, with the positions and the measured worth of the one named."""
    answer = orjson.dumps(strategy.course(game, lesson), default=Message.to_json)
    return Response(answer, media_type="application/json")
