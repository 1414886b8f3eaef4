"""The puzzles' routes, on a server and in the pocket site's Python alike."""

from itertools import count

import pytest

from seeno.pocket.device.front import Device
from seeno.study.puzzles.bank import bank
from seeno.study.puzzles.codes import code_of
from tests.support import shapes
from tests.support.device import Tab
from tests.support.games import random_steps
from tests.support.players import Front
from tests.support.server import Server

ASK, ANSWER = "POST api/puzzles/question", "POST api/puzzles/answer"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("puzzles")) as running:
        running.http.timeout = 200
        running.http.event_hooks["response"] = [shapes.check_response]
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def pocket():
    tab = Tab()
    tab.device = Device(count().__next__)
    return Front(tab=tab)


@pytest.fixture(params=["server", "pocket"])
def front(request, pocket):
    return pocket if request.param == "pocket" else Front(request.getfixturevalue("server"))


def answer_to(asked, right):
    step = asked["standing"]["step"]
    return {"code": asked["puzzle"]["code"], "right": right, "grade": asked["grade"], "step": step}


def test_a_players_answers_are_kept_and_a_guests_are_not(front):
    key = front.new_player()
    for token, back_in, step in ((key, 1, 1), (None, None, 0)):
        missed = front.ask(ASK, {"game": "nimmt"}, token)
        assert front.ask(ANSWER, answer_to(missed, False), token)["back_in"] == back_in
        solved = answer_to(front.ask(ASK, {"game": "nimmt"}, token), True)
        assert [front.ask(ANSWER, solved, token)["standing"]["step"] for _ in range(2)] == [1, 1]
        assert front.ask(ASK, {"game": "nimmt"}, token)["standing"]["step"] == step
    assert front.ask(ASK, {"game": "geier", "step": 14})["grade"] == 5


def test_a_shipped_puzzle_has_the_full_coachs_answer_everywhere(front):
    entry = next(iter(bank("geier").values()))
    asked = front.ask(ASK, {"code": entry.code})
    puzzle, advice = asked["puzzle"], entry.unpacked("geier").advice
    assert (asked["source"], puzzle["figures"]["quick_error"]) == ("link", None)
    assert puzzle["answers"][0]["move"] == advice.favourite.move
    assert puzzle["hands"][0] == puzzle["hand"] == [option.move for option in advice.options]


def test_any_position_has_a_link_and_is_judged_by_the_coach_at_hand(pocket):
    state, *_ = list(random_steps("geier", 3, {"no_taker": "discard"}))[11]
    puzzle = pocket.ask(ASK, {"code": code_of(state.view(2))})["puzzle"]
    assert (puzzle["rules"], puzzle["hand"]) == ({"no_taker": "discard"}, list(state.hand(2)))
    assert puzzle["figures"]["quick_error"] > 0
    assert puzzle["board"]["spent"][0] == [turn.cards[2] for turn in state.rounds[-1].turns]


def test_beyond_the_bank_a_worker_mines_a_puzzle(server):
    front = Front(server)
    seen = [entry.code for entry in bank("geier").values() if entry.grade <= 2]
    asked = (front.ask(ASK, {"game": "geier", "seen": seen}) for _ in range(100))
    puzzle = next(one["puzzle"] for one in asked if one["puzzle"])
    assert puzzle["code"] not in seen
    assert 2 * sum(answer["right"] for answer in puzzle["answers"]) <= len(puzzle["hand"])


def test_bad_input_is_refused_in_words(front):
    code = next(iter(bank("nimmt")))
    for request, status, error in (
        ((ASK, {"code": code[:-1]}), 400, "damaged_link"),
        ((ANSWER, {"code": code[1:], "right": True}), 400, "damaged_link"),
        ((ASK, {"game": "nimmt", "habit": "overpays"}), 400, "unknown_habit"),
        ((ASK, {"game": "nimmt"}, "0" * 16), 401, "unknown_player"),
        ((ANSWER, {"code": code, "right": True}, "0" * 16), 401, "unknown_player"),
    ):
        found, refusal = front.send(*request)
        assert (found, refusal["error"]) == (status, error)
