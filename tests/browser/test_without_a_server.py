"""What the pocket site leaves out, and what it says instead."""

import re

import pytest
from playwright.sync_api import expect

from seeno.text import Message
from tests.support.browser import axe_violations, pocket_only
from tests.support.legibility import NARROW_PHONE, illegible
from tests.support.site_nav import find_tool, go_home
from tests.support.table_page import hand

pytestmark = pocket_only

UNTRUE = re.compile(
    "server|connection|wi-fi|invite|recovery|table code|QR|host|shared screen|expert|link for|clock"
    "|サーバー|接続|招待|復帰|テーブルのコード|ホスト|テレビ|名人|書きこみ用|制限",
    re.IGNORECASE,
)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_one_line_stands_for_all_that_needs_a_server(device, site, language):
    # A server on the same origin has stored its strongest level.
    page = device(size=NARROW_PHONE, language=language, hurried=True, prefs={"level": "expert"})

    def words(key):
        return Message(key).render(language)

    def press(key):
        page.get_by_role("button", name=words(key), exact=True).last.click()

    def check(shown, line="ui.needs_computer"):
        part = page.locator(shown).last
        expect(part.locator(".needs-computer")).to_have_text(words(line))
        assert UNTRUE.findall(part.text_content().replace(words(line), "")) == []
        assert (illegible(page), axe_violations(page)) == ([], [])

    page.goto(f"{site}/")
    check("main")
    press("home.friends_pocket")
    check("dialog")
    press("ui.close")
    press("home.choose_rules")
    check("main:has(.lobby)")
    expect(page.locator(".seat", has_text=words("game.level_hard"))).to_have_count(3)
    press("table.start")
    hand(page)
    press("table.menu")
    check("dialog")

    page.get_by_role("link", name=words("ui.home")).click()
    page.locator(".saved-game .icon-button").click()
    assert UNTRUE.findall(page.locator("dialog").inner_text()) == []
    page.locator("dialog .primary").click()
    page.go_back()
    expect(page.locator("h1")).to_have_text(words("table.cannot_open_pocket"))
    check("main")

    go_home(page)
    find_tool(page, "pad").click()
    press("pad.begin")
    check("main:has(.pad)", "pad.needs_computer")
    page.go_back()
    press("pad.delete")
    page.locator("dialog .primary").click()
    expect(page.locator(".pad-list")).to_have_count(0)
    page.go_forward()
    expect(page.get_by_role("alert")).to_have_text(words("pad.no_such_pad_pocket"))


def test_the_front_page_and_the_how_to_play_need_no_python(device, site):
    page = device()
    page.add_init_script("window.Worker = class { postMessage() {} }")
    page.goto(f"{site}/")
    page.get_by_role("link", name="How to play").last.click()
    expect(page.locator(".lesson h2").first).to_be_visible()
    page.go_back()
    for tool in ("practice", "paper"):
        find_tool(page, tool).click()
        expect(page.locator("main")).to_contain_text("Loading…")
        page.go_back()
