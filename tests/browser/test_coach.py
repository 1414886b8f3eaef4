"""The coach's own words on the referee's page."""

from playwright.sync_api import expect

from tests.browser.test_review import COMPILING
from tests.support.browser import SMALL_PHONE, everywhere
from tests.support.tapping import press


def ask_with(page, turns):
    page.locator("dialog textarea").fill(turns)
    press(page, "Get advice")


@everywhere
def test_the_coach_names_its_pot_refuses_another_and_forgets_the_turns_on_start_over(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/referee?game=geier&pot=6_8")
    press(page, "Ask the coach")
    page.locator("dialog select").select_option(label="2")
    ask_with(page, "6: 5 4")
    expect(page.locator("dialog .problem")).to_contain_text(
        "holds +8, but the table shows +6 and +8"
    )
    expect(page.locator(".coach-says")).to_have_count(0)
    ask_with(page, "6: 5 5")
    expect(page.locator(".coach-says")).to_contain_text("for a pot of +14", timeout=COMPILING)
    page.keyboard.press("Escape")
    press(page, "Start over")
    press(page, "Ask the coach")
    expect(page.locator("dialog textarea")).to_have_value("")
