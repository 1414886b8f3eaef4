import subprocess
import sys
import time
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from seeno.bots import make_bot
from seeno.bots.base import Effort
from seeno.bots.geier.compiled import crowd, judge
from seeno.bots.geier.compiled.expected_play import as_expected
from seeno.bots.geier.compiled.lookahead import TO_WIN, draw, levelled, outcomes, picks_in
from seeno.bots.geier.compiled.network import shipped
from seeno.bots.geier.judge import Budget
from seeno.bots.geier.position import position_of
from seeno.kernels.geier_search.position import HAND
from tests.support.geier_positions import (
    RULE_SETS,
    contract_view,
    in_bulk,
    play,
    row_in,
    with_cards_left,
)

LEVELS = ("normal", "hard", "expert")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("players", range(2, 7))
def test_every_level_finishes_games_on_the_contracts_keys_alone(players, rules):
    levels = ["expert", "hard", *["normal"] * (players - 2)]
    assert play([in_bulk(level, 1) for level in levels], players, rules).finished


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 4])
def test_a_seed_gives_the_same_game_and_another_seed_another(level, players):
    def game(seed):
        others = [make_bot("easy", seed=0) for _ in range(players - 1)]
        return play([in_bulk(level, seed), *others]).rounds

    assert game(1) == game(1) != game(4)


@pytest.mark.parametrize("level", LEVELS)
def test_the_order_of_the_unseen_prizes_never_changes_a_move(level):
    for seed, (cards, players) in enumerate([(12, 2), (5, 2), (9, 3), (4, 5)]):
        state = with_cards_left(cards, players, seed=seed)
        other = replace(state, prizes=(state.prizes[0], *reversed(state.prizes[1:])))
        assert len({make_bot(level, seed=5).move(s.view(1)) for s in (state, other)}) == 1


@pytest.mark.parametrize(
    ("level", "players", "games", "least"),
    [("normal", 2, 40, 28), ("normal", 4, 60, 24), ("hard", 2, 30, 22), ("hard", 4, 30, 15)],
)
def test_the_levels_beat_random_players(level, players, games, least):
    bots = [in_bulk(name, 3) for name in [level, *["random"] * (players - 1)]]
    assert sum(play(bots, seed).outcome.winners == (0,) for seed in range(games)) >= least


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 4])
def test_a_view_that_leaves_out_past_turns_gets_a_legal_card(level, players):
    bot = make_bot(level, seed=1)
    for cards in (14, 9, 4, 2, 1):
        view = contract_view(with_cards_left(cards, players), 1)
        for known in (0, 1, 2):
            assert bot.move({**view, "turns": view["turns"][:known]}) in view["legal"]


def endgame(hands, prizes, scores, rules):
    """A position for seat 0, from a view whose past turns spend all the other cards."""
    state = with_cards_left(len(prizes), len(hands), rules)
    view = contract_view(state, 0)
    gone = [[card for card in range(1, 16) if card not in hand] for hand in hands]
    shown = [prize for prize in (*range(10, 0, -1), *range(-5, 0)) if prize not in prizes]
    gone[1].reverse()
    turns = [{"prize": p, "cards": list(c)} for p, *c in zip(shown, *gone, strict=True)]
    return {
        **view,
        "turns": turns,
        "pot": prizes[:1],
        "scores": scores,
        "hand": hands[0],
        "legal": hands[0],
    }


def expert_cards(view):
    return {make_bot("expert", seed=seed).move(view) for seed in range(8)}


def test_expert_keeps_its_sure_card_for_the_bigger_prize():
    assert expert_cards(endgame([[1, 15], [7, 8]], [3, 5], [10, 10], {})) == {1}
    assert expert_cards(endgame([[1, 15], [7, 8]], [5, 3], [10, 10], {})) == {15}


def test_expert_spends_its_high_card_to_dodge_a_big_minus_pot():
    assert expert_cards(endgame([[1, 15], [7, 8]], [-5, 1], [10, 10], {})) == {15}


def test_expert_plays_for_the_tie_rule_in_force():
    # Taking the 2 and leaving the 3 draws level with seat 1, which hands seat 2 the game under
    # "exclude". Taking the 3 wins outright.
    def wins(rule):
        view = endgame([[1, 15], [7, 8], [3, 4]], [2, 3], [11, 10, 0], {"final_tie": rule})
        (shares,) = judge.outcomes(position_of(view), 0, [(0, 0, 1)], level=False).wins
        return shares, expert_cards(view)

    assert wins("exclude") == ([1, 0], {1})
    assert wins("shared") == ([1, 0.5], {1})


@pytest.mark.parametrize("players", [3, 4, 6])
def test_search_leaves_less_to_gain_from_a_crowd_than_the_network_alone(players):
    def gain(position, mixes):
        (others,) = as_expected(position[None], mixes[None])
        places = draw(np.broadcast_to(others, (4000, *others.shape)), np.random.default_rng(0))
        picks = picks_in(position[HAND:][:players])[range(players), places].copy()
        rows, seats = np.tile(position, (len(picks), 1)), np.zeros(len(picks), np.int32)
        table = outcomes(shipped("crowd_value"), rows, seats, picks)
        values = table.mean(axis=0) @ TO_WIN
        return values.max() - values @ mixes[0]

    guessed = balanced = 0
    for cards in range(3, 13):
        position = row_in(with_cards_left(cards, players, seed=cards).view(0))
        position = levelled(position)
        guessed += gain(position, crowd.guessed_mixes(position, players, level=False))
        balanced += gain(position, crowd.balanced_mixes(position, players, TO_WIN))
    assert balanced < guessed / 2


@pytest.mark.parametrize("players", range(3, 7))
@pytest.mark.parametrize("work", [0, 20])
def test_nobody_counts_on_a_pact_to_tie_on_a_big_minus_pot(players, work):
    position = position_of({**with_cards_left(15, players).view(0), "pot": [-5]})
    mixes = judge.safe_strategy(position, to_win=True, budget=Budget(work, None)).mixes
    assert max(sum(mix[:3]) for mix in mixes) < 0.2


@pytest.mark.parametrize("players", [3, 4, 6])
@pytest.mark.parametrize("prize", [5, 10])
def test_seats_that_stand_alike_get_much_the_same_mix(players, prize):
    position = row_in({**with_cards_left(15, players).view(0), "pot": [prize]})
    mixes = crowd.balanced_mixes(position, players, TO_WIN)
    assert abs(mixes - mixes.mean(axis=0)).max() < 0.15


def test_a_search_by_the_clock_stops_when_the_time_is_up(monkeypatch):
    now, searches = [0.0], []

    def endless(self, steps):
        now[0] += 0.004
        searches.append(steps)

    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(judge.Endgame, "search", endless)
    view = with_cards_left(6, 2).view(0)
    assert make_bot("expert", think_ms=100).move(view) in view["legal"]
    assert searches
    assert now[0] < 0.1


def test_fixed_work_is_never_overspent():
    budget = Budget.start(Effort(5, by_clock=False))
    assert [budget.spend(work) for work in (3, 3, 2, 1)] == [True, False, True, False]


@pytest.mark.parametrize("players", [2, 6])
def test_expert_moves_with_next_to_no_time(players):
    others = [make_bot("easy", seed=0) for _ in range(players - 1)]
    assert play([make_bot("expert", think_ms=0.01), *others]).finished


def test_the_weights_are_small_and_hold_no_pickle():
    weights = [file for file in files("seeno.bots.geier").iterdir() if file.name.endswith(".npz")]
    assert 0 < sum(len(file.read_bytes()) for file in weights) < 1_000_000
    for file in weights:
        with np.load(file, allow_pickle=False) as arrays:
            assert all(np.isfinite(array).all() for array in arrays.values())


def test_easy_loads_no_numpy():
    code = "import sys, seeno.bots.geier as g; g.make('easy', 0, 0); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
