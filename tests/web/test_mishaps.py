"""What goes wrong at other online tables, as far as a server can prevent it."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import Player, Server, eventually, ok, play_out, refusal
from tests.support.tables import started, store, token

THREE = ("Aki", "Ben", "Cho")
LOW_HAND = {"start": [50, 60, 70, 80], "hands": [list(range(91, 101)), list(range(1, 11))]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mishaps")
    store(folder / "seeno.db", started(deal=LOW_HAND, code="ROWS"))
    with Server(folder, "--allow-host=family.example") as running:
        yield running
    assert "traceback" not in running.log


def notices(table):
    return [notice["say"]["key"].removeprefix("notice.") for notice in table["notices"]]


def test_a_phone_that_wakes_has_its_seat_hand_and_pick_while_the_old_socket_lingers(server):
    _, ben = server.table()
    with ben.socket() as lingering:
        card = ben.pick()
        with ben.socket() as woken:
            assert (woken.table["you"]["seat"], woken.table["picked"]) == (1, card)
            assert woken.table["view"] == lingering.sync()["view"]


def test_when_the_host_leaves_play_goes_on_and_the_successor_has_every_power(server):
    aki, ben, cho = server.table("geier", THREE)
    aki.do("leave")
    assert notices(ben.look()) == ["new_host", "left_in_play"]
    assert refusal(aki.post("remove", id=cho.id)) == (403, "not_host")
    ben.do("settings", settings={"hints": True})
    ben.do("remove", id=cho.id)
    assert play_out([ben])["result"] is not None
    ben.code = ben.do("rematch")["code"]
    ben.do("bots", level="easy")
    ben.do("start")


def test_a_host_who_vanishes_is_succeeded(tmp_path):
    with Server(tmp_path, limits={"host_away_seconds": 1}) as server:
        aki = server.create()
        ben = aki.invite("Ben")
        with ben.socket() as socket:
            aki.socket().close()
            assert not socket.sync()["you"]["host"]
            socket.until(lambda table: table["you"]["host"])
        ben.do("start")


def test_a_removed_player_is_cut_off_from_the_hand(server):
    aki, ben, _ = server.table(names=THREE)
    with ben.socket() as socket:
        aki.do("remove", id=ben.id)
        with pytest.raises(ConnectionClosed):
            socket.until(lambda table: False)
    assert refusal(ben.get()) == refusal(ben.post("moves", step=0, move=1)) == (401, "bad_token")
    assert refusal(aki.spectator.post("recover", recovery=ben.recovery)) == (403, "wrong_recovery")


def test_at_the_hosts_word_a_bot_covers_a_row_choice_and_a_move_takes_the_seat_back(server):
    aki, ben = (Player(server, "ROWS", token(name)) for name in ("Aki", "Ben"))
    aki.pick()
    ben.pick()
    assert ben.look()["view"]["ask"] == "row"
    assert refusal(ben.post("cover", id=aki.id, on=True)) == (403, "not_host")
    aki.do("cover", id=ben.id, on=True)
    eventually(lambda: aki.look()["view"]["ask"] == "card" and ben.look()["picked"])
    card = ben.pick(-1)
    assert (ben.look()["picked"], ben.look()["seats"][1]["covered"]) == (card, False)


def test_by_the_clock_a_bot_covers_and_the_time_left_needs_no_clock_on_the_device(server):
    aki, ben = server.table("geier", settings={"clock": 4})
    with aki.socket() as socket:
        aki.pick()
        clock = socket.table["clock"]
        assert clock["total_ms"] == 4000
        assert 0 < clock["left_ms"] <= clock["starts_in_ms"] + 4000 <= 5500
        table = socket.until(lambda table: table["last"])
    assert [seat["covered"] for seat in table["seats"]] == [False, True]
    assert notices(table) == ["timed_out"]
    ben.do("cover", id=ben.id, on=False)
    assert notices(aki.look())[-1] == "back"


def test_another_browser_takes_the_seat_back_with_its_recovery_code(server):
    _, ben = server.table()
    ben.do("leave")
    found = ben.spectator.do("recover", recovery=ben.recovery.lower().replace("-", " "))
    safari = Player(server, ben.code, found["token"]).look()
    assert safari["view"]["hand"] == ben.look()["view"]["hand"]
    assert not safari["seats"][1]["covered"]


def test_a_claim_opens_nothing_until_the_host_approves_it_before_the_table(server):
    aki, ben, cho = server.table(names=THREE)
    assert refusal(ben.spectator.post("seats", name="Ben")) == (409, "already_started")
    stranger, safari = (
        Player(server, ben.code, ben.spectator.do("claims", seat=1)["token"]) for _ in range(2)
    )
    first, second = (claim["id"] for claim in aki.look()["claims"])
    with safari.socket() as socket:
        assert (socket.table["view"], socket.table["you"]["claim"]) == (None, "pending")
        assert refusal(safari.post("moves", step=0, move=1)) == (403, "no_seat")
        assert refusal(safari.post("claims/answer", id=second, approve=True))[0] == 403
        aki.do("claims/answer", id=first, approve=False)
        aki.do("claims/answer", id=second, approve=True)
        assert socket.sync()["view"] == ben.look()["view"]
    assert (stranger.look()["view"], stranger.look()["you"]["claim"]) == (None, "denied")
    assert refusal(aki.post("claims/answer", id=first, approve=True)) == (404, "no_such_claim")
    assert notices(cho.look()) == ["claim_approved"]


def test_two_tabs_both_update_and_closing_one_leaves_the_player_online(server):
    aki, ben = server.table()
    with aki.socket() as other, ben.socket() as one:
        with ben.socket() as two:
            ben.pick()
            card = ben.pick(1)
            assert one.sync()["picked"] == two.sync()["picked"] == card
        one.sync()
        assert other.sync()["seats"][1]["online"]
        one.close()
        other.until(lambda table: not table["seats"][1]["online"])
        ben.look()
        assert other.sync()["seats"][1]["online"], "a page that polls is there too"


def test_a_code_works_in_lower_case_in_full_width_and_with_spaces(server):
    code = server.create().code
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code.lower())
    for typed in (code.lower(), wide, " ".join(code), f"{code[:2]}ー{code[2:]}\u3000"):
        assert Player(server, typed).look()["code"] == code


def test_plain_http_at_a_home_address_is_neither_upgraded_nor_refused(server):
    site = f"family.example:{server.port}"
    headers = {"Host": site, "Origin": f"http://{site}"}
    made = server.http.post("/api/tables", json={"game": "nimmt", "name": "Aki"}, headers=headers)
    invitation = server.http.get(f"/api/tables/{ok(made)['code']}/invite", headers=headers)
    assert ok(invitation) == {"url": f"http://{site}/t/{ok(made)['code']}", "reachable": True}
    assert "upgrade-insecure" not in made.headers["content-security-policy"]
    assert "strict-transport-security" not in made.headers


def test_the_result_says_why_the_lowest_score_won(server):
    result = play_out(server.table(rules={"rounds": 1}))["result"]
    assert result["fewest_wins"]
    assert "game.why_fewest" in [line["key"] for line in result["say"]]


def test_a_wrong_code_a_full_table_and_a_started_game_each_have_their_own_message(server):
    full = server.create("geier", bots=["easy"] * 5)
    answers = [
        Player(server, code).post("seats", name="Late")
        for code in ("NOPE2", full.code, server.table()[0].code)
    ]
    expected = [(404, "no_such_table"), (409, "table_full"), (409, "already_started")]
    assert list(map(refusal, answers)) == expected
    assert full.spectator.look()["status"] == "lobby", "whoever cannot sit can still watch"
