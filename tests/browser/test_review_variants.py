"""What the review page says under a marker, in a tournament, and after a win is given up."""

from playwright.sync_api import expect

from tests.browser.test_review import COMPILING, FAST, is_sound, upload
from tests.support.coach import THROWN_AWAY, cut, record_of
from tests.support.tapping import press


def test_the_stepper_shows_the_marker_and_the_coach_says_how_it_searched(device, site):
    page = device(prefs=FAST)
    upload(page, site, cut(record_of("nimmt", 2, even_odd=True), 2, hands_of=[0]))
    press(page, "P1")
    expect(page.locator(".about-figures")).to_contain_text("at random", timeout=COMPILING)
    expect(page.locator(".study-board .row-marker")).to_have_count(1)
    assert is_sound(page)


def test_what_follows_a_win_given_up_is_not_put_down_to_luck(device, site):
    page = device(prefs=FAST)
    upload(page, site, THROWN_AWAY)
    press(page, "Aki")
    expect(page.locator(".key-decision").first).to_contain_text("certain win", timeout=COMPILING)
    page.get_by_role("button", name="See the table").first.click()
    expect(page.locator(".viewer-verdict")).to_contain_text("Gave up a certain win")
    expect(page.locator(".viewer-verdict")).to_contain_text("worse than this choice could expect")
    expect(page.locator(".viewer-verdict")).not_to_contain_text("luck")
