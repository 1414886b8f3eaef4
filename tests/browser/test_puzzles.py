"""A sitting of puzzles on the real board."""

import re

from playwright.sync_api import expect

from seeno.study.puzzles.bank import bank
from tests.support.browser import SMALL_PHONE, axe_violations, everywhere, scrolls_sideways
from tests.support.table_page import press


def choose(page, move):
    page.locator(f'[data-move="{move}"]').click()
    press(page, "Choose")


@everywhere
def test_a_guest_with_a_stale_key_misses_one_and_solves_the_next(device, site):
    page = device(size=SMALL_PHONE)
    stale = '[{"key": "0000000000000000", "name": "Aki"}]'
    page.add_init_script(
        f"localStorage['seeno.players'] = localStorage['seeno.pocket.players'] = '{stale}'"
    )
    page.goto(f"{site}/puzzles?game=nimmt")
    result, tally, codes = page.locator(".puzzle-result"), page.locator(".puzzle-more"), []
    for misses in (True, False):
        expect(page.locator(".pick-prompt")).to_be_visible()
        codes.append(re.search(r"\?p=(\w+)", page.url)[1])
        puzzle = bank("nimmt")[codes[-1]].unpacked("nimmt")
        if misses:
            choose(page, puzzle.tempting)
            expect(result).to_contain_text("Not this one")
            page.reload()
        choose(page, puzzle.advice.favourite.move)
        expect(result).to_contain_text("a good choice")
        reason = puzzle.advice.option(puzzle.tempting).why[-1].render()
        expect(page.locator(".retry-side")).to_contain_text(reason)
        expect(tally).to_contain_text("0 of 1" if misses else "1 of 2")
        if misses:
            assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
            press(page, "Next puzzle")
    assert codes[0] != codes[1]
    expect(tally.get_by_role("link")).to_have_attribute("href", "you")
    page.goto(f"{site}/puzzles?p={codes[0][:-2]}")
    expect(page.get_by_role("alert")).to_contain_text("damaged or cut short")
