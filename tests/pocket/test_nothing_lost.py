"""The browser's storage, in a real browser. `SEENO_KILLS=100` kills each tab that often."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import axe_violations, launch_options
from tests.support.pad_page import expect_totals, type_round
from tests.support.pocket import install, wait_for_python
from tests.support.pocket_storage import store_as_first_released, stored, try_to_store
from tests.support.released import FIXTURES
from tests.support.site_nav import find_tool, go_home
from tests.support.table_page import hand, pick
from tests.support.tapping import press

pytestmark = pytest.mark.pocket

KILLS = int(os.environ.get("SEENO_KILLS", "3"))
DRIVER = Path(__file__).with_name("driving.js").read_text("utf-8")
RELEASED = FIXTURES / "pocket-1"


@pytest.fixture
def page(new_device, host):
    page = new_device(hurried=True)
    install(page, host)
    host.stop()
    return page


def start_game(page):
    """Hol's der Geier, where every move is a card."""
    press(page, "Play with bots")
    expect(page.locator(".prompt.yours")).to_be_visible()
    return page.url


def start_pad(page, host):
    find_tool(page, "pad").click()
    press(page, "Start scoring")
    page.wait_for_url(re.compile(r"/pad/\w+"))
    return page.url


def own_moves(page, url):
    [log] = [row["text"] for row in stored(page)["rows"] if row["key"] == f"table/{url[-5:]}"]
    entries = [json.loads(line)[1] for line in log.split("\n")]
    return [entry["move"] for entry in entries if entry["do"] == "pick" and entry["seat"] == 0]


def number_in(line):
    """The card or the count of entries that the driver has logged, or 0 for any other line."""
    return int(line.text.split()[1]) if line.type == "info" else 0


def drive_and_kill(context, url, rng, above=0):
    """What the tab had shown as made when it was killed, soon after a number over ``above``."""
    page, shown = context.new_page(), []
    page.on("console", lambda line: line.type == "info" and shown.append(number_in(line)))
    page.goto(url)
    wait_for_python(page)
    with page.expect_console_message(lambda line: number_in(line) > above):
        page.evaluate(f"{DRIVER}; drive()")
    page.wait_for_timeout(rng.uniform(0, 400))
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://kill")
    page.close()
    return shown


@pytest.mark.timeout(0)
def test_a_tab_that_is_killed_has_stored_every_move_that_it_showed(page, host):
    rng, context, seen, before = Random(1), page.context, 0, None
    for _ in range(KILLS):
        if before is None or len(before) > 6:
            page.goto(f"{host.url}/")
            url, before = start_game(page), []
            page.goto(f"{host.url}/licences.txt")  # It can read the storage, and runs nothing.
        shown = drive_and_kill(context, url, rng)
        moves = own_moves(page, url)
        assert moves[: len(before) + len(shown)] == before + shown
        assert len(moves) <= len(before) + len(shown) + 1
        before, seen = moves, seen + len(shown)
    page.goto(url)
    assert sorted(hand(page)) == sorted(set(range(1, 16)) - set(before))
    print(f"{KILLS} kills, {seen} moves shown, none lost")


@pytest.mark.timeout(0)
def test_a_tab_that_is_killed_has_stored_every_entry_that_it_showed(page, host):
    rng, written, seen = Random(2), None, 0
    for _ in range(KILLS):
        if written is None or written > 30:
            page.goto(f"{host.url}/")
            url, written = start_pad(page, host), 0
            page.goto(f"{host.url}/licences.txt")
        shown = max(drive_and_kill(page.context, url, rng, above=written))
        [row] = [row for row in stored(page)["rows"] if row["key"].endswith(url[-10:])]
        entries = len(json.loads(json.loads(row["text"])["body"])["entries"])
        assert entries >= shown > written
        written, seen = entries, seen + shown - written
    page.goto(url)
    expect(page.locator(".entry:not(.unsent)").nth(written - 1)).to_be_visible()
    print(f"{KILLS} kills, {seen} entries shown, none lost")


def test_a_game_opens_after_the_whole_browser_was_killed(chromium, host, tmp_path):
    def launch():
        profile = chromium.browser_type.launch_persistent_context(tmp_path, **launch_options())
        return profile.new_page()

    page = launch()
    install(page, host)
    host.stop()
    url = start_game(page)
    card = pick(page)
    expect(page.locator(".hand .card")).to_have_count(14)
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={tmp_path}" in " ".join(process.cmdline()):
                for each in (process, *process.children(recursive=True)):
                    each.kill()
    page = launch()
    page.goto(url)
    assert set(range(1, 16)) - set(hand(page)) == {card}
    page.context.close()


def test_two_tabs_play_one_game_and_keep_one_pad(page, host):
    other = page.context.new_page()
    other.goto(start_game(page))
    for left, tab in zip((14, 13, 12), (page, other, page), strict=True):
        expect(tab.locator(".prompt.yours")).to_be_visible()
        pick(tab)
        for each in (page, other):
            expect(each.locator(".hand .card")).to_have_count(left)
    assert own_moves(page, page.url) == [1, 2, 3]

    page.go_back()
    other.goto(start_pad(page, host))
    type_round(page, 1, 2, 3)
    expect_totals(other, 1, 2, 3)
    type_round(other, 10, 0, 0)
    expect_totals(page, 11, 2, 3)


def test_full_storage_is_named_and_the_move_goes_in_once_there_is_room(page, host):
    devtools = page.context.new_cdp_session(page)
    origin = {"origin": page.evaluate("location.origin")}
    used = devtools.send("Storage.getUsageAndQuota", origin)["usage"]
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": used + 1_000_000})
    url = start_game(page)
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    # Chromium remembers how much room there was, until something larger does not fit.
    assert try_to_store(page, 2_000_000) == "QuotaExceededError"
    card = pick(page)
    expect(page.get_by_text("storage is full").first).to_be_visible()
    assert (len(hand(page)), own_moves(page, url)) == (15, [])
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    expect(page.locator(".hand .card")).to_have_count(14)
    assert own_moves(page, url) == [card]
    expect(page.locator(".pocket-strip")).to_be_empty()


def test_refused_storage_is_named_and_the_referee_and_practice_still_work(page):
    wait_for_python(page)
    refuse = "() => { throw new DOMException('', 'SecurityError') }"
    page.workers[0].evaluate(f"() => {{ IDBFactory.prototype.open = {refuse} }}")
    press(page, "Play with bots")
    expect(page.get_by_text("does not let Seeno save just now")).to_be_visible()
    find_tool(page, "practice").click()
    expect(page.get_by_role("button", name="Start")).to_be_visible()


def test_a_backup_moves_games_pads_and_settings_to_another_device(new_device, host):
    old, new = new_device(hurried=True, prefs={"name": "あき👨‍👩‍👧"}), new_device(hurried=True)
    for page in (old, new):
        install(page, host)
    host.stop()
    start_game(old)
    card = pick(old)
    expect(old.locator(".hand .card")).to_have_count(14)
    old.go_back()
    pad = start_pad(old, host)
    type_round(old, 1, 2, 3)
    expect_totals(old, 1, 2, 3)
    go_home(old)
    press(old, "Back up and restore")
    with old.expect_download() as saved:
        press(old, "Save a backup")

    press(new, "Back up and restore")
    for file, told in [
        (FIXTURES / "version-1/GEIER.json", "not a Seeno backup"),
        (saved.value.path(), "added or brought up to date: 2"),
        (saved.value.path(), "Already here: 2"),
    ]:
        with new.expect_file_chooser() as chooser:
            new.locator("dialog input[type=file]").click()
        chooser.value.set_files(file)
        expect(new.locator("dialog")).to_contain_text(told)
    assert axe_violations(new) == []
    new.keyboard.press("Escape")
    expect(new.get_by_label("Name")).to_have_value("あき👨‍👩‍👧")
    new.locator(".saved-game a").click()
    assert set(range(1, 16)) - set(hand(new)) == {card}
    new.goto(pad)
    type_round(new, 1, 0, 0)
    expect_totals(new, 2, 2, 3)


def test_what_the_first_pocket_site_stored_opens(new_device, host):
    page, kept = new_device(), json.loads((RELEASED / "storage.json").read_bytes())
    page.goto(f"{host.url}/licences.txt")
    store_as_first_released(page, kept)
    install(page, host)
    expect(page.locator(".saved-game")).to_have_count(3)
    page.locator(".saved-game a", has_text="Resume").first.click()
    assert hand(page)
    page.go_back()
    find_tool(page, "pad").click()
    page.locator(".pad-list a").click()
    expect_totals(page, 12, 3, 0)
