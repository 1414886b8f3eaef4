from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, axe_violations, everywhere, scrolls_sideways
from tests.support.pad_page import opened, type_round
from tests.support.pads import Keeper
from tests.support.tapping import press


@everywhere
def test_the_referee_takes_the_marker_and_carries_it_to_the_next_turn(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/referee?game=nimmt&rows=12_20.37.43.58&cards=15_16&even_odd=true")
    expect(page.locator(".ruling")).to_contain_text("which row has the marker")
    page.get_by_role("radio", name="Row 1").check()
    for name, row in (("A", "Row 2"), ("B", "Row 4")):
        expect(page.locator(".ruling")).to_contain_text(f"Which row does {name} take?")
        page.locator(".ruling").get_by_role("button", name=row).click()
    expect(page.locator(".steps")).to_contain_text("Row 2 has the marker")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    press(page, "Next turn")
    assert page.url.endswith("rows=12_20.15.43.16&marker=4&even_odd=true")


def test_the_pad_keeps_a_tournament_by_rounds(device, site):
    keeper = Keeper(site, deck="tactics", draft=True, tournament=True)
    page = opened(device, keeper, size=SMALL_PHONE)
    type_round(page, 3, 9)
    expect(page.locator(".ways")).to_contain_text("passes the ten cards")
    expect(page.get_by_role("button", name="Turn by turn")).to_have_count(0)
    type_round(page, 12, 1)
    expect(page.locator(".by-hand td mark")).to_have_text(["1", "9"])
