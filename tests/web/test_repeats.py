"""A request that is sent twice acts once, and a file made by a page gets a plain link."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from seeno.web import recent
from tests.support.server import Server, ok, refusal

TABLE = {"game": "nimmt", "name": "Aki"}
PAD = {"game": "nimmt", "players": ["Aki", "Ben"]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("repeats")) as running:
        yield running


def post(server, path, body, key, headers=None):
    return server.http.post(path, json=body, headers={"Idempotency-Key": key, **(headers or {})})


@pytest.mark.parametrize(("path", "body"), [("/api/tables", TABLE), ("/api/pads", PAD)])
def test_one_key_makes_one_table_or_pad_even_when_the_requests_overlap(server, path, body):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: ok(post(server, path, body, "same")), range(4)))
    assert answers == [answers[0]] * 4
    assert ok(post(server, path, body, "another")) != answers[0]


def test_a_key_used_for_another_request_does_not_fetch_the_first_one_s_answer(server):
    first = ok(post(server, "/api/tables", TABLE, "1"))
    other = ok(post(server, "/api/tables", TABLE | {"name": "Ben"}, "1"))
    assert other["token"] != first["token"]


def test_a_repeated_command_acts_once_and_only_for_its_sender(server):
    host = server.create()
    path, body = f"/api/tables/{host.code}/bots", {"level": "easy"}
    for _ in range(2):
        ok(post(server, path, body, "bot", host.headers))
    assert len(host.look()["seats"]) == 2
    assert not post(server, path, body, "bot").is_success


def test_a_refused_request_may_be_tried_again_with_its_key(server):
    host = server.create()
    path = f"/api/tables/{host.code}/start"
    assert not post(server, path, {}, "go", host.headers).is_success
    host.invite("Ben")
    ok(post(server, path, {}, "go", host.headers))
    assert host.look()["status"] == "playing"


def test_a_lent_file_is_only_ever_saved_and_never_shown(server):
    page = b"<script>alert(1)</script>"
    lent = ok(server.http.post("/api/downloads?name=seeno-geier.csv", content=page))
    file = server.http.get(f"/{lent['path']}")
    assert file.content == page
    assert file.headers["content-type"] == "application/octet-stream"
    assert file.headers["content-disposition"] == 'attachment; filename="seeno-geier.csv"'
    assert refusal(server.http.get("/api/downloads/guess")) == (404, "download_expired")
    assert server.http.post("/api/downloads?name=seeno.exe", content=page).status_code == 400


def test_what_is_kept_goes_when_its_room_is_needed_or_its_time_is_up(monkeypatch):
    kept = recent.Recent(25_000)
    for key in "abc":
        kept.put(key, key.upper(), 10_000)
    assert [kept.get(key) for key in "abc"] == [None, "B", "C"]
    later = recent.monotonic() + recent.KEPT_SECONDS + 1
    monkeypatch.setattr(recent, "monotonic", lambda: later)
    assert kept.get("c") is None
