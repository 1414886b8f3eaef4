"""Results, rematches, and getting a seat back."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.server import Player, eventually, play_out
from tests.support.table_page import hand, press, sit

CALM = {"hurried": True, "reduced_motion": "reduce"}


def play_turns(players, turns=15):
    for _ in range(turns):
        for number, player in enumerate(players):
            player.pick(-(number % 2))
    return players


def rematch(players):
    code = players[-1].do("rematch")["code"]
    return [Player(player.server, code, player.token) for player in players]


def test_a_host_who_reads_on_is_online_in_the_next_lobby_and_joining_starts_nothing(server, device):
    players = play_turns(server.table("geier"))
    page = sit(device(**CALM), players[0])
    page.goto(f"{page.url}/replay")
    _, ben = rematch(players)
    expect(page.locator(".banner")).to_contain_text(f"being set up at table {ben.code}")
    assert ben.look()["seats"][0]["online"]
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".verdict")).to_be_visible()
    press(page, "Join the next game")
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()
    assert ben.look()["status"] == "lobby"


@pytest.mark.parametrize("query", ["", "?tv"])
def test_the_next_game_waits_until_the_last_turn_and_the_result_have_been_seen(
    server, device, query
):
    players = play_turns(server.table("geier"), 14)
    page = device(prefs={"speed": "slow"})
    page.clock.install()
    sit(page, players[0], query)
    expect(page.locator("h1")).to_contain_text("15/15")
    aki, _ = rematch(play_turns(players, 1))
    aki.do("start")
    while not page.locator(".verdict").count():
        assert players[0].code in page.url
        page.clock.run_for(500)
    expect(page.get_by_text("The next game has started")).to_be_visible()
    page.clock.run_for(4000)
    assert players[0].code in page.url
    page.clock.run_for(7000)
    page.wait_for_url(re.compile(aki.code))
    expect(page.locator("h1")).to_contain_text("Turn 1/15")
    assert page.locator(".hand").count() == (query == "")


def test_an_old_link_tells_the_truth_and_its_recovery_code_opens_the_latest_game(server, device):
    first = play_turns(server.table("geier"))
    second = rematch(first)
    second[0].do("start")
    play_turns(second)
    page = device()
    page.goto(f"{server.url}/t/{first[0].code}")
    expect(page.get_by_role("button", name="See the latest result")).to_be_visible()
    aki, ben = rematch(second)
    aki.do("start")
    press(page, "Menu")
    press(page, "Get my seat back")
    page.get_by_label("Or type your recovery code").fill(first[1].recovery)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Join the next game")
    expect(page.locator(".hand .card")).to_have_count(15)
    assert ben.code in page.url
    expect(page.locator(".player.you")).to_contain_text("Ben")


def test_going_back_from_a_seat_request_withdraws_it(server, device):
    aki, _ = server.table()
    page = device(**CALM)
    page.goto(f"{server.url}/t/{aki.code}")
    for go_back in (lambda: press(page, "Back"), page.go_back):
        press(page, "Ben")
        expect(page.get_by_text("Waiting for the host")).to_be_visible()
        go_back()
        expect(page.get_by_text("This game has already started")).to_be_visible()
        assert aki.look()["claims"] == []
    assert page.get_by_role("alert").count() == 0


def test_resuming_a_solo_game_takes_the_seat_back(server, device):
    [aki] = server.table("geier", ["Aki"], bots=["easy"])
    page = sit(device(**CALM), aki)
    press(page, "Menu")
    press(page, "Leave the table")
    page.locator("dialog .primary").click()
    page.get_by_role("link", name=re.compile("Resume")).click()
    eventually(lambda: not aki.look()["seats"][0]["covered"])
    assert len(hand(page)) == 15


def test_a_name_is_corrected_and_a_removed_player_has_no_buttons(server, device):
    aki, ben = server.table(names=["Aik", "Ben"])
    aki.do("remove", id=ben.id)
    page = sit(device(**CALM), aki)
    press(page, "Menu")
    press(page, "Players and clock")
    expect(page.locator(".seat").last).to_contain_text("removed")
    assert page.locator(".seat").last.get_by_role("button").count() == 0
    press(page, "Change Aik's name")
    page.get_by_label("Your name").fill("Aki")
    page.keyboard.press("Enter")
    expect(page.locator(".seat .name").first).to_have_text("Aki")


def test_a_link_gives_its_code_whatever_is_pasted_or_tapped_with_it(server, device):
    code = server.create().code
    page, link = device(), f"{server.url}/t/{code}"
    page.goto(f"{link}%20で待ってるよ")
    expect(page.locator("h1")).to_have_text(f"6 nimmt!: table {code}")
    pasted = [
        f"Come! {link} see you at 8",
        f"{link}に来て",
        f"({link}).",
        f"{link}/replay",
        f"{link}?tv",
    ]
    clean = "async all => all.map((await import('./static/js/core/saved-tables.js')).cleanCode)"
    assert page.evaluate(clean, pasted) == [code] * len(pasted)


def test_the_guided_round_leads_to_a_full_game(server, device):
    [aki] = server.table(names=["Aki"], bots=["easy"], rules={"rounds": 1})
    play_out([aki])
    page = sit(device(**CALM), aki)
    saved = page.evaluate_handle("import('./static/js/core/saved-tables.js')")
    saved.evaluate("(saved, code) => saved.remember(code, {guided: true})", aki.code)
    page.reload()
    expect(page.locator(".rematch")).to_contain_text("until someone has 66")
    press(page, "Play a full game")
    expect(page.locator(".caption")).to_contain_text("someone reaches 66")
