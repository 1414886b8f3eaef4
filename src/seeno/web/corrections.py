"""The query by which a caller says how an uploaded sheet is to be read."""

from typing import Annotated

from fastapi import Depends, Query

from seeno.records.sheets.understanding import Understanding, parse_understanding


async def _told(
    game: str | None = None,
    counting: str | None = None,
    direction: str | None = None,
    column: Annotated[list[str] | None, Query()] = None,
) -> Understanding:
    return parse_understanding(game, counting, direction, column)


TheCorrections = Annotated[Understanding, Depends(_told)]
