from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, axe_violations
from tests.support.server import Player, play_out
from tests.support.table_page import hand, press, sit

CALM = {"size": SMALL_PHONE, "hurried": True, "reduced_motion": "reduce"}


def test_late_friends_take_over_or_wait_react_and_go_along_to_the_other_game(server, device):
    [aki] = server.table("geier", ["Aki"], bots=["easy"])
    host, ben, cho = sit(device(**CALM), aki), device(**CALM), device(**CALM)
    ben.route_web_socket("**/live", lambda socket: None)  # So Ben polls.
    for page, name, way in ((cho, "Cho", "Wait for the next game"), (ben, "Ben", "Take over")):
        page.goto(host.url)
        page.get_by_label("Your name").fill(name)
        press(page, way)
    expect(cho.locator(".own-place")).to_contain_text("You are waiting for the next game")
    expect(host.locator(".banner")).to_contain_text("Ben would like to take over")
    press(host, "Let them in")
    assert len(hand(ben)) == 15

    press(host, "Reactions")
    assert axe_violations(host) == []
    press(host, "Oh no!")
    for page in (ben, cho):
        expect(page.locator(".player.seat-0 .reaction")).to_have_text("Oh no!")
    expect(ben.get_by_role("log")).to_contain_text("Aki: Oh no!")
    cho.reload()
    expect(cho.locator(".own-place")).to_be_visible()
    assert cho.locator(".reaction").count() == 0

    token = ben.evaluate("Object.values(JSON.parse(localStorage['seeno.tables']))[0].keys[0].token")
    ben.close()
    play_out([aki, Player(server, aki.code, token)])
    press(host, "Switch to 6 nimmt!")
    expect(cho.locator(".player.you")).to_contain_text("Cho")
    assert len(hand(cho)) == len(hand(host)) == 10
