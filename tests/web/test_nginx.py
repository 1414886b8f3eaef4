import re
import socket
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import InvalidHandshake

from tests.support.daemons import Nginx
from tests.support.server import Server, play_out, refusal

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
DOCUMENTED = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
CONFIGURATIONS = {
    "documented": DOCUMENTED,
    "stripping the prefix": DOCUMENTED.replace(":8766;", ":8766/;"),
    "without sockets": re.sub(r".*(Upgrade|Connection).*", "", DOCUMENTED),
}


@pytest.fixture(scope="module")
def backend(tmp_path_factory):
    with Nginx() as nginx:
        url = f"http://127.0.0.1:{nginx.port}/seeno"
        limits = {"wrong_codes_per_minute": 2}
        with Server(
            tmp_path_factory.mktemp("nginx"), f"--public-url={url}", limits=limits
        ) as server:
            server.http.base_url = server.url = url
            yield nginx, server


@pytest.fixture
def site(backend, request):
    nginx, server = backend
    nginx.start(CONFIGURATIONS[request.param].replace("8766", str(server.port)))
    yield server
    nginx.stop()


@pytest.mark.parametrize("site", ["documented", "stripping the prefix"], indirect=True)
def test_a_game_is_played_under_a_sub_path(site):
    aki, ben = site.table("geier")
    assert '<base href="/seeno/"' in site.http.get(f"/t/{aki.code}").text
    assert site.http.get("/static/css/base.css").status_code == 200
    assert aki.look("invite") == {"url": f"{site.url}/t/{aki.code}", "reachable": True}
    with ben.socket(origin=site.url.removesuffix("/seeno")) as socket:
        play_out([aki, ben])
        assert socket.sync()["status"] == "finished"


@pytest.mark.parametrize("site", ["without sockets"], indirect=True)
def test_a_game_is_played_by_polling_when_the_proxy_drops_sockets(site):
    aki, ben = site.table("geier")
    with pytest.raises(InvalidHandshake):
        aki.socket()
    assert all(seat["online"] for seat in play_out([aki, ben])["seats"])


@pytest.mark.parametrize("site", ["documented"], indirect=True)
def test_visitors_are_told_apart_cannot_pose_as_others_and_do_not_see_metrics(site):
    assert refusal(site.http.get("/metrics")) == (403, "metrics_closed")
    transport = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
    with httpx.Client(base_url=site.url, transport=transport) as guesser:
        answers = [
            guesser.get("/api/tables/NOPE2", headers={"X-Forwarded-For": f"127.0.1.{number}"})
            for number in range(3)
        ]
    assert [answer.status_code for answer in answers] == [404, 404, 429]
    assert site.http.get("/api/tables/NOPE2").status_code == 404


@pytest.mark.parametrize("site", ["documented"], indirect=True)
def test_a_request_without_a_host_header_is_served_as_over_http_3(site):
    """HTTP/3 names the host outside the headers, and so does this older kind of request."""
    with socket.create_connection(("127.0.0.1", httpx.URL(site.url).port), 30) as connection:
        connection.sendall(b"GET http://127.0.0.1/seeno/healthz HTTP/1.0\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 200")
