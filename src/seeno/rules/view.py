"""All that one seat may know, and all that a bot ever gets."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from seeno.errors import IllegalMoveError

Ask: TypeAlias = Literal["card", "row", "draft"]
Json: TypeAlias = dict[str, Any]


class View(TypedDict):
    """Plain JSON. ``docs/python.md`` describes each key."""

    game: str
    rules: Json
    players: list[str]
    seat: int
    step: int
    round: int
    finished: bool
    ask: Ask | None
    legal: list[int]
    hand: list[int]
    scores: list[int]
    turns: list[Json]
    last_round: Json | None
    # 6 nimmt!
    start: NotRequired[list[int]]
    rows: NotRequired[list[list[int]]]
    revealed: NotRequired[list[int] | None]
    # 6 nimmt! with the draft, where every card lies face up
    draft: NotRequired[list[int]]
    hands: NotRequired[list[list[int]]]
    # Hol's der Geier
    pot: NotRequired[list[int]]
    best_prizes: NotRequired[list[int]]


def check_asked(view: View) -> Ask:
    """What the seat is asked for. Refused if that is nothing."""
    if view["ask"] is None:
        raise IllegalMoveError("rules.not_asked", name=view["players"][view["seat"]])
    return view["ask"]
