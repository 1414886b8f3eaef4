"""A club over the API."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from seeno.server.backup import back_up
from seeno.server.database import locate
from seeno.web.club_commands import CLUB_COMMANDS
from tests.support.club import USUAL_LIMITS, Person, names_at, whole_evening
from tests.support.games import CASES
from tests.support.pads import entry
from tests.support.routes import registered_routes
from tests.support.server import Player, Server, ok, refusal

FOR_ORGANISERS = {
    "name": {"name": "Mine"},
    "keys": {},
    "evening": {"on": False},
    "season": {"after": 1},
    "attend": {"member": 3, "here": False},
    "claims/answer": {"id": 1, "approve": True},
    "members": {"names": ["X"]},
    "members/name": {"member": 3, "name": "X"},
    "members/remove": {"member": 3},
    "plan": {"game": "nimmt"},
    "plan/move": {"member": 3, "table": None},
    "plan/table": {"table": 1, "cards": True},
    "plan/discard": {},
    "plan/start": {},
    "correct": {"game": 4, "scores": [1, 2]},
    "strike": {"game": 4, "struck": True},
    "plays": {},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club"), env=USUAL_LIMITS) as running:
        yield running
    assert "Traceback" not in running.log


def club_of(server, *names):
    organiser = Person.founding(server)
    return organiser, *map(organiser.guest, names)


def points(person, **query):
    return {row["name"]: row["points"] for row in person.look("standings", **query)["standings"]}


def test_a_whole_evening_adds_up_as_an_independent_count_does_and_is_in_the_backup(
    server, tmp_path
):
    organiser = whole_evening([server])
    rows = organiser.look("standings")["standings"]
    in_csv = list(
        csv.reader(io.StringIO(organiser.get("standings.csv").content.decode("utf-8-sig")))
    )
    in_xlsx = list(load_workbook(io.BytesIO(organiser.get("standings.xlsx").content)).active)
    for row, line, cells in zip(rows, in_csv[1:], in_xlsx[1:], strict=True):
        guard = "'" if row["name"].startswith("=") else ""
        assert (line[1], float(line[2])) == (guard + row["name"], row["points"])
        assert (cells[1].value, cells[1].data_type, cells[2].value) == (
            row["name"],
            "s",
            row["points"],
        )

    plays, other = organiser.get("plays", minutes_east=540).content, Person.founding(server)

    def give(club):
        path = f"/api/clubs/{club.code}/plays?minutes_east=540"
        done = ok(server.http.post(path, content=plays, headers=club.headers))
        return done["added"], done["known"]

    assert [give(organiser), give(other), give(other)] == [(0, 18), (18, 0), (0, 18)]
    assert points(other) == points(organiser)

    back_up(locate(str(server.db)), locate(str(copy := tmp_path / "copy.db")))
    with closing(sqlite3.connect(copy)) as connection:
        kept = "\n".join(connection.iterdump())
    assert "Read upside down" in kept
    assert not any(key in kept + server.log for key in (organiser.token, organiser.recovery))


def test_a_name_that_is_in_use_or_has_played_goes_only_by_the_organisers_word(server):
    organiser, aki, ben = club_of(server, "Aki", "Ben")
    organiser.do("members", names=["Cho"], here=True)
    [game] = organiser.seat(size=3)
    organiser.do("strike", game=game["id"], struck=True)
    ben.do("release")
    for name in ("ａｋｉ", "Ben", "Cho"):
        asker = organiser.guest(name)
        you = asker.look()["you"]
        assert (you["member"], you["claim"]["denied"]) == (None, False)
        assert refusal(asker.post("pad", game=game["id"]))[0] == 403
        organiser.do("claims/answer", id=you["claim"]["id"], approve=False)
        assert asker.look()["you"]["claim"]["denied"]
    assert aki.id == game["seats"][names_at(game).index("Aki")]["member"]


def test_a_new_phone_takes_over_a_name_and_its_seat_in_play_and_the_old_one_is_out(server):
    organiser, aki, _ = club_of(server, "Aki", "Ben")
    [game] = organiser.seat()
    hand = Player(server, game["code"], aki.token).look()["view"]["hand"]
    again = organiser.guest("Aki")
    at_table = Player(server, game["code"], again.token)
    assert refusal(at_table.get()) == (401, "bad_token")
    organiser.do("claims/answer", id=again.look()["you"]["claim"]["id"], approve=True)
    assert at_table.look()["view"]["hand"] == hand
    for asked in (aki.get(), Player(server, game["code"], aki.token).get()):
        assert refusal(asked) == (401, "bad_token")
    assert refusal(Player(server, game["code"], organiser.token).get()) == (401, "bad_token")


def test_the_host_of_a_clubs_table_has_no_power_over_seats_names_or_hints(server):
    organiser, *people = club_of(server, "Aki", "Ben")
    [game] = organiser.seat()
    host = Player(server, game["code"], people[names_at(game)[0] == "Ben"].token)
    assert (host.look()["you"]["host"], host.look()["club"]) == (True, organiser.code)
    for route, body in {
        "claims": {"seat": 1},
        "queue": {"name": "Cho"},
        "remove": {"id": 2},
        "name": {"id": 2, "name": "Cho"},
        "settings": {"settings": {"hints": True}},
        "rematch": {},
    }.items():
        assert refusal(host.post(route, **body)) == (403, "decides"), route
    assert refusal(people[0].post("release"))[1] == "is_playing"


def test_the_club_follows_who_is_at_a_pad_and_a_correction_keeps_the_leaver_last(server):
    organiser, aki, *_ = club_of(server, "Aki", "Ben", "Cho")
    organiser.do("plan", game="nimmt", size=3)
    organiser.do("plan/table", table=1, cards=True)
    organiser.do("plan/start")
    [game], eve = organiser.in_play(), organiser.guest("Eve")
    leaver, *stayers = names_at(game)
    first = [entry("scores", scores=[1, 9, 9]), entry("leave", seat=0), entry("join", name="Eve")]
    aki.write_on_pad(game, now=first)
    assert "Now: 1" in organiser.post("plan", game="nimmt").json()["message"]

    typo, mended = (entry("scores", scores=[None, n, 3, 5]) for n in (77, 7))
    written = aki.write_on_pad(game, now=[typo], after=first[-1]["id"])
    assert written["flagged"] == 0
    assert (organiser.in_play(), points(aki)["Eve"]) == ([], 66.67)
    aki.write_on_pad(game, was=[typo], now=[mended])
    [again] = organiser.in_play()
    assert (points(aki), len(again["changes"]), again["seats"][3]["member"]) == ({}, 1, eve.id)

    correction = {"game": game["id"], "scores": [1, 70, 12, 5]}
    assert refusal(organiser.post("correct", **correction, changes=0))[1] == "changed_meanwhile"
    organiser.do("correct", **correction, changes=1)
    assert list(points(aki)) == ["Eve", *stayers[::-1], leaver]


def test_a_corrected_geier_game_keeps_its_tie_rule(server):
    organiser, *_ = club_of(server, *"ABCD")
    [game] = organiser.seat("geier")
    organiser.do("correct", game=game["id"], scores=[15, 15, 7, 3])
    assert [seat["place"] for seat in organiser.look()["games"][0]["seats"]] == [2, 2, 1, 4]


def test_only_an_organiser_organises(server):
    organiser, aki, _ = club_of(server, "Aki", "Ben")
    organiser.seat()
    before = organiser.look()
    for route, body in FOR_ORGANISERS.items():
        assert refusal(aki.post(route, **body)) == (403, "not_organiser"), route
        assert refusal(aki.onlooker.post(route, **body)) == (401, "not_organiser"), route
    assert server.http.delete(f"/api/clubs/{aki.code}", headers=aki.headers).status_code == 403
    assert organiser.look() == before
    assert set(CLUB_COMMANDS) - set(FOR_ORGANISERS) == {"recover", "join", "release", "pad"}


def test_the_organisers_key_is_recovered_and_replaced(server):
    organiser = Person.founding(server)
    assert refusal(organiser.onlooker.post("recover", recovery="AAAA-AAAA"))[1] == "wrong_recovery"
    typed = organiser.recovery.lower().replace("-", " ")
    second = replace(organiser, token=organiser.onlooker.do("recover", recovery=typed)["token"])
    third = replace(organiser, token=second.do("keys")["token"])
    assert [one.get().status_code for one in (organiser, second, third)] == [401, 401, 200]
    assert refusal(organiser.onlooker.post("recover", recovery=typed))[1] == "wrong_recovery"


def test_a_plan_that_cannot_be_played_says_which_table_and_starts_nothing(server):
    organiser, *people = club_of(server, *"ABCD")
    organiser.do("members", names=["E"], here=True)
    organiser.do("plan", game="geier", size=5)
    organiser.do("plan/move", member=people[0].id, table="new")
    assert "Table 2: " in organiser.post("plan/start").json()["message"]
    organiser.do("plan/move", member=people[1].id, table=2)
    organiser.do("plan/table", table=1, cards=False)
    assert "Table 1: E has no phone" in organiser.post("plan/start").json()["message"]
    assert organiser.look()["games"] == []
    organiser.do("plan/table", table=1, cards=True)
    people[2].do("attend", member=people[2].id, here=False)
    organiser.do("plan/start")
    assert list(map(sorted, map(names_at, organiser.in_play()))) == [["D", "E"], ["A", "B"]]
    assert refusal(organiser.post("plan/start")) == (409, "no_plan")


def test_a_pads_correction_leaves_a_trace_until_the_evening_is_over_and_a_season_adds_up(server):
    organiser, aki, _ = club_of(server, "Aki", "Ben")
    [game] = organiser.seat(cards=[1])
    first, second = names_at(game)
    wrong, right = entry("scores", scores=[3, 9]), entry("scores", scores=[9, 3])
    aki.write_on_pad(game, now=[wrong])
    aki.write_on_pad(game, was=[wrong], now=[right])
    assert points(aki) == {second: 66.67, first: 33.33}
    [change] = aki.look()["games"][0]["changes"]
    assert (change["what"], [seat["score"] for seat in change["before"]]) == ("pad_changed", [3, 9])
    organiser.do("evening", on=False)
    aki.write_on_pad(game, was=[right], now=[wrong])
    assert points(aki) == {second: 66.67, first: 33.33}
    organiser.do("evening", on=True, resume=True)
    assert (len(aki.look()["games"]), aki.look()["members"][0]["here"]) == (1, True)
    organiser.do("evening", on=False)

    organiser.do("evening", on=True)
    organiser.do("members", names=["Aki", "Ben"], here=True)
    [later] = organiser.seat(cards=[1])
    organiser.do("correct", game=later["id"], scores=[5, 5], winner=names_at(later).index(second))
    assert (points(aki)[second], points(aki, evening=later["evening"])[second]) == (75, 66.67)
    organiser.do("strike", game=game["id"], struck=True)
    assert points(aki)[second] == 66.67
    organiser.do("strike", game=game["id"], struck=False)
    organiser.do("evening", on=False)
    for _ in range(2):
        organiser.do("season", after=1)
    assert (aki.look()["season"], points(aki), points(aki, season=1)[second]) == (2, {}, 75)


def test_a_club_shows_no_key_and_nothing_of_a_hand_a_pick_or_a_note(server):
    organiser, aki, ben = club_of(server, "Aki", "Ben")
    [game] = organiser.seat()
    routes = [route for route in registered_routes() if route.startswith("GET /api/clubs/")]
    paths = [route.removeprefix("GET ").format(code=aki.code, format="csv") for route in routes]

    def everything():
        askers = (organiser, ben, ben.onlooker)
        return [server.http.get(path, headers=who.headers).text for who in askers for path in paths]

    before = everything()
    player = Player(server, game["code"], aki.token)
    player.pick()
    player.do("notes", round=0, turn=0, text="my secret")
    assert everything() == before
    assert set(aki.look("tables")[0]) == {"game", "round", "turn", "names", "scores"}
    with closing(sqlite3.connect(server.db)) as connection:
        [(body,)] = connection.execute("SELECT body FROM clubs WHERE code = ?", [aki.code])
    club = json.loads(body)
    secrets = [club["salt"], club["recovery"], *club["organisers"], club["members"][0]["key"]]
    assert not any(secret in text for secret in secrets for text in before)


def test_a_file_of_bg_stats_becomes_an_evening_whose_names_are_guarded(server):
    organiser = Person.founding(server)
    data = (CASES / "sheets/bgstats.json").read_bytes()
    ok(
        server.http.post(
            f"/api/clubs/{organiser.code}/plays", content=data, headers=organiser.headers
        )
    )
    [evening] = organiser.look("standings")["evenings"]
    [game] = organiser.look("standings", evening=evening["id"])["games"]
    assert [(seat["name"], seat["score"], seat["place"]) for seat in game["seats"]] == [
        ("Aki", 70, 2),
        ("Ben", 29, 1),
    ]
    assert organiser.guest("Ben").look()["you"]["member"] is None


def test_the_sixty_first_is_told_that_the_evening_is_full(server):
    organiser = Person.founding(server)
    organiser.do("members", names=[f"P{number}" for number in range(60)], here=True)
    assert refusal(organiser.onlooker.post("join", name="Late")) == (429, "evening_full")
    assert [len(game["seats"]) for game in organiser.seat(size=10)] == [10] * 6
