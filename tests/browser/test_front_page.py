"""The front page and the how-to-play."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import everywhere


@everywhere
@pytest.mark.parametrize("language", ["en", "ja"])
def test_each_tool_has_the_name_of_its_page_and_keeps_its_part_marked(device, site, language):
    page = device(language=language, hurried=True)
    page.goto(f"{site}/")
    expect(page.locator(".tile").first).to_have_class("tile nimmt")
    marked = page.locator(".site-nav [aria-current]")
    for part, tools in (("cards", (0, 1, 2)), ("learn", (2, 3, 4, 5))):
        page.locator(f".site-nav [href={part}]").click()
        expect(marked).to_have_attribute("href", part)
        for index in tools:
            tile = page.locator(".tool").nth(index)
            name = tile.locator("strong").inner_text()
            tile.click()
            expect(page.locator("h1")).to_have_text(name)
            expect(marked).to_have_attribute("href", part)
            page.go_back()


@everywhere
def test_a_solo_player_gives_a_name_and_it_is_remembered(device, site):
    page = device()
    page.goto(f"{site}/")
    page.get_by_label("Name", exact=True).fill(" Hana ")
    page.get_by_role("button", name="Play with bots").first.click()
    expect(page.locator(".players")).to_contain_text("Hana")
    page.goto(f"{site}/")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Hana")


@everywhere
def test_the_how_to_play_teaches_the_rule_of_the_player_s_own_box(device, site):
    page = device()
    page.goto(f"{site}/how/geier")
    lessons = page.locator(".lesson h2")
    expect(lessons.nth(4)).to_have_text("Nobody left? Carry over")
    page.get_by_label("When nobody takes the pot").select_option(label="It is thrown away")
    expect(lessons.nth(4)).to_have_text("Nobody left? It is thrown away")
    expect(lessons).to_have_count(6)
    expect(page.locator(".sources a")).to_have_count(3)
