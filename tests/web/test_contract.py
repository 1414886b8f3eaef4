import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

from seeno.records.replay import read_record
from seeno.web.commands import COMMANDS
from tests.support.server import Player, Server, ok, play_out, refusal
from tests.support.tables import finish, started, store


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contract")
    store(folder / "seeno.db", finish(started("geier", code="LONG", rounds=9)))
    with Server(folder) as running:
        yield running
    assert "traceback" not in running.log


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("nimmt", {"end_score": 30}),
        ("nimmt", {"rounds": 1, "deck": "tactics", "draft": True, "both_ends": True}),
        ("nimmt", {"rounds": 1, "even_odd": True}),
        ("geier", {"rounds": 2}),
    ],
)
def test_people_and_bots_finish_a_game_and_sockets_keep_in_step(server, game, rules):
    aki, ben = server.table(game, rules=rules, bots=["easy", "random"])
    with aki.socket() as own, aki.spectator.socket() as tv:
        table = play_out([aki, ben])
        assert own.sync() == aki.look()
        assert tv.sync() == aki.spectator.look()
    steps = [json.loads(message).get("board", {}).get("step") for message in tv.heard]
    assert [step for step in steps if step is not None] == list(range(table["board"]["step"] + 1))
    record = aki.get("record?download=1")
    assert record.headers["content-disposition"].startswith('attachment; filename="seeno-')
    replayed = read_record(record.content)
    assert replayed.summary()["winners"] == table["result"]["winners"]
    assert len(aki.look("history")["turns"]) == len(replayed.turns)


def test_the_manuals_example_plays_a_game_and_every_command_is_in_it(server):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    example, names = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {}
    exec(example.replace("8766", str(server.port)), names)
    names["http"].close()
    assert names["table"]["status"] == "finished"
    assert all(f"| `{command}` |" in manual for command in COMMANDS)
    shapes = ok(server.http.get("/openapi.json"))["components"]["schemas"]
    assert set(names["table"]) == set(shapes["TableSnapshot"]["required"])
    assert set(re.findall(r"`([A-Z][a-z]+[A-Z][a-z]+)`", manual)) <= set(shapes)


def test_the_view_is_null_in_the_lobby_and_without_a_seat(server):
    made = ok(server.http.post("/api/tables", json={"game": "geier", "name": None}))
    tv = Player(server, made["code"], made["token"])
    aki, _ = tv.invite("Aki"), tv.invite("Ben")
    assert (made["seat"], aki.look()["status"], aki.look()["view"]) == (None, "lobby", None)
    tv.do("start")
    assert [who.look()["view"] is None for who in (tv, tv.spectator, aki)] == [True, True, False]


def test_ten_picks_in_the_same_instant_all_count_and_give_one_reveal(server):
    players = server.table(names=[f"P{number}" for number in range(10)])
    cards = [player.look()["view"]["legal"][-1] for player in players]
    together = threading.Barrier(10)

    def pick(player, card):
        together.wait()
        player.do("moves", step=0, move=card)

    with players[0].spectator.socket() as tv, ThreadPoolExecutor(10) as threads:
        list(threads.map(pick, players, cards))
        assert tv.sync()["last"]["events"][0]["cards"] == cards
    assert sum(json.loads(message).get("last") is not None for message in tv.heard) == 1


def test_a_pick_can_change_until_the_reveal_and_only_be_repeated_after_it(server):
    aki, ben = server.table("geier")
    aki.do("moves", step=0, move=3)
    aki.do("moves", step=0, move=4)
    assert (aki.look()["picked"], aki.look()["view"]["step"]) == (4, 0)
    assert [seat["picked"] for seat in ben.look()["seats"]] == [True, False]
    ben.do("moves", step=0, move=9)
    aki.do("moves", step=0, move=4)
    for step, move in [(0, 3), (2, 3), (-1, 4)]:
        assert refusal(aki.post("moves", step=step, move=move)) == (409, "stale_step")
    assert (aki.look()["picked"], aki.look()["view"]["turns"][0]["cards"]) == (None, [4, 9])


@pytest.mark.parametrize("value", [True, 1.0, "1", None, [1], 10**30])
@pytest.mark.parametrize("field", ["step", "move"])
def test_a_move_is_strictly_integers(server, field, value):
    aki, _ = server.table("geier")
    answer = aki.post("moves", **{"step": 0, "move": 1, field: value})
    assert refusal(answer) == (400, "bad_field")
    assert field in answer.json()["message"]
    assert aki.look()["picked"] is None


def test_an_illegal_move_is_refused_with_its_reason_in_the_callers_language(server):
    aki, _ = server.table("geier")
    before = aki.look()
    headers = aki.headers | {"Accept-Language": "ja-JP,ja;q=0.9,en;q=0.8"}
    path, body = f"/api/tables/{aki.code}/moves", {"step": 0, "move": 16}
    assert "cards run from 1 to 15" in aki.post("moves", **body).json()["message"]
    assert not server.http.post(path, json=body, headers=headers).json()["message"].isascii()
    assert aki.look() == before


def test_a_join_sent_twice_takes_one_seat_even_after_the_start(server):
    aki = server.create()

    def join(once, name="Ben"):
        path = f"/api/tables/{aki.code}/seats"
        return server.http.post(path, json={"name": name}, headers={"Idempotency-Key": once})

    with ThreadPoolExecutor(4) as threads:
        first, *others = map(ok, threads.map(join, ["one"] * 4))
    assert others == [first] * 3
    assert refusal(join("two")) == (409, "name_taken")
    aki.do("start")
    assert ok(join("one")) == first
    assert len(aki.look()["seats"]) == 2


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"rules": {"deck": "half"}}, "bad_choice"),
        ({"rules": {"rounds": 101}}, "game_too_long"),
        ({"bots": ["cmd:ls"]}, "unknown_level"),
        ({"bots": ["easy"] * 10}, "table_full"),
        ({"settings": {"clok": 5}}, "unknown_field"),
        ({"confirmed": ["all"]}, "bad_confirmed"),
        ({"name": " "}, "name_empty"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(server, body, code):
    answer = server.http.post("/api/tables", json={"game": "nimmt", "name": "Aki"} | body)
    assert refusal(answer)[1] == code


def test_one_player_cannot_start(server):
    assert refusal(server.create().post("start")) == (400, "player_count")


def test_the_socket_takes_the_same_commands(server):
    aki = server.create("geier")
    with aki.socket() as socket:
        assert socket.connection.subprotocol == "seeno"
        assert socket.ask({"type": "bots", "id": "a", "level": "easy"})["id"] == "a"
        assert socket.ask({"type": "bots", "id": "b", "level": "easy"})["type"] == "ok"
        assert socket.ask({"type": "remove", "id": "c", "body": {"id": 3}})["type"] == "ok"
        assert socket.ask({"type": "start", "id": 1}) == {"type": "ok", "id": 1}
        refused = socket.ask({"type": "move", "id": 2, "step": 0, "move": 16})
        assert (refused["type"], refused["id"], refused["error"]) == ("error", 2, "bad_card")
        socket.ask({"type": "move", "step": 0, "move": 15})
        assert socket.until(lambda table: table["last"])["view"]["turns"][0]["cards"][0] == 15
        assert len(socket.table["seats"]) == 2


def test_a_rematch_keeps_seats_tokens_and_settings_and_counts_the_wins(server):
    rules = {"final_tie": "shared"}
    aki, ben = server.table("geier", rules=rules, settings={"clock": 600}, confirmed=["zero_pot"])
    assert refusal(ben.post("rematch")) == (409, "not_finished")
    old = play_out([aki, ben])
    with ThreadPoolExecutor(2) as threads:
        (code,) = set(threads.map(lambda player: player.do("rematch")["code"], [aki, ben]))
    assert aki.look()["next"] == code
    aki.code = ben.code = code
    new = ben.look()
    assert (new["status"], new["you"]["seat"]) == ("lobby", 1)
    assert all(new[part] == old[part] for part in ("rules", "settings", "confirmed", "tally"))
    assert ben.spectator.do("recover", recovery=ben.recovery)["seat"] == 1
    aki.do("start")
    again = play_out([aki, ben])
    wins = [sum(seat in table["result"]["winners"] for table in (old, again)) for seat in (0, 1)]
    assert again["tally"] == {"games": 2, "wins": wins}


def test_history_keeps_hidden_cards_hidden_until_the_round_is_over(server):
    for used_cards, turns in (("hidden", 0), ("open", 1)):
        aki, ben = server.table("geier", rules={"used_cards": used_cards})
        aki.pick()
        ben.pick()
        assert len(aki.look("history")["turns"]) == turns


def test_a_long_game_has_its_whole_history(server):
    assert len(Player(server, "LONG").look("history")["turns"]) == 9 * 15


def test_the_invitation_holds_no_token_and_says_that_loopback_is_out_of_reach(server):
    aki = server.create()
    assert aki.look("invite") == {"url": f"{server.url}/t/{aki.code}", "reachable": False}
    assert ElementTree.fromstring(aki.get("qr.svg").content).tag.endswith("svg")
