import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, SMALL_PHONE, axe_violations, everywhere, scrolls_sideways
from tests.support.coach import cut, record_of
from tests.support.server import play_out
from tests.support.table_page import sit
from tests.support.tapping import press

FAST = {"speed": "fast", "motion": "reduced"}
# The first answer may have to wait for the kernels to compile.
COMPILING = 200_000


def is_sound(page):
    return (axe_violations(page), scrolls_sideways(page)) == ([], False)


def upload(page, site, record):
    page.goto(f"{site}/review")
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": json.dumps(record).encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_a_hint_and_a_note_at_the_table_lead_to_the_review(device, server):
    aki, _ = players = server.table("geier", settings={"hints": True})
    page = sit(device(size=SMALL_PHONE, prefs=FAST), aki)
    press(page, "Hint")
    expect(page.locator(".coach-says")).to_contain_text("no single right card", timeout=COMPILING)
    press(page, "Draw one from the mix")
    expect(page.locator(".lot .card")).to_be_visible()
    assert is_sound(page)
    press(page, "Close")

    press(page, "Guess and note")
    page.get_by_label("Ben", exact=True).fill("16")
    page.get_by_label("A line for later").fill("<b>He goes high")
    press(page, "Save")
    expect(page.locator(".problem")).to_contain_text("from 1 to 15")
    assert is_sound(page)
    page.get_by_label("Ben", exact=True).fill("１５")
    press(page, "Save")
    expect(page.get_by_role("button", name="Guess and note (written)")).to_be_visible()

    page.goto(f"{server.url}/review?table={aki.code}")
    expect(page.locator(".no-coach")).to_contain_text("still being played")
    play_out(players)
    page.reload()
    expect(page.locator("h1")).to_have_text("Review for Aki")
    expect(page.locator(".opinion blockquote")).to_have_text("<b>He goes high")
    expect(page.locator(".opinion tbody")).to_contain_text("spot on")
    with page.expect_response("**/notes"):
        page.get_by_label("Share this with the others").check()
    assert "He goes high" in aki.spectator.get("record").text
    assert is_sound(page)


@everywhere
def test_a_file_is_reviewed_retried_and_played_on(device, site):
    page = device(size=LAPTOP, prefs=FAST)
    upload(page, site, cut(record_of("nimmt", 2, seed=9), 10))
    press(page, "P2")
    expect(page.locator(".key-decision")).to_have_count(3, timeout=COMPILING)
    expect(page.locator(".verdict h2").first).to_contain_text("bullheads behind the coach per")
    expect(page.locator(".ladder li")).to_have_count(6)
    expect(page.get_by_role("img", name="The chance of winning")).to_be_visible()
    expect(page.locator("section.panel .chart-names")).to_have_text(re.compile("Won|Lost"))
    expect(page.locator(".parts")).to_contain_text("Chance: the others' cards")
    where = page.locator(".key-decision h3").first.inner_text()
    played, better = page.locator(".key-decision .move > span").all_inner_texts()[:2]
    page.get_by_role("button", name="See the table").first.click()
    expect(page.locator(".viewer-controls strong")).to_contain_text(where)
    expect(page.locator(".viewer tr.played")).to_contain_text(played.strip())

    page.locator(".try-again").click()
    for move, answer in ((played, "Not this one"), (better, "a good choice")):
        number = int(move.split()[-1]) - move.startswith("Row")
        page.locator(f'[data-move="{number}"]').click()
        page.get_by_role("button", name=re.compile("^Choose")).click()
        expect(page.locator(".puzzle-result")).to_contain_text(answer)
    assert is_sound(page)
    page.go_back()

    page.get_by_label("Place in the game").press("End")
    press(page, "Turn before")
    press(page, "Play on from here")
    onward = page.locator(".verdict, .pick-prompt")
    onward.wait_for()
    while not page.locator(".verdict").count():
        page.locator("[data-move]").first.click()
        page.keyboard.press("Enter")
        press(page, "Skip")
        onward.wait_for()
    press(page, "Review this game")
    expect(page.locator("h1")).to_have_text("Review for P2")


@everywhere
def test_an_unfinished_round_without_the_hand_says_what_is_missing(device, site):
    page = device(language="ja", dark=True)
    upload(page, site, cut(record_of("nimmt"), 3, hands_of=[1]))
    press(page, "P1")
    expect(page.locator(".problem")).to_contain_text("P1の手札も記録にない")
    press(page, "P2")
    expect(page.locator("h1")).to_have_text("P2のふり返り", timeout=COMPILING)
    assert is_sound(page)


@everywhere
def test_the_referee_gives_advice_for_the_rows_on_its_page(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/referee?game=nimmt&rows=10_20_22_30_33.55.77.91")
    press(page, "Ask the coach")
    for card in (34, 78):
        press(page, str(card))
    press(page, "Get advice")
    expect(page.locator(".coach-says")).to_contain_text("would choose the 78", timeout=COMPILING)
    expect(page.locator(".coach-says")).to_be_in_viewport()
    assert is_sound(page)


@everywhere
def test_the_referee_never_advises_on_a_pot_without_its_carry_over(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/referee?game=geier&pot=9_-2")
    press(page, "Ask the coach")
    press(page, "Get advice")
    expect(page.locator("dialog .problem")).to_contain_text("holds a carry-over")
    page.locator("dialog textarea").fill("9: 5 5 7 7")
    press(page, "Get advice")
    expect(page.locator(".coach-says")).to_be_visible(timeout=COMPILING)


def test_the_referee_tells_the_coach_which_cards_are_already_taken(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/referee?game=nimmt&rows=10_20_22_30.55.77.91")
    press(page, "Ask the coach")
    for card in (31, 34, 78):
        press(page, str(card))
    page.get_by_role("radio", name="Already taken").check()
    for card in (31, 32, 33):
        page.locator("dialog .pick").get_by_text(str(card), exact=True).click()
    with page.expect_request("**/api/advise/nimmt") as asked:
        press(page, "Get advice")
    body = asked.value.post_data_json
    assert (body["hand"], body["seen"]) == ([34, 78], [31, 32, 33])
    expect(page.locator(".coach-says")).to_be_visible(timeout=COMPILING)
    assert is_sound(page)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_every_decision_fits_a_small_phone_even_with_two_tags_on_a_card(
    device, site, game, language
):
    page = device(size=SMALL_PHONE, language=language, prefs=FAST)
    upload(page, site, record_of(game, 2, seed=5))
    press(page, "P1")
    page.locator(".viewer-verdict").wait_for(timeout=COMPILING)
    slider = page.locator(".viewer-controls input")
    tags = set()
    for place in range(int(slider.get_attribute("max"))):
        slider.fill(str(place))
        tags.add(page.locator("tr.played .tag").count())
        spills = page.locator(".viewer-verdict").evaluate("(e) => e.scrollWidth > e.clientWidth")
        assert (spills, scrolls_sideways(page)) == (False, False), place
    assert 2 in tags
