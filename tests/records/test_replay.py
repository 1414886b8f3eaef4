import copy
import json
import pickle
from random import Random

import pytest

from seeno.errors import RecordError
from seeno.records.history import history
from seeno.records.replay import read_record, replay
from seeno.records.writing import record_bytes
from tests.support.games import cases
from tests.support.records import random_record, record, refused

START = [12, 37, 43, 58]
HAND = [3, 14, 20, 30, 44, 60, 70, 80, 90, 100]
GEIER = record("geier", {"turns": [{"prize": 6, "cards": [4, 9]}]}, players=["あき", "べん"])
DRAFT = {"deck": "tactics", "draft": True}


def nimmt(*turns, **deal):
    return record("nimmt", {"start": START, "hands": [HAND, None], "turns": list(turns), **deal})


def geier(*turns):
    return record("geier", {"turns": [{"prize": p, "cards": cards} for p, *cards in turns]})


def drafted(**changes):
    return record("nimmt", {"draft": list(range(1, 21)), "turns": [], **changes}, **DRAFT)


@pytest.mark.parametrize("case", cases("games.jsonl"))
def test_every_shared_game_replays_to_its_answer(case):
    summary = replay(case["record"]).summary()
    assert {key: summary[key] for key in case["expect"]} == case["expect"]


def test_a_replay_holds_each_step_and_each_turn():
    game = replay(nimmt({"cards": [14, 61]}, {"cards": [3, 45], "take": [1]}))
    assert [(step.turn, step.before.ask, dict(step.moves)) for step in game.steps] == [
        (0, "card", {0: 14, 1: 61}),
        (1, "card", {0: 3, 1: 45}),
        (1, "row", {0: 1}),
    ]
    last = game.turns[-1]
    assert [event.type for event in last.events] == [
        "revealed",
        "must_choose",
        "took_row",
        "placed",
    ]
    assert (last.before.scores, last.after.scores) == ((0, 0), (1, 0))
    assert game.summary() == {
        "finished": False,
        "scores": [1, 0],
        "winners": [],
        "rounds": [{"scores": [1, 0]}],
        "unconfirmed": [],
    }


def test_rounds_kept_by_their_totals_add_up_with_those_played():
    kept = [{"scores": [12, 0]}, {"scores": [7, 3], "taken": [[55], [10]]}]
    given = record("nimmt", *kept, *nimmt({"cards": [3, 45], "take": [0]})["rounds"])
    assert replay(given).state.scores == (20, 3)
    assert replay(given).record()["rounds"] == given["rounds"]


def test_notes_and_confirmed_rules_are_kept_and_touch_no_result():
    note = {"seat": 0, "guess": [None, 15], "text": "ためす", "shared": False}
    given = geier((6, 4, 4))
    assert replay(given).unconfirmed == ("carry_over",)
    given["rounds"][0]["turns"][0]["notes"] = [note]
    game = replay({**given, "confirmed": ["carry_over"]})
    assert (dict(game.notes), game.unconfirmed) == ({(0, 0): (note,)}, ())
    assert game.state == replay(geier((6, 4, 4))).state


def test_unknown_keys_are_tolerated_and_missing_options_take_their_defaults():
    given = {**nimmt({"cards": [14, 61], "seconds": 3}, dealer="Aki"), "place": "home"}
    del given["rules"]
    assert replay(given).record()["rules"]["end_score"] == 66


def test_a_record_may_stop_in_a_draft():
    assert replay(drafted(draft=[5, 6, 7])).state.view(1)["ask"] == "draft"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (
            nimmt({"cards": [15, 61]}),
            "Round 1, turn 1: Aki cannot play 15: it is not in their hand",
        ),
        (nimmt({"cards": [14, 20]}), "turn 1: Ben cannot play 20: it is not in their hand"),
        (nimmt({"cards": [14, 61]}, {"cards": [20, 61]}), "turn 2: Ben cannot play 61: that card"),
        (nimmt({"cards": [15, 15]}, hands=None), "Aki and Ben cannot both play 15"),
        (nimmt({"cards": [3, 61]}), "turn 1: Aki's 3 fits nowhere, but the row that Aki took"),
        (nimmt({"cards": [14, 61], "take": [0]}), "turn 1: One row choice (take) too many"),
        (nimmt({"cards": [3, 61], "take": [4]}), "Aki must take one of the four rows"),
        (nimmt({"cards": [3, 61], "take": 0}), '"take" needs a list here, not 0'),
        (nimmt({"cards": [14.0, 61]}), "Aki's move must be a whole number, not 14.0"),
        (nimmt({"cards": [14, True]}), "Ben's move must be a whole number, not true"),
        (nimmt({"cards": [14]}), "one entry for each of the 2 players, not 1"),
        (nimmt(start=[12, 37, 43, 14]), "Round 1: The card 14 appears twice"),
        (nimmt(hands=[HAND[1:], None]), "Aki's hand must have ten cards, not 9"),
        (nimmt(draft=[1]), "the option draft is not set"),
        (nimmt({"cards": [14, 61]}, scores=[1, 0]), "Aki's cards add up to 0, not 1"),
        (nimmt({"cards": [14, 61], "notes": [{"seat": 2}]}), "There is no seat 2"),
        (geier((6, 4, 9), (6, 5, 8)), "turn 2: The prize card +6 appears twice"),
        (geier((0, 4, 9)), "turn 1: There is no prize card 0"),
        (geier((6, 4, 9), (5, 3, 9)), "turn 2: Ben cannot play 9"),
        (record("geier", {"turns": []}, {"turns": []}, rounds=2), "Round 2: The round before is"),
        (record("nimmt", {"scores": [70, 0]}, {"scores": [1, 0]}), "Round 2: The game is already"),
        (drafted(draft=[1, 1]), "Ben cannot take 1"),
        (drafted(draft=[1], turns=[{"cards": [1, 2]}]), "Ben has yet to take a card"),
        (drafted(draft=list(range(1, 25))), "only 20 are taken"),
        (drafted(start=[24, 23, 22, 21]), "The draft leaves 21 22 23 24"),
        (drafted(hands=[None, list(range(1, 11))]), "Ben's hand is not what Ben took"),
        ({**GEIER, "version": 3}, "Update Seeno"),
        ({**GEIER, "version": True}, "whole number"),
        ({**GEIER, "players": ["Aki", " "]}, "Player 2 has no name"),
        ({**GEIER, "players": ["Aki", "\ud800"]}, "needs text"),
        ({**GEIER, "rules": {"draft": True}}, 'no option "draft"'),
        ({**GEIER, "confirmed": ["everything"]}, "cannot hold"),
        (record("nimmt", *[{"scores": [0, 0]}] * 1001), "At most 1000"),
        ([GEIER], "not a Seeno record"),
    ],
)
def test_an_impossible_record_is_refused_with_its_place_and_cause(given, message):
    error = refused(replay, given)
    assert isinstance(error, RecordError)
    assert message in str(error)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    ("rounds", "message"), [(1, "The game is already over"), (2, "The round is already over")]
)
def test_a_turn_after_the_end_is_refused(rounds, message):
    given = random_record("geier", 2, {"rounds": rounds})
    given["rounds"][0]["turns"].append({"prize": 1, "cards": [1, 2]})
    assert f"Round 1, turn 16: {message}" in str(refused(replay, given))


def test_any_damaged_field_gives_a_record_error_or_a_game():
    rng = Random(1)
    junk = [None, True, -1, 0, 3, 10**18, 1.5, "", "x", [], [None], [[]], [1, 2], {}, {"a": 1}]
    note = {"seat": 0, "guess": [None, 2], "text": "x", "shared": True}
    samples = [
        nimmt({"cards": [3, 45], "take": [1], "notes": [note]}),
        record("geier", {"scores": [1, 0], "taken": [[1], []]}, *GEIER["rounds"], rounds=2),
        {**drafted(start=[21, 22, 23, 24]), "confirmed": ["zero_pot"]},
    ]
    errors = 0
    for _ in range(2000):
        parent = given = copy.deepcopy(rng.choice(samples))
        while True:
            place = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            place = "rounds" if parent is given and rng.random() < 0.7 else place
            if not (
                isinstance(parent[place], dict | list) and parent[place] and rng.random() < 0.8
            ):
                break
            parent = parent[place]
        parent[place] = rng.choice(junk)
        try:
            replay(given).record()
        except RecordError as error:
            errors += bool(error.explain("en") and error.explain("ja"))
    assert errors > 1000


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932"]
)
def test_a_record_reads_the_same_however_it_was_saved(encoding, tmp_path):
    text = json.dumps(GEIER, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert read_record(tmp_path / "game.json") == replay(GEIER)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b" \r\n", "empty"),
        (b'{"format": "seeno-record", "vers', "cut_short"),
        (b'{"format" "seeno-record"}', "not_json"),
        (b'{"version": 1, "version": 2}', "key_twice"),
        (b"[" * 40 + b"]" * 40, "too_deep"),
        (b"[" * 100_000, "too_deep"),
        (b" " * (2 * 1024 * 1024 + 1), "too_big"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\0\0\rIHDR", "not_text"),
        (b'{"format": "seeno-record", "version": ' + b"9" * 5000 + b"}", "not_integer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_is_refused(data, code):
    assert refused(read_record, data).code == code


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    assert "gone.json" in str(refused(read_record, tmp_path / "gone.json"))
    assert refused(read_record, tmp_path).code == "is_folder"


def test_a_written_file_has_a_line_for_each_turn_and_reads_back():
    given = random_record("nimmt", 3, {"rounds": 2})
    assert json.loads(record_bytes(given)) == given
    assert sum(b'"cards"' in line for line in record_bytes(given).splitlines()) == 20


def test_the_history_shows_each_turn_with_the_hand_that_is_known():
    game = replay(nimmt({"cards": [14, 61]}))
    (turn,) = history(game, 0)["turns"]
    assert (turn["hand"], turn["before"]["turn"], turn["after"]["turn"]) == (HAND, 0, 1)
    assert history(game, 1)["turns"][0]["hand"] is None


def test_the_history_leaves_out_a_round_whose_used_cards_are_hidden():
    given = random_record("geier", 2, {"rounds": 2})
    del given["rounds"][1]["turns"][3:]
    game = replay(given)
    assert (len(history(game)["turns"]), len(history(game, whole=True)["turns"])) == (15, 18)


@pytest.mark.parametrize("covered", [3, [[0]], [[0], None], [["0"], []], [[0.5], []]])
def test_a_list_of_covered_moves_of_the_wrong_shape_is_refused_by_name(covered):
    record = {"format": "seeno-record", "version": 1, "game": "geier", "players": ["Aki", "Ben"]}
    with pytest.raises(RecordError, match="covered"):
        replay({**record, "rounds": [], "covered": covered})
