"""The two games as pure functions over frozen states. The only place that knows a rule."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from seeno.errors import RulesError
from seeno.rules.geier import GeierRules, GeierState
from seeno.rules.lineups import MOST_SEATS
from seeno.rules.nimmt import NimmtRules, NimmtState
from seeno.rules.ruleset import Rules
from seeno.rules.shapes import Board, GameId, Json, Options, View
from seeno.rules.state import Outcome, State
from seeno.text.typed import quote

__all__ = [
    "CHECKLIST",
    "GAMES",
    "Board",
    "GameId",
    "Json",
    "Options",
    "Outcome",
    "Rules",
    "State",
    "View",
    "checked_lines",
    "make_rules",
    "new_game",
]

_STATES: Mapping[type[Rules], type[State]] = {NimmtRules: NimmtState, GeierRules: GeierState}
GAMES: Mapping[str, type[Rules]] = {rules.game: rules for rules in _STATES}
CHECKLIST = tuple(line for rules in GAMES.values() for line in rules.CHECKLIST)


def make_rules(game: str, options: Mapping[str, Any] | None = None) -> Rules:
    """Check the options given and fill in the rest."""
    if not isinstance(game, str) or game not in GAMES:
        raise RulesError("rules.unknown_game", game=quote(game), known=", ".join(GAMES))
    return GAMES[game].from_json(options or {})


def new_game(
    game: str,
    players: Sequence[str],
    options: Mapping[str, Any] | None = None,
    absent: Collection[int] = (),
) -> State:
    """A game that waits for its first deal. The seats that are ``absent`` may join later."""
    rules = make_rules(game, options)
    if not isinstance(players, list | tuple) or not all(isinstance(n, str) for n in players):
        raise RulesError("rules.not_names")
    count = len(players)
    state = _STATES[type(rules)](
        rules=rules.for_players(count - len(absent)), players=tuple(players), scores=(0,) * count
    )
    if count > MOST_SEATS:
        raise RulesError("rules.too_many_seats", most=MOST_SEATS)
    return state.with_lineup(absent) if absent else state


def checked_lines(confirmed: Iterable[Any], refusal: str) -> tuple[str, ...]:
    """Lines of the "my box" checklist, each once. Each way in has its own key for a ``refusal``."""
    lines = tuple(confirmed)
    for line in lines:
        if line not in CHECKLIST:
            raise RulesError(refusal, value=quote(line), known=", ".join(CHECKLIST))
    return tuple(dict.fromkeys(lines))
