from dataclasses import replace

import numpy as np
import pytest

from seeno.bots.base import Effort
from seeno.bots.nimmt.analysis import analyse
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.goal import Goal, lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.samplers import make_sampler
from seeno.bots.nimmt.winning import win_chance
from seeno.kernels.rng import seeded
from seeno.kernels.support import WHOLE_GAMES
from seeno.rules import make_rules
from tests.support.nimmt_bots import DRAFT, decisions, typed_view
from tests.support.variants_of_rules import NIMMT_OPTIONS, lasting

ROWS = [[10], [20, 21, 22, 23, 33], [60], [90]]


@pytest.mark.parametrize("rules", NIMMT_OPTIONS, ids=str)
def test_every_legal_move_gets_sound_figures(rules):
    asked, views = set(), list(decisions(3, lasting(1, rules), seed=4))
    if not make_rules("nimmt", rules).are_within(WHOLE_GAMES):
        # Plain search is slow, and a tournament long: a late one of each kind of decision.
        views = list({view["ask"]: view for view in views[:-12]}.values())
    for view in views:
        analysis = analyse(view, work=2)
        asked.add(analysis.ask)
        assert [option.move for option in analysis.options] == view["legal"]
        assert sum(option.weight for option in analysis.options) == pytest.approx(1)
        for option in analysis.options:
            assert abs(option.value) < 60
            assert 0 <= option.error < 5
            takes = option.sixth + option.too_low + option.no_row
            assert 0 <= takes <= 1 + 1e-9
            assert takes <= option.own_now + 1e-9
    assert "card" in asked


def test_the_figures_rest_on_the_cards_alone_and_only_the_win_on_the_totals():
    view = list(decisions(4, {"rounds": 2}))[-6]
    renamed = {**view, "players": list("abcd"), "step": 99, "scores": [1, 2, 3, 4]}
    for one, other in zip(analyse(view).options, analyse(renamed).options, strict=True):
        assert one == replace(other, win=one.win, win_error=one.win_error) != other


def test_the_chance_of_winning_is_the_same_for_one_deal_and_for_many():
    view = {**next(iter(decisions(3, {}))), "seat": 0, "scores": [50, 58, 44]}
    position, points = Position.from_view(view), [4.0, 9.0, 2.0]
    many, _ = Goal(position).win_chance(np.array([[points]], np.float32))
    luck = (len(position.hand) - 1) / 10
    assert many.item() == pytest.approx(win_chance(position.rules, 0, [54, 67, 46], luck), abs=1e-5)


@pytest.mark.parametrize("rules", [{}, {"both_ends": True}], ids=str)
def test_certain_outcomes_are_reported_as_certain(rules):
    # Only the 9 could get in first, and it would take the cheapest row.
    rows = [[1, 10], [2, 3, 4, 5, 11], [6, 60], [7, 90]]
    low, sixth, safe = analyse(typed_view(rows, [8, 12, 91], 2, rules=rules)).options
    # Under `both_ends` it is not too low for the rows, but lies inside each.
    assert (low.no_row if rules else low.too_low, low.sixth, low.own_now >= 4) == (1, 0, True)
    assert (sixth.too_low, sixth.sixth, sixth.own_now) == (0, 1, 10)
    assert (safe.too_low, safe.sixth, safe.own_now) == (0, 0, 0)


def test_the_last_row_choice_of_a_round_is_valued_exactly():
    analysis = analyse(typed_view(ROWS, [], 3, revealed=[2, 61, 91]))
    figures = [(option.value, option.own, option.own_now) for option in analysis.options]
    assert figures == [(-3, 3, 3), (-15, 15, 15), (15 / 2 - 3, 3, 3), (-3, 3, 3)]
    assert (analysis.best.move, analysis.best.weight, analysis.best.error) == (2, 1, 0)


def test_the_error_is_as_large_as_the_scatter_between_searches():
    # `end_score` changes the seed and nothing else.
    views = [typed_view(ROWS, [5, 40, 70, 95], rules={"end_score": 60 + n}) for n in range(60)]
    analyses = [analyse(view, work=3) for view in views]
    gaps = [analysis.best.value - analysis.options[1].value for analysis in analyses]
    errors = [analysis.options[1].error for analysis in analyses]
    assert 0.7 < np.std(gaps) / np.mean(errors) < 1.4


def test_late_in_a_round_the_best_cards_are_valued_by_playing_it_out():
    # After a draft the hands are open, and the network alone knows nothing of them.
    views = [view for view in decisions(4, {**DRAFT, "rounds": 4}, seed=8) if view["ask"] == "card"]
    by_coach, by_network = [], []
    for view in [view for view in views if len(view["hand"]) == 2]:
        position, budget = Position.from_view(view), SearchBudget(Effort(200, by_clock=False))
        turns = make_sampler(position, seeded(1), budget).turns(position.moves, 1000, 1)
        truth, network = (np.diff(lead(p).mean(axis=0)) for p in (turns.deep_points, turns.points))
        low, high = analyse(view).options
        assert high.model_error < 0.4
        by_coach.append(high.value - low.value - truth)
        by_network.append(network - truth)
    assert np.square(by_coach).mean() < 0.5 * np.square(by_network).mean()
