"""The pad under second taps, stray keys, reloads and a browser that forgets."""

import json

from playwright.sync_api import expect

from tests.support.browser import everywhere
from tests.support.pad_page import expect_totals, opened, type_round
from tests.support.pads import Keeper, entry
from tests.support.tapping import drum, press, press_twice, tap

FIVE = ("Aki", "Ben", "Chie", "Dai", "Emi")


def test_a_double_tap_acts_once_and_undo_has_a_redo_that_outlasts_a_reload(device, site):
    keeper = Keeper(site, players=FIVE)
    page = opened(device, keeper, size=(390, 720))
    type_round(page, 1, 0, 0, 0, 0)
    press(page, "Tap cards taken")
    tap(page, "bulls", 55)
    press_twice(page, "Save so far")
    expect_totals(page, 8, 0, 0, 0, 0)
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Record")
    expect(page.locator("dialog .caution")).to_contain_text("Round 2 is still being played")
    press(page, "Close")

    press_twice(page, "Undo")
    expect(page.locator(".toasts")).to_have_text("Undone: Round 2")
    expect_totals(page, 1, 0, 0, 0, 0)
    assert len(keeper.entries()) == 1
    page.reload()
    press(page, "Redo")
    expect_totals(page, 8, 0, 0, 0, 0)
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()


@everywhere
def test_enter_goes_to_the_next_field_and_a_field_adds_up(device, site):
    page = device()
    page.goto(f"{site}/pad?game=geier")
    page.get_by_label("Player 1", exact=True).press("Enter")
    expect(page.get_by_label("Player 2", exact=True)).to_be_focused()
    page.get_by_label("Player 3", exact=True).fill("Chie")
    page.reload()
    expect(page.get_by_label("Player 3", exact=True)).to_have_value("Chie")
    press(page, "Start scoring")
    press(page, "Type totals")
    page.keyboard.type("5＋３+1\n7")
    expect(page.locator("dialog output").first).to_have_text("= 9")
    # A phone's number pad has neither sign.
    press(page, "Add another number: B")
    page.keyboard.type("2")
    press(page, "Plus or minus: B")
    page.keyboard.type("\n\n")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect_totals(page, "+9", "+5", 0)


def test_quick_taps_enter_a_turn_with_its_carried_card_a_guess_and_a_note(device, site):
    keeper = Keeper(site, "geier", FIVE[:3], edition="amigo")
    keeper.append(entry("deal"), entry("turn", prize=6, cards=[1, 1, 1]))
    page = opened(device, keeper)
    press(page, "Enter turn 2")
    expect(page.locator("dialog .carried")).to_contain_text("+6")
    tap(page, "prizes", "+3")
    numbers = page.locator(".picker.numbers .pick")
    drum(page, numbers.nth(14), numbers.nth(14), numbers.nth(4))
    expect(page.locator(".remarks")).to_contain_text("Chie takes +9")
    page.get_by_text("Guess and note", exact=True).click()
    page.get_by_label("Guess for Ben").fill("16")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 15")
    page.get_by_label("Guess for Ben").fill("１４")
    page.get_by_label("Note", exact=True).fill("<b>a bluff")
    page.reload()
    press(page, "Enter turn 2")
    press(page, "Save")
    expect_totals(page, 0, 0, "+9")
    expect(page.locator(".entry-note")).to_have_text("Aki guessed: Ben 14Aki's note: <b>a bluff")
    assert keeper.look("/record")["rounds"][0]["turns"][1] == {
        "prize": 3,
        "cards": [15, 15, 5],
        "notes": [{"seat": 0, "guess": [None, 14, None], "text": "<b>a bluff", "shared": False}],
    }


def test_a_tie_asks_for_the_cards_and_followers_come_along_to_the_next_game(device, site):
    keeper = Keeper(site, "geier", edition="amigo", final_tie="best_prize")
    keeper.append(entry("scores", scores=[20, 20]))
    page, follower = opened(device, keeper), device()
    follower.goto(keeper.link)
    expect(page.locator(".verdict h2")).to_have_text("A tie at the top")
    page.get_by_label("Ben's highest plus card").select_option("+10")
    expect(page.locator(".verdict h2")).to_have_text("Ben wins!")

    press_twice(page, "Play again")
    expect_totals(page, 0, 0)
    follower.get_by_role("link", name="Go to the next game").click()
    expect_totals(follower, 0, 0)
    assert follower.url == page.url != keeper.link
    assert len(json.loads(page.evaluate("localStorage['seeno.pads']"))) == 2

    press(page, "Settings")
    press(page, "Delete this pad")
    press(page, "Delete this pad")
    page.wait_for_url(f"{site}/pad")
    follower.reload()
    press(follower, "Remove from this device")
    expect(follower.locator(".pad-list li")).to_have_count(1)
    press(follower, "Remove from this device")
    expect(follower.locator(".pad-list li")).to_have_count(0)


def test_the_saved_link_brings_a_pad_back_after_the_browser_has_cleared_its_storage(device, site):
    page = device()
    page.add_init_script("navigator.storage.persist = async () => { window.askedToKeep = true }")
    page.goto(f"{site}/pad")
    press(page, "Start scoring")
    saved = page.locator(".link-to-keep").get_by_label("Link").input_value()
    assert page.evaluate("window.askedToKeep")
    press(page, "Got it")
    page.reload()
    expect_totals(page, 0, 0, 0)
    expect(page.locator(".link-to-keep")).to_have_count(0)

    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.reload()
    expect(page.get_by_text("To write on it, open its link for writing.")).to_be_visible()
    page.goto(saved)
    type_round(page, 1, 2, 3)
    expect_totals(page, 1, 2, 3)
    expect(page.locator(".link-to-keep")).to_have_count(0)


def test_what_the_first_release_left_in_a_browser_is_all_still_there(device, site):
    keeper = Keeper(site, "geier")
    setup = {key: keeper.look()["setup"][key] for key in ("players", "rules", "confirmed")}
    rename = {"id": "k1", "old": setup, "new": {**setup, "players": ["Aki", "Chie"]}}
    deal = {"id": "d", "kind": "deal", "start": []}
    begin = {"was": [], "after": None, "before": None, "id": "k2", "now": [deal]}
    place = '["turn",{"was":[],"after":"d","before":null}]'
    draft = {"kind": "turn", "typed": ["", ""], "taken": [[], []], "start": [None] * 4}
    draft |= {"prize": 6, "cards": [4, None], "take": [], "aim": 1}
    kept = {"code": keeper.code, "token": keeper.token, "game": "geier", "seen": 1}
    stored = {
        "seeno.pads": [{**kept, "players": ["Aki", "Ben"]}],
        f"seeno.pad.{keeper.code}.outbox": [{"edit": rename}, {"edit": begin}],
        f"seeno.pad.{keeper.code}.draft": [place, draft],
    }
    page = device()
    page.goto(f"{site}/pad")
    for name, value in stored.items():
        page.evaluate("item => localStorage.setItem(...item)", [name, json.dumps(value)])
    page.goto(keeper.link)
    press(page, "Enter turn 1")
    tap(page, "numbers", 5)
    press(page, "Save")
    expect(page.locator(".entry-says")).to_contain_text("Chie takes +6")
