import json

from playwright.sync_api import expect

from seeno.records.reading import read_game
from tests.support.browser import HOME_NAME, SMALL_PHONE, axe_violations, scrolls_sideways
from tests.support.pad_page import expect_totals, opened, type_round
from tests.support.pads import Keeper, entry
from tests.support.tapping import press, tap


def test_a_game_is_scored_at_a_home_address_while_someone_follows(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site.replace('127.0.0.1', HOME_NAME)}/pad")
    page.get_by_label("Player 1", exact=True).fill("<i>Aki")
    press(page, "Remove player 3")
    press(page, "Start scoring")
    press(page, "Tap cards taken")
    follower = device(language="ja", dark=True)
    follower.goto(page.url)

    tap(page, "bulls", 55, 10)
    page.locator(".pile").last.click()
    tap(page, "bulls", 55, 22)
    expect(page.locator("dialog .toasts")).to_contain_text("<i>Aki already has that card")
    expect(page.locator(".pile-sum")).to_have_text(["10", "5"])
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.reload()
    press(page, "Tap cards taken")
    press(page, "Round over")
    expect(page.locator(".to-end")).to_have_text(["56 to go", "61 to go"])
    type_round(page, "５６", "")
    expect(page.locator(".verdict h2")).to_have_text("B wins!")

    expect_totals(follower, 66, 5)
    expect(follower.locator("button.entry")).to_have_count(0)
    assert axe_violations(follower) == []
    press(page, "Undo")
    expect_totals(page, 10, 5)


def test_a_correction_flags_what_no_longer_fits_until_that_is_corrected_too(device, site):
    keeper = Keeper(site, "geier")
    page = opened(device, keeper)
    press(page, "Turn by turn")
    assert page.url == keeper.link
    tap(page, "prizes", "+6")
    tap(page, "numbers", 4, 5)
    press(page, "Save")
    expect_totals(page, 0, "+6")
    keeper.append(entry("turn", prize=-2, cards=[7, 9]), entry("turn", prize=3, cards=[1, 2]))
    page.reload()

    page.locator("button.entry").first.click()
    page.locator("dialog .slot", has_text="Aki").click()
    tap(page, "numbers", 7)
    expect(page.locator(".remarks")).to_contain_text("One other entry will no longer fit")
    press(page, "Save")
    expect(page.locator(".entry.misfit")).to_contain_text("Aki cannot play 7")
    expect(page.locator(".entry.waiting")).to_have_count(1)
    assert axe_violations(page) == []

    page.locator(".entry.misfit").click()
    page.locator("dialog .slot", has_text="Aki").click()
    tap(page, "numbers", 4)
    press(page, "Save")
    expect_totals(page, "+4", "+3")
    press(page, "Record")
    buttons = page.locator("dialog .actions").first.get_by_role("button")
    for file_format in range(3):
        with page.expect_download() as saving:
            buttons.nth(file_format).click()
        assert read_game(saving.value.path(), "geier").replay.state.scores == (4, 3)
    press(page, "Step through and review")
    page.wait_for_url(f"{site}/review")
    expect(page.locator("main")).to_contain_text("Aki")


def test_a_turn_of_6_nimmt_asks_for_the_row(device, site):
    keeper = Keeper(site)
    page = opened(device, keeper)
    press(page, "Turn by turn")
    tap(page, "bulls", 10, 21, 30, 40, 21, 22)
    press(page, "Save")
    press(page, "Enter turn 1")
    tap(page, "bulls", 3, 50)
    page.locator("dialog").get_by_role("button", name="Row 2").click()
    press(page, "Save")
    expect_totals(page, 5, 0)
    assert keeper.look("/record")["rounds"] == [
        {"start": [10, 22, 30, 40], "turns": [{"cards": [3, 50], "take": [1]}]}
    ]


def test_entries_made_offline_outlast_a_reload_and_arrive_once(device, site):
    keeper = Keeper(site)
    page = opened(device, keeper)
    expect_totals(page, 0, 0)
    page.route("**/api/pads/**", lambda route: route.abort())
    type_round(page, 1, 2)
    type_round(page, 10, 20)
    expect(page.locator(".caution")).to_contain_text("2 entries are kept on this device")
    expect(page.locator(".entry.unsent")).to_have_count(2)

    # The first is stored now, but its answer is lost.
    page.route("**/edits", lambda route: (route.fetch(), route.abort()), times=1)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/api/pads/**")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect_totals(page, 11, 22)
    assert len(keeper.entries()) == 2


def test_a_stale_tab_shows_both_versions_and_lets_the_writer_choose(device, site):
    keeper = Keeper(site)
    page = opened(device, keeper)

    def clash(theirs, mine):
        press(page, "Type bullheads")
        keeper.append(entry("scores", scores=[theirs, 0]))
        page.locator("dialog input").first.fill(str(mine))
        press(page, "Save")
        expect(page.locator(".clash .bullheads")).to_have_text([str(theirs), "0", str(mine), "0"])

    clash(1, 2)
    page.reload()
    press(page, "Keep both")
    expect_totals(page, 3, 0)
    clash(4, 8)
    assert axe_violations(page) == []
    press(page, "Use mine")
    expect_totals(page, 11, 0)
    clash(16, 32)
    press(page, "Discard mine")
    expect_totals(page, 27, 0)


def test_settings_change_the_names_and_the_end_and_delete_the_pad(device, site):
    keeper = Keeper(site).append(entry("scores", scores=[30, 4]))
    page = opened(device, keeper)
    press(page, "Settings")
    page.get_by_label("Player 2").fill("aki")
    page.locator("[name=end_score]").fill("30")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Two players are called")
    page.get_by_label("Player 2").fill("Chie")
    press(page, "Save")
    expect(page.locator(".verdict h2")).to_have_text("Chie wins!")
    press(page, "Settings")
    press(page, "Delete this pad")
    press(page, "Delete this pad")
    page.wait_for_url(f"{site}/pad")
    page.goto(keeper.link)
    expect(page.get_by_role("alert")).to_contain_text("no such score pad")


def test_my_box_settles_a_tie_even_where_it_differs_and_the_game_goes_on_to_review(device, site):
    keeper = Keeper(site, "geier").append(entry("taken", taken=[[8], [3, 5]], open=True))
    box = {"confirmed": ["final_tie"], "rules": {"final_tie": "shared"}}
    page = opened(device, keeper, prefs={"box": box})
    page.locator(".next-entry").click()
    expect(page.locator(".remarks")).to_contain_text("12 prize cards are nobody's so far")
    press(page, "Round over")
    expect(page.locator(".verdict h2")).to_have_text("A tie at the top")
    press(page, "Use what I checked in my box")
    expect(page.locator(".verdict h2")).to_contain_text("Aki and Ben")
    setup = keeper.look()["setup"]
    assert (setup["rules"]["final_tie"], setup["confirmed"]) == ("shared", ["final_tie"])

    keeper = Keeper(site, "geier").append(
        entry("deal", start=[]), entry("turn", prize=6, cards=[4, 5])
    )
    page.goto(keeper.link_for_writing)
    page.route(f"{site}/review", lambda route: route.fulfill(body="", content_type="text/html"))
    press(page, "Record")
    press(page, "Step through and review")
    page.wait_for_url(f"{site}/review")
    assert json.loads(page.evaluate("sessionStorage['seeno.record.review']")) == keeper.look(
        "/record"
    )
