import pytest

from seeno.records.reading import read_game
from tests.support.games import CASES
from tests.support.records import random_record
from tests.support.server import Server, ok, play_out, refusal


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sheets"), limits={"rounds": 3}) as running:
        yield running


def test_a_tables_sheet_holds_only_what_the_caller_may_know(server):
    aki, ben = players = server.table("nimmt")
    ben.do("notes", round=0, turn=0, text="secret")
    play_out(players, until=lambda table: table["view"]["turns"])
    own = read_game(ben.get("sheet.xlsx").content).replay
    assert own.notes[0, 0][0]["text"] == "secret"
    for caller, hands in ((aki, [True, False]), (aki.spectator, [False, False])):
        seen = read_game(caller.get("sheet.csv").content).replay
        assert [hand is not None for hand in seen.state.hands] == hands
        assert (len(seen.turns), dict(seen.notes)) == (1, {})


def test_no_sheet_is_given_while_used_cards_are_hidden(server):
    players = server.table("geier")
    assert refusal(players[0].get("sheet.csv")) == (409, "round_hidden")
    play_out(players)
    answer = players[0].get("sheet.csv?lang=ja")
    assert answer.content.decode("utf-8-sig").startswith("局,回,")
    assert answer.headers["content-disposition"].endswith(f'{players[0].code}.csv"')


def test_a_record_is_exported_and_imported_again(server):
    given = random_record("geier", 3)
    sheet = server.http.post("/api/export?format=xlsx", json=given)
    answer = ok(server.http.post("/api/import", content=sheet.content))
    assert (answer["record"], answer["findings"], answer["finished"]) == (given, [], True)
    assert len(answer["history"]["turns"]) == 15


def test_an_import_lists_what_was_misjudged_and_shows_an_unfinished_round(server):
    sheet = "得点カード,あき,べん,取った人\n6,9,4,べん".encode("cp932")
    answer = ok(server.http.post("/api/import?game=geier&rule=edition=amigo", content=sheet))
    assert [finding["params"]["cell"] for finding in answer["findings"]] == ["D2"]
    assert (answer["scores"], len(answer["history"]["turns"])) == ([6, 0], 1)
    assert answer["record"]["rules"]["edition"] == "amigo"


def test_a_bad_upload_is_refused_in_the_callers_language(server):
    def upload(data, query=""):
        return server.http.post(
            f"/api/import{query}", content=data, headers={"Accept-Language": "ja"}
        )

    geier = (CASES / "geier.csv").read_bytes()
    assert upload(b"prize,A,B\n1,16,2").json()["message"].startswith("セル B2")
    assert refusal(upload(geier, "?game=nimmt")) == (400, "other_game")
    assert refusal(upload(geier + geier.partition(b"\n")[2] * 3)) == (400, "too_many_rounds")
    assert refusal(upload(b"")) == (400, "empty")


def test_a_refusal_can_explain_itself_and_the_query_corrects_the_reading(server):
    sheet = (CASES / "sheets/countdown.csv").read_bytes()
    assert refusal(server.http.post("/api/import", content=sheet)) == (400, "which_counting")
    asked = server.http.post("/api/import?explain=true", content=sheet).json()
    assert asked["question"]["answers"] == {"rounds": [103, 109, 92], "countdown": [17, 20, 20]}
    assert asked["understood"]["players"] == ["Aki", "Ben", "Chie"]
    answer = ok(
        server.http.post("/api/import?counting=countdown&column=B=player:Mum", content=sheet)
    )
    assert (answer["scores"], answer["record"]["players"][0]) == ([17, 20, 20], "Mum")
    assert [finding["differs"] for finding in answer["findings"]] == [False]


def test_a_doubtful_counting_is_asked_on_the_page_and_stated_to_a_script(server):
    sheet = b"round,Aki,Ben\n1,9,14\n2,28,15"
    answer = ok(server.http.post("/api/import?game=nimmt", content=sheet))
    assert answer["scores"] == [37, 29]
    assert answer["findings"][-1]["key"] == "sheet.counting_in_doubt"
    asked = server.http.post("/api/import?game=nimmt&explain=true", content=sheet).json()
    assert asked["question"]["answers"] == {"rounds": [37, 29], "running": [28, 15]}
