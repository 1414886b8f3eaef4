"""The public link, against a stand-in. The real cloudflared is never started."""

import asyncio
import json
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import replace
from types import SimpleNamespace

import httpx
import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from seeno.errors import SeenoError
from seeno.server.tasks import Tasks
from seeno.web import cloudflared, polled_reviews
from seeno.web.settings import Settings
from seeno.web.tunnel import Tunnel
from tests.support import shapes
from tests.support.browser import LAPTOP, Device, axe_violations, launch_chromium
from tests.support.cloudflared import NO_NETWORK, VISITOR, StandIn
from tests.support.coach import record_of
from tests.support.daemons import binary, free_port
from tests.support.server import Server, eventually, ok, play_out, refusal
from tests.support.table_page import join, press, sit

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in starts by a shell script")
LIMITS = {"wrong_codes_per_minute": 3, "connections_per_address": 20}
AS_A_PAGE = {"Accept": "text/event-stream, application/json", "Prefer": "respond-async"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sharing")
    stand_in = StandIn(folder)
    env = {**stand_in.env, "TUNNEL_NAME": "mine", "SEENO_METRICS_TOKEN": "scrape"}
    # Loopback is no proxy here, so nothing but the tunnel's own handling tells visitors apart.
    with Server(folder, "--share", "--proxy", "192.0.2.9", env=env, limits=LIMITS) as running:
        running.stand_in = stand_in
        share_once(running, "on")
        yield running
        # An orderly end, too, takes the tunnel with it.
        ok(as_owner(running, "POST"))
        share_once(running, "on")
        assert running.stop() == 0
    eventually(lambda: all(has_ended(run["pid"]) for run in stand_in.runs))


def as_owner(server, method, path="/api/server/share"):
    response = server.http.request(method, path, headers={"X-Seeno-Owner": server.owner_key})
    shapes.check_response(response)
    return response


def share_once(server, state):
    def reached():
        share = ok(as_owner(server, "GET", "/api/server"))["share"]
        return share["state"] == state and share

    return eventually(reached)


@pytest.fixture
def far(server):
    """A far friend's client, with the link up."""
    ok(as_owner(server, "POST"))
    link = share_once(server, "on")["url"]
    run = server.stand_in.runs[-1]
    assert link == f"https://{run['name']}"
    edge, headers = f"http://127.0.0.1:{run['port']}", {"Host": run["name"], "Origin": link}
    with httpx.Client(
        base_url=edge, headers=headers, trust_env=False, verify=False, timeout=200
    ) as client:
        client.link, client.run = link, run
        yield client


def far_socket(far, code):
    line = socket.create_connection(("127.0.0.1", far.run["port"]))
    return connect(f"ws://{far.run['name']}/api/tables/{code}/live", sock=line, origin=far.link)


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_only_the_owner_shares_and_two_taps_start_one_tunnel(server):
    ok(as_owner(server, "DELETE"))
    before = len(server.stand_in.runs)
    assert refusal(server.http.post("/api/server/share")) == (403, "not_owner")
    with ThreadPoolExecutor() as taps:
        for answer in taps.map(lambda _: as_owner(server, "POST"), range(2)):
            ok(answer)
    share_once(server, "on")
    assert refusal(server.http.delete("/api/server/share")) == (403, "not_owner")
    [run] = server.stand_in.runs[before:]
    assert run["arguments"][:4] == ["tunnel", "--config", os.devnull, "--no-autoupdate"]
    assert not {"TUNNEL_NAME", "SEENO_METRICS_TOKEN"} & set(run["environment"])


def test_every_invitation_names_the_link_and_a_far_friend_joins_by_it(server, far):
    aki = server.create()
    assert aki.look("invite") == {"url": f"{far.link}/t/{aki.code}", "reachable": True}
    pad = ok(server.http.post("/api/pads", json={"game": "geier", "players": ["A", "B"]}))
    assert ok(far.get(f"/api/pads/{pad['code']}/invite"))["url"].startswith(f"{far.link}/pad/")
    with far_socket(far, aki.code) as watching:
        assert json.loads(watching.recv(30))["code"] == aki.code
        ok(far.post(f"/api/tables/{aki.code}/seats", json={"name": "Ben"}))
        assert "Ben" in watching.recv(30)


def test_a_far_visitor_is_never_the_owner_and_learns_nothing_of_the_machine(server, far):
    key = {"X-Seeno-Owner": server.owner_key, "X-Forwarded-For": "127.0.0.1", VISITOR: "127.0.0.1"}
    assert ok(far.get("/api/server", headers=key)) == {
        "owner": False,
        "lan": True,
        "invited": False,
        "urls": [],
        "adapters": {},
        "share": {"state": "on", "url": far.link},
    }
    for method in ("POST", "DELETE"):
        for path in ("/api/server/lan", "/api/server/share"):
            assert refusal(far.request(method, path, headers=key)) == (403, "not_owner")
    token = {"Authorization": "Bearer scrape"}
    assert server.http.get("/metrics", headers=token).is_success
    for headers in (key, key | token):
        assert refusal(far.get("/metrics", headers=headers)) == (403, "metrics_closed")


def test_the_tunnel_takes_exactly_its_own_name_and_nothing_else_takes_that(server, far):
    for host in ("localhost", f"127.0.0.1:{server.port}", "other.trycloudflare.com"):
        assert refusal(far.get("/healthz", headers={"Host": host})) == (403, "wrong_host")
    for origin in ("https://other.trycloudflare.com", far.link.replace("https", "http"), "null"):
        answer = far.post("/api/tables", json={}, headers={"Origin": origin})
        assert refusal(answer) == (403, "wrong_origin")
    named = server.http.get("/healthz", headers={"Host": far.run["name"]})
    assert refusal(named) == (403, "wrong_host")


def test_limits_count_each_visitor_whatever_they_claim(server, far):
    def guess(visitor, claimed):
        headers = {VISITOR: visitor, "X-Forwarded-For": claimed}
        return far.get("/api/tables/ZZZZZ", headers=headers).status_code

    one_household = [guess(f"2001:db8::{n}", f"198.51.100.{n}") for n in range(1, 5)]
    assert one_household == [404, 404, 404, 429]
    assert guess("203.0.113.8", "2001:db8::1") == 404
    assert server.http.get("/api/tables/ZZZZZ").status_code == 404
    entrance = ("127.0.0.1", int(far.run["arguments"][-1].rpartition(":")[2]))
    idle = [socket.create_connection(entrance) for _ in range(25)]
    assert far.get("/healthz").is_success
    assert httpx.get(f"{server.url}/healthz", trust_env=False, verify=False).is_success
    for connection in idle:
        connection.close()


def test_a_review_tells_its_progress_without_a_stream(server, far):
    record, told = record_of("geier", 2), []
    ask = {"url": "/api/review?seat=1", "json": record, "headers": AS_A_PAGE}
    while (answer := far.post(**ask)).status_code == 202:
        shapes.check_response(answer)
        told.append(answer.json()["progress"]["done"])
    assert told == sorted(told)
    assert ok(answer) == ok(server.http.post("/api/review?seat=1", json=record))
    assert server.http.post(**ask).headers["content-type"].startswith("text/event-stream")
    assert refusal(far.post(**{**ask, "json": {}})) == (400, "not_a_record")


def test_the_owner_is_asked_first_and_a_far_friend_joins_and_sees_a_reviews_progress(server):
    binary("openssl")
    ok(as_owner(server, "DELETE"))
    port = free_port()
    with (
        server.stand_in.over_https(port),
        launch_chromium([f"MAP *.trycloudflare.com 127.0.0.1:{port}"]) as chromium,
    ):
        owner, friend = Device(chromium, size=LAPTOP), Device(chromium, ignore_https_errors=True)
        aki = server.create()
        owner.page.goto(server.owner_url)
        owner.page.wait_for_url(f"{server.url}/")
        page = sit(owner.page, aki)
        press(page, "Invite far friends")
        expect(page.get_by_role("dialog")).to_contain_text("Anyone on the internet")
        assert axe_violations(page) == []
        assert share_once(server, "off")
        press(page, "Make a public link")
        expect(page.locator(".qr")).to_be_visible()
        site = f"https://{server.stand_in.runs[-1]['name']}"
        expect(page.locator(".share input")).to_have_value(f"{site}/t/{aki.code}")

        players = server.table("geier")
        play_out(players)
        # However quick the coach is, the page is told once that it is not done.
        halfway = {"progress": {"done": 8, "of": 15}}
        reviews, held = "**/api/tables/*/review?*", []
        friend.page.route(reviews, lambda route: held.append(route), times=1)
        friend.page.route(reviews, lambda route: route.fulfill(status=202, json=halfway), times=1)
        sit(friend.page, replace(players[0], server=SimpleNamespace(url=site)), "/replay")
        friend.page.locator(".whose button").first.click()
        expect(friend.page.locator("progress")).to_have_attribute("value", "8")
        while not held:
            friend.page.wait_for_timeout(20)
        held[0].continue_()
        expect(friend.page.locator("progress")).to_have_count(0, timeout=200_000)
        expect(friend.page.locator(".problem")).to_have_count(0)

        join(friend.page, f"{site}/t/{aki.code}", "Ben")
        expect(page.locator(".lobby")).to_contain_text("Ben")

        press(page, "Stop sharing")
        page.get_by_role("dialog").get_by_role("button", name="Stop sharing").click()
        expect(page.locator(".share input")).to_have_value(f"{server.url}/t/{aki.code}")
        assert owner.errors + friend.errors == []


def test_a_polled_review_is_done_once_and_is_dropped_when_nobody_asks(monkeypatch):
    monkeypatch.setattr(polled_reviews, "ANSWER_SECONDS", 0.01)
    begun = []

    async def scene():
        reviews, may_end = polled_reviews.PolledReviews(Tasks()), asyncio.Event()

        async def work(tell):
            begun.append(asyncio.current_task())
            tell({"done": 8, "of": 15})
            await may_end.wait()
            return b"review"

        assert [await reviews.poll("stays", work) for _ in range(2)] == [{"done": 8, "of": 15}] * 2
        monkeypatch.setattr(polled_reviews, "ABANDONED_SECONDS", 0.05)
        await reviews.poll("leaves", work)
        await asyncio.wait(begun[1:])
        may_end.set()
        assert await reviews.poll("stays", work) == b"review"

    asyncio.run(scene())
    assert [task.cancelled() for task in begun] == [False, True]


def test_closing_the_home_network_leaves_the_link_and_stopping_it_cuts_visitors_off(server, far):
    aki = server.create()
    with far_socket(far, aki.code) as watching, aki.socket() as at_home:
        watching.recv(30)
        ok(as_owner(server, "DELETE", "/api/server/lan"))
        watching.send('{"type": "ping"}')
        eventually(lambda: "pong" in watching.recv(30))
        assert ok(as_owner(server, "DELETE"))["share"] == {"state": "off"}
        with pytest.raises(ConnectionClosed):
            eventually(lambda: not watching.recv(30))
        assert at_home.sync()["code"] == aki.code
    eventually(lambda: has_ended(far.run["pid"]))
    assert aki.look("invite") == {"url": f"{server.url}/t/{aki.code}", "reachable": False}


def test_a_tunnel_that_dies_is_reported_to_the_owner_alone_and_invitations_forget_it(server, far):
    psutil.Process(far.run["pid"]).kill()
    assert share_once(server, "failed")["problem"] == {"key": "share.lost", "params": {"said": ""}}
    assert "share" not in ok(server.http.get("/api/server"))
    assert not server.create().look("invite")["reachable"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
def test_the_tunnel_ends_with_its_tether_too(server, far):
    psutil.Process(far.run["pid"]).parent().kill()
    share_once(server, "failed")
    eventually(lambda: has_ended(far.run["pid"]))


@pytest.mark.parametrize(
    ("manner", "said"), [("is offline", NO_NETWORK), ("babbles", "\\x1b[2J unknown flag")]
)
def test_a_start_that_fails_says_why(tmp_path, monkeypatch, manner, said):
    monkeypatch.setenv("PATH", StandIn(tmp_path, manner).env["PATH"])
    tunnel = Tunnel()
    tunnel.entrance = lambda: nullcontext(1)

    async def scene():
        changed = asyncio.Event()
        await tunnel.start()
        tunnel.on_change = lambda _: changed.set()
        await changed.wait()

    asyncio.run(scene())
    assert (tunnel.state, tunnel.url, tunnel.problem.key) == ("failed", "", "share.no_link")
    assert all(tunnel.problem.render(language).endswith(said) for language in ("en", "ja"))


@pytest.mark.parametrize(("manner", "ending"), [("is blocked", 'timeout"'), ("hangs", "7844.")])
def test_one_that_never_connects_is_given_up_and_ended(tmp_path, monkeypatch, manner, ending):
    stand_in = StandIn(tmp_path, manner)
    monkeypatch.setattr(cloudflared, "START_SECONDS", 1)

    async def scene():
        async with cloudflared.running(str(stand_in.program), 1) as process:
            await asyncio.to_thread(eventually, lambda: stand_in.runs)
            await process.link()

    with pytest.raises(SeenoError, match=f"no working link in .*{ending}$"):
        asyncio.run(scene())
    eventually(lambda: has_ended(stand_in.runs[0]["pid"]))


def printed_until(server, words):
    lines = []
    while words not in (line := server.process.stdout.readline()):
        assert line, lines
        lines.append(line)
    return "".join([*lines, line])


def test_the_flag_prints_the_link_and_what_it_exposes(server):
    printed = printed_until(server, "may take a minute")
    link = f"https://{server.stand_in.runs[0]['name']}\n"
    for words in (link, "Anyone on the internet", "no promise"):
        assert words in printed


def test_seeno_says_how_to_get_cloudflared_and_once_it_runs_ends_it_even_if_killed(tmp_path):
    stand_in = StandIn(tmp_path)
    stand_in.program.chmod(0o644)
    with Server(tmp_path, "--share", env={**stand_in.env, "SEENO_LANG": "ja"}) as server:
        assert "インストール" in printed_until(server, cloudflared.DOWNLOADS)
        assert share_once(server, "off")["install"] == cloudflared.DOWNLOADS
        assert refusal(as_owner(server, "POST")) == (409, "no_cloudflared")
        stand_in.program.chmod(0o755)
        ok(as_owner(server, "POST"))
        share_once(server, "on")
        server.kill()
        eventually(lambda: has_ended(stand_in.runs[0]["pid"]))


def test_a_server_with_a_public_address_is_not_shared():
    with pytest.raises(SeenoError, match="--share cannot be used with --public-url"):
        Settings(shares=True, public_url="https://example.org")
