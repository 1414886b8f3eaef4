"""A player: becoming one, their page, and taking them to another device."""

import json

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, axe_violations, everywhere, scrolls_sideways
from tests.support.coach import record_of
from tests.support.server import play_out
from tests.support.table_page import sit
from tests.support.tapping import press, press_twice

FAST = {"speed": "fast", "motion": "reduced"}
# The first review may have to wait for the kernels to compile.
COMPILING = 200_000


def begin(page, site, name):
    page.goto(f"{site}/you")
    page.get_by_label("Your name").fill(name)
    press_twice(page, "Start")
    expect(page.locator("h1")).to_have_text(f"{name}'s progress")


def give(page, name, content):
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


@everywhere
def test_a_file_counts_shows_its_habits_and_comes_back_from_a_backup(device, site):
    page = device(size=SMALL_PHONE, prefs=FAST)
    begin(page, site, "<b>P1")
    page.goto(f"{site}/review")
    record = {**record_of("geier", 2, seed=2, rounds=2), "players": ["<b>P1", "P2"]}
    give(page, "game.json", json.dumps(record).encode())
    press(page, "Count it for <b>P1")
    press(page, "<b>P1's progress")
    expect(page.locator(".played-game")).to_contain_text("per choice", timeout=COMPILING)
    expect(page.locator(".level")).to_contain_text("3 more games")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)

    position = page.locator(".own-positions a").first
    where = position.inner_text().rpartition(", ")[2]
    position.click()
    expect(page.locator(".viewer")).to_contain_text(where)
    expect(page.locator(".viewer .verdict-name")).to_have_class("verdict-name faulted")
    page.go_back()

    press(page, "Save or restore a file")
    with page.expect_download() as download:
        press(page, "Save everything")
    backup = download.value.path().read_text("ascii")
    give(page, "again.json", backup.encode("utf-16"))
    expect(page.locator("body > .toasts")).to_contain_text("Games that counted already: 1.")
    for _ in range(2):
        press(page, "Delete everything")
    page.get_by_text("I have played on another device").click()
    give(page, "cut.json", backup[:-9].encode())
    expect(page.locator(".problem")).to_contain_text("cut short")
    give(page, "whole.json", backup.encode())
    expect(page.locator(".played-game")).to_have_count(1)


def test_an_earlier_game_is_claimed_and_the_phrase_carries_it_to_another_device(device, server):
    earlier = server.table("geier", names=("Akki", "Ben"))
    page = sit(device(prefs=FAST), earlier[0])
    play_out(earlier)
    expect(page.get_by_role("button", name="Keep my progress")).to_be_visible()
    begin(page, server.url, "Aki")
    press(page, "Add earlier games")
    expect(page.get_by_label("As Akki: 1 game")).to_be_checked()
    press(page, "Count them")
    expect(page.locator(".played-game")).to_contain_text("Against Ben")
    expect(page.locator(".earlier")).to_have_count(0)
    press(page, "Another device, recovery phrase")
    expect(page.locator(".phrase li")).to_have_count(8)
    words = page.locator(".phrase li").all_inner_texts()

    other = device(prefs=FAST)
    other.goto(f"{server.url}/you")
    other.get_by_text("I have played on another device").click()
    phrase = other.get_by_label("Your recovery phrase")
    phrase.fill(" ".join(words[1:]))
    press(other, "Find my progress")
    expect(other.locator(".problem")).to_contain_text("this has 7")
    phrase.fill(", ".join(words).upper())
    press(other, "Find my progress")
    expect(other.locator(".played-game")).to_have_count(1)

    # There a seat with the player's name counts unasked.
    later = server.table("geier")
    with other.expect_response("**/player"):
        sit(other, later[0])
    play_out(later)
    press(other, "Aki's progress")
    expect(other.locator(".played-game")).to_have_count(2)
