"""Every answer has a declared shape, and real answers have no key more and no key less."""

import ast
import json
from collections import Counter
from pathlib import Path

import pytest
from jsonschema_rs import ValidationError

import seeno
from tests.support import shapes
from tests.support.club import Person
from tests.support.coach import record_of
from tests.support.pads import entries_of, splice
from tests.support.players import Front
from tests.support.routes import registered_routes
from tests.support.server import Server, ok, play_out

TOURNAMENT = {"deck": "tactics", "draft": True, "tournament": True, "even_odd": True}
# They would open the machine to its network. Their answer is that of "GET /api/server".
NOT_VISITED = {"POST /api/server/lan", "DELETE /api/server/lan"}
# test_sharing.py checks these, with a stand-in for cloudflared.
NOT_VISITED |= {"POST /api/server/share", "DELETE /api/server/share"}


def is_declared(schema):
    """Not anything, nor an object or a list of anything."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return is_declared(shapes.description()["components"]["schemas"][name])
    if ways := schema.get("anyOf") or schema.get("oneOf"):
        return all(map(is_declared, ways))
    if schema.get("type") == "array":
        return is_declared(schema.get("items", {}))
    return "properties" in schema or schema.get("type") not in (None, "object")


def test_every_api_route_declares_its_answer():
    served = {route for route in registered_routes() if " /api/" in route and "ANY" not in route}
    assert served - set(shapes.operations()) == set()
    for route, operation in shapes.operations().items():
        assert any(status.startswith("2") for status in operation["responses"]), route
        for status, response in operation["responses"].items():
            assert status == "204" or response.get("content"), (route, status)
            for kind in {shapes.JSON, shapes.STREAM} & set(response.get("content", ())):
                assert is_declared(response["content"][kind].get("schema", {})), (route, status)


@pytest.mark.parametrize("schema", [{}, {"type": "object"}, {"type": "array", "items": {}}])
def test_an_open_shape_is_no_declaration(schema):
    assert not is_declared(schema)
    assert not is_declared({"anyOf": [schema, {"type": "null"}]})


def test_no_two_classes_share_a_name():
    """A class's name is its schema's name too."""
    names = Counter(
        node.name
        for path in Path(seeno.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Each of its answers is checked. ``answered`` has the routes that have succeeded."""

    def check(response):
        route = shapes.check_response(response)
        if response.is_success:
            running.answered.add(route)

    with Server(tmp_path_factory.mktemp("shapes")) as running:
        running.answered = set()
        running.http.event_hooks["response"] = [check]
        yield running


def test_a_key_too_many_too_few_or_of_another_type_is_a_fault(server):
    aki, _ = server.table("nimmt")
    with aki.socket() as socket:
        [text] = socket.heard
    shapes.check_socket_message(text)
    for change in ({"more": 1}, {"full": "yes"}):
        table = json.loads(text)
        table["board"]["rows"][0] |= change
        with pytest.raises(ValidationError):
            shapes.check_socket_message(json.dumps(table))
    with pytest.raises(ValidationError):
        shapes.check_socket_message(text.replace('"legal"', '"moves"'))


def visit_a_lobby(server):
    aki = server.create("geier")
    ben, chie = aki.invite("Ben"), aki.invite("Chie")
    aki.do("name", id=aki.id, name="Akiko")
    aki.do("settings", settings={"clock": 60})
    seat = aki.do("bots", level="easy")["seat"]
    aki.do("remove", id=aki.look()["seats"][seat]["id"])
    chie.do("leave")
    aki.do("host", id=ben.id)
    ben.do("bots", level="easy")
    aki.spectator.do("claims", seat=2, name="Dai")
    ben.do("start")
    aki.spectator.do("queue", name="Eri")
    ben.do("cover", id=ben.id, on=False)
    claimant = aki.spectator
    claimant.token = claimant.do("claims", seat=0)["token"]
    claimant.do("claims/withdraw")
    aki.spectator.do("claims", seat=0)
    ben.do("claims/answer", id=ben.look()["claims"][0]["id"], approve=False)
    aki.spectator.do("recover", recovery=aki.recovery)
    for route in ("invite", "qr.svg"):
        ben.get(route)


def play_a_game(server, game, rules):
    """Answers with its record."""
    players = aki, _ = server.table(game, rules=rules, settings={"hints": True})
    with aki.socket() as own, aki.spectator.socket() as public:
        aki.look("hint")
        play_out(players, until=lambda table: table["view"]["ask"] == "card")
        aki.get("prospects")
        aki.do("reactions", reaction="hmm")
        aki.do("notes", round=0, turn=0, text="Hm", shared=True)
        play_out(players)
        aki.do("rematch")
        for socket in (own, public):
            socket.sync()
            for text in socket.heard:
                shapes.check_socket_message(text)
    for route in ("history", "sheet.csv", "sheet.xlsx"):
        aki.get(route).raise_for_status()
    if game == "geier":  # The quicker one to review.
        aki.look("review")
    return aki.look("record")


def keep_a_pad(server, record):
    body = {key: record[key] for key in ("game", "players", "rules")}
    made = ok(server.http.post("/api/pads", json=body))
    path, headers = f"/api/pads/{made['code']}", {"Authorization": f"Bearer {made['token']}"}
    turns = [
        {key: value for key, value in entry.items() if key != "notes"}
        for entry in entries_of(record)
    ]
    for route, body in (("preview", splice(now=turns[:3])), ("edits", splice(now=turns))):
        ok(server.http.post(f"{path}/{route}", json=body, headers=headers))
    for route in ("", "/record", "/invite", "/qr.svg"):
        server.http.get(path + route, headers=headers).raise_for_status()
    ok(server.http.post(f"{path}/again", json={}, headers=headers))
    server.http.delete(path, headers=headers)


def be_a_player(server):
    front, aki = Front(server), server.create("geier")
    key = front.new_player()
    aki.do("player", key=key)
    pad = front.ask("POST api/pads", {"game": "geier", "players": ["Aki", "Ben"]})
    front.ask("POST api/pads/{code}/player", {"name": "Aki"}, key, code=pad["code"])
    record = {**record_of("nimmt", 2), "rounds": [{"scores": [3, 9]}]}
    id = front.count_file(key, record)["id"]
    share = front.ask("POST api/player", {"shared": True}, key)["share"]
    ok(server.http.get(f"/api/shared/{share}"))
    for route in ("", "/links", "/progress", "/games/{id}", "/backup"):
        answer = front.ask(f"GET api/player{route}", token=key, code=id)
    front.ask("POST api/player/restore", answer["players"][0], key)
    for route in ("/games/{id}", ""):
        front.ask(f"DELETE api/player{route}", token=key, code=id)


def hold_an_evening(server):
    organiser = Person.founding(server)
    aki, *_ = map(organiser.guest, "ABCD")
    organiser.do("members", names=["E"])
    absent = organiser.look()["members"][-1]["id"]
    organiser.do("members/name", member=absent, name="F")
    organiser.do("members/remove", member=absent)
    organiser.do("plan", game="geier")
    organiser.do("plan/move", member=aki.id, table="new")
    organiser.look()
    organiser.do("plan/discard")
    on_pad, _ = organiser.seat(size=2, cards=[1])
    organiser.do("pad", game=on_pad["id"])
    organiser.look("tables")
    organiser.do("correct", game=on_pad["id"], scores=[1, 2])
    organiser.do("strike", game=on_pad["id"], struck=False)
    asker = organiser.guest("A")
    organiser.do("claims/answer", id=asker.look()["you"]["claim"]["id"], approve=False)
    asker.do("release")
    aki.do("attend", member=aki.id, here=False)
    for route in ("invite", "qr.svg", "standings", "standings.csv", "plays"):
        answer = organiser.get(route).raise_for_status()
    path = f"/api/clubs/{aki.code}"
    ok(server.http.post(f"{path}/plays", content=answer.content, headers=organiser.headers))
    organiser.do("name", name="Friday")
    organiser.do("evening", on=False)
    organiser.do("season", after=1)
    organiser.onlooker.do("recover", recovery=organiser.recovery)
    organiser.token = organiser.do("keys")["token"]
    server.http.delete(path, headers=organiser.headers)


def study(server, record):
    def post(route, **body):
        return ok(server.http.post(f"/api/{route}", json=body))

    game = record["game"]
    for route in ("import", "import?explain=true"):
        post(route, **record)
    server.http.post("/api/export?format=csv", json=record)
    post("play-on", record=record, seat=0, step=1, level="easy", seed=1)
    post("paper", game=game)
    post("practice/restart", game=game)
    code = post("puzzles/question", game=game)["puzzle"]["code"]
    post("puzzles/answer", code=code, right=True, grade=1, own=False, step=0)
    for lesson in server.http.get("/api/strategy", params={"game": game}).json()["lessons"]:
        server.http.get("/api/strategy", params={"game": game, "lesson": lesson["name"]})
    for lesson in post("practice/lessons", game=game)["lessons"]:
        asked = {"game": game, "lesson": lesson["name"], "seed": 1}
        is_marked = post("practice/question", **asked)["question"]["marking"]
        post("practice/answer", **asked, choice=0, marked=[] if is_marked else None)


def test_every_route_and_the_socket_answer_in_their_declared_shapes(server):
    visit_a_lobby(server)
    be_a_player(server)
    hold_an_evening(server)
    for game, rules in (("nimmt", TOURNAMENT), ("geier", {})):
        record = play_a_game(server, game, rules)
        keep_a_pad(server, record)
        study(server, record)
    server.http.post("/api/review?seat=0", json=record, headers={"Accept": shapes.STREAM})
    rows = [[12, 14], [37], [43], [58]]
    for route, body in {
        "judge/geier": {"pot": [2, -5], "cards": [4, 8, 8, 15]},
        "judge/nimmt": {"rows": rows, "cards": [3, 44]},
        "judge/tie": {"totals": [12, 12, 3]},
        "advise/geier": {"players": 3, "prize": 6},
        "advise/nimmt": {
            "players": 3,
            "rows": rows,
            "hand": list(range(60, 69)),
            "seen": [1, 2],
        },
    }.items():
        ok(server.http.post(f"/api/{route}", json=body))
    held = ok(server.http.post("/api/downloads?name=seeno.csv", content=b"a"))
    for path in (f"/{held['path']}", "/api/server", "/healthz", "/readyz", "/metrics"):
        server.http.get(path)
    assert set(shapes.operations()) - server.answered == NOT_VISITED
