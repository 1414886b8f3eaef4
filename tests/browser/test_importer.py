import re

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, axe_violations, everywhere
from tests.support.games import CASES
from tests.support.legibility import illegible


def choose(page, name):
    page.locator("input[type=file]").set_input_files(CASES / "sheets" / name)


@everywhere
def test_a_question_is_answered_and_the_reading_corrected_through_a_reload(site, device):
    page = device(size=SMALL_PHONE, hurried=True)
    page.goto(f"{site}/review")
    choose(page, "countdown.csv")
    understood = page.locator(".understood")
    expect(understood).to_contain_text("Aki, Ben, Chie")
    expect(page.locator(".verdict")).to_have_count(0)
    page.get_by_role("button", name=re.compile("Points left.*Aki 17, Ben 20, Chie 20")).click()
    expect(understood).to_contain_text("Points left")
    page.get_by_text("Correct this reading").click()
    page.get_by_label("Column C").select_option(label="Not used")
    expect(understood).to_contain_text("Aki, Chie")
    page.get_by_label("Name").first.fill("Mum")
    page.keyboard.press("Tab")
    expect(understood).to_contain_text("Mum, Chie")
    assert (illegible(page), axe_violations(page)) == ([], [])
    page.reload()
    expect(understood).to_contain_text("Mum, Chie")
    expect(page.locator(".standings")).to_contain_text("17")


@everywhere
def test_pasted_cells_that_are_refused_show_their_reading_and_can_be_mended(site, device):
    page = device(hurried=True)
    page.goto(f"{site}/review")
    page.get_by_role("button", name="Paste cells").click()
    cells = "round\tAki\tBen\n1\t40\t3\n2\t30\t1\n3\t5+3+1\t12"
    page.get_by_role("textbox").fill(cells)
    page.get_by_role("button", name="Read these cells").click()
    expect(page.get_by_role("alert")).to_contain_text("The game is already over")
    expect(page.locator("textarea")).to_have_value(cells)
    page.get_by_text("Correct this reading").click()
    page.locator(".importer summary", has_text="Rules").click()
    page.locator("[name=end_score]").fill("75")
    page.keyboard.press("Tab")
    expect(page.locator(".verdict")).to_contain_text("Ben wins")


@everywhere
def test_a_sheet_that_fits_only_a_variant_says_so_and_reads_under_it(site, device):
    page = device(size=SMALL_PHONE, hurried=True)
    page.goto(f"{site}/review")
    page.get_by_role("button", name="Paste cells").click()
    page.get_by_role("textbox").fill("start,Aki,Ben,take\n12 37 43 58,3,4,2 4")
    page.get_by_role("button", name="Read these cells").click()
    expect(page.get_by_role("alert")).to_contain_text("Did you play a variant?")
    page.get_by_role("button", name="Even/Odd").click()
    expect(page.locator(".understood")).to_contain_text("Even/Odd")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_text("Correct this reading").click()
    page.get_by_text("Rules and variants").click()
    page.get_by_role("checkbox", name="Even/Odd").click()
    expect(page.get_by_role("alert")).to_contain_text("A row is chosen here")


@everywhere
def test_differences_stand_apart_from_remarks_and_other_files_are_named(site, device):
    page = device(language="ja", hurried=True)
    page.goto(f"{site}/review")
    choose(page, "article-columns.csv")
    expect(page.locator(".importer .caution li")).to_have_count(2)
    expect(page.locator(".understood")).to_contain_text("重複した値 → 重なった数字")
    choose(page, "bgstats.json")
    expect(page.locator(".sheet-remarks")).to_contain_text("持ち点から引いていく")
    export = {"name": "a.json", "mimeType": "text/plain", "buffer": b'[{"score": 3}]'}
    page.locator("input[type=file]").set_input_files(export)
    expect(page.get_by_role("alert")).to_contain_text("別のアプリ")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("alert")).to_contain_text("another app")
    for name, kind, content, words in (
        ("a.jpg", "image/jpeg", b"\xff\xd8\xff" + bytes(2_200_000), "This is a picture"),
        ("a.json", "text/plain", b'{"format": "seeno-record"}', "The record is damaged"),
    ):
        file = {"name": name, "mimeType": kind, "buffer": content}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("alert")).to_contain_text(words)
