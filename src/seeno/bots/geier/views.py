"""From a view to the kernels' position."""

from collections.abc import Collection, Iterable

import numpy as np

from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.position import Ints
from seeno.kernels.support import NETWORKS
from seeno.rules import View
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules, settle_pot
from seeno.rules.shapes import RecordedTurn

_TIE_RULES = {"exclude": at.EXCLUDE, "best_prize": at.BEST_PRIZE, "shared": at.SHARED}


def position_of(view: View) -> Ints:
    """The position with this turn's prize face up.

    If the view leaves out past turns, the others' hands and the prizes to come are guessed.
    """
    rules, players = GeierRules.from_json(view["rules"]), len(view["players"])
    rules.check_within(NETWORKS)
    turns, pot, size = view["turns"], view["pot"], len(set(view["legal"]))
    position = np.zeros(at.WIDTH, np.int32)
    position[at.PLAYERS] = players
    position[at.DISCARDS] = rules.no_taker == "discard"
    position[at.ZERO_TO_LOWEST] = rules.zero_pot == "lowest"
    position[at.FINAL_TIE] = _TIE_RULES[rules.final_tie]
    for seat in range(players):
        position[at.HAND + seat] = _left(NUMBERS, {turn["cards"][seat] for turn in turns}, size)
    position[at.HAND + view["seat"]] = _left(NUMBERS, set(NUMBERS) - set(view["legal"]), size)
    position[at.UNSEEN] = _left(PRIZES, {*pot, *(turn["prize"] for turn in turns)}, size - 1)
    position[at.POT], position[at.POT_BEST] = sum(pot), max(0, *pot)
    position[at.SCORE : at.SCORE + players] = view["scores"]
    if rules.final_tie == "best_prize":
        position[at.BEST : at.BEST + players] = _best_prizes(view, rules)
    return position


def is_last_round(view: View) -> bool:
    return view["round"] + 1 >= GeierRules.from_json(view["rules"]).rounds


def picks_of(turn: RecordedTurn) -> Ints:
    return np.array([card - 1 for card in turn["cards"]], np.int32)


def _left(deck: tuple[int, ...], gone: Collection[int], size: int) -> int:
    """A mask of exactly `size` cards: those not gone, or an even spread of them."""
    bits = [bit for bit, card in enumerate(deck) if card not in gone]
    if len(bits) < size:
        bits = list(range(len(deck)))
    return sum(1 << bits[(2 * place + 1) * len(bits) // (2 * size)] for place in range(size))


def _best_prizes(view: View, rules: GeierRules) -> list[int]:
    """Where the view does not say, the last round is as far back as anyone can see."""
    given = view.get("best_prizes", [0] * len(view["players"]))
    best = [max(0, min(prize, PRIZES[-1])) for prize in given]
    rounds: Iterable[list[RecordedTurn]] = (
        (view["last_round"] or {}).get("turns", []),
        view["turns"],
    )
    for turns in rounds:
        pot: list[int] = []
        for turn in turns:
            pot.append(turn["prize"])
            taker = settle_pot(pot, turn["cards"], rules).taker
            if taker is not None:
                best[taker] = max(best[taker], *pot)
            if taker is not None or rules.no_taker == "discard":
                pot = []
    return best
