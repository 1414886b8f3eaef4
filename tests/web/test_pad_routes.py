import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from seeno.records.replay import replay
from tests.support.pads import Keeper, entry, splice
from tests.support.server import Server, ok, refusal


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pads"), "--keep-days", "30") as running:
        yield running


def test_a_pad_survives_a_crash_and_its_token_is_not_stored(server):
    keeper = Keeper(server.url)
    keeper.append(entry("scores", scores=[66, 3]))
    server.restart()
    assert keeper.look()["result"]["winners"] == [1]
    assert replay(keeper.look("/record")).summary()["scores"] == [66, 3]
    stored = b"".join(path.read_bytes() for path in server.folder.iterdir())
    assert keeper.code.encode() in stored
    assert keeper.token.encode() not in stored


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_a_follower_reads_but_cannot_write_preview_or_delete(server, headers):
    path = Keeper(server.url).path
    assert ok(server.http.get(path, headers=headers))["keeper"] is False
    edit = splice(now=[entry("scores", scores=[1, 2])])
    for route in ("edits", "preview"):
        answer = server.http.post(f"{path}/{route}", json=edit, headers=headers)
        assert refusal(answer) == (403, "not_keeper")
    assert refusal(server.http.delete(path, headers=headers)) == (403, "not_keeper")


def test_a_follower_gets_nothing_until_something_changes(server):
    keeper = Keeper(server.url)
    path = f"/api/pads/{keeper.code.lower()}?since=0"
    edit = splice(now=[entry("taken", taken=[[55], [10]])])
    assert ok(keeper.post("/preview", edit))["totals"] == [7, 3]
    assert server.http.get(path).status_code == 204
    for _ in range(2):
        assert ok(keeper.post("/edits", edit))["revision"] == 1
    assert ok(server.http.get(path))["totals"] == [7, 3]


def test_of_simultaneous_edits_each_is_stored_or_refused(server):
    keeper = Keeper(server.url)
    rounds = [entry("scores", scores=[0, 0]) for _ in range(4)]
    keeper.append(*rounds)
    corrections = [splice(was=[old], now=[{**old, "scores": [1, 0]}]) for old in rounds]
    additions = [
        splice(now=[entry("scores", scores=[0, 5])], after=rounds[-1]["id"]) for _ in range(3)
    ]
    with ThreadPoolExecutor(7) as pool:
        answers = list(pool.map(lambda edit: keeper.post("/edits", edit), corrections + additions))
    assert [answer.status_code for answer in answers[:4]] == [200] * 4
    assert sorted(answer.status_code for answer in answers[4:]) == [200, 409, 409]
    assert keeper.look()["totals"] == [4, 5]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "go"}, "unknown_game"),
        ({"players": ["Aki"]}, "player_count"),
        ({"players": ["Aki", "ＡＫＩ"]}, "same_name"),
        ({"players": ["Aki", "B\x00n"]}, "name_unprintable"),
        ({"players": ["Aki", "B" * 25]}, "name_too_long"),
        ({"rules": {"tournament": True}}, "tournament_needs_draft"),
        ({"rules": {"end_score": "lots"}}, "bad_number"),
        ({"confirmed": ["everything"]}, "unknown_check"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(server, body, code):
    answer = server.http.post("/api/pads", json={"game": "nimmt", "players": ["A", "B"], **body})
    assert refusal(answer) == (400, code)


@pytest.mark.parametrize("scores", [[1.5, 2], ["1", 2], [True, 2], [10**20, 2], [0] * 21])
def test_an_entry_of_the_wrong_shape_is_refused(server, scores):
    answer = Keeper(server.url).post("/edits", splice(now=[entry("scores", scores=scores)]))
    assert refusal(answer) == (400, "bad_field")


def test_a_pad_cannot_grow_without_bound(server):
    keeper = Keeper(server.url)
    piles = [[1000] * 104] * 10
    keeper.append(*(entry("taken", taken=piles) for _ in range(8)))
    last = keeper.look()["rounds"][-1]["lines"][0]["entry"]["id"]
    more = splice(now=[entry("taken", taken=piles) for _ in range(8)], after=last)
    assert refusal(keeper.post("/edits", more)) == (400, "pad_full")
    assert len(keeper.look()["rounds"]) == 8


def test_a_deleted_or_expired_pad_is_gone(server):
    deleted, old, recent = (Keeper(server.url) for _ in range(3))
    assert server.http.delete(deleted.path, headers=deleted.headers).status_code == 204
    with closing(sqlite3.connect(server.db)) as database, database:
        database.execute("UPDATE pads SET since = 0 WHERE code = ?", [old.code])
    Keeper(server.url)
    assert [server.http.get(p.path).status_code for p in (deleted, old, recent)] == [404, 404, 200]


def test_the_link_for_followers_holds_no_token(server):
    keeper = Keeper(server.url)
    assert keeper.look("/invite") == {"url": f"{server.url}/pad/{keeper.code}", "reachable": False}
    assert b"<svg" in server.http.get(f"{keeper.path}/qr.svg").content


def test_play_again_makes_one_pad_that_the_same_token_writes_on(server):
    keeper = Keeper(server.url).append(entry("scores", scores=[66, 3]))
    assert refusal(server.http.post(f"{keeper.path}/again")) == (403, "not_keeper")
    with ThreadPoolExecutor(3) as pool:
        [code] = set(pool.map(lambda _: ok(keeper.post("/again", {}))["code"], range(3)))
    assert ok(server.http.get(keeper.path))["next"] == code
    again = ok(server.http.get(f"/api/pads/{code}", headers=keeper.headers))
    assert (again["keeper"], again["rounds"], again["setup"]) == (True, [], keeper.look()["setup"])

    server.http.delete(f"/api/pads/{code}", headers=keeper.headers)
    assert ok(keeper.post("/again", {}))["code"] == keeper.look()["next"] != code


def test_notes_reach_the_keepers_record_and_sheet_and_no_follower(server):
    note = {"seat": 1, "guess": [13, None], "text": "a bluff"}
    keeper = Keeper(server.url, "geier", edition="amigo")
    keeper.append(entry("deal"), entry("turn", prize=6, cards=[4, 5], notes=[note]))
    record = keeper.look("/record")
    assert replay(record).notes == {(0, 0): ({**note, "shared": False},)}
    assert "a bluff" in server.http.post("/api/export?format=csv", json=record).text
    for route in ("", "/record"):
        followed = server.http.get(keeper.path + route)
        assert (followed.status_code, "notes" in followed.text) == (200, False)


@pytest.mark.parametrize(
    "note", [{"seat": 2}, {"seat": 0, "guess": [1]}, {"seat": 0, "text": "x" * 501}]
)
def test_a_note_that_no_record_could_hold_is_refused(server, note):
    turn = entry("turn", prize=6, cards=[4, 5], notes=[note])
    answer = Keeper(server.url, "geier").post("/edits", splice(now=[entry("deal"), turn]))
    assert answer.status_code == 400


@pytest.mark.parametrize(
    ("written", "code"),
    [
        (entry("scores", scores=[1, 2], colour="red"), "unknown_field"),
        (entry("scores"), "missing_field"),
        (entry("tally", scores=[1, 2]), "bad_field"),
        (entry("taken", taken=[[1], [2]], open=1), "bad_field"),
        ({**entry("deal"), "id": "a b"}, "bad_field"),
    ],
)
def test_an_entry_is_checked_field_by_field(server, written, code):
    assert refusal(Keeper(server.url).post("/edits", splice(now=[written]))) == (400, code)


def test_a_card_named_for_a_tie_must_be_able_to_make_the_total(server):
    keeper = Keeper(server.url, "geier").append(entry("scores", scores=[14, 14]))
    old = keeper.look()["setup"]
    answer = keeper.post("/edits", splice(old=old, new={**old, "best_prizes": [4, None]}))
    assert refusal(answer) == (400, "best_too_low")
    ok(keeper.post("/edits", splice(old=old, new={**old, "best_prizes": [5, None]})))
