import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest

from seeno.errors import SeenoError
from seeno.server.backup import back_up
from seeno.server.database import locate
from seeno.study.advice import engine
from tests.support.cli import seeno
from tests.support.club import USUAL_LIMITS, whole_evening
from tests.support.coach import report_of
from tests.support.crashes import Stubborn, audit
from tests.support.daemons import WITH_PASSWORD, Postgres
from tests.support.pads import Keeper, entry, splice
from tests.support.players import Front
from tests.support.server import Server, eventually, ok, play_out, refusal

VERSION_1 = Path(__file__).parent.parent / "fixtures" / "version-1" / "seeno.db"


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    url = postgres.create("shared")
    pair = [Server(tmp_path_factory.mktemp("process"), db=url) for _ in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor(2) as threads:
        # Together, so that both find the database empty and want to create the schema.
        yield list(threads.map(stack.enter_context, pair))
    assert not any("secret" in server.log for server in pair)


def test_any_request_may_go_to_any_process(servers):
    one, other = servers
    aki = one.create("geier")
    ben = replace(aki, server=other).invite("Ben")
    assert replace(ben, server=one).look()["you"]["seat"] == 1
    replace(aki, server=other).do("start")
    aki.pick(2)
    assert replace(aki, server=other).look()["picked"] == 3
    pad = ok(one.http.post("/api/pads", json={"game": "nimmt", "players": ["Aki", "Ben"]}))
    assert ok(other.http.get(f"/api/pads/{pad['code']}"))["code"] == pad["code"]


def test_a_result_is_stored_by_one_process_and_reviewed_by_either(servers):
    one, other = map(Front, servers)
    aki, seats = one.new_player(), one.table()
    other.count_seat(seats[0], aki)
    one.play(seats)
    other.count_seat(seats[0], aki)
    [game] = other.reviewed(aki)["listed"]
    record = one.ask("GET api/player/games/{id}", token=aki, code=game["id"])["record"]
    # On some deals these moves give up nothing, so the figure is worked out again.
    expected = report_of(record)["loss_per_decision"]
    assert game["loss"] == pytest.approx(expected["mean"], abs=0.001)
    assert one.progress(aki)["progress"]["engines"] == [engine("geier")]
    one.ask("DELETE api/player", token=aki)
    assert other.send("GET api/player/games/{id}", token=aki, code=game["id"])[0] == 401


def test_a_clubs_evening_goes_on_through_two_processes_that_are_killed(postgres, tmp_path):
    url = postgres.create("club")
    with ExitStack() as stack:
        pair = [Server(tmp_path / name, db=url, env=USUAL_LIMITS) for name in ("one", "other")]
        whole_evening(list(map(stack.enter_context, pair)))


def test_ten_picks_through_two_processes_give_one_reveal(servers):
    seated = servers[0].table(names=[f"P{number}" for number in range(10)])
    players = [replace(player, server=servers[n % 2]) for n, player in enumerate(seated)]
    with players[1].socket() as socket, ThreadPoolExecutor(10) as threads:
        cards = list(threads.map(lambda player: player.pick(-1), players))
        assert socket.until(lambda table: table["last"])["last"]["events"][0]["cards"] == cards


def test_late_friends_and_reactions_pass_between_processes(servers):
    one, other = servers
    [aki] = one.table("geier", ["Aki"], bots=["easy"])
    there = replace(aki, server=other)
    ben, cho = (
        replace(there, token=there.spectator.do("claims", seat=1, name=name)["token"])
        for name in ("Ben", "Cho")
    )
    dai = replace(there, token=there.spectator.do("queue", name="Dai")["token"])
    with ben.socket() as socket, dai.socket():
        aki.do("reactions", reaction="wow")
        assert socket.until(lambda table: table["reactions"])["reactions"][0]["seat"] == 0

        def approve(host, claim):
            return host.post("claims/answer", id=claim["id"], approve=True).status_code

        with ThreadPoolExecutor(2) as threads:
            statuses = list(threads.map(approve, (aki, there), aki.look()["claims"]))
        assert sorted(statuses) == [200, 404]
        seated, refused = (ben, cho) if statuses[0] == 200 else (cho, ben)
        assert refused.look()["view"] is None
        seated.do("cover", id=2, on=False)
        play_out([aki, seated])
        code = aki.do("rematch", game="nimmt")["code"]
    table = replace(dai, code=code).look()
    assert (table["game"], table["you"]["seat"]) == ("nimmt", 2)


def test_a_player_on_another_process_is_seen_to_come_and_go(servers):
    aki = servers[0].create()
    ben = replace(aki, server=servers[1]).invite("Ben")
    with aki.socket() as socket:
        with ben.socket():
            socket.until(lambda table: table["seats"][1]["online"])
        socket.until(lambda table: not table["seats"][1]["online"])


def test_a_game_outlives_a_killed_process_and_a_restarted_database(postgres, servers):
    one, other = servers
    rules = {"settings": {"clock": 1}, "rules": {"rounds": 2}, "bots": ["easy"]}
    aki, ben, gone = one.table("geier", ("Aki", "Ben", "Gone"), **rules)
    players = [
        Stubborn([server.url], player, threading.Event(), server is one)
        for server, player in ((one, aki), (other, ben))
    ]
    for player in players:
        player.start()

    def reaches(step):
        eventually(lambda: any(made[2] >= step for made in players[1].acknowledged), 90)

    reaches(4)
    one.kill()
    players[0].urls = [one.url, other.url]
    reaches(8)
    postgres.stop()
    assert refusal(other.http.get("/readyz")) == (503, "database_down")
    assert other.http.get("/healthz").status_code == 200
    postgres.start()
    one.start()
    for player in players:
        player.join(100)
    with postgres.connect("shared") as connection:
        log = audit(connection, players)[aki.code]
    assert [e["why"] for e in log if e["do"] == "cover" and e["id"] == gone.id] == ["timed_out"]
    for seat in (1, 3):
        assert [e["step"] for e in log if e["do"] == "pick" and e["seat"] == seat] == [*range(30)]


def test_a_database_goes_into_postgresql_and_comes_back_whole(postgres, tmp_path):
    (tmp_path / "old.db").write_bytes(VERSION_1.read_bytes())
    old, url, new = (
        locate(str(at))
        for at in (tmp_path / "old.db", postgres.create("copy"), tmp_path / "new.db")
    )
    assert back_up(old, url) == back_up(url, new) > 0
    with pytest.raises(SeenoError, match="left untouched"):
        back_up(old, url)

    def rows(name):
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            return sorted(line for line in connection.iterdump() if line.startswith("INSERT"))

    assert rows("new.db") == rows("old.db")


def test_a_pad_s_round_entered_through_two_processes_at_once_counts_once(servers):
    keeper = Keeper(servers[0].url)
    edits = [splice(now=[entry("scores", scores=[n, 1])]) for n in range(10)]

    def write(number, process):
        path = f"{keeper.path}/edits"
        return servers[process % 2].http.post(path, json=edits[number], headers=keeper.headers)

    with ThreadPoolExecutor(10) as threads:
        statuses = [answer.status_code for answer in threads.map(write, range(10), range(10))]
    assert sorted(statuses) == [200] + [409] * 9
    first = statuses.index(200)
    assert ok(write(first, first + 1))["totals"] == keeper.look()["totals"] == [first, 1]


def test_news_crosses_processes_whatever_form_the_address_has(postgres, tmp_path):
    postgres.create("forms")
    with postgres.connect("forms") as connection:
        connection.execute(f"CREATE ROLE {WITH_PASSWORD} LOGIN SUPERUSER PASSWORD 'my hunter2'")
        connection.execute("CREATE SCHEMA club")
    login, options = f"{WITH_PASSWORD}:my%20hunter2", "options=-c%20search_path%3Dclub"
    # The first host is a folder in which no server has a socket.
    hosts = f"{quote(str(tmp_path), safe='')}:1,127.0.0.1:{postgres.port}"
    url = f"postgresql://{login}@{hosts}/forms?{options}"
    keywords = (
        f"host={postgres.folder} port={postgres.port} dbname=forms user={WITH_PASSWORD}"
        " password='my hunter2' options='-c search_path=club'"
    )
    with Server(tmp_path / "one", db=url) as one, Server(tmp_path / "other", db=keywords) as other:
        aki = one.create()
        with aki.socket() as here, replace(aki, server=other).socket() as there:
            replace(aki, server=other).invite("Ben")
            here.until(lambda table: len(table["seats"]) == 2)
            aki.invite("Chie")
            there.until(lambda table: len(table["seats"]) == 3)
    refused = seeno("backup", "--db", url.replace("hunter2", "hunter2x"), tmp_path)
    assert "password authentication failed" in refused.stderr
    assert "hunter2" not in one.log + other.log + refused.stderr


def test_a_process_that_cannot_hear_the_others_is_not_ready_and_says_so_once(postgres, tmp_path):
    with Server(tmp_path, db=postgres.create("deaf")) as server, postgres.connect() as connection:
        eventually(lambda: server.http.get("/readyz").is_success)
        connection.execute("ALTER DATABASE deaf ALLOW_CONNECTIONS false")
        connection.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = 'deaf' AND query IN ('LISTEN seeno', 'SELECT 1')"
        )
        eventually(lambda: "not currently accepting" in server.log)
        assert refusal(server.http.get("/readyz")) == (503, "not_listening")
        eventually(lambda: (postgres.folder / "log").read_text().count("not currently") > 2)
        connection.execute("ALTER DATABASE deaf ALLOW_CONNECTIONS true")
        eventually(lambda: server.http.get("/readyz").is_success)
    assert server.log.count("not currently accepting") == 1
