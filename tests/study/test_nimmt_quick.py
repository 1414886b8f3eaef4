"""The quick coach of 6 nimmt!. `test_sentences.py` checks what it says."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

import seeno
from benchmarks.nimmt_quick_coach import compare, views_of_a_round
from seeno.application.advice import hint_for
from seeno.application.review import staged_report, views_to_judge
from seeno.records.replay import replay
from seeno.rules.nimmt.variants import VARIANTS
from seeno.study.advice import advise, engine
from seeno.study.advice.figures import NOISE
from seeno.study.advice.typed import nimmt_position
from tests.support.coach import DRAFT, cut, record_of, variant_record, words
from tests.support.nimmt_bots import decisions
from tests.support.variants_of_rules import NIMMT_OPTIONS, lasting

FULL_ROW = [[10, 20, 22, 30, 33], [50], [70], [90]]


def test_a_quick_hint_says_so_and_has_an_engine_of_its_own():
    view = nimmt_position(3, FULL_ROW, [34, 51, 71, 91])
    quick, full = hint_for(view, quick=True), hint_for(view)
    assert (quick["quick"], full["quick"], full["quick_error"]) == (True, False, None)
    assert quick["engine"].startswith("nimmt-quick+")
    assert quick.keys() == full.keys()
    for mine, theirs in zip(quick["options"], full["options"], strict=True):
        assert mine["noise"] > NOISE * quick["quick_error"] > 0
        assert mine["noise"] > theirs["noise"]


def test_a_card_that_lands_on_a_full_row_is_faulted_for_just_that():
    doomed = advise(nimmt_position(3, FULL_ROW, [34, 51, 71, 91]), quick=True).option(34)
    assert doomed.verdict == "miss"
    assert words(doomed.why).startswith("The 34 lands on a full row")
    assert "for about 19 bullheads" in words(doomed.why)


def test_the_last_row_choice_is_exact():
    view = nimmt_position(3, FULL_ROW, [], revealed=[2, 51, 91])
    assert advise(view, quick=True).options == advise(view).options


def test_the_leads_rest_on_the_cards_alone_and_the_rest_also_on_the_totals():
    view = list(decisions(4, {"rounds": 2}))[-4]
    renamed = {**view, "players": list("abcd"), "step": 99}
    advice, level = advise(view, quick=True), advise({**view, "scores": [1, 2, 3, 4]}, quick=True)
    assert advice == advise(renamed, quick=True)
    for one, other in zip(advice.options, level.options, strict=True):
        assert (one.value, one.error, one.own) == (other.value, other.error, other.own)


@pytest.mark.parametrize("rules", NIMMT_OPTIONS, ids=str)
def test_every_move_gets_sound_figures_under_every_option(rules):
    late = list(decisions(3, lasting(1, rules), seed=4))[:-3]
    for view in {view["ask"]: view for view in late}.values():
        options = advise(view, quick=True).options
        assert [option.move for option in options] == view["legal"]
        assert sum(option.weight for option in options) == 1
        assert all(0 <= option.takes <= 1 and -1 < option.own < 60 for option in options)


def test_every_table_size_is_advised_and_a_larger_one_is_said_to_be_further_off():
    errors = []
    for players in range(2, 11):
        view = next(view for view in decisions(players, {"rounds": 1}) if len(view["hand"]) == 2)
        advice = advise(view, quick=True)
        assert [option.move for option in advice.options] == view["legal"]
        errors.append(advice.quick_error)
    assert errors == sorted(errors)
    assert errors[0] < errors[2] < errors[-1]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variants_review_has_puzzles_and_states_its_largest_error(variant):
    record = variant_record(variant, 4, seed=2)
    del record["rounds"][1:]
    advice = [advise(view, quick=True) for view in views_to_judge(replay(record), 0)]
    report = staged_report(record, 0, advice)
    assert report["quick_error"] == max(advised.quick_error for advised in advice) >= 1
    assert len(report["stages"]) == len(advice)
    assert report["puzzles"]
    for puzzle in report["puzzles"]:
        options = report["decisions"][puzzle["decision"]]["options"]
        assert {option["loss"] > 0 for option in options} == {True, False}


@pytest.mark.parametrize("rules", [{}, {"both_ends": True}, DRAFT], ids=str)
def test_it_stays_near_the_full_coach_and_faults_no_move_that_is_as_good(rules):
    views = [view for view in views_of_a_round(4, rules, Random(1)) if view["ask"] != "draft"]
    pairs = [(advise(view, quick=True), advise(view)) for view in views]
    sums = sum((compare(*pair) for pair in pairs), Counter())
    assert (sums["gap"] / sums["moves"]) ** 0.5 < 1.5 * pairs[0][0].quick_error
    assert (sums["takes"] / sums["moves"]) ** 0.5 < 0.12
    assert sums["no_worse"] == 0 < sums["both_fault"]


FROM_A_ZIP = """
import json, sys
sys.path.insert(0, sys.argv[1])
sys.modules["numpy"] = sys.modules["numba"] = None
from seeno.application import play_on, review
from seeno.study.advice import advise

assert review.__file__.startswith(sys.argv[1])
record = json.load(sys.stdin)
views = review.views_to_judge(review.replay(record), 0)
report = review.staged_report(record, 0, [advise(view, quick=True) for view in views])
played = play_on.play_on(record, 0, 0, level="hard", seed=1, move=views[0]["legal"][0])
print(json.dumps([report["engine"], len(report["puzzles"]), len(played["hand"])]))
"""


def test_a_review_and_playing_on_run_from_a_zip_without_numpy(tmp_path):
    package, archive = Path(seeno.__file__).parent, tmp_path / "seeno.zip"
    with ZipFile(archive, "w") as zipped:
        for file in package.rglob("*"):
            if file.suffix in (".py", ".npy", ".json"):
                zipped.write(file, file.relative_to(package.parent))
    record = json.dumps(cut(record_of("nimmt", 3, 2), 4, hands_of=[0]))
    command = [sys.executable, "-c", FROM_A_ZIP, str(archive)]
    version, puzzles, cards = json.loads(subprocess.check_output(command, input=record, text=True))
    assert (version, cards) == (engine("nimmt", quick=True), 9)
    assert puzzles > 0
