import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, everywhere
from tests.support.games import CASES
from tests.support.server import Player, play_out
from tests.support.table_page import act, finish_turn, hand, join, pick, press, sit

CALM = {"hurried": True, "reduced_motion": "reduce"}


def test_a_shared_screen_shows_the_code_and_never_a_hand(server, device):
    screen, phone = device(size=TV, **CALM), device(**CALM)
    screen.goto(server.url)
    press(screen, "Play with friends")
    press(screen, "Make this the shared screen")
    code = screen.locator(".table-code strong").inner_text()
    join(phone, f"{server.url}/t/{code}", "Aki")
    press(phone, "Add a bot")
    press(phone, "Start the game")
    pick(phone, -1)
    finish_turn(phone)
    expect(screen.locator(".row .fresh").first).to_be_visible()
    expect(screen.locator(".corner")).to_contain_text(code)
    assert screen.locator(".hand").count() == 0


def test_a_player_s_own_browser_as_the_shared_screen_shows_no_hand(server, device):
    aki, _ = server.table()
    screen = sit(device(size=TV), aki, "?tv")
    expect(screen.locator(".corner")).to_contain_text(aki.code)
    assert screen.locator(".hand").count() == 0


def test_a_rematch_keeps_the_seats_and_a_tally(server, device):
    aki, ben = server.table("geier", rules={"final_tie": "shared"})
    first = play_out([aki, ben])["result"]["winners"]
    host, guest = sit(device(**CALM), aki), sit(device(**CALM), ben)
    press(host, "Play again")
    guest.wait_for_url(lambda url: aki.code not in url)
    assert len(hand(guest)) == len(hand(host)) == 15
    code = aki.look()["next"]
    second = play_out([Player(server, code, player.token) for player in (aki, ben)])
    wins = [(seat in first) + (seat in second["result"]["winners"]) for seat in (0, 1)]
    expect(guest.locator(".tally")).to_have_text(
        f"Wins after 2 games: Aki {wins[0]}, Ben {wins[1]}"
    )


def test_your_games_resume_and_can_be_stepped_through(server, device):
    aki, ben = server.table(rules={"rounds": 1})
    page = sit(device(**CALM), aki)
    dealt = hand(page)
    page.goto(server.url)
    page.get_by_role("link", name=re.compile("Resume")).click()
    assert hand(page) == dealt
    play_out([aki, ben])
    expect(page.locator(".verdict")).to_be_visible()
    page.goto(server.url)
    page.get_by_role("link", name="Step through", exact=True).click()
    expect(page.locator(".study-hand .figure")).to_have_text(list(map(str, dealt)))
    press(page, "Play this turn")
    expect(page.locator(".viewer-controls strong")).to_contain_text("Turn 1/10 · afterwards")
    expect(page.locator(".study-hand .card")).to_have_count(9)
    page.get_by_role("slider").press("End")
    expect(page.locator(".study-words")).to_contain_text("Round 1 is over")


@everywhere
def test_an_uploaded_sheet_opens_and_a_bad_one_is_explained(site, device):
    page = device()
    page.goto(f"{site}/open")
    bad = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"prize,Aki,Ben\n1,3,4\n2,3,5\n"}
    page.locator("input[type=file]").set_input_files(bad)
    expect(page.get_by_role("alert")).to_contain_text("Aki cannot play 3")
    page.locator("input[type=file]").set_input_files(CASES / "geier-excel-ja.csv")
    expect(page.locator(".verdict")).to_contain_text("ちえ wins!")
    misjudged = {**bad, "buffer": b"prize,Aki,Ben,taker\n1,3,4,Aki\n"}
    page.locator("input[type=file]").set_input_files(misjudged)
    expect(page.locator(".caution li")).to_contain_text("Ben")


@everywhere
@pytest.mark.parametrize(("tile", "advice"), [(0, "row"), (1, "pot")])
def test_the_guided_game_explains_a_card_and_stops_at_the_reveal(site, device, tile, advice):
    page = device(**CALM)
    page.goto(f"{site}/")
    page.get_by_role("button", name="My first game").nth(tile).click()
    for name in ("Next", "Next", "Let's play"):
        press(page, name)
    card = hand(page)[-1]
    page.locator(".hand button").last.click()
    expect(page.locator(".advice")).to_contain_text(re.compile(f"(?=.*{card}).*{advice}"))
    page.locator(".confirm").click()
    expect(page.locator(".tip")).to_contain_text("turned over together")
    while "Turn 2/" not in page.locator("h1").inner_text():
        act(page)


def test_my_box_clears_the_marks_and_sets_the_rules(server, device):
    aki = server.create("geier", "Aki")
    page = sit(device(), aki)
    press(page, "How to play")
    marks = page.locator("dialog .in-force .unconfirmed")
    expect(marks).to_have_count(5)
    page.get_by_label("Equal final totals").select_option(label="The highest plus card wins")
    expect(marks).to_have_count(4)
    table = aki.look()
    assert (table["confirmed"], table["rules"]["final_tie"]) == (["final_tie"], "best_prize")
    page.goto(f"{server.url}/how/geier")
    expect(page.locator(".in-force .unconfirmed")).to_have_count(4)


def test_an_unconfirmed_tie_is_never_announced_as_simply_won(server, device):
    players = server.table("geier")
    for _ in range(15):
        for player in players:
            player.pick()
    page = sit(device(), players[0])
    expect(page.locator(".verdict h2")).to_have_text("A tie at the top")
    expect(page.locator(".verdict p")).to_have_count(4)
    expect(page.locator(".caution")).to_contain_text("Check the leaflet in your own box")


@pytest.mark.parametrize(("confirmed", "marks"), [([], 1), (["carry_over"], 0)])
def test_a_carry_over_is_marked_at_the_table_until_it_is_confirmed(
    server, device, confirmed, marks
):
    players = server.table("geier", confirmed=confirmed)
    for player in players:
        player.pick()
    page = sit(device(), players[0])
    expect(page.locator(".pot-cards .card")).to_have_count(2)
    expect(page.get_by_role("button", name="Unconfirmed rule: check")).to_have_count(marks)


def test_a_double_tap_on_play_does_not_open_the_next_player_s_hand(server, device):
    aki, ben, _ = server.table(names=["Aki", "Ben", "Chie"])
    page = sit(device(), aki, others=[ben])
    press(page, "I'm Aki: show my hand")
    page.evaluate("""() => new MutationObserver(() => {
        const buttons = [...document.querySelectorAll(".dock-notice button")]
        if (buttons.length) window.held ??= buttons.every((button) => button.disabled)
    }).observe(document.body, {subtree: true, childList: true})""")
    pick(page)
    press(page, "I'm Ben: show my hand")
    assert page.evaluate("held")
    assert hand(page) == ben.look()["view"]["hand"]


def test_quick_changes_of_the_rules_all_count_and_a_bad_number_keeps_the_dialog(server, device):
    aki = server.create()
    page = sit(device(), aki)
    press(page, "Change the rules")
    number = page.get_by_label("Bullheads that end the game")
    number.fill("0")
    press(page, "Done")
    assert number.evaluate("field => field.validationMessage") == "Type a number from 1 to 10000."
    number.fill("４０")
    page.get_by_label("Professional").click()
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)
    rules = aki.look()["rules"]
    assert (rules["end_score"], rules["both_ends"]) == (40, True)


def test_a_browser_that_blocks_storage_is_told_why_it_cannot_start_a_game(site, device):
    page = device()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('blocked') }")
    page.goto(f"{site}/")
    press(page, "Play with bots")
    expect(page.locator(".toasts")).to_contain_text("This browser blocks site data")
