"""A server that its owner started with bots of their own."""

import json
import sys

import httpx
import pytest

from seeno.application.tables import playing
from tests.support import shapes, tables
from tests.support.club import Person
from tests.support.coach import record_of
from tests.support.own_bots import alive, seen, spy
from tests.support.players import Front
from tests.support.server import Player, Server, eventually, play_out, refusal


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "unoffered.py").write_text(f"open({str(folder / 'ran')!r}, 'w')\nplay = min\n")
    return folder


def ways_to_name_code(home):
    file = home / "unoffered.py"
    return [str(file), f"{file}:play", "unoffered:play", f"cmd:{sys.executable} {file}"]


@pytest.fixture(scope="module")
def server(home):
    """Its database has tables whose bots it does not offer, as after a restart without them."""
    stored = []
    for number, bot in enumerate(["Gone", *ways_to_name_code(home)]):
        stored.append(tables.lobby("geier", ["Aki"], code=f"KEPT{number + 2}"))
        stored[-1].add({"do": "sit", "id": 2, "name": "Gone", "bot": bot})
        playing.start(stored[-1], tables.sender("Aki"))
    tables.store(home / "seeno.db", *stored)
    bots = [
        f"Robo={spy(home / 'Secret Bots, 2' / 'bot.py')}",
        spy(home / "pots" / "Pots.py", "view['pot'], step % 2 and 1 / 0"),
    ]
    with Server(home, *(f"--bot={bot}" for bot in bots), env={"PYTHONPATH": str(home)}) as running:
        running.http.event_hooks["response"] = [shapes.check_response]
        yield running
    assert not alive(home / "Secret Bots, 2")
    assert not (home / "ran").exists()


def front_page(server):
    return httpx.get(server.url, trust_env=False).text


def told(table):
    return [notice["say"]["key"] for notice in table["notices"]]


def test_a_seat_keeps_its_own_process_through_a_rematch_of_the_other_game(server, home):
    [aki] = server.table("geier", ["Ann"], bots=["Robo", "Robo"])
    table = play_out([aki])
    assert [(seat["name"], seat["bot"]) for seat in table["seats"][1:]] == [
        ("Robo", "Robo"),
        ("Robo 2", "Robo"),
    ]
    turns = aki.look("record")["rounds"][0]["turns"]
    assert [turn["cards"][1:] for turn in turns] == [[n, n] for n in range(15, 0, -1)]
    again = Player(server, aki.do("rematch", game="nimmt", rules={"rounds": 1})["code"], aki.token)
    again.do("start")
    assert told(play_out([again])) == []

    def ended_twice():
        lives = seen(home / "Secret Bots, 2").values()
        found = [views for views in lives if sum(view["finished"] for view in views) == 2]
        return len(found) == 2 and sorted(found, key=lambda views: views[0]["seat"])

    hands = again.look("record")["rounds"][0]["hands"]
    for seat, views in enumerate(eventually(ended_twice), 1):
        assert {view["seat"] for view in views} == {seat}
        assert views[16]["hand"] == sorted(hands[seat])


def test_a_fault_is_told_to_the_table_and_its_cause_only_to_the_owner(server, home):
    [aki] = server.table("geier", ["Aki"], bots=["Pots"])
    with aki.socket() as socket:
        assert told(play_out([aki])) == ["notice.own_failed"]
        socket.sync()
    public = "".join([*socket.heard, aki.get("record").text, front_page(server)])
    assert '"stand_in_level":"easy"' in public
    assert [word for word in (home.name, "Pots.py", "Secret", "Error") if word in public] == []
    [line] = [json.loads(line) for line in server.log.splitlines() if aki.code in line]
    assert (line["bot"], line["why"]) == ("Pots", "It raised ZeroDivisionError: division by zero.")
    assert 'Pots.py", line 8' in line["output"]


def test_a_bot_is_offered_only_for_the_games_that_it_knows(server):
    assert '"own_bots": {"nimmt": ["Robo"], "geier": ["Robo", "Pots"]}' in front_page(server)
    assert "Pots is not offered for 6 nimmt!" in server.log
    aki = server.create("geier", bots=["Pots"])
    aki.do("settings", game="nimmt", rules={"rounds": 1})
    assert refusal(aki.post("bots", level="Pots")) == (409, "bot_not_for_game")
    aki.do("start")
    assert told(play_out([aki])) == ["notice.own_absent"]


def test_no_request_can_name_anything_but_a_level_or_an_offered_bot(server, home):
    aki = server.create()
    club = Person.founding(server)
    members = [club.guest(name) for name in ("Aki", "Ben")]
    [game] = club.seat()
    at_club = Player(server, game["code"], members[0].token)
    play_on = {"record": record_of("geier", 2), "seat": 0, "step": 0, "seed": 1}
    alike = ["robo", "Robo ", "Ｒｏｂｏ", "Robo\0", "Robo 2", "./Robo", "Robo:play", "Pots.py", ""]
    offered_file = str(home / "pots" / "Pots.py")
    code = ways_to_name_code(home)
    with aki.socket() as socket:
        for level in [*code, *alike, offered_file, f"Robo={code[0]}", "Robo,Robo"]:
            new_table = {"game": "nimmt", "name": "Aki", "bots": [level]}
            answers = [
                server.http.post("/api/tables", json=new_table),
                aki.post("bots", level=level),
                server.http.post("/api/play-on", json={**play_on, "level": level}),
            ]
            assert set(map(refusal, answers)) == {(400, "unknown_level")}, level
            assert socket.ask({"type": "bots", "level": level})["error"] == "unknown_level"
            assert not at_club.post("bots", level=level).is_success
    aki.do("settings", bots=code, level=code[0])
    assert len(aki.look()["seats"]) == 1
    assert not (home / "ran").exists()


@pytest.mark.parametrize("number", range(5))
def test_a_stored_table_finishes_without_its_bot_and_runs_nothing_it_names(server, home, number):
    aki = Player(server, f"KEPT{number + 2}", tables.token("Aki"))
    assert told(play_out([aki])) == ["notice.own_absent"]
    again = Player(server, aki.do("rematch", bots=ways_to_name_code(home))["code"], aki.token)
    again.do("start")
    eventually(lambda: again.look()["seats"][1]["picked"])
    assert [seat.get("stand_in_level") for seat in again.look()["seats"]] == [None, "easy"]
    assert not (home / "ran").exists()


def test_a_backup_keeps_an_own_bots_name_and_nothing_else_in_its_place(server, home):
    front = Front(server)
    key = front.new_player()
    record = {"format": "seeno-record", "version": 1, "game": "nimmt", "rules": {"rounds": 1}}
    record |= {"players": ["Aki", "Robo 2", "Ben"], "rounds": [{"scores": [3, 9, 1]}]}
    seats = [{"bot": bot} for bot in (None, "Robo", ways_to_name_code(home)[0])]
    game = {"origin": "table", "at": 0, "seat": 0, "seats": seats, "record": record}
    front.ask("POST api/player/restore", {"games": [game]}, key)
    [listed] = front.progress(key)["listed"]
    assert [seat["bot"] for seat in listed["seats"]] == [None, "Robo", None]
