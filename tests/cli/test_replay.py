import json

from tests.support.games import cases
from tests.support.records import random_record, record, run


def test_json_is_the_answer_and_nothing_else(tmp_path):
    case = cases("games.jsonl")[0]
    (tmp_path / "game.json").write_text(json.dumps(case["record"]))
    ran = run("replay", tmp_path / "game.json", "--json")
    answer = {**case["expect"], "unconfirmed": []}
    assert (ran.status, json.loads(ran.text), ran.errors) == (0, answer, "")


def test_a_game_on_standard_input_is_told_turn_by_turn_to_its_result():
    given = json.dumps(random_record("nimmt", 3, {"rounds": 2, "deck": "tactics", "draft": True}))
    told = run("replay", "-", input=given).text
    assert (told.count("Se-no!"), told.count(" drafted ")) == (20, 6)
    assert "the fewest wins" in told
    assert run("replay", "-", "--lang", "ja", input=given).text.count("せーの！") == 20
    assert "Se-no!" not in run("replay", "-", "--brief", input=given).text


def test_names_and_notes_are_shown_as_text():
    note = {"seat": 0, "guess": [None, 9], "text": "[red]:cow:\x1b[2J"}
    turn = {"prize": 6, "cards": [4, 9], "notes": [note]}
    given = record("geier", {"turns": [turn]}, players=["[/bold]", "\x1b]0;x\x07"])
    told = run("replay", "-", input=json.dumps(given)).text
    assert r"[/bold]'s note: [red]:cow:\x1b[2J" in told
    assert "\x1b" not in told
    assert "stops here" in told


def test_the_moves_that_a_bot_made_for_a_player_are_counted():
    turns = [{"prize": 6, "cards": [4, 9]}, {"prize": 5, "cards": [3, 8]}]
    given = record("geier", {"turns": turns})
    assert "bot" not in run("replay", "-", input=json.dumps(given)).text
    covered = json.dumps({**given, "covered": [[1], [0, 1]]})
    told = run("replay", "-", "--brief", input=covered).text
    assert "A stand-in bot made 1 move for Aki.\nA stand-in bot made 2 moves for Ben." in told


def test_an_impossible_record_names_round_turn_and_player():
    turns = [{"prize": 6, "cards": [4, 9]}, {"prize": 5, "cards": [3, 9]}]
    ran = run("replay", "-", "--json", input=json.dumps(record("geier", {"turns": turns})))
    assert (ran.status, ran.text) == (2, "")
    assert ran.errors.startswith("seeno: Round 1, turn 2: Ben cannot play 9")


def test_a_rule_on_the_line_shows_what_would_have_been():
    given = json.dumps(record("geier", {"scores": [10, 10]}))
    ran = run("replay", "-", "--json", "--rule", "final_tie=shared", input=given)
    assert json.loads(ran.text)["winners"] == [0, 1]


def test_a_tie_at_the_top_says_who_wins_under_each_rule():
    given = record("geier", {"scores": [10, 10], "taken": [[10], [9, 1]]})
    answer = json.loads(run("replay", "-", "--json", input=json.dumps(given)).text)
    assert answer["by_tie_rule"] == {"exclude": [], "best_prize": [0], "shared": [0, 1]}
    assert answer["unconfirmed"] == ["final_tie"]
