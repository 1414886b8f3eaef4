"""The referee and the score pad under the variants, through the application layer."""

import subprocess
import sys

import pytest

from seeno.application import pads
from seeno.application.referee import rule_on_rows
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.study.pad.entries import PadSetup, SetupChange, Splice
from seeno.study.pad.showing import record, show
from seeno.study.referee import NamesAndRules
from tests.support.games import names, random_game
from tests.support.pads import checked, entries_of, entry, splice

ROWS = [[12, 14], [37], [43], [58]]
DRAFT = {"deck": "tactics", "draft": True}


class PadsInMemory(dict):
    def add(self, stored):
        self[stored.code] = stored

    replace = add


def kept(rules, players, entries):
    store, setup = PadsInMemory(), PadSetup(tuple(names(players)), rules)
    code = pads.create(store, pads.new_pad("nimmt", setup, 24))["code"]
    return pads.edit(store, code, checked(Splice, **splice(now=entries)), 24).pad()


def keys(sentences):
    return [sentence["key"].partition(".")[2] for sentence in sentences]


def test_the_steps_tell_a_passed_row_and_each_move_of_the_marker():
    def ruling(*take):
        return rule_on_rows(ROWS, [15, 16, 44], take, NamesAndRules(), 0)

    assert (ruling()["chooser"], ruling()["marker"]) == (0, 0)
    done = ruling(3)
    assert [keys(step["lines"]) for step in done["steps"]] == [
        ["passed_even", "took_chosen", "row_moves", "marker_moved_odd"],
        ["passed_odd", "placed_back"],
        ["placed_back"],
    ]
    assert keys(done["verdict"]) == ["took_chosen", "marker_moved_odd"]
    assert (done["marker"], done["rows"]) == (3, [[12, 14, 16], [37], [43, 44], [15]])


def test_a_single_card_gets_its_take_as_the_verdict_and_then_the_markers_move():
    ruling = rule_on_rows(ROWS, [15], [0], NamesAndRules(), 0)
    assert keys(ruling["verdict"]) == ["took_chosen", "marker_moved_odd"]


@pytest.mark.parametrize(
    ("rules", "marker", "code"),
    [
        ({"even_odd": True}, None, "marker_missing"),
        ({}, 4, "marker_missing"),
        ({"even_odd": False}, 0, "needless_marker"),
        ({"both_ends": True}, 0, "needless_marker"),
    ],
)
def test_a_marker_must_agree_with_the_rules(rules, marker, code):
    with pytest.raises(SeenoError) as refused:
        rule_on_rows(ROWS, [15, 44], [], NamesAndRules(options=rules), marker)
    assert refused.value.code == code


def test_turn_by_turn_the_pad_follows_the_marker():
    rules = {"even_odd": True, "rounds": 3}
    state = random_game("nimmt", 5, rules, 1)
    entries = entries_of(write_record(state))
    assert any(len(written.get("take", ())) > 1 for written in entries)
    shown = show(kept(rules, 5, entries), True)
    assert (shown["totals"], shown["flagged"]) == (list(state.scores), 0)
    assert shown["rounds"][-1]["lines"][-1]["rows"] == state.board()["rows"]


def test_a_tournament_ends_after_a_round_for_each_player_and_scores_each_hand():
    rules = {**DRAFT, "tournament": True}
    rounds = [entry("scores", scores=[1, 2, 3]), entry("taken", taken=[[10], [11], [33, 1]])]
    shown = show(kept(rules, 3, rounds), True)
    assert (shown["result"], shown["hands_pass_on"], shown["to_end"]) == (None, True, None)
    pad = kept(rules, 3, [*rounds, entry("scores", scores=[7, 8, 9])])
    assert show(pad, True)["result"]["by_hand"] == [[1, 7, 3], [5, 2, 8], [9, 6, 3]]
    assert replay(record(pad, True)).summary()["scores"] == [11, 15, 18]


def test_turning_the_draft_on_keeps_the_turns_and_says_why_they_do_not_count():
    pad = kept({}, 2, [entry("deal", start=[1, 2, 3, 4]), entry("turn", cards=[5, 6])])
    pad = pad.edited(SetupChange("k", pad.setup, PadSetup(pad.setup.players, DRAFT)))
    shown = show(pad, True)
    said = [keys(line["say"]) for line in shown["rounds"][0]["lines"]]
    assert (said, shown["follows_turns"]) == ([["no_draft"], ["waiting"]], False)


def test_the_referee_and_the_pad_load_without_pydantic():
    code = "import sys; sys.modules['pydantic'] = None; from seeno.application import pads, referee"
    subprocess.run([sys.executable, "-c", code], check=True)
