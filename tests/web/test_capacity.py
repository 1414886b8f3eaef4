"""A server that is crowded, or cannot write."""

import asyncio
import json
import sqlite3
from contextlib import ExitStack, closing
from unittest.mock import AsyncMock

import orjson
import pytest
from websockets.exceptions import InvalidStatus

from seeno.tables.errors import StorageError
from seeno.text import Message
from seeno.web.routes.server import readiness
from tests.support.coach import record_of, report_of
from tests.support.server import Server, eventually, ok, refusal

LIMITS = {"sockets_per_table": 4, "sockets_per_address": 10, "job_workers": 1}
STREAM = {"Accept": "text/event-stream"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("capacity"), limits=LIMITS) as running:
        running.http.timeout = 200  # The first review may have to compile.
        yield running
    assert "traceback" not in running.log


def sockets_granted(stack, who, address):
    """Open sockets until one is refused."""
    for granted in range(20):
        try:
            stack.enter_context(who.socket(additional_headers={"X-Forwarded-For": address}))
        except InvalidStatus as refused:
            assert json.loads(refused.response.body)["error"] == "too_many_sockets"  # noqa: PT017
            return granted
    return None


def test_neither_spectators_nor_another_player_can_use_up_a_players_sockets(server):
    aki, ben = server.table()
    claimant = aki.spectator
    claimant.token = claimant.do("claims", seat=0)["token"]
    with ExitStack() as stack:
        asking = (aki.spectator, claimant, ben, aki)
        assert [sockets_granted(stack, who, "127.0.1.1") for who in asking] == [4, 0, 3, 3]


def test_spectators_leave_part_of_their_addresss_sockets_to_players(server):
    *watched, own = (server.create() for _ in range(4))
    with ExitStack() as stack:
        asking = [*(host.spectator for host in watched), own]
        assert [sockets_granted(stack, who, "127.0.1.2") for who in asking] == [4, 4, 0, 2]


def test_the_server_is_not_ready_while_writes_fail_and_is_again_without_any_move(server):
    aki, _ = server.table()
    assert ok(server.http.get("/readyz"))
    with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
        before = db.execute("SELECT * FROM tables").fetchall()
        db.execute("CREATE TRIGGER broken BEFORE INSERT ON entries BEGIN SELECT json('{'); END")
        assert aki.post("settings", settings={"hints": True}).status_code == 503
        assert refusal(server.http.get("/readyz")) == (503, "database_down")
        db.execute("DROP TRIGGER broken")
        assert ok(server.http.get("/readyz"))
        assert db.execute("SELECT * FROM tables").fetchall() == before


def test_a_process_that_cannot_hear_the_others_is_not_ready():
    caller = AsyncMock()
    caller.services.cluster.is_listening = False
    with pytest.raises(StorageError, match="cannot hear"):
        asyncio.run(readiness(caller, AsyncMock()))


def test_a_review_behind_another_says_so_starts_when_that_is_left_and_is_kept(server):
    def review(record):
        return server.http.stream("POST", "/api/review?seat=0", json=record, headers=STREAM)

    def events(answer):
        return (json.loads(line.removeprefix("data: ")) for line in answer.iter_lines() if line)

    short = record_of("geier", 2)
    with ExitStack() as first:
        ahead = events(first.enter_context(review(record_of("geier", 4, rounds=40))))
        assert next(ahead) == {"progress": {"done": 0, "of": 600}}
        with review(short) as answer:
            behind = events(answer)
            assert next(behind) == {"progress": {"done": 0, "of": 15, "waiting": True}}
            first.close()
            *_, progress, last = behind
    assert progress == {"progress": {"done": 8, "of": 15}}
    direct = json.loads(orjson.dumps(report_of(short), Message.to_json))
    assert last["review"]["decisions"] == direct["decisions"]
    with review(short) as again:
        assert list(events(again)) == [last]
    eventually(lambda: "seeno_job_queue 0.0" in server.http.get("/metrics").text)
