"""Players and their games, on a server and in the pocket site's Python alike."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from seeno.application.players import identity
from seeno.application.tables import seating
from seeno.server.database import Database, locate
from seeno.server.players import SqlPlayers
from seeno.tables import codes
from tests.support import shapes, tables
from tests.support.coach import cut, record_of
from tests.support.device import Tab
from tests.support.pads import entry, splice
from tests.support.players import Front
from tests.support.released import FIXTURES
from tests.support.server import Server

RELEASED = FIXTURES / "version-1-answers"
TOTALS = {"format": "seeno-record", "version": 1, "game": "nimmt", "rules": {"rounds": 1}}


def by_totals(*scores):
    return {**TOTALS, "players": ["Aki", "Ben"], "rounds": [{"scores": list(scores)}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It begins with a database of the first release."""
    folder = tmp_path_factory.mktemp("players")
    shutil.copy(RELEASED / "seeno.db", folder)
    with Server(folder, limits={"games_per_player": 4}) as running:
        running.http.timeout = 200
        running.http.event_hooks["response"] = [shapes.check_response]
        yield running
    assert "Traceback" not in running.log


@pytest.fixture(params=["server", "pocket"])
def front(request):
    if request.param == "pocket":
        return Front(tab=Tab())
    return Front(request.getfixturevalue("server"))


def test_a_table_counts_as_it_ends_and_is_reviewed_without_its_hinted_move(front):
    aki, seats = front.new_player(), front.table()
    front.count_seat(seats[0], aki)
    front.ask("GET api/tables/{code}/hint", **seats[0])
    front.play(seats, turns=14)
    assert front.progress(aki)["played"] == {"nimmt": 0, "geier": 0}
    front.play(seats, turns=1)
    scores = front.ask("GET api/tables/{code}", **seats[0])["result"]["scores"]
    shown = front.reviewed(aki)
    [game] = shown["listed"]
    assert [(seat["name"], seat["score"]) for seat in game["seats"]] == [
        ("Aki", scores[0]),
        ("Ben", scores[1]),
    ]
    assert (shown["progress"]["decisions"], shown["progress"]["left_out"]) == (13, 1)
    assert shown["progress"]["level"] is None
    own = front.ask("GET api/player/games/{id}", token=aki, code=game["id"])
    assert own["record"]["hinted"] == [[0], []]
    assert "hinted" not in front.ask("GET api/tables/{code}/record", **seats[1])

    # Its own file is the same game, and a rematch counts unasked.
    assert front.count_file(aki, own["record"]) == {"id": game["id"], "added": False}
    code = front.ask("POST api/tables/{code}/rematch", {}, **seats[0])["code"]
    seats = [{**seat, "code": code} for seat in seats]
    front.ask("POST api/tables/{code}/start", {}, **seats[0])
    front.play(seats)
    assert front.progress(aki)["played"]["geier"] == 2


def test_a_pad_counts_while_it_is_finished_and_follows_its_corrections(front):
    aki = front.new_player()
    body = {"game": "nimmt", "players": ["Ben", "Aki"], "rules": {"rounds": 1}}
    pad = front.ask("POST api/pads", body)
    first, corrected = entry("scores", scores=[3, 20]), entry("scores", scores=[30, 20])

    def edit(**change):
        front.ask("POST api/pads/{code}/edits", splice(**change), **pad)
        return [game["seats"][game["seat"]]["place"] for game in front.progress(aki)["listed"]]

    def join(name):
        return front.send("POST api/pads/{code}/player", {"name": name}, aki, code=pad["code"])[0]

    assert (join("Cho"), join("ａｋｉ")) == (404, 204)
    assert edit(now=[first]) == [2]
    assert edit(was=[first], now=[corrected]) == [1]
    assert edit(was=[corrected], now=[]) == []
    assert edit(now=[first]) == [2]
    front.ask("DELETE api/player/games/{id}", token=aki, code=f"pad-{pad['code']}")
    assert edit(was=[first], now=[corrected]) == []


def test_a_pad_counts_for_a_late_player_unless_it_ends_before_they_join(front):
    dai = front.new_player()
    pad = front.ask("POST api/pads", {"game": "nimmt", "players": ["Ben", "Aki"]})
    first, late = entry("scores", scores=[60, 20]), entry("join", name="Dai", score=40)
    written = [first, late, entry("scores", scores=[6, 0, 0])]
    front.ask("POST api/pads/{code}/edits", splice(now=written), **pad)
    front.ask("POST api/pads/{code}/player", {"name": "Dai"}, dai, code=pad["code"])
    [game] = front.progress(dai)["listed"]
    assert game["seats"][game["seat"]] == {"name": "Dai", "bot": None, "score": 40, "place": 2}
    ended = splice(was=[first], now=[{**first, "scores": [66, 20]}])
    front.ask("POST api/pads/{code}/edits", ended, **pad)
    assert front.progress(dai)["listed"] == []


def test_a_renamed_seat_stops_counting_and_an_unfinished_file_never_does(front):
    aki, seats = front.new_player(), front.table()
    front.count_seat(seats[0], aki)
    front.ask("POST api/tables/{code}/name", {"id": 1, "name": "Grandma"}, **seats[0])
    front.play(seats)
    begun = cut(record_of("geier", 2), 8)
    assert front.send("POST api/player/games", begun, aki, "seat=0")[1]["error"] == "not_finished"
    assert front.progress(aki)["listed"] == []


def test_a_pads_later_correction_comes_with_a_backup_and_an_earlier_state_does_not(server):
    front = Front(server)
    aki = front.new_player()
    seats = [{"bot": None}] * 2
    game = {"id": "pad-A", "origin": "pad", "at": 0, "seat": 0, "seats": seats}
    first, later = ({**game, "changed_at": n, "record": by_totals(3 + n, 9)} for n in (0, 20))
    added = [
        front.ask("POST api/player/restore", {"games": [one]}, aki)["added"]
        for one in (first, later, first)
    ]
    [kept] = front.progress(aki)["listed"]
    assert (added, kept["seats"][0]["score"]) == ([1, 1, 0], 23)


def test_a_file_counts_once_for_the_seat_last_chosen_and_keeps_no_other_seats_notes(front):
    aki, record = front.new_player(), record_of("geier", 2)
    notes = [{"seat": 0, "text": "not yours"}, {"seat": 1, "text": "mine"}]
    record["rounds"][0]["turns"][0]["notes"] = notes
    assert [front.count_file(aki, record, seat)["added"] for seat in (0, 0, 1)] == [
        True,
        False,
        True,
    ]
    [game] = front.progress(aki)["listed"]
    kept = json.dumps(front.ask("GET api/player/games/{id}", token=aki, code=game["id"]))
    assert (game["seat"], "mine" in kept, "not yours" in kept) == (1, True, False)
    assert front.send("POST api/player/games", record, aki, "seat=2")[1]["error"] == "no_such_seat"


def test_one_players_key_opens_nothing_of_anothers_and_deleting_leaves_nothing(front):
    aki, ben = front.new_player("Aki-secret"), front.new_player("Ben")
    id = front.count_file(aki, by_totals(61, 7))["id"]
    assert front.send("GET api/player/games/{id}", token=ben, code=id)[0] == 404
    front.ask("DELETE api/player/games/{id}", token=ben, code=id)
    assert [len(front.progress(key)["listed"]) for key in (aki, ben)] == [1, 0]
    for token in (None, codes.digest(aki), "0" * 16):
        assert front.send("GET api/player/progress", token=token)[0] == 401

    def stored():
        if front.tab:
            return json.dumps([text for text in front.tab.rows.values() if text])
        with closing(sqlite3.connect(front.server.db)) as connection:
            return "\n".join(connection.iterdump())

    assert (aki in stored(), "Aki-secret" in stored(), id in stored()) == (False, True, True)
    front.ask("DELETE api/player", token=aki)
    assert ("Aki-secret" in stored(), id in stored()) == (False, False)
    assert front.send("GET api/player", token=aki)[0] == 401


def test_a_backup_goes_either_way_with_its_reviews_and_never_doubles(server):
    pocket, computer = Front(tab=Tab()), Front(server)
    aki = pocket.new_player()
    pocket.count_file(aki, record_of("geier", 2, seed=1))
    before = pocket.reviewed(aki)

    def move(source, target):
        [player] = source.ask("GET api/player/backup", token=aki)["players"]
        target.ask("POST api/players", {"name": player["name"], "key": player["key"]})
        return target.ask("POST api/player/restore", {"games": player["games"]}, aki)

    assert move(pocket, computer) == {"added": 1, "known": 0, "damaged": 0}
    assert computer.progress(aki) == before
    computer.count_file(aki, by_totals(9, 8))
    assert move(computer, pocket) == {"added": 1, "known": 1, "damaged": 0}
    assert move(pocket, computer) == {"added": 0, "known": 2, "damaged": 0}
    whole = pocket.ask("POST api/backup", {"players": [{"key": aki, "name": "Aki"}]})
    assert [len(player["games"]) for player in whole["players"]] == [2]


def test_damage_in_a_backup_costs_only_what_is_damaged(front):
    aki, ben = front.new_player(), front.new_player("Ben")
    front.count_file(aki, by_totals(5, 6))
    front.reviewed(aki)
    [game] = front.ask("GET api/player/backup", token=aki)["players"][0]["games"]
    changes = [
        {"seat": 9},
        {"at": "now"},
        {"record": []},
        {"seats": game["seats"][:1]},
        {"origin": 1},
    ]
    games = [None, *({**game, **change} for change in changes)]
    games += [{**game, "review": {**game["review"], "decisions": -1}}]
    restored = front.ask("POST api/player/restore", {"games": games, "puzzles": [{}]}, ben)
    assert restored == {"added": 1, "known": 0, "damaged": 7}
    assert front.reviewed(ben)["progress"]["decisions"] == 0


def test_a_game_of_the_first_release_is_claimed_with_its_seats_token(server):
    front = Front(server)
    asked = map(json.loads, (RELEASED / "answers.jsonl").read_text("utf-8").splitlines())
    old = next(one for one in asked if one["answer"].get("result") and one["answer"].get("you"))
    aki, seat = front.new_player(), {"code": old["answer"]["code"], "token": old["token"]}
    assert front.send("POST api/tables/{code}/player", {"key": aki}, code=seat["code"])[0] == 401
    for _ in range(2):
        front.count_seat(seat, aki)
    [game] = front.progress(aki)["listed"]
    assert [one["score"] for one in game["seats"]] == old["answer"]["result"]["scores"]
    assert game["seat"] == old["answer"]["you"]["seat"]


def test_progress_is_shared_only_by_a_link_that_can_be_withdrawn(server):
    front = Front(server)
    aki = front.new_player()
    id = front.count_file(aki, by_totals(1, 2))["id"]
    share = front.ask("POST api/player", {"shared": True}, aki)["share"]
    assert server.http.get(f"/api/shared/{share}").json()["listed"][0]["id"] == id
    assert front.send("GET api/player/games/{id}", token=share, code=id)[0] == 401
    assert front.ask("POST api/player", {"name": "Akiko"}, aki) == {"name": "Akiko", "share": share}
    front.ask("POST api/player", {"shared": False}, aki)
    assert server.http.get(f"/api/shared/{share}").status_code == 404
    assert front.ask("POST api/player", {"shared": True}, aki)["share"] != share


def test_files_stop_at_the_limit_but_a_table_still_counts(server):
    front = Front(server)
    aki = front.new_player()
    answers = [
        front.send("POST api/player/games", by_totals(n, 9), aki, "seat=0") for n in range(5)
    ]
    assert [status for status, _ in answers] == [200, 200, 200, 200, 429]
    front.count_seat((seats := front.table())[0], aki)
    front.play(seats)
    assert front.progress(aki)["played"] == {"nimmt": 4, "geier": 1}


def test_a_result_is_in_the_commit_that_ends_the_game_and_outlives_its_log(tmp_path):
    path = tmp_path / "seeno.db"

    def rows(query):
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute(query).fetchall()

    with closing(Database.open(locate(str(path)))) as database, database.writer.begin() as link:
        key = identity.create(SqlPlayers(link), "Aki", 24)["key"]
    change = tables.started("geier")
    seating.count_for(change, tables.sender("Aki"), key)
    score = tables.finish(change).table.state.scores[0]

    rows("CREATE TRIGGER fails BEFORE INSERT ON results BEGIN SELECT raise(ABORT, ''); END")
    with pytest.raises(AssertionError):
        tables.store(path, change)
    assert rows("SELECT * FROM entries") == []
    rows("DROP TRIGGER fails")
    tables.store(path, change)

    async def expire():
        async with tables.running_tables(path, keep_days=1) as open_tables:
            await open_tables.expire()

    asyncio.run(expire())
    assert rows("SELECT * FROM entries") == []
    assert rows("SELECT game, origin, score FROM results") == [("geier", "table", score)]
