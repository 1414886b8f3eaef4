"""The two games as pure functions over frozen states. The only place that knows a rule."""

from collections.abc import Mapping, Sequence
from typing import Any

from seeno.errors import RulesError
from seeno.rules.geier import GeierRules
from seeno.rules.geier_state import GeierState
from seeno.rules.nimmt import NimmtRules
from seeno.rules.nimmt_state import NimmtState
from seeno.rules.state import Outcome, Rules, State
from seeno.rules.view import Json, View
from seeno.text.typed import quote

__all__ = [
    "GAMES",
    "Json",
    "Outcome",
    "Rules",
    "State",
    "View",
    "check_player_count",
    "make_rules",
    "new_game",
]

GAMES: Mapping[str, type[NimmtRules | GeierRules]] = {"nimmt": NimmtRules, "geier": GeierRules}


def make_rules(game: str, options: Mapping[str, Any] | None = None) -> NimmtRules | GeierRules:
    """Check the options given and fill in the rest."""
    if not isinstance(game, str) or game not in GAMES:
        raise RulesError("rules.unknown_game", game=quote(game), known=", ".join(GAMES))
    return GAMES[game].from_json(options or {})


def check_player_count(count: int, seats: range) -> None:
    if count not in seats:
        raise RulesError("rules.player_count", n=count, low=seats[0], high=seats[-1])


def new_game(game: str, players: Sequence[str], options: Mapping[str, Any] | None = None) -> State:
    """A game that waits for its first deal."""
    rules = make_rules(game, options)
    if not isinstance(players, list | tuple) or not all(isinstance(n, str) for n in players):
        raise RulesError("rules.not_names")
    check_player_count(len(players), rules.seats)
    names, scores = tuple(players), (0,) * len(players)
    if isinstance(rules, NimmtRules):
        return NimmtState(rules=rules, players=names, scores=scores)
    return GeierState(rules=rules, players=names, scores=scores)
