"""The pad and the referee on the narrowest phone, at a full table of long Japanese names."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.legibility import LONG_NAMES, NARROW_PHONE, illegible
from tests.support.pad_page import opened
from tests.support.pads import Keeper, entry

IN_THE_HAND = {"size": NARROW_PHONE, "language": "ja", "hurried": True}


def test_a_full_pad_and_its_editors_can_be_read(device, site):
    rounds = [entry("scores", scores=[(seat + n) % 10 for seat in range(10)]) for n in range(7)]
    page = opened(device, Keeper(site, players=LONG_NAMES).append(*rounds), **IN_THE_HAND)
    expect(page.locator(".entry")).to_have_count(7)
    assert illegible(page) == []
    for way in page.locator(".ways button").all()[:2]:
        way.click()
        # All 104 cards are in sight at once, which leaves each less than a finger's width.
        assert [fault for fault in illegible(page) if "button.pick" not in fault] == []
        page.keyboard.press("Escape")


def test_the_referee_tells_a_family_apart(device, site):
    page = device(**IN_THE_HAND)
    names = urlencode([("name", name) for name in LONG_NAMES[:6]])
    for position in ("pot=6_3&cards=1_2_3_4_5_6", "totals=9_9_8_1_-2_3"):
        page.goto(f"{site}/referee?{position}&{names}")
        expect(page.locator(".decision")).to_be_visible()
        assert illegible(page) == []
