import os
import random
import sqlite3
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest

from tests.support.cli import seeno
from tests.support.crashes import Stubborn, audit
from tests.support.server import Player, Server, eventually, play_out, refusal

KILLS = int(os.environ.get("SEENO_KILLS", "3"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("durability")) as running:
        yield running


@pytest.mark.timeout(240 + 15 * KILLS)
def test_sigkill_under_load_loses_no_acknowledged_move_and_applies_none_twice(server):
    more = threading.Event()
    more.set()
    seated = [
        *server.table("nimmt", ("A", "B", "C"), bots=["easy"], rules={"rounds": 1}),
        *server.table("geier", ("A", "B", "C"), bots=["easy"]),
    ]
    players = [Stubborn([server.url], one, more, n % 2) for n, one in enumerate(seated)]
    present, _ = server.table("geier", ("Here", "Gone"), settings={"clock": 1})
    # The clock must not run out on this player while the threads start.
    present.pick()
    players.append(Stubborn([server.url], present, threading.Event(), True))
    for player in players:
        player.start()

    def moves():
        assert not any(player.failure for player in players), [p.failure for p in players]
        return sum(len(player.acknowledged) for player in players)

    for _ in range(KILLS):
        eventually(lambda before=moves(): moves() > before + 10)  # noqa: B008
        time.sleep(random.random() / 3)
        server.restart()
    more.clear()
    for player in players:
        player.join(100)
    with closing(sqlite3.connect(server.db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        logs = audit(connection, players)
    assert [e["why"] for e in logs[present.code] if e["do"] == "cover"] == ["timed_out"]
    print(f"{KILLS} kills, {moves()} acknowledged moves, {len(logs)} tables")


def test_a_restart_resumes_the_game_with_its_face_down_picks(server):
    aki, ben = server.table("geier", bots=["easy"])
    ben.do("moves", step=0, move=7, attempt=3)
    eventually(lambda: aki.look()["seats"][1]["picked"])
    before = ben.look()
    server.restart()
    aki.look()
    assert ben.look() == before
    aki.pick()
    assert ben.look()["view"]["turns"][0]["cards"][2] == 7


def test_a_locked_database_refuses_the_move_and_recovers(server):
    aki, ben = server.table("geier")
    with closing(sqlite3.connect(server.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert refusal(aki.post("moves", step=0, move=3)) == (503, "database_locked")
        assert aki.look()["picked"] is None
    aki.do("moves", step=0, move=4)
    ben.pick()
    assert aki.look()["view"]["turns"][0]["cards"] == [4, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit to stop files from growing")
def test_a_disk_that_takes_no_more_refuses_the_move_and_recovers(server):
    aki, ben = server.table("geier")
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    ben.pick()
    with ben.socket() as socket:
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        assert refusal(aki.post("moves", step=0, move=3)) == (503, "disk_full")
        assert socket.sync()["last"] is None
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        aki.do("moves", step=0, move=4)
        assert socket.sync()["view"]["turns"][0]["cards"] == [4, 1]


def test_a_backup_taken_during_play_serves_the_same_games(server, tmp_path):
    aki, ben = server.table("geier")
    ben.pick(4)
    busy = threading.Thread(target=play_out, args=(server.table(rules={"rounds": 3}),))
    busy.start()
    done = seeno("backup", tmp_path, "--db", server.db)
    busy.join()
    assert done.returncode == 0, done.stderr
    (copy,) = tmp_path.iterdir()
    again = seeno("backup", copy, "--db", server.db)
    assert (again.returncode, "left untouched" in again.stderr) == (2, True)
    with Server(tmp_path, db=copy) as restored:
        found = Player(restored, ben.code, ben.token).look()
    assert (found["picked"], found["view"]) == (5, ben.look()["view"])
    assert aki.look()["picked"] is None


def test_a_backup_into_a_missing_folder_leaves_no_file_of_that_name(server, tmp_path):
    done = seeno("backup", f"{tmp_path / 'backups'}/", "--db", server.db)
    assert (done.returncode, "backups" in done.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_a_second_launch_on_the_same_file_shares_its_tables(server, tmp_path):
    aki, ben = server.table("geier")
    with Server(tmp_path, db=server.db) as second, aki.socket() as socket:
        aki.pick()
        Player(second, ben.code, ben.token).pick(1)
        assert socket.until(lambda table: table["last"])["view"]["turns"][0]["cards"] == [1, 2]
