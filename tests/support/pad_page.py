"""A score pad in a browser."""

from playwright.sync_api import expect

from tests.support.tapping import press


def opened(device, keeper, **options):
    page = device(**options)
    page.goto(keeper.link_for_writing)
    return page


def expect_totals(page, *totals):
    expect(page.locator(".pad-totals .total")).to_have_text([str(total) for total in totals])


def type_round(page, *scores):
    press(page, "Type bullheads")
    for field, score in zip(page.locator("dialog input").all(), scores, strict=True):
        field.fill(str(score))
    press(page, "Save")
