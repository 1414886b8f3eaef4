import dataclasses
import itertools
import json
import re
import socket
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from seeno.tables.limits import Limits
from seeno.web import throttle
from seeno.web.connections import BoundedHttp, BoundedWebSocket
from seeno.web.server import _Server
from tests.support.server import Server, eventually, ok, refusal

LIMITS = {
    "wrong_codes_per_minute": 3,
    "tables_per_hour": 4,
    "requests_per_second": 60,
    "sockets_per_table": 3,
    "sockets_per_address": 4,
    "connections_per_address": 5,
    "request_seconds": 2,
    "unsent_bytes": 20_000,
    "changes_per_table": 500,
}
_ADDRESSES = (f"127.0.1.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limits"), limits=LIMITS) as running:
        yield running
    assert "traceback" not in running.log


@pytest.fixture
def server(shared):
    """Each test comes from an address of its own, as told by a proxy."""
    shared.http.headers["X-Forwarded-For"] = next(_ADDRESSES)
    return shared


def raw(server, data=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(data)
    return connection


def sockets_open(server):
    del server.http.headers["X-Forwarded-For"]
    metrics = server.http.get("/metrics").text
    server.http.headers["X-Forwarded-For"] = next(_ADDRESSES)
    return float(re.search(r"^seeno_sockets (.*)", metrics, re.MULTILINE)[1])


def test_the_manual_states_every_limit_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
    for limit in dataclasses.fields(Limits):
        default = "cores" if limit.name.endswith("workers") else f"{limit.default} |"
        assert f"| `{limit.name}` | {default}" in manual


def test_a_bucket_allows_its_burst_and_fills_again(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(throttle, "monotonic", lambda: now[0])
    bucket = throttle.Throttle(3, 60)
    assert [bucket.take("a") for _ in range(4)] == [True, True, True, False]
    assert bucket.take("b")
    now[0] += 21
    assert [bucket.take("a") for _ in range(2)] == [True, False]


def test_guessing_is_throttled_without_telling_right_from_wrong_and_players_play_on(server):
    aki, _ = server.table()
    guesses = [
        replace(aki.spectator, code="NOPE2").get(),
        replace(aki, token="guess").get(),
        aki.spectator.post("recover", recovery="AAAA-AAAA"),
    ]
    assert [answer.status_code for answer in guesses] == [404, 401, 403]
    for answer in (
        replace(aki, code="NOPE2").get(),
        replace(aki, token="guess").get(),
        aki.spectator.get(),
        aki.post("recover", recovery=aki.recovery),
    ):
        assert refusal(answer) == (429, "too_many_guesses")
    assert aki.pick() == aki.look()["picked"]


def test_one_address_cannot_create_tables_without_end(server):
    answers = [
        server.http.post("/api/tables", json={"game": "geier", "name": "A"}) for _ in range(5)
    ]
    assert [answer.status_code for answer in answers] == [200] * 4 + [429]
    assert answers[-1].headers["retry-after"]


def test_a_flood_of_messages_is_refused_and_so_are_that_addresss_requests(server):
    with server.create().socket(additional_headers={"X-Forwarded-For": "127.0.2.1"}) as flooder:
        for _ in range(1000):
            flooder.connection.send('{"type": "ping"}')
        while (answer := flooder.next())["type"] == "pong":
            pass
        assert answer["error"] == "too_fast"
        flooder.connection.close_socket()
    assert server.http.get("/healthz").status_code == 200
    request = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 127.0.2.1\r\n\r\n"
    with raw(server, request * 1500) as connection, connection.makefile("rb") as answers:
        assert any(b"too_fast" in line for line in itertools.islice(answers, 15_000))


@pytest.mark.parametrize("route", ["/api/tables", "/api/tables/NOPE2/moves", "/api/pads"])
def test_a_large_body_is_refused_whether_or_not_it_says_its_size(server, route):
    headers = {"Content-Type": "application/json"}
    for content in (b" " * 70_000, iter([b" " * 10_000] * 7)):
        assert refusal(server.http.post(route, content=content, headers=headers)) == (
            413,
            "too_large",
        )


def test_a_large_upload_is_refused_before_it_is_sent(server):
    head = b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3000000\r\n\r\n"
    with raw(server, head) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_deep_json_long_notes_and_endless_heads_are_refused(server):
    aki, _ = server.table()
    assert (
        refusal(aki.post("settings", rules=json.loads('{"a":' * 17 + "1" + "}" * 17)))[1]
        == "too_deep"
    )
    assert refusal(server.http.post("/api/tables", content="[" * 60_000))[0] == 400
    assert refusal(aki.post("notes", round=0, turn=0, text="x" * 501))[1] == "note_too_long"
    with raw(server, b"GET / HTTP/1.1\r\nX: " + b"x" * 66_000) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 431")


def test_a_request_that_never_ends_is_dropped(server):
    unfinished = b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
    with ExitStack() as stack:
        slow = [stack.enter_context(raw(server, data)) for data in (b"", b"GET / HT", unfinished)]
        assert [connection.recv(100) for connection in slow] == [b""] * 3


def test_one_address_cannot_hold_connections_without_end(server):
    with ExitStack() as stack:
        for _ in range(6):
            last = socket.create_connection(("127.0.0.1", server.port), 20, ("127.0.0.2", 0))
            stack.enter_context(last)
        assert last.recv(100).startswith(b"HTTP/1.1 429")
        assert server.http.get("/healthz").status_code == 200


def test_sockets_are_bounded_for_a_table_and_for_an_address(server):
    one, other = server.create(), server.create()
    with ExitStack() as stack:
        for player, room_for in ((one, 3), (other, 1)):
            for _ in range(room_for):
                stack.enter_context(player.socket())
            with pytest.raises(InvalidStatus) as refused:
                player.socket()
            assert json.loads(refused.value.response.body)["error"] == "too_many_sockets"
    eventually(lambda: sockets_open(server) == 0)


@pytest.mark.parametrize("message", ["x" * 70_000, [" "] * 1000], ids=["large", "in crumbs"])
def test_a_socket_that_sends_too_much_is_closed(server, message):
    with server.create().socket() as greedy, pytest.raises(ConnectionClosed):  # noqa: PT012
        greedy.connection.send(message)
        greedy.next()


def test_a_socket_that_floods_with_pings_is_closed(server):
    with server.create().socket() as greedy, pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(5000):
            greedy.connection.ping()
        greedy.ask({"type": "ping"})


@pytest.mark.parametrize("path", ["/", "/healthz", "/api/tables/NOPE2/moves"])
def test_a_socket_to_any_other_path_is_refused_in_words(server, path):
    with pytest.raises(InvalidStatus) as refused:
        connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None)
    answer = refused.value.response
    assert (answer.status_code, json.loads(answer.body)["error"]) == (404, "not_found")


@pytest.mark.parametrize(
    ("ours", "added"),
    [
        (BoundedHttp, {"drop_if_stalled"}),
        (BoundedWebSocket, {"push", "hang_up"}),
        (_Server, set()),
    ],
)
def test_uvicorn_still_has_each_method_that_is_overridden(ours, added):
    """If it renamed one, ours would never be called, and a bound would silently be gone."""
    methods = {name for name in vars(ours) if not name.startswith("_")}
    assert methods - set(dir(ours.__base__)) == added


def test_a_client_that_never_reads_is_cut_off_and_delays_nobody(server):
    aki, _ = server.table()
    eventually(lambda: sockets_open(server) == 0)
    with socket.socket() as deaf, aki.socket() as listening:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET /api/tables/{aki.code}/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        eventually(lambda: sockets_open(server) == 2)
        for change in range(495):
            answer = listening.ask({"type": "settings", "settings": {"hints": change % 2 == 0}})
            assert answer["type"] == "ok"
        assert sockets_open(server) == 1
        assert refusal(aki.post("settings", confirmed=[])) == (429, "too_many_changes")
    assert ok(aki.get())["status"] == "playing"
