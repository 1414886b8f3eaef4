"""From a view to the kernels' position."""

from collections.abc import Iterable

import numpy as np

from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.position import Ints
from seeno.rules import Json, View
from seeno.rules.geier import PRIZES, GeierRules

_TIE_RULES = {"exclude": at.EXCLUDE, "best_prize": at.BEST_PRIZE, "shared": at.SHARED}


def position_of(view: View) -> Ints:
    """The position with this turn's prize face up."""
    rules, players = GeierRules.from_json(view["rules"]), len(view["players"])
    position = np.zeros(at.WIDTH, np.int32)
    position[at.PLAYERS] = players
    position[at.DISCARDS] = rules.no_taker == "discard"
    position[at.ZERO_TO_LOWEST] = rules.zero_pot == "lowest"
    position[at.FINAL_TIE] = _TIE_RULES[rules.final_tie]
    # Without `best_prizes` in the view, the last round is as far back as anyone can see.
    _replay(position, (view["last_round"] or {}).get("turns", ()))
    _replay(position, view["turns"])
    at.turn_up(position, PRIZES.index(view["pot"][-1]))
    position[at.SCORE : at.SCORE + players] = view["scores"]
    if "best_prizes" in view:
        position[at.BEST : at.BEST + players] = view["best_prizes"]
    return position


def is_last_round(view: View) -> bool:
    return view["round"] + 1 >= GeierRules.from_json(view["rules"]).rounds


def picks_of(turn: Json) -> Ints:
    return np.array([card - 1 for card in turn["cards"]], np.int32)


def _replay(position: Ints, turns: Iterable[Json]) -> None:
    position[at.HAND : at.HAND + position[at.PLAYERS]] = position[at.UNSEEN] = at.ALL
    position[at.POT] = position[at.POT_BEST] = 0
    for turn in turns:
        at.turn_up(position, PRIZES.index(turn["prize"]))
        at.settle(position, picks_of(turn))
