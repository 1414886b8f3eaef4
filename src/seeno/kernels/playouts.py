"""What each legal move leads to under random play, from any view of either game."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from seeno.kernels import geier_playouts, nimmt_playouts
from seeno.kernels.rng import Rng, seeded
from seeno.kernels.threads import in_threads
from seeno.rules import View, new_game
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules
from seeno.rules.nimmt import (
    HAND_SIZE,
    NimmtRules,
    check_cards,
    check_rows,
    finish_turn,
)
from seeno.rules.view import check_asked

# Plays so many games, and gives points by move, seat and game.
Play: TypeAlias = Callable[[Rng, int], NDArray[Any]]

_CHUNK = 1 << 16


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
    if view["ask"] != "draft":
        check_rows(view["rows"])
    check_cards(chain(view["hand"], *view["rows"]), rules.cards(len(order)))
    hands = [view["hand"], *(view["hands"][seat] if rules.draft else [] for seat in order[1:])]
    shown = [view["start"], view["revealed"] or [], *(turn["cards"] for turn in view["turns"])]
    unseen = sorted({*rules.cards(len(order))}.difference(*shown, *hands))
    play = partial(
        nimmt_playouts.play_out,
        rows=view["rows"],
        hands=hands,
        unseen=unseen,
        turns=HAND_SIZE if view["ask"] == "draft" else len(view["hand"]),
        both_ends=rules.both_ends,
        draft=rules.draft,
    )
    if view["ask"] == "card":
        return partial(play, leads=view["legal"])

    def after(move: int, rng: Rng, games: int) -> NDArray[Any]:
        if view["ask"] == "draft":
            rest = [card for card in unseen if card != move]
            return play(rng, games, hands=[[*hands[0], move], *hands[1:]], unseen=rest)
        revealed = [(view["revealed"] or [])[seat] for seat in order]
        waiting = [seat for seat, card in enumerate(revealed) if card >= revealed[0]]
        cards = [revealed[seat] for seat in waiting]
        turn = finish_turn(view["rows"], cards, [move], rules.both_ends)
        points = play(rng, games, rows=turn.rows)
        points[0, waiting] += np.array(turn.points, np.uint8)[:, None]
        return points

    return lambda rng, games: np.concatenate([after(m, rng.copy(), games) for m in view["legal"]])
