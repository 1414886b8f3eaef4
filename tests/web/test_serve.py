import json
import os
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from dataclasses import replace
from importlib.resources import files

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed, InvalidStatus

from seeno.web import listening
from seeno.web.network import Network
from seeno.web.settings import DEFAULT_PORT, Settings
from tests.support.cli import seeno
from tests.support.server import Server, eventually, ok, refusal
from tests.support.tables import lobby, store


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve")) as running:
        yield running


@pytest.mark.parametrize(
    ("host", "at_home", "when_open"),
    [
        *[(name, True, True) for name in ("localhost:1", "127.0.0.1", "[::1]:80", "club.example")],
        *[(name, False, True) for name in ("mypc:8766", "mypc.local")],
        *[(name, False, False) for name in ("evil.example", "127.0.0.1.evil.example", "", "[")],
        *[(name, False, False) for name in ("evil.example@localhost", "localhost/evil.example")],
    ],
)
def test_only_names_that_no_stranger_controls_are_answered_to(host, at_home, when_open):
    settings = Settings(public_url="https://club.example/seeno")
    assert Network(settings).answers_to(host) == at_home
    assert Network(replace(settings, host="0.0.0.0")).answers_to(host) == when_open


def test_a_rebound_name_gets_no_page_and_no_table(server):
    for path in ("/", f"/api/tables/{server.create().code}"):
        answer = server.http.get(path, headers={"Host": f"evil.example:{server.port}"})
        assert refusal(answer) == (403, "wrong_host")


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_another_site_can_neither_open_a_socket_nor_post(server, origin):
    aki = server.create()
    with pytest.raises(InvalidStatus, match="403"):
        aki.socket(origin=origin)
    answer = server.http.post(f"/api/tables/{aki.code}/seats", headers={"Origin": origin})
    assert refusal(answer) == (403, "wrong_origin")
    aki.socket(origin=server.url).close()


def test_every_page_has_a_strict_policy_and_no_secret_is_cached(server):
    for path in ("/", "/static/css/base.css", "/nowhere"):
        policy = server.http.get(path).headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "unsafe" not in policy
    assert server.create().get().headers["cache-control"] == "no-store"
    assert server.http.get("/static/css/base.css").headers["content-encoding"] == "gzip"


def test_a_file_is_sent_again_unless_the_browser_holds_this_very_one(server):
    path = "/static/css/base.css"
    zipped = server.http.get(path)
    plain = server.http.get(path, headers={"Accept-Encoding": "identity"})
    assert zipped.content == plain.content == files("seeno.web").joinpath(path[1:]).read_bytes()
    assert "content-encoding" not in plain.headers
    assert zipped.headers["cache-control"] == "no-cache"
    held = {"If-None-Match": zipped.headers["etag"]}
    assert server.http.get(path, headers=held).status_code == 304
    assert server.http.get("/static/css/cards.css", headers=held).status_code == 200


def test_metrics_count_what_happened(server):
    def figures():
        families = text_string_to_metric_families(server.http.get("/metrics").text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    aki, _ = server.table()
    before = figures()
    aki.pick()
    assert figures()["seeno_entries_total"] == before["seeno_entries_total"] + 1
    assert ok(server.http.get("/readyz"))


def test_a_monitor_may_use_head_and_a_link_may_end_in_a_slash(server):
    assert server.http.head("/healthz").status_code == 200
    assert server.http.get(f"/t/{server.create().code}/").status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_only_the_launcher_opens_the_home_network_and_nobody_is_disconnected(server):
    def from_elsewhere():
        return httpx.get(f"http://127.0.0.2:{server.port}/healthz", trust_env=False, verify=False)

    with pytest.raises(httpx.ConnectError):
        from_elsewhere()
    for headers in ({}, {"X-Seeno-Owner": "guess"}):
        assert refusal(server.http.post("/api/server/lan", headers=headers)) == (403, "not_owner")
    closed = {"owner": False, "lan": False, "invited": False, "urls": [], "adapters": {}}
    assert ok(server.http.get("/api/server")) == closed
    aki = server.create()
    with aki.socket() as connected:
        opened = ok(
            server.http.post("/api/server/lan", headers={"X-Seeno-Owner": server.owner_key})
        )
        assert (opened["lan"], from_elsewhere().status_code) == (True, 200)
        assert connected.sync()["code"] == aki.code
    site = (opened["urls"] or [server.url])[0]
    assert aki.look("invite") == {"url": f"{site}/t/{aki.code}", "reachable": bool(opened["urls"])}


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
def test_settings_come_from_the_environment_and_sigterm_ends_everything_cleanly(tmp_path):
    store(tmp_path / "seeno.db", lobby())
    settings = {"SEENO_LAN": "1", "SEENO_METRICS_TOKEN": "scrape", "SEENO_LIMIT_NAME_LENGTH": "3"}
    with Server(tmp_path, env=settings | {"PYTHONPROFILEIMPORTTIME": "1"}) as server:
        assert server.http.get("/").status_code == 200
        imported = {line.rpartition("|")[2].strip() for line in server.log.splitlines()}
        assert "fastapi" in imported
        assert not imported & {"alembic", "numpy", "numba", "openpyxl"}
        assert ok(server.http.get("/api/server"))["lan"]
        assert server.http.get("/metrics").status_code == 403
        assert server.http.get("/metrics", headers={"Authorization": "Bearer scrape"}).is_success
        aki = server.create(bots=["expert"])
        assert refusal(aki.spectator.post("seats", name="Four"))[1] == "name_too_long"
        workers = eventually(psutil.Process(server.process.pid).children)
        with aki.socket() as connected:
            assert server.stop() == 0
            with pytest.raises(ConnectionClosed, match="1012"):
                connected.next()
    eventually(lambda: not any(map(_is_running, workers)))
    lines = [json.loads(line) for line in server.log.splitlines() if "import time:" not in line]
    assert [line["event"] for line in lines] == ["started", "stopped"]
    assert not (tmp_path / "seeno.db-wal").exists()


def _is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_busy_default_port_gives_way_to_the_next_and_a_named_one_does_not(monkeypatch, tmp_path):
    assert DEFAULT_PORT == 8766
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(listening, "DEFAULT_PORT", port)
        with listening.first_socket(Settings()) as listener:
            assert port < listener.getsockname()[1] < port + 50
        done = seeno("serve", "--port", port, "--db", tmp_path / "db")
    assert (done.returncode, done.stderr) == (
        2,
        f"seeno: Port {port} is in use. Choose another with --port.\n",
    )


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--port=99999", "from 0 to 65535"),
        ("--limit=tabels=3", "no limit"),
        ("--limit=tables=0", "from 1 to"),
        ("--public-url=example.org", "https://example.org"),
        ("--proxy=gateway", "10.0.0.5"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(tmp_path, flag, cause):
    done = seeno("serve", "--port=0", "--db", tmp_path / "db", flag)
    assert done.returncode == 2
    assert cause in done.stderr


def test_the_database_is_for_its_owner_only(server):
    assert os.name != "posix" or server.db.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(server.db)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
