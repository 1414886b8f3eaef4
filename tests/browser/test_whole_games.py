import re

import pytest
from playwright.sync_api import expect

from seeno.records.replay import read_record
from tests.support.browser import HOME_NAME, LAPTOP, everywhere
from tests.support.daemons import free_port
from tests.support.server import Server, play_out
from tests.support.table_page import hand, join, pick, play_to_the_end, press, sit, totals

CALM = {"hurried": True, "reduced_motion": "reduce"}
ODD_NAME = "<b>{name}[a|b]&さくら"


@pytest.mark.parametrize(("tile", "game"), [(0, "nimmt"), (1, "geier")])
def test_friends_on_plain_http_finish_a_game_together(server, device, tile, game):
    host, guest = device(size=LAPTOP, **CALM), device(language="ja", hurried=True)
    host.goto(f"http://{HOME_NAME}:{server.port}/")
    assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    host.get_by_role("button", name="Play with friends").nth(tile).click()
    host.get_by_label("Your name").fill("Aki")
    press(host, "Create the table")
    press(host, "Copy")
    expect(host.get_by_text("Copied.")).to_be_visible()
    join(guest, host.get_by_label("Link", exact=True).input_value(), ODD_NAME)
    press(host, "Add a bot")
    if game == "nimmt":
        press(host, "Change the rules")
        host.get_by_label("After some rounds").click()
        expect(guest.get_by_text("1ラウンドで勝負します。")).to_be_visible()
        press(host, "Done")
    expect(host.locator(".seat")).to_have_count(3)
    press(host, "Start the game")

    play_to_the_end(host, guest)

    with host.expect_download() as saved:
        press(host, "Record")
    replay = read_record(saved.value.path())
    assert replay.state.finished
    assert replay.state.players[:2] == ("Aki", ODD_NAME)
    scores = dict(zip(replay.state.players, replay.state.scores, strict=True))
    assert totals(host) == totals(guest) == scores
    expect(host.locator(".chart polyline")).to_have_count(3)
    assert guest.locator("main b, main ruby").count() == 0


@everywhere
@pytest.mark.parametrize(("tile", "cards"), [(0, 10), (1, 15)])
def test_one_tap_starts_a_game_against_bots(site, device, tile, cards):
    page = device()
    page.goto(f"{site}/")
    page.get_by_role("button", name="Play with bots").nth(tile).click()
    assert len(hand(page)) == cards
    expect(page.locator(".player")).to_have_count(4)


def test_taps_on_cards_play_nothing_and_a_pick_can_be_changed(server, device):
    aki, _ = server.table()
    page = sit(device(has_touch=True), aki)
    for _ in range(3):
        page.locator(".hand button").first.tap()
    assert aki.look()["picked"] is None
    first = pick(page, 0)
    expect(page.locator(".option.picked")).to_have_attribute("data-move", str(first))
    second = pick(page, 1)
    expect(page.locator(".option.picked")).to_have_attribute("data-move", str(second))
    assert aki.look()["picked"] == second != first


def test_a_turn_is_shown_step_by_step_and_can_be_watched_again(server, device):
    players = server.table("geier", ["Aki", "Ben", "Chie"])
    page = sit(device(prefs={"speed": "fast"}), players[2])
    prize = players[0].look()["board"]["pot"][0]
    players[0].pick(6), players[1].pick(6)
    expect(page.locator(".plays .card-back")).to_have_count(2)
    page.evaluate("""() => {
        window.seen = []
        new MutationObserver(() => [".call", ".out-mark", ".gain"].forEach((part) => {
            if (document.querySelector(part) && !seen.slice(-2).includes(part)) seen.push(part)
        })).observe(document.body, {subtree: true, childList: true})
    }""")
    pick(page, 1)
    press(page, "Watch again")
    page.wait_for_function("() => seen.length === 6")
    assert page.evaluate("seen") == [".call", ".out-mark", ".gain"] * 2
    expect(page.locator(".caption")).to_contain_text("Only Chie is left")
    expect(page.locator(f'.trays [data-card="prize{prize}"]')).to_be_visible()


@pytest.mark.parametrize(("used_cards", "shown"), [("open", ["1", "2"]), ("hidden", [])])
def test_spent_cards_show_only_when_the_rules_allow(server, device, used_cards, shown):
    aki, ben = server.table("geier", rules={"used_cards": used_cards})
    play_out([aki, ben], until=lambda table: table["board"]["turn"] == 2)
    page = sit(device(), ben)
    page.locator(".player").first.click()
    expect(page.locator("dialog")).to_contain_text("Spent cards")
    assert page.locator("dialog .number-card").all_inner_texts() == shown
    page.keyboard.press("Escape")
    press(page, "Menu")
    expect(page.get_by_role("link", name="Step through")).to_have_count(len(shown) // 2)


def test_the_draft_and_both_ends_are_played_at_the_table(server, device):
    rules = {"deck": "tactics", "draft": True, "both_ends": True, "rounds": 1}
    [aki] = server.table(names=["Aki"], bots=["easy"], rules=rules)
    page = sit(device(**CALM), aki)
    expect(page.locator(".pool button")).to_have_count(24)
    play_to_the_end(page)
    assert list(map(len, aki.look("record")["rounds"][0]["hands"])) == [10, 10]
    assert totals(page)["Aki"] == aki.look()["result"]["scores"][0]


def test_a_round_s_scores_are_shown_before_the_next_deal(server, device):
    [aki] = server.table("geier", ["Aki"], bots=["easy"], rules={"rounds": 2})
    play_out([aki], until=lambda table: table["board"]["turn"] == 14)
    page = sit(device(**CALM), aki)
    pick(page)
    expect(page.get_by_role("dialog")).to_contain_text("Round 1 is over.")
    assert totals(page)["Aki"] == aki.look()["board"]["scores"][0]
    press(page, "Next round")
    assert len(hand(page)) == 15


def test_the_game_carries_on_through_a_restart_of_the_server(tmp_path, device):
    with Server(tmp_path) as server:
        aki, ben = server.table("geier")
        page = sit(device(**CALM), aki)
        card = pick(page, 3)
        expect(page.locator(".option.picked")).to_be_visible()
        server.kill()
        expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        changed = pick(page, 5)
        server.start()
        expect(page.locator(".option.picked")).to_have_attribute("data-move", str(changed))
        expect(page.get_by_role("alert")).to_have_count(0)
        ben.pick()
        expect(page.locator("h1")).to_contain_text("Turn 2/15")
        assert card in hand(page)
        assert changed not in hand(page)


def test_under_a_sub_path_the_page_asks_for_nothing_outside_it(tmp_path, device):
    port = free_port()
    site = f"127.0.0.1:{port}/club/seeno"
    with Server(tmp_path, "--public-url", f"http://{site}", port=port):
        page, asked = device(**CALM), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"http://{site}/")
        with page.expect_websocket() as socket:
            page.get_by_role("button", name="Play with bots").last.click()
        pick(page)
        expect(page.locator("h1")).to_contain_text("Turn 2/15")
        assert [url for url in (*asked, socket.value.url) if f"://{site}/" not in url] == []


def test_only_the_owner_is_offered_to_invite_phones(tmp_path, device):
    with Server(tmp_path) as server:
        owner, other = device(), device()
        owner.goto(server.owner_url)
        press(owner, "Play with friends")
        assert "owner" not in owner.url
        owner.get_by_label("Your name").fill("Aki")
        press(owner, "Create the table")
        owner.wait_for_url(re.compile("/t/"))
        join(other, owner.url, "Ben")
        expect(other.get_by_text("start it with --lan")).to_be_visible()
        expect(other.get_by_role("button", name="Invite phones")).to_have_count(0)
        # Until this is answered, the port may be between its two listeners.
        with owner.expect_response("**/api/server/lan"):
            press(owner, "Invite phones")
        assert server.http.get("/api/server").json()["lan"]
        words = "firewall" if server.create().look("invite")["reachable"] else "no network"
        expect(owner.get_by_text(words)).to_be_visible()
        expect(owner.locator(".qr")).to_have_count(int(words == "firewall"))
