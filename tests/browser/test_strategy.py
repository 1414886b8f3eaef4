from playwright.sync_api import expect

from seeno.study.strategy.examples import examples
from tests.support.browser import SMALL_PHONE, axe_violations, everywhere, scrolls_sideways


@everywhere
def test_a_lesson_is_played_through_and_stays_finished(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/strategy?game=geier")
    page.get_by_role("button", name="The card that is sure").click()
    page.get_by_role("button", name="Try it").press("Enter")
    *holding, failing = examples("sure_card")
    for number, example in enumerate(holding, 1):
        expect(page.locator("h1")).to_contain_text(f"{number} of 4")
        page.locator(f'[data-move="{example.moves[0].move}"]').press("Enter")
        page.locator(".retry-side > .primary").press("Enter")
        expect(page.locator(".puzzle-result.success")).to_contain_text("is sure")
        page.get_by_role("button", name="Next").press("Enter")
    expect(page.locator(".tip-position > .caution")).to_contain_text("Here the tip is wrong")
    page.get_by_role("button", name="Show the answer").press("Enter")
    expect(page.locator(".puzzle-result")).to_contain_text(f"use the {failing.moves[0].move} now")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="How much does it help?").press("Enter")
    page.reload()
    expect(page.get_by_text("No tip is a sure way to win")).to_be_visible()
    puzzles = page.get_by_role("link", name="Practise with puzzles")
    expect(puzzles).to_have_attribute("href", "puzzles?game=geier&habit=spends_sure")
    page.go_back()
    expect(page.locator(".lesson.passed")).to_have_text(["3The card that is sure"])
