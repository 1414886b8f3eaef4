"""What goes wrong at other online tables."""

import re
import unicodedata

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually, play_out
from tests.support.table_page import hand, pick, press, sit

CALM = {"hurried": True, "reduced_motion": "reduce"}


def test_a_phone_that_wakes_has_its_seat_hand_and_pick_while_the_old_socket_lingers(server, device):
    aki, ben, chie = server.table("geier", ["Aki", "Ben", "Chie"])
    page, asleep = device(**CALM), []

    def relay(socket):
        upstream = socket.connect_to_server()
        old = not asleep
        upstream.on_message(lambda message: (old and asleep) or socket.send(message))
        socket.on_close(lambda *_: None)

    page.route_web_socket(re.compile("/live"), relay)
    sit(page, aki)
    card = pick(page, 4)
    expect(page.locator(".plays .card-back")).to_have_count(1)
    asleep.append(True)
    ben.pick()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".plays .card-back")).to_have_count(2)
    expect(page.locator(".option.picked")).to_have_attribute("data-move", str(card))
    chie.pick(1)
    expect(page.locator(".hand .card")).to_have_count(14)


def test_the_host_s_successor_has_the_host_s_powers(server, device):
    aki, ben, chie = server.table(names=["Aki", "Ben", "Chie"])
    host, heir = sit(device(), aki), sit(device(), ben)
    hand(heir)
    press(host, "Menu")
    press(host, "Leave the table")
    host.locator("dialog .primary").click()
    expect(heir.locator("body > .toasts")).to_contain_text("Ben")
    removed = sit(device(), chie)
    press(heir, "Menu")
    press(heir, "Players and clock")
    press(heir, "Remove Chie")
    heir.locator("dialog .primary").click()
    expect(removed.get_by_role("alert")).to_contain_text("You no longer have a seat")
    assert [seat["covered"] for seat in ben.look()["seats"]] == [True, False, True]


def test_a_covered_player_takes_the_seat_back(server, device):
    aki, ben = server.table("geier")
    host, page = sit(device(), aki), sit(device(), ben)
    press(host, "Menu")
    press(host, "Players and clock")
    press(host, "Let a bot play")
    press(page, "Take my seat back")
    eventually(lambda: not ben.look()["seats"][1]["covered"])
    expect(page.get_by_role("button", name="Take my seat back")).to_have_count(0)


def test_the_recovery_code_opens_the_seat_in_another_browser(server, device):
    _, ben = server.table()
    first, second = sit(device(), ben), device()
    press(first, "Menu")
    press(first, "Recovery code")
    code = first.locator(".recovery strong").inner_text()
    second.goto(first.url)
    for typed in ("AAAA-AAAA", code.lower()):
        second.get_by_label("Or type your recovery code").fill(typed)
        second.keyboard.press("Enter")
        if typed != code.lower():
            expect(second.get_by_role("alert")).to_be_visible()
    assert hand(second) == ben.look()["view"]["hand"]


def test_a_name_opens_a_hand_only_once_the_host_approves(server, device):
    aki, ben = server.table()
    host, other = sit(device(), aki), device()
    other.goto(host.url)
    press(host, "Menu")  # The question must be within reach even over a dialog.
    press(other, "Ben")
    press(host, "No")
    expect(other.get_by_role("alert")).to_contain_text("The host said no")
    press(other, "Back")
    press(other, "Ben")
    expect(other.get_by_text("Waiting for the host")).to_be_visible()
    assert other.locator(".card").count() == 0
    press(host, "Let them in")
    assert hand(other) == ben.look()["view"]["hand"]
    expect(host.locator("dialog .toasts")).to_contain_text("Ben")


def test_two_tabs_on_one_seat_both_update_and_one_may_close(server, device):
    aki, ben = server.table("geier")
    first = sit(device(**CALM), aki)
    second = first.context.new_page()
    second.goto(first.url)
    card = pick(first, 2)
    expect(second.locator(".option.picked")).to_have_attribute("data-move", str(card))
    first.close()
    ben.pick()
    expect(second.locator(".hand .card")).to_have_count(14)
    assert ben.look()["seats"][0]["online"]


def test_the_enter_that_confirms_japanese_input_does_not_submit(server, device):
    aki = server.create()
    page = device(language="ja")
    page.goto(f"{server.url}/t/{aki.code}")
    page.get_by_label("あなたの名前").fill("さくら")
    page.evaluate("addEventListener('submit', () => { window.submitted = true }, true)")
    # As Safari sends it: a real Enter, whose only mark is the key code of composition.
    enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", enter)
    assert page.evaluate("window.submitted") is None
    page.keyboard.press("Enter")
    expect(page.locator(".seat")).to_have_count(2)


def test_a_code_works_in_lower_case_full_width_and_with_spaces(server, device):
    code = server.create().code
    wide = "　".join(chr(ord(letter) + 0xFEE0) for letter in code.lower())
    assert unicodedata.normalize("NFKC", wide).replace(" ", "") == code.lower()
    page = device()
    page.goto(server.url)
    page.get_by_label("Table code").fill(f" {wide} ")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"6 nimmt!: table {code}")


def test_a_selected_card_is_played_when_the_clock_runs_out(server, device):
    aki, _ = server.table("geier")
    page = sit(device(), aki)
    page.locator(".hand button").last.click()
    aki.do("settings", settings={"clock": 4})
    expect(page.locator("h1")).to_contain_text("Turn 2/15")
    assert aki.look("record")["rounds"][0]["turns"][0]["cards"][0] == 15


@pytest.mark.parametrize("minutes", [-5, 5])
def test_a_device_whose_clock_is_off_shows_the_right_time_left(server, device, minutes):
    aki, _ = server.table(settings={"clock": 120})
    page = device()
    page.add_init_script(f"""{{
        const Real = Date, off = {minutes} * 60000
        Date = class extends Real {{
            constructor(...given) {{ given.length ? super(...given) : super(Real.now() + off) }}
            static now() {{ return Real.now() + off }}
        }}
    }}""")
    before = aki.look()["clock"]["left_ms"] / 1000
    shown = int(sit(page, aki).get_by_role("timer").inner_text())
    after = aki.look()["clock"]["left_ms"] / 1000
    assert min(after, 120) - 1 <= shown <= before + 1


@pytest.mark.parametrize(
    ("language", "why"), [("en", "fewest wins"), ("ja", "いちばん少ない人の勝ち")]
)
def test_the_start_and_the_result_say_that_the_fewest_wins(server, device, language, why):
    aki, ben = server.table(rules={"rounds": 1})
    page = sit(device(language=language, **CALM), aki)
    expect(page.locator(".caption")).to_contain_text(why)
    play_out([aki, ben])
    expect(page.locator(".verdict")).to_contain_text(why)


def test_a_wrong_code_a_full_table_and_a_started_game_each_offer_a_way_on(server, device):
    page = device()
    page.goto(f"{server.url}/t/ZZZZZ")
    expect(page.locator("h1")).to_contain_text("ZZZZZ")
    expect(page.get_by_role("alert")).to_contain_text("There is no table with that code")
    page.get_by_label("Table code").fill(server.create("geier", bots=["easy"] * 5).code)
    press(page, "Join a table")
    expect(page.get_by_text("This table is full")).to_be_visible()
    expect(page.get_by_role("link", name="Start your own table")).to_be_visible()
    page.goto(f"{server.url}/t/{server.table()[0].code}")
    expect(page.get_by_text("This game has already started")).to_be_visible()
    press(page, "Just watch")
    expect(page.locator(".row")).to_have_count(4)
    assert page.locator(".hand").count() == 0


def test_the_page_polls_when_sockets_are_dropped(server, device):
    aki, ben = server.table("geier")
    page = device(**CALM)
    page.route_web_socket(re.compile("/live"), lambda socket: socket.close())
    pick(sit(page, aki), 3)
    ben.pick()
    expect(page.locator("h1")).to_contain_text("Turn 2/15")
    assert ben.look()["seats"][0]["online"]
    assert page.get_by_role("alert").count() == 0


def test_a_page_that_loads_between_rounds_shows_the_scores_until_its_player_picks(server, device):
    players = server.table("geier", rules={"rounds": 2})
    for _ in range(15):
        for player in players:
            player.pick()
    page = sit(device(**CALM), players[0])
    expect(page.locator("dialog[open] .standings")).to_be_visible()
    page.locator("dialog .primary").click()
    pick(page)
    expect(page.locator(".option.picked")).to_be_visible()
    page.reload()
    expect(page.locator(".option.picked")).to_be_visible()
    expect(page.locator("dialog[open]")).to_have_count(0)
