from playwright.sync_api import expect

from tests.support.browser import LAPTOP, SMALL_PHONE, axe_violations, everywhere, scrolls_sideways
from tests.support.tapping import press, tap


@everywhere
def test_a_few_taps_settle_a_pot_and_the_link_holds_the_position(device, site):
    page = device(size=SMALL_PHONE)
    page.goto(f"{site}/referee")
    tap(page, "prizes", "+2", "−5")
    tap(page, "numbers", 4, 4, 11, 15)
    expect(page.locator(".decision")).to_have_text("C's 11 is the lowest left, so C takes −3.")
    expect(page.locator(".decision")).to_be_in_viewport()
    expect(page.locator(".steps > li")).to_have_count(4)
    expect(page.locator(".caution")).to_contain_text("carry-over")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)

    press(page, "Names and rules")
    page.get_by_label("Name of C").fill("<b>あき&_,")
    press(page, "Close")
    # The reader's own box throws pots away, which must not change the ruling.
    box = {"confirmed": ["carry_over"], "rules": {"no_taker": "discard"}}
    link = page.get_by_label("Link", exact=True).input_value()
    reader = device(language="ja", dark=True, prefs={"box": box})
    reader.goto(link)
    expect(reader.locator(".decision")).to_contain_text("<b>あき&_,の 11 がいちばん小さい")
    expect(reader.locator(".caution")).to_contain_text("持ち越し")


@everywhere
def test_the_referee_asks_for_the_row_and_goes_on_from_the_result(device, site):
    page = device()
    page.goto(f"{site}/referee?game=nimmt")
    tap(page, "bulls", 14, 12)
    for card in (37, 43, 58):
        press(page, "Next row")
        tap(page, "bulls", card)
    press(page, "Cards played")
    tap(page, "bulls", 3, 37, 44)
    expect(page.locator(".toasts")).to_contain_text("37 is already on the table")
    assert axe_violations(page) == []
    press(page, "See the ruling")
    page.locator(".ruling").get_by_role("button", name="Row 2").click()
    expect(page.locator(".decision")).to_contain_text("A takes row 2: 1 bullhead")
    assert page.url.endswith("?game=nimmt&rows=12_14.37.43.58&cards=3_44&take=2")
    press(page, "Next turn")
    assert page.url.endswith("?game=nimmt&rows=12_14.3.43_44.58")


@everywhere
def test_a_final_tie_is_told_under_each_rule(device, site):
    page = device(size=LAPTOP, dark=True)
    page.goto(f"{site}/referee")
    page.get_by_label("Final tie").check()
    for name, total in zip("ABC", ("１０", "10", "3"), strict=True):
        page.get_by_role("textbox", name=f"{name}'s total").fill(total)
    press(page, "Plus or minus: C's total")
    page.get_by_label("A's highest plus card").select_option("+7")
    expect(page.locator(".steps")).to_contain_text("It depends on the cards that A and B took")
    page.get_by_label("B's highest plus card").select_option("+9")
    expect(page.locator(".steps")).to_contain_text("Best prize card decides: B wins.")
    expect(page.locator(".decision")).to_have_text("A tie at the top")
    assert "totals=10_10_-3&best=7_9_x" in page.url
    assert axe_violations(page) == []


@everywhere
def test_the_keyboard_alone_enters_a_position(device, site):
    page = device(size=LAPTOP)
    page.goto(f"{site}/referee")
    page.locator(".picker.prizes .pick").first.focus()
    for key in ("End", "Enter", "Tab", "Enter", "ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("B's 10 is the highest, so B takes +10.")


@everywhere
def test_a_damaged_link_is_not_ruled_on_in_silence(device, site):
    page = device()
    page.goto(f"{site}/referee?game=geier&pot=6&cards=4_99_7")
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    expect(page.locator(".decision")).to_have_count(0)


def test_names_and_rules_outlast_the_next_turn_a_reload_and_the_final_tie_tab(device, site):
    page = device()
    names = "name=Aki&name=Ben&name=Chie&name=Dai"
    page.goto(f"{site}/referee?pot=6&cards=1_2_3_4&edition=amigo&final_tie=best_prize&{names}")
    expect(page.locator(".ruling")).to_contain_text("opens on this computer only")
    press(page, "Next turn")
    page.reload()
    page.get_by_label("Final tie").check()
    for name, total in {"Aki": "14", "Ben": "10+4", "Chie": "12", "Dai": "0"}.items():
        page.get_by_role("textbox", name=f"{name}'s total").fill(total)
    expect(page.locator(".decision")).to_contain_text("highest plus card taken by Aki and Ben?")
    page.get_by_label("Aki's highest plus card").select_option("+10")
    expect(page.locator(".decision")).to_have_text("Aki wins!")


@everywhere
def test_one_card_is_placed_and_the_final_tie_tab_keeps_the_game(device, site):
    page = device()
    page.goto(f"{site}/referee?game=nimmt&rows=12_14.37.43.58&cards=44")
    expect(page.locator(".decision")).to_have_text("A's 44 goes after 43 in row 3.")
    page.get_by_label("Final tie").check()
    assert page.url.endswith("?game=nimmt&totals=x_x_x")
