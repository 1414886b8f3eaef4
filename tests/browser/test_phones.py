"""What a finger does, and what Safari needs, as far as Chromium can show it."""

import re

from playwright.sync_api import expect

from tests.support.tapping import press, tap


def test_a_tap_beside_a_dialog_closes_it_and_presses_nothing_behind(device, site):
    page = device(has_touch=True, is_mobile=True)
    page.goto(f"{site}/")
    behind = page.get_by_role("button", name="日本語").bounding_box()
    press(page, "Settings")
    page.evaluate("scrollTo(0, 0); addEventListener('click', (e) => { hit = e.target.tagName })")
    page.touchscreen.tap(behind["x"] + behind["width"] / 2, behind["y"] + behind["height"] / 2)
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("window.hit") == "DIALOG"


def test_a_drag_that_leaves_a_dialog_keeps_it_open(device, site):
    page = device()
    page.goto(f"{site}/")
    press(page, "Play with friends")
    page.get_by_label("Your name").hover()
    page.mouse.down()
    page.mouse.move(2, 2)
    page.mouse.up()
    assert page.evaluate("document.querySelector('dialog')?.open")


def test_focus_is_ringed_for_keys_and_not_for_fingers(device, site):
    page = device(has_touch=True)
    page.goto(f"{site}/")
    page.get_by_role("button", name="Settings").tap()
    close = page.get_by_role("button", name="Close")
    # As Safari does by itself.
    close.evaluate("button => { button.blur(); button.focus({ focusVisible: true }) }")
    expect(close).to_have_css("outline-style", "none")
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    expect(close).to_have_css("outline-style", "solid")


def test_the_referee_goes_on_while_the_browser_refuses_to_change_the_address(device, site):
    page = device()
    page.goto(f"{site}/referee")
    page.evaluate("() => { history.replaceState = () => { throw new DOMException('Too often') } }")
    tap(page, "prizes", "+2")
    tap(page, "numbers", 4, 11)
    expect(page.locator(".decision")).to_contain_text("B takes +2")
    page.evaluate("delete history.replaceState")
    expect(page).to_have_url(re.compile("pot=2&cards=4_11"))
