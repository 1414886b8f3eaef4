import socket

import pytest

from tests.support.server import Server

LIMIT = 65_536
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\n"
LONG = b"x" * 70_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("heads")) as running:
        yield running
    assert "traceback" not in running.log


def status(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request)
        return int(connection.recv(100).split()[1])


@pytest.mark.parametrize(
    "head",
    [
        HEALTH + b"X: " + LONG + b"\r\n\r\n",
        HEALTH + b"X: 123456789\r\n" * 5000 + b"\r\n",
        HEALTH.replace(b"/healthz", b"/healthz?" + LONG) + b"\r\n",
        HEALTH + b"Connection: Upgrade\r\nUpgrade: websocket\r\nX: " + LONG + b"\r\n\r\n",
        POST + b"Content-Length: 2\r\nX: " + LONG + b"\r\n\r\n{}",
    ],
    ids=["one line", "many lines", "the address", "a socket", "with a body"],
)
def test_a_whole_head_over_the_limit_is_refused(server, head):
    assert status(server, head) == 431


def test_a_head_under_the_limit_is_served(server):
    assert status(server, HEALTH + b"X: " + LONG[: LIMIT - 100] + b"\r\n\r\n") == 200


def test_trailers_that_never_end_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(POST + b"Transfer-Encoding: chunked\r\nExpect: 100-continue\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        connection.sendall(b"0\r\nX: " + LONG)
        assert connection.recv(100).startswith(b"HTTP/1.1 431")
