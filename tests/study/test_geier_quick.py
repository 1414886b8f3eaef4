"""The quick coach of Hol's der Geier. `test_forced_wins` holds it to an exact solver."""

import json
import math
import subprocess
import sys
from dataclasses import replace

import pytest

from seeno.application.review import staged_report, views_to_judge
from seeno.bots.geier.analysis import NETWORK_ERROR, analyse
from seeno.bots.geier.compiled import judge as compiled
from seeno.bots.geier.mixes import every_reply
from seeno.bots.geier.position import position_of
from seeno.bots.geier.quick_analysis import analyse_quickly
from seeno.records.replay import replay
from seeno.study.advice import advise, basis_of
from seeno.study.advice.figures import NOISE
from seeno.study.advice.typed import geier_position
from tests.support.coach import record_of
from tests.support.geier_positions import RULE_SETS, with_cards_left


@pytest.mark.parametrize("players", range(2, 7))
def test_every_card_is_judged_and_a_fault_must_clear_the_larger_error(players):
    faults = 0
    for cards in (1, 2, 3, 9):
        view = with_cards_left(cards, players, RULE_SETS[cards % 3], cards).view(1)
        advice = advise(view, quick=True)
        assert [option.move for option in advice.options] == view["legal"]
        assert sum(option.weight for option in advice.options) == pytest.approx(1)
        for option in advice.options if cards == 9 else ():
            assert option.error >= math.hypot(NETWORK_ERROR, advice.quick_error)
            assert option.loss == 0 or option.loss > NOISE * option.error
            faults += option.loss > 0
    assert faults
    assert basis_of(advice)["engine"] != basis_of(advise(view))["engine"]


def test_a_review_has_puzzles_and_states_the_error_of_its_table():
    record = record_of("geier", 3, seed=1)
    advice = [advise(view, quick=True) for view in views_to_judge(replay(record), 0)]
    report = staged_report(record, 0, advice)
    assert report["puzzles"]
    assert report["quick_error"] > advise(with_cards_left(1, 6).view(0), quick=True).quick_error


@pytest.mark.parametrize("players", [2, 4])
def test_the_figures_rest_on_the_position_alone(players):
    state = with_cards_left(7, players)
    other = replace(state, prizes=(state.prizes[0], *reversed(state.prizes[1:])), step=99)
    assert advise(state.view(1), quick=True) == advise(other.view(1), quick=True)


@pytest.mark.parametrize("cards", [3, 5, 8])
def test_a_duel_gets_the_full_figures_where_no_longer_search_applies(cards):
    view = with_cards_left(cards, 2, seed=2).view(1)
    for quick, full in zip(analyse_quickly(view).cards, analyse(view).cards, strict=True):
        figures = [(card.value, card.win, card.weight, card.takes) for card in (quick, full)]
        assert figures[0] == pytest.approx(figures[1], abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_a_few_draws_come_close_to_the_mean_of_every_reply(seed):
    view = {**with_cards_left(8, 4, seed=seed).view(0), "pot": [12], "scores": [0] * 4}
    found, replies = analyse_quickly(view), every_reply(4, 8, 0)
    mixes = [list(mix.values()) for mix in found.mixes]
    chances = [math.prod(mixes[seat][reply[seat]] for seat in (1, 2, 3)) for reply in replies]
    (exact,) = compiled.outcomes(position_of(view), 0, replies, level=False).mean(chances).margins
    misses = [card.value - value for card, value in zip(found.cards, exact, strict=True)]
    assert max(misses) - min(misses) < 0.6


WITHOUT_NUMPY = """
import json, sys
sys.modules["numpy"] = sys.modules["numba"] = None
from seeno.records.replay import replay
from seeno.study.advice import advise, basis_of
for view in json.loads(sys.argv[1]):
    advice = advise(view, quick=True)
    print(basis_of(advice)["engine"], *(option.value for option in advice.options))
"""


def test_another_process_without_numpy_and_numba_gives_the_same_advice():
    views = [geier_position(5, -3, [[7, 12, 9, 9, 3, 1]]), with_cards_left(4, 2).view(0)]
    said = subprocess.check_output([sys.executable, "-c", WITHOUT_NUMPY, json.dumps(views)])
    for view, line in zip(views, said.decode().splitlines(), strict=True):
        advice = advise(view, quick=True)
        assert line.split() == [basis_of(advice)["engine"], *(str(o.value) for o in advice.options)]
