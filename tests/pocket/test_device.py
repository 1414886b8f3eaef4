"""The worker's Python answers as a server does."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import seeno.web
from seeno.pocket.device.routes import ROUTES
from seeno.web.app import routed_app
from tests.support.device import Tab
from tests.support.pads import entry, splice
from tests.support.released import FIXTURES, differences
from tests.support.server import Server

RELEASED = FIXTURES / "version-1-answers"
ONLY_ON_A_SERVER = re.compile(
    r"invite|qr\.svg|api/(server|downloads|clubs|shared|player/links)|sheet\.\{format\}"
)
ONLY_IN_THE_POCKET = {"POST api/backup", "POST api/restore", "DELETE api/tables/{code}"}
TURN = {"rows": [[12, 14], [37], [43], [58]], "cards": [3, 44], "names": ["  Aki ", ""]}
SHEET = (RELEASED / "geier.csv").read_bytes()
REQUESTS = [
    ("judge/geier", "", {"pot": [2, -5], "cards": [4, 4, 11], "rules": {"edition": "mobius"}}),
    ("judge/geier", "", {"pot": [2], "cards": [4, 4], "last_turn": True, "confirmed": ["rounds"]}),
    ("judge/geier", "", {"pot": [0], "cards": [4, 99]}),
    ("judge/nimmt", "", TURN),
    ("judge/nimmt", "", {**TURN, "take": [2], "marker": 0}),
    ("judge/nimmt", "", {**TURN, "names": ["x" * 25, "Ben"]}),
    ("judge/tie", "", {"totals": [10, 10, 8], "best_prizes": [7, 9, None]}),
    ("practice/lessons", "", {"game": "geier"}),
    ("practice/lessons", "", {"game": "geier", "progress": {"version": 9}}),
    ("practice/restart", "", {"game": "nimmt"}),
    ("practice/question", "", {"game": "nimmt", "seed": 5}),
    ("paper", "", {"game": "geier", "number": 1234, "rules": {"edition": "mobius"}}),
    ("import", "explain=true", SHEET),
    ("import", "explain=true&game=nimmt&rule=rounds%3D1", SHEET),
    ("import", "", b"not a game"),
    ("import", "", (RELEASED / "draft.xlsx").read_bytes()),
    ("export", "format=csv", (RELEASED / "both-ends.json").read_bytes()),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("beside")) as running:
        yield running


def test_it_has_every_route_of_the_servers_that_needs_no_server():
    paths = routed_app().openapi()["paths"]
    served = {f"{method.upper()} {path[1:]}" for path in paths for method in paths[path]}
    wanted = {route for route in served if "api/" in route and not ONLY_ON_A_SERVER.search(route)}
    assert set(ROUTES) == wanted | ONLY_IN_THE_POCKET


def test_the_client_names_no_route_that_neither_has():
    scripts = Path(seeno.web.__file__).with_name("static").rglob("*.js")
    pattern = re.compile(r'"((?:GET|POST|DELETE) api/[^"]*)"')
    named = {route for file in scripts for route in pattern.findall(file.read_text("utf-8"))}
    assert len(named) > 30
    assert {route for route in named if not ONLY_ON_A_SERVER.search(route)} <= set(ROUTES)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(("route", "query", "body"), REQUESTS, ids=[r[0] for r in REQUESTS])
def test_it_answers_and_refuses_as_the_server_does(server, route, query, body, language):
    sent = {"content": body} if isinstance(body, bytes) else {"json": body}
    theirs = server.http.post(
        f"/api/{route}?{query}", headers={"Accept-Language": language}, **sent
    )
    ours = Tab().send(f"POST api/{route}", body, language, query=query)
    assert ours.status == theirs.status_code
    if route == "export":
        assert ours.body == theirs.content
    else:
        assert json.loads(ours.body) == theirs.json()


def test_a_pad_goes_as_on_the_server(server):
    setup = {"game": "geier", "players": ["Aki", " Ben "], "rules": {"rounds": 2}}
    turn = entry("turn", prize=6, cards=[4, 5], notes=[{"seat": 0, "guess": [None, 3]}])
    edits = [splice(now=[entry("deal"), turn]), splice(now=[entry("scores", scores=[1, 2])])]
    tab = Tab()
    ours, theirs = tab.ask("POST api/pads", setup), server.http.post("/api/pads", json=setup).json()
    old = tab.ask("GET api/pads/{code}", **ours)["setup"]
    edits.append({"id": "renamed", "old": old, "new": {**old, "players": ["Akiko", "Ben"]}})
    for edit in edits:
        for way in ("preview", "edits"):
            key = {"Authorization": f"Bearer {theirs['token']}"}
            there = server.http.post(f"/api/pads/{theirs['code']}/{way}", json=edit, headers=key)
            here = tab.send(f"POST api/pads/{{code}}/{way}", edit, **ours)
            assert here.status == there.status_code
            expected = {**there.json(), "code": ""}
            if expected.get("error") == "stale_edit":
                expected["message"] = "This part of the pad was changed in another tab."
            assert {**json.loads(here.body), "code": ""} == expected
    assert tab.send("POST api/pads/{code}/edits", edits[0], code=ours["code"]).status == 403
    assert tab.send("GET api/pads/{code}", query="since=2", **ours).status == 204
    following = tab.ask("POST api/pads/{code}/again", **ours)
    tab.ask("DELETE api/pads/{code}", **ours)
    assert tab.send("GET api/pads/{code}", **ours).status == 404
    assert tab.ask("GET api/pads/{code}", **{**ours, **following})["keeper"]


def test_it_shows_a_released_servers_games_and_pads_as_that_server_did():
    rows = {}
    with closing(sqlite3.connect(f"file:{RELEASED / 'seeno.db'}?immutable=1", uri=True)) as db:
        for code, at, body in db.execute(
            "SELECT code, at, body FROM entries ORDER BY code, number"
        ):
            before = rows.get(f"table/{code}")
            rows[f"table/{code}"] = f"{before}\n[{at},{body}]" if before else f"[{at},{body}]"
        for row in db.execute("SELECT code, key, revision, body FROM pads"):
            stored = dict(zip(("code", "key", "revision", "body"), row, strict=True))
            rows[f"pad/{row[0]}"] = json.dumps(stored)
    compared = 0
    for line in (RELEASED / "answers.jsonl").read_text("utf-8").splitlines():
        asked = json.loads(line)
        if found := re.fullmatch(r"/(api/(?:tables|pads))/(\w+)(/\w+)?", asked["path"]):
            route = f"GET {found[1]}/{{code}}{found[3] or ''}"
            answer = Tab(rows).ask(route, code=found[2], token=asked["token"])
            assert differences(answer, asked["answer"], besides={"online"}) == []
            compared += 1
    assert compared >= 10


def test_a_move_that_was_not_stored_was_not_made():
    tab = Tab()
    seat = tab.start()
    before = tab.play(seat, 3)
    tab.is_full = True
    with pytest.raises(OSError, match="full"):
        tab.play(seat, 1)
    tab.is_full = False
    assert tab.look(seat)["view"] == before["view"]
    assert tab.play(seat)["status"] == "finished"


def test_two_tabs_take_turns_at_one_game_and_see_it_deleted():
    first = Tab()
    second, seat = Tab(first.rows), first.start()
    steps = [tab.play(seat, 1)["board"]["step"] for tab in (first, second, second, first)]
    assert steps == [1, 2, 3, 4]
    first.ask("DELETE api/tables/{code}", code=seat["code"])
    assert second.send("GET api/tables/{code}", **seat).status == 404


def test_no_answer_has_another_seats_hand_or_a_hint_that_is_turned_off():
    tab = Tab()
    made = tab.ask("POST api/tables", {"game": "nimmt", "name": "Aki"})
    aki = {"code": made["code"], "token": made["token"]}
    tab.ask("POST api/tables/{code}/seats", {"name": "Ben"}, code=made["code"])
    tab.ask("POST api/tables/{code}/start", **aki)
    assert tab.ask("GET api/tables/{code}", code=made["code"])["view"] is None
    hands = tab.ask("GET api/tables/{code}/record", **aki)["rounds"][0]["hands"]
    assert [bool(hand) for hand in hands] == [True, False]
    statuses = [tab.send(f"GET api/tables/{{code}}/{r}", **aki).status for r in ("hint", "review")]
    assert statuses == [403, 409]


_EVENING = """
import json, sys
sys.modules.update(dict.fromkeys(["numpy", "numba", "pydantic", "orjson", "fastapi", "rich"]))
from tests.support.device import Tab

tab = Tab()
for game in ("nimmt", "geier"):
    seat = tab.start(game, ["normal", "hard"])
    tab.look(seat)
    print(tab.ask("GET api/tables/{code}/hint", **seat)["engine"])
    tab.play(seat)
    *_, last = tab.send("GET api/tables/{code}/review", **seat).events
    review = json.loads(last.removeprefix("data: "))["review"]
    print(review["engine"])
    branch = {"record": review["record"], "seat": 0, "step": 0, "level": "hard", "seed": 1}
    hand = tab.ask("POST api/play-on", branch)["hand"]
    assert tab.ask("POST api/play-on", {**branch, "move": hand[0]})["played"]
"""


def test_bots_hints_and_reviews_need_nothing_that_a_browser_lacks():
    ran = subprocess.run([sys.executable, "-c", _EVENING], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    engines = [line.partition("+")[0] for line in ran.stdout.split()]
    assert engines == ["nimmt-quick", "nimmt-quick", "geier-quick", "geier-quick"]


def test_a_game_that_is_not_here_is_not_said_to_need_a_code_or_a_link():
    refusal = json.loads(Tab().send("GET api/tables/{code}/review", code="ZZZZZ").body)
    assert refusal == {"error": "no_such_table", "message": "That game is not in this browser."}
