"""The path without NumPy and Numba, held to the kernels."""

import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from seeno.bots import make_bot
from seeno.bots.geier import expected_play
from seeno.bots.geier.compiled import expected_play as compiled_expected_play
from seeno.bots.geier.compiled import judge as compiled
from seeno.bots.geier.compiled import network as compiled_network
from seeno.bots.geier.judge import Aim, Budget
from seeno.bots.geier.mixes import draw_replies
from seeno.bots.geier.plain import features, network
from seeno.bots.geier.plain import judge as plain
from seeno.bots.geier.position import position_of
from seeno.kernels.geier_search.features import FEATURES, describe
from tests.support.games import random_steps
from tests.support.geier_positions import RULE_SETS, in_bulk, play, with_cards_left
from tests.support.records import GEIER_RULES

TABLES = [(players, RULE_SETS[players % 3]) for players in range(2, 7)] + [(2, RULE_SETS[1])]


def positions(players, rules, seed=0):
    return [position_of(s.view(0)) for s, *_ in random_steps("geier", players, rules, seed)]


def close(expected, within):
    return pytest.approx(np.array(expected), abs=within)


@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_features_and_outputs_are_the_kernels(players, rules):
    seen = positions(players, rules)
    # Carried pots of any sum, none at all, and leads beyond every cap.
    seen += [seen[6]._replace(pot=pot) for pot in (-15, -4, 0, 55)]
    seen += [
        seen[9]._replace(scores=(900, -300, 0, 0, 1, 0)[:players]),
        seen[3].after([0] * players),
    ]
    seats = np.arange(len(seen), dtype=np.int32) % players
    rows, expected = (
        np.stack(list(map(compiled.row_of, seen))),
        np.zeros((len(seen), FEATURES), "f"),
    )
    describe(rows, seats, expected)
    found = list(map(features.describe, seen, seats.tolist()))
    assert np.array(found) == close(expected, 1e-5)
    for name in ["duel_value"] if players == 2 else ["crowd_value", "crowd_policy"]:
        outputs = compiled_network.shipped(name)(rows, seats)
        assert np.array(list(map(network.shipped(name), found))) == close(outputs, 5e-4)


@pytest.mark.parametrize("to_win", [True, False])
@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_mixes_and_outcomes_are_the_kernels(players, rules, to_win):
    rng = Random(0)
    for position in positions(players, rules, seed=1)[-13::2] + positions(players, rules)[-2:-1]:
        found, expected = (j.safe_strategy(position, to_win=to_win) for j in (plain, compiled))
        if expected.table:
            assert np.array(found.table) == close(expected.table, 2e-3)
            # A game may have many equilibria, so each mix is held to what it guarantees.
            values, (own, other) = np.array(expected.table.values(Aim.of(to_win))), found.mixes
            assert (values @ own).min() == pytest.approx((other @ values).max(), abs=1e-4)
            continue
        assert np.array(found.mixes) == close(expected.mixes, 1e-4)
        mixes = [expected_play.as_expected(position, mix) for mix in found.mixes]
        row = compiled.row_of(position)[None]
        (as_kernels,) = compiled_expected_play.as_expected(row, np.array([found.mixes]))
        assert np.array(mixes) == close(as_kernels, 1e-9)
        seat = rng.randrange(players)
        asked = position, seat, draw_replies(mixes, seat, 3, rng)
        found, expected = (j.outcomes(*asked, level=not to_win) for j in (plain, compiled))
        assert np.array(found) == close(expected, 2e-3)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("to_win", [True, False])
def test_short_duels_are_solved_as_the_kernels_solve_them(rules, to_win):
    for seed, cards in enumerate((4, 3, 3)):
        position = position_of(with_cards_left(cards, 2, rules, seed).view(0))
        position = position._replace(scores=(seed, 1))
        found, expected = (
            judge.safe_strategy(position, to_win=to_win, budget=Budget(20, None)).table
            for judge in (plain, compiled)
        )
        measure = 0 if to_win else 2
        assert np.array(found[measure]) == close(expected[measure], 1e-5)


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_seed_chooses_the_same_cards_with_and_without_the_kernels(level, players):
    def game(make):
        others = [make_bot("easy", seed=0) for _ in range(players - 1)]
        return play([*others, make(level, seed=3)], players).rounds

    assert game(make_bot) == game(in_bulk)


WITHOUT_NUMPY = """
import json, sys
sys.modules["numpy"] = sys.modules["numba"] = None
from random import Random
from seeno import make_bot
from seeno.rules import new_game

rng = Random(0)
for number, rules in enumerate(json.loads(sys.argv[1])):
    state = new_game("geier", list("ABCDEF"[: 2 + number % 5]), rules)
    bots = {0: make_bot("hard", seed=0), 1: make_bot("normal", seed=0)}
    while not state.finished:
        if state.needs_deal:
            state = state.deal(state.shuffle(rng))
        moves = {seat: rng.choice(state.legal(seat)) for seat in state.seats}
        if len(state.legal(0)) < 6:
            moves |= {seat: bot.move(state.view(seat)) for seat, bot in bots.items()}
        state, _ = state.play(moves)
    print("finished")
"""


def test_every_option_is_played_where_numpy_and_numba_cannot_be_imported():
    rules = [*GEIER_RULES, *RULE_SETS]
    said = subprocess.check_output([sys.executable, "-c", WITHOUT_NUMPY, json.dumps(rules)])
    assert said.split() == [b"finished"] * len(rules)
