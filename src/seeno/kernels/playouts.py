"""What each legal move leads to under random play, from any view of either game."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from seeno.kernels import geier_playouts, nimmt_playouts, plain
from seeno.kernels.rng import Rng, seeded
from seeno.kernels.support import ONE_ROUND
from seeno.kernels.threads import in_threads
from seeno.rules import View, new_game
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules
from seeno.rules.nimmt import HAND_SIZE, NimmtRules, check_cards, rows_in
from seeno.rules.shapes import check_asked

# Plays so many games, and gives points by move, seat and game.
Play: TypeAlias = Callable[[Rng, int], NDArray[Any]]

_CHUNK = 1 << 16


def nimmt_play_out(rules: NimmtRules) -> Callable[..., NDArray[Any]]:
    """`nimmt_playouts.play_out` if it knows these rules, or else its plain twin."""
    return nimmt_playouts.play_out if rules.are_within(ONE_ROUND) else plain.play_out


def mean_points(play: Play, games: int, seed: int | None, threads: int) -> NDArray[np.float64]:
    """Means by move and seat, in constant memory, and the same on any number of threads."""
    seed = secrets.randbits(64) if seed is None else seed
    firsts = range(0, games, _CHUNK)
    waiting = iter(firsts)

    def work(_: int) -> NDArray[np.int64]:
        total = np.zeros((), np.int64)
        for first in waiting:
            points = play(seeded(seed, first), min(_CHUNK, games - first))
            total = total + points.sum(axis=-1, dtype=np.int32)
        return total

    return np.asarray(sum(in_threads(work, min(threads, len(firsts)))) / games)


def playouts(view: View, games: int, seed: int | None, threads: int) -> dict[int, list[float]]:
    """For each legal move, the mean points that each seat has yet to take in this round."""
    check_asked(view)
    rules = new_game(view["game"], view["players"], view["rules"]).rules
    # The kernels search for seat 0. No rule of placing or taking depends on the seats' order.
    count = len(view["players"])
    order = [(view["seat"] + step) % count for step in range(count)]
    if isinstance(rules, GeierRules):
        play = _geier(view, rules, order)
    else:
        assert isinstance(rules, NimmtRules)
        play = _nimmt(view, rules, order)
    means = np.roll(mean_points(play, games, seed, threads), view["seat"], axis=1)
    return dict(zip(view["legal"], means.tolist(), strict=True))


def _geier(view: View, rules: GeierRules, order: Sequence[int]) -> Play:
    turns = view["turns"]
    shown = {*view["pot"], *(turn["prize"] for turn in turns)}
    return partial(
        geier_playouts.play_out,
        pot=view["pot"],
        hands=[sorted({*NUMBERS} - {turn["cards"][seat] for turn in turns}) for seat in order],
        unseen=[prize for prize in PRIZES if prize not in shown],
        rules=rules,
        leads=view["legal"],
    )


def _nimmt(view: View, rules: NimmtRules, order: Sequence[int]) -> Play:
    rows = rows_in(view)
    if view["ask"] != "draft":
        rows.check()
    check_cards(chain(view["hand"], *rows), rules.cards(len(order)))
    is_open = rules.dealing.open_hands
    hands = [view["hand"], *(view["hands"][seat] if is_open else [] for seat in order[1:])]
    shown = [view["start"], view["revealed"] or [], *(turn["cards"] for turn in view["turns"])]
    unseen = sorted({*rules.cards(len(order))}.difference(*shown, *hands))
    play = partial(
        nimmt_play_out(rules),
        rules=rules,
        rows=rows,
        hands=hands,
        unseen=unseen,
        turns=HAND_SIZE if view["ask"] == "draft" else len(view["hand"]),
    )
    if view["ask"] == "card":
        return partial(play, leads=view["legal"])

    def after(move: int, rng: Rng, games: int) -> NDArray[Any]:
        if view["ask"] == "draft":
            rest = [card for card in unseen if card != move]
            return play(rng, games, hands=[[*hands[0], move], *hands[1:]], unseen=rest)
        revealed = [(view["revealed"] or [])[seat] for seat in order]
        rest_of_turn, taken = rows.finish_after_taking(revealed, move)
        points = play(rng, games, rows=rest_of_turn)
        points[0] += np.array(taken, np.uint8)[:, None]
        return points

    return lambda rng, games: np.concatenate([after(m, rng.copy(), games) for m in view["legal"]])
