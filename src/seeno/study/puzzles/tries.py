"""What is kept of a player's answers to one puzzle."""

from typing_extensions import TypedDict

from seeno.rules import GameId


class PuzzleTry(TypedDict):
    """Times are milliseconds since 1970. Of two with one ``code``, the later ``at`` is kept."""

    code: str
    game: GameId
    at: int


def checked_try(stored: object) -> PuzzleTry:
    """One from a backup. Raises ``ValueError`` if it is damaged."""
    match stored:
        case {"code": str(code), "game": "nimmt" | "geier" as game, "at": int(at)}:
            return {"code": code, "game": game, "at": at}
    raise ValueError("not a puzzle's try")
