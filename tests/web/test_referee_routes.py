import pytest

from tests.support.games import cases
from tests.support.server import Server, ok, refusal


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("referee")) as server:
        yield server.http


def test_every_shared_turn_passes_over_http(http):
    for case in cases("turns.jsonl"):
        game, expected = case.pop("game"), case.pop("expect")
        ruling = ok(http.post(f"/api/judge/{game}", json=case))
        assert {key: ruling[key] for key in expected} == expected


@pytest.mark.parametrize(("last_turn", "carried"), [(False, [6]), (True, [])])
def test_a_pot_that_nobody_takes_is_carried_except_on_the_last_turn(http, last_turn, carried):
    body = {"pot": [6], "cards": [3, 3], "last_turn": last_turn}
    assert ok(http.post("/api/judge/geier", json=body))["carried"] == carried


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"cards": [1, 99]}, "bad_card"),
        ({"cards": [1, 2.5]}, "bad_field"),
        ({"names": ["A\nB"]}, "name_unprintable"),
        ({"rules": {"zero_pot": []}}, "bad_choice"),
        ({"lastturn": True}, "unknown_field"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(http, body, code):
    answer = http.post("/api/judge/geier", json={"pot": [6], "cards": [1, 2], **body})
    assert refusal(answer) == (400, code)
