"""How each game's sheets differ."""

from collections.abc import Mapping
from dataclasses import dataclass

from seeno.rules import GameId


@dataclass(frozen=True, slots=True)
class GameColumns:
    """Columns go by their kind.

    A sheet may have the game's ``own``, and those that are ``telling`` show which game it is.
    A header of one kind may be ``read_as`` another. An export writes some ``before`` the players
    and some ``after``, a few under ``titles`` of their own. ``named`` finds the game in a title.
    """

    own: tuple[str, ...]
    telling: tuple[str, ...]
    read_as: Mapping[str, str]
    before: tuple[str, ...]
    after: tuple[str, ...]
    titles: Mapping[str, str]
    named: str


GAME_COLUMNS: Mapping[GameId, GameColumns] = {
    "nimmt": GameColumns(
        own=("start", "take", "draft", "hand"),
        telling=("start", "draft"),
        read_as={"repeated": "aside"},
        before=("round", "turn", "start"),
        after=("take", "taker", "points"),
        titles={"points": "bullheads"},
        named="nimmt|ニムト|take[56]",
    ),
    "geier": GameColumns(
        own=("prize", "pot", "repeated", "left_out", "best_prizes"),
        telling=("prize", "pot"),
        read_as={"take": "taker"},
        before=("round", "turn", "prize", "pot"),
        after=("left_out", "taker", "points"),
        titles={"round": "geier_round"},
        named="geier|ハゲタカ|はげたか",
    ),
}
TELLS_GAME = {kind: game for game, columns in GAME_COLUMNS.items() for kind in columns.telling}
TELLS_HEADER = frozenset({*TELLS_GAME, "points", "take"})
