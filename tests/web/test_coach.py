import json

import pytest

from tests.support.coach import cut, record_of
from tests.support.server import Server, ok, play_out, refusal

STREAM = {"Accept": "text/event-stream"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("coach")) as running:
        # The first call may have to compile.
        running.http.timeout = 200
        yield running


def test_a_table_is_reviewed_only_once_it_is_over_and_notes_stay_private(server):
    aki, ben = players = server.table("geier")
    ben.do("notes", round=0, turn=0, text="my secret", guess=[1, None])
    play_out(players, until=lambda table: table["board"]["turn"] == 14)
    for caller in (aki, aki.spectator):
        assert refusal(caller.get("review?seat=0")) == (409, "still_in_play")
    play_out(players)
    assert ben.look("review")["notes"][0]["text"] == "my secret"
    for caller in (aki, aki.spectator):
        assert "my secret" not in json.dumps(caller.look("review?seat=1"))
    ben.do("notes", round=0, turn=0, shared=True)
    assert aki.look("review")["notes"][0]["guesses"][0]["mark"] == "exact"
    assert refusal(aki.spectator.get("review")) == (403, "no_seat")
    assert refusal(aki.get("review?seat=2")) == (400, "no_such_seat")


def test_a_hint_needs_the_hosts_word_and_a_seat_and_is_the_typed_advice(server):
    aki, ben = server.table("geier")
    assert refusal(ben.get("hint")) == (403, "hints_off")
    aki.do("settings", settings={"hints": True})
    assert refusal(aki.spectator.get("hint"))[0] == 401
    before = aki.look("hint")
    ben.pick()
    assert aki.look("hint") == before
    typed = {"players": 2, "prize": aki.look()["view"]["pot"][0]}
    assert ok(server.http.post("/api/advise/geier", json=typed)) == before


def test_progress_comes_before_a_review_that_is_the_same_as_without_it(server):
    body = json.dumps(record_of("geier", 2))
    streamed = server.http.post("/api/review?seat=1", content=body, headers=STREAM)
    *progress, last = (
        json.loads(e.removeprefix("data: ")) for e in streamed.text.split("\n\n")[:-1]
    )
    assert progress == [{"progress": {"done": done, "of": 15}} for done in (0, 8)]
    assert last["review"] == ok(server.http.post("/api/review?seat=1", content=body))


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("review?seat=0", {"format": "other"}, "not_a_record"),
        ("review?seat=0", cut(record_of("nimmt"), 2), "hand_missing"),
        ("advise/nimmt", {"players": 3, "rows": [[1], [2], [3], [4]], "hand": [4]}, "card_twice"),
        ("advise/geier", {"players": 3, "prize": 0}, "no_such_prize"),
        (
            "play-on",
            {"record": {}, "seat": 0, "step": 0, "level": "easy", "seed": 1},
            "not_a_record",
        ),
    ],
)
def test_bad_input_is_refused_before_any_stream_begins(server, path, body, code):
    assert refusal(server.http.post(f"/api/{path}", json=body, headers=STREAM)) == (400, code)
