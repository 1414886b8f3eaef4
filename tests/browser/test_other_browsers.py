"""Browsers that are not here, played by Chromium as their makers describe them."""

import json

from playwright.sync_api import expect

from tests.support.server import play_out
from tests.support.table_page import hand, press, sit

LINE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 Safari Line/14.9.0"
WAKE_LOCK = """
window.locks = 0;
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  locks++;
  return { release: () => locks-- };
} } });
"""


def test_a_browser_inside_an_app_saves_a_file_by_a_plain_link(device, server):
    players = server.table("geier")
    play_out(players)
    page = sit(device(user_agent=LINE), players[0])
    with page.expect_download() as saving:
        press(page, "Record")
    assert saving.value.url.startswith(f"{server.url}/api/downloads/")
    assert json.loads(saving.value.path().read_text())["players"] == ["Aki", "Ben"]


def test_only_a_browser_that_is_too_old_is_told_so(device, site):
    page = device(language="ja")
    page.goto(f"{site}/")
    expect(page.locator(".tile").first).to_be_visible()
    expect(page.locator(".too-old")).to_be_hidden()

    def without_container_queries(route):
        styles = route.fetch().text().replace("container-type", "unknown-property")
        route.fulfill(body=styles, content_type="text/css")

    page.route("**/*.css", without_container_queries)
    page.reload()
    expect(page.locator(".too-old")).to_contain_text("このブラウザは古い")
    expect(page.locator(".too-old")).to_be_in_viewport()


def test_the_screen_stays_awake_during_a_game(device, server):
    page = device()
    page.add_init_script(WAKE_LOCK)
    hand(sit(page, server.table()[0]))
    page.wait_for_function("() => locks === 1")
    # A browser takes the lock away while the page is hidden, so it must be asked for anew.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks") == 1


def test_changing_the_language_keeps_the_focus(device, site):
    page = device()
    page.goto(f"{site}/")
    press(page, "Settings")
    page.get_by_role("radio", name="English").focus()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("group", name="言語")).to_be_visible()
    expect(page.get_by_role("radio", name="日本語")).to_be_focused()


def test_a_dialog_can_be_closed_while_the_connection_is_lost(device, server):
    page = sit(device(), server.table()[0])
    press(page, "Menu")
    page.context.set_offline(True)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("dialog .banner")).to_be_visible()
    page.get_by_role("button", name="Close").click(timeout=5000)
    expect(page.locator("dialog")).to_have_count(0)
