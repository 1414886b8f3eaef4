import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from seeno.study.practice import paper
from seeno.study.practice.puzzle import Setting
from seeno.study.practice.questions import course
from tests.support.browser import SMALL_PHONE, axe_violations, everywhere, missing, scrolls_sideways

FORMATS = ("A4", "Letter")


def pages(page, size):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size, print_background=False)))


def show(page, kind):
    index = ("worksheet", "scores", "card", "setup").index(kind)
    page.locator(".choice").last.get_by_role("radio").nth(index).check()
    expect(page.locator(f".{kind}-sheet")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_the_ruling_card_the_set_up_and_the_score_sheet_are_one_page(device, site, game, language):
    page = device(size=SMALL_PHONE, language=language)
    page.goto(f"{site}/paper?game={game}&sheet=scores&players=6")
    for kind in ("card", "setup", "scores"):
        show(page, kind)
        assert not scrolls_sideways(page), kind
        # Letter is 18 mm shorter than A4, so it is the harder fit.
        for size in FORMATS if kind == "card" else ["Letter"]:
            assert pages(page, size) == 1, (kind, size)


@everywhere
def test_the_key_fits_its_worksheet_and_starts_on_a_page_of_its_own(device, site):
    page = device()
    page.goto(f"{site}/paper?game=geier&number=1234")
    questions = paper.worksheet(course("geier", Setting()), 1234, Setting())
    keys = [
        f"{'ABCD'[each.right]}: {each.choices[each.right].label.render()}" for each in questions
    ]
    expect(page.locator(".keys h3")).to_contain_text(keys)
    expect(page.locator(".questions > li")).to_have_count(len(keys))
    assert pages(page, "Letter") in (3, 4)
    # With one question left, both would fit a page many times over.
    page.evaluate("document.querySelectorAll('ol > li + li').forEach((item) => item.remove())")
    assert pages(page, "A4") == 2


@everywhere
def test_new_questions_get_a_new_number_and_the_address_brings_them_back(device, site):
    page = device()
    page.goto(f"{site}/paper?game=nimmt&number=1&lesson=bullheads")
    first = page.locator(".questions").inner_text()
    page.get_by_role("button", name="New questions").click()
    expect(page).to_have_url(re.compile(r"number=\d{4}"))
    second = page.locator(".questions").inner_text()
    page.reload()
    assert page.locator(".questions").inner_text() == second != first
    assert second.count("How many bullheads") == 12


def test_marks_follow_the_box_and_the_edition_and_every_paper_passes_axe(device, site):
    box = {"confirmed": ["carry_over", "zero_pot", "last_turn", "used_cards"], "rules": {}}
    page = device(dark=True, prefs={"box": box})
    page.goto(f"{site}/paper?game=geier")
    for kind in ("worksheet", "scores", "setup", "card"):
        show(page, kind)
        assert axe_violations(page) == [], kind
    expect(page.locator(".footnote")).to_contain_text("edition: equal final totals.")
    expect(page.get_by_role("radio", name="Möbius")).to_be_checked()
    page.get_by_role("radio", name="AMIGO").check()
    expect(page.locator(".footnote")).to_have_count(0)
    show(page, "setup")
    expect(page.locator(".sheet")).to_contain_text("2–5 players")
    expect(page.locator(".box")).to_contain_text(["shows a card by accident"])


@everywhere
def test_a_sheet_names_its_lesson_and_edition_and_its_number_can_be_typed_back(device, site):
    page = device()
    page.goto(f"{site}/paper?game=geier&edition=amigo&lesson=two_pairs&number=1234")
    header = page.locator(".worksheet-sheet > header")
    expect(header).to_contain_text(re.compile("AMIGO.*Lesson 4 .*Sheet 1234"))
    first = page.locator(".questions").inner_text()
    page.get_by_role("button", name="New questions").click()
    expect(page.locator(".questions")).not_to_have_text(first, use_inner_text=True)
    page.get_by_label("Sheet number").fill("１２３４")
    page.keyboard.press("Enter")
    expect(page.locator(".questions")).to_have_text(first, use_inner_text=True)
    show(page, "card")
    expect(page.locator(".card-sheet > header")).to_contain_text("AMIGO")


def test_the_key_s_heading_shares_its_page_with_the_first_answers(device, site):
    if not shutil.which("pdftotext"):
        missing("NOT run: pdftotext is missing. Install Poppler.")
    page = device(language="ja")
    page.goto(f"{site}/paper?game=geier&lesson=zero_pot&number=1234")
    expect(page.locator(".keys > li")).to_have_count(12)
    expect(page.locator(".sheet > header")).to_contain_text([re.compile("合計.*が0.*番号")] * 2)
    for size in FORMATS:
        told = subprocess.run(
            ["pdftotext", "-", "-"], input=page.pdf(format=size), capture_output=True
        )
        (first,) = [text for text in told.stdout.decode().split("\f") if re.search("· ?答え", text)]
        assert "の人へ" in first


def test_the_geier_score_sheet_keeps_five_facts_and_the_guesses_apart(device, site):
    page = device()
    page.goto(f"{site}/paper?game=geier&sheet=scores&players=2")
    expect(page.locator(".by-turn thead th")).to_have_text(
        ["Turn", "Pot", "Name", "Name", "Repeated numbers", "Taker", "Points received", "Guess"]
    )
    expect(page.locator(".by-turn tbody tr").first.locator("td")).to_have_count(7)
