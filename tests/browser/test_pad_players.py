from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, axe_violations, everywhere, scrolls_sideways
from tests.support.pad_page import expect_totals, type_round
from tests.support.tapping import press


@everywhere
def test_one_joins_and_one_leaves_a_pad_that_counts_down(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/pad")
    page.get_by_label("Down from 66").check()
    press(page, "Start scoring")
    type_round(page, 20, 2, 9)
    expect_totals(page, 46, 64, 57)

    press(page, "Add or drop a player")
    press(page, "Add a player")
    page.get_by_label("Player", exact=True).fill("Dai")
    press(page, "Average 10")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    press(page, "Save")
    expect_totals(page, 46, 64, 57, 56)
    press(page, "Undo")
    expect_totals(page, 46, 64, 57)
    press(page, "Redo")
    press(page, "Add or drop a player")
    press(page, "Leaves: B")
    type_round(page, 50, 11, 3)
    expect_totals(page, "−4", 64, 46, 53)
    expect(page.locator(".verdict h2")).to_have_text("Dai wins!")

    press(page, "Play again")
    expect_totals(page, 66, 66, 66)
    expect(page.locator(".pad-totals .name")).to_have_text(["A", "C", "Dai"])
