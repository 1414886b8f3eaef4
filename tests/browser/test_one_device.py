"""An evening on one device, from the front page on. It is the same with a server and without."""

import pytest
from playwright.sync_api import expect

from seeno.records.reading import read_game
from tests.browser.test_review import COMPILING
from tests.support.browser import everywhere
from tests.support.pad_page import expect_totals, type_round
from tests.support.table_page import (
    finish_turn,
    hand,
    open_lobby,
    pick,
    play_to_the_end,
    press,
    totals,
)
from tests.support.tapping import press as press_last
from tests.support.tapping import tap

CALM = {"hurried": True, "reduced_motion": "reduce"}
# `refusal` is what the sheet will answer. A tap counts as recent while `recent` is set.
SHARE_SHEET = """
Object.assign(window, { shared: [], refusal: null, recent: true });
Object.defineProperty(navigator, "userActivation", { get: () => ({ isActive: recent }) });
navigator.canShare = ({ files }) => !files[0].name.endsWith(".xlsx");
navigator.share = async ({ files: [file] }) => {
  shared.push([file.type, await file.text()]);
  if (refusal) throw new DOMException("", refusal);
};
"""


def saved_scores(page, label, game):
    with page.expect_download() as saving:
        page.locator(".downloads").get_by_role("button", name=label).click()
    state = read_game(saving.value.path(), game).replay.state
    return dict(zip(state.players, state.scores, strict=True))


@everywhere
@pytest.mark.parametrize(("game", "rule"), [("nimmt", "After some rounds"), ("geier", None)])
def test_a_game_against_each_level_has_a_hint_a_record_a_rematch_and_a_review(
    device, site, game, rule
):
    page = open_lobby(device(**CALM), site, game)
    for seats, level in enumerate(("Easy", "Normal", "Hard"), 2):
        page.get_by_label("Bots' strength").select_option(label=level)
        press(page, "Add a bot")
        expect(page.locator(".seat")).to_have_count(seats)
        expect(page.locator(".seat").last).to_contain_text(level)
    press(page, "Change the rules")
    if rule:
        page.get_by_label(rule).click()
    expect(page.get_by_label("Allow hints")).to_be_checked()
    press(page, "Done")
    press(page, "Start the game")
    dealt = hand(page)
    press(page, "Hint")
    expect(page.locator(".coach-says")).to_be_visible(timeout=COMPILING)
    press(page, "Close")
    play_to_the_end(page)
    assert saved_scores(page, "Record", game) == totals(page)

    press(page, "Play again")
    assert len(hand(page)) == len(dealt)
    page.go_back()
    page.get_by_role("link", name="Review with the coach").click()
    expect(page.locator("h1")).to_have_text("Review for Aki", timeout=COMPILING)
    expect(page.locator(".study-hand .figure")).to_have_text(list(map(str, dealt)))
    expect(page.locator(".banner")).to_contain_text("The next game has started")


@everywhere
def test_one_device_is_passed_around_with_the_hands_hidden_between_players(device, site):
    page = open_lobby(device(**CALM), site, "nimmt")
    press(page, "Add a player")
    page.get_by_label("Their name").fill("Ben")
    page.keyboard.press("Enter")
    expect(page.locator(".seat")).to_have_count(2)
    press(page, "Start the game")
    hands = []
    for name in ("Aki", "Ben"):
        expect(page.locator(".dock-notice")).to_contain_text(f"Pass the device to {name}.")
        assert page.locator(".hand").count() == 0
        press(page, f"I'm {name}: show my hand")
        hands.append(hand(page))
        # Whoever comes back to the game must not find a hand open.
        page.go_back()
        page.get_by_role("link", name="Carry on with 6 nimmt!").click()
        expect(page.locator(".dock-notice")).to_contain_text(f"Pass the device to {name}.")
        assert page.locator(".hand").count() == 0
        press(page, f"I'm {name}: show my hand")
        pick(page, -1)
    finish_turn(page)
    expect(page.locator(".row .fresh").first).to_be_visible()
    expect(page.locator(".dock-notice")).to_be_visible()
    assert not set(hands[0]) & set(hands[1])


@everywhere
def test_a_pad_is_saved_in_each_format_stepped_through_and_deleted(device, site):
    page = device()
    page.goto(f"{site}/pad?game=geier")
    press_last(page, "Start scoring")
    press_last(page, "Turn by turn")
    tap(page, "prizes", "+6")
    tap(page, "numbers", 9, 9, 5)
    press_last(page, "Save")
    expect_totals(page, 0, 0, "+6")
    press_last(page, "Record")
    for label in ("Record", "CSV", "Excel"):
        assert saved_scores(page, label, "geier") == {"A": 0, "B": 0, "C": 6}
    press_last(page, "Step through and review")
    expect(page.locator(".viewer .place .figure")).to_have_text(["9", "9", "5"])
    page.go_back()
    page.reload()
    expect_totals(page, 0, 0, "+6")
    for name in ("Settings", "Delete this pad", "Delete this pad"):
        press_last(page, name)
    page.wait_for_url(f"{site}/pad")
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("no such score pad")


@everywhere
def test_a_phone_saves_through_its_share_sheet_and_downloads_what_that_refuses(device, site):
    page, downloaded = device(has_touch=True, is_mobile=True, hurried=True), []
    page.add_init_script(SHARE_SHEET)
    page.on("download", lambda download: downloaded.append(download.suggested_filename))
    page.goto(f"{site}/pad")
    press_last(page, "Start scoring")
    type_round(page, 1, 2, 3)
    expect_totals(page, 1, 2, 3)
    press_last(page, "Record")

    def has_shared(n):
        page.wait_for_function("n => shared.length === n", arg=n)
        expect(page.locator("[aria-busy]")).to_have_count(0)

    press_last(page, "CSV")
    has_shared(1)
    kind, text = page.evaluate("shared[0]")
    assert (kind, "1,2,3" in text) == ("text/csv", True)

    page.evaluate("recent = false")
    press_last(page, "CSV")
    expect(page.get_by_role("dialog", name="The file is ready")).to_contain_text(".csv")
    page.evaluate("recent = true; refusal = 'AbortError'")
    press_last(page, "Save or share")
    has_shared(2)

    page.evaluate("refusal = 'NotAllowedError'")
    for label in ("Record", "Excel"):
        with page.expect_download():
            press_last(page, label)
    has_shared(3)
    assert [name.rpartition(".")[2] for name in downloaded] == ["json", "xlsx"]
