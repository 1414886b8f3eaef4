import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    LANDSCAPE,
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    TV,
    axe_violations,
    everywhere,
    scrolls_sideways,
)
from tests.support.server import play_out
from tests.support.table_page import hand, press, sit

CALM = {"hurried": True, "reduced_motion": "reduce"}
# Anything that should be in sight and is cut off by the screen or by its own panel.
CUT_OFF = """() => [...document.querySelectorAll(".table-felt .card, .hand .card, .player, .act")]
    .filter((part) => {
        const box = part.getBoundingClientRect()
        const panel = (part.closest(".table-felt, .dock") ?? document.body).getBoundingClientRect()
        return box.top < panel.top - 1 || box.bottom > Math.min(panel.bottom, innerHeight) + 1
            || box.left < panel.left - 1 || box.right > Math.min(panel.right, innerWidth) + 1
    }).map((part) => part.className)"""


def tab_to(page, name):
    for _ in range(40):
        if page.evaluate("document.activeElement.textContent") == name:
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reached {name}.")


@everywhere
def test_a_whole_game_is_played_by_keyboard_and_told_in_the_live_region(site, device):
    page = device(size=LAPTOP, **CALM)
    page.goto(f"{site}/")
    expect(page.locator(".tile")).to_have_count(2)
    tab_to(page, "My first game")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    told = set()
    for _ in range(100):
        page.locator(".verdict, dialog[open], .tip, .prompt.yours, .confirm").first.wait_for()
        told.update(page.locator("[role=log] p").all_text_contents())
        if page.locator(".verdict").count():
            break
        if not page.locator("dialog[open], .tip").count():
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    expect(page.locator(".verdict h2")).to_be_focused()
    story = "\n".join(told)
    for words in ("Turn 10 of 10", "Row 4 ends in", "Pick a card", "Se-no! Player", "fewest wins"):
        assert words in story


@pytest.mark.parametrize(
    ("game", "players"), [("nimmt", 2), ("nimmt", 10), ("geier", 2), ("geier", 6)]
)
def test_the_board_and_the_whole_hand_fit_every_screen(server, device, game, players):
    [aki] = server.table(game, ["とても長い名前のおばあちゃんです"], bots=["easy"] * (players - 1))
    page = sit(device(language="ja"), aki)
    hand(page)
    for width, height in (SMALL_PHONE, PHONE, LANDSCAPE, LAPTOP, TV):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CUT_OFF) == [], (width, height)
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        assert not scrolls_sideways(page)


@pytest.mark.parametrize(
    ("game", "look"),
    [("nimmt", {"size": SMALL_PHONE}), ("geier", {"size": LAPTOP, "language": "ja", "dark": True})],
)
def test_axe_finds_nothing_on_any_screen_of_the_table(server, device, game, look):
    page = device(**look, **CALM)

    def check(ready):
        expect(page.locator(ready).first).to_be_visible()
        # At the foot of the page, no button is half scrolled under the lobby's sticky bar.
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        assert axe_violations(page) == []
        assert not scrolls_sideways(page)

    aki = server.create(game, "Aki", bots=["easy"], rules={"rounds": 1}, settings={"clock": 120})
    for path, ready in [
        (f"how/{game}", ".lesson"),
        ("open", "input[type=file]"),
        ("t/ZZZZZ", ".problem"),
        (f"t/{aki.code}", "input[name=name]"),
    ]:
        page.goto(f"{server.url}/{path}")
        check(ready)
    sit(page, aki)
    check(".share")
    page.locator(".lobby .actions .button").first.click()
    check("dialog select")
    page.keyboard.press("Escape")
    aki.do("start")
    play_out([aki], until=lambda table: table["board"]["turn"] == 4)
    page.reload()
    page.locator(".hand button").first.click()
    check(".confirm")
    page.locator(".table-bar button").first.click()
    check("dialog .choice")
    page.keyboard.press("Escape")
    play_out([aki])
    check(".chart")
    page.goto(f"{server.url}/t/{aki.code}/replay")
    check(".viewer")
    page.goto(server.url)
    check(".saved-game")


def test_axe_finds_nothing_in_a_draft_or_a_row_choice(server, device):
    rules = {"deck": "tactics", "draft": True}
    aki, ben = server.table(rules=rules)
    page = sit(device(size=SMALL_PHONE, **CALM), aki)
    expect(page.locator(".pool button")).to_have_count(24)
    assert axe_violations(page) == []
    # Aki drafts the 1 and plays it, and it can only be too low.
    play_out([aki, ben], until=lambda table: table["board"]["ask"] == "row")
    page.reload()
    page.locator("button.row").first.click()
    assert axe_violations(page) == []


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_each_lesson_at_the_table_is_one_column_inside_its_dialog(server, device, game):
    page = sit(device(size=SMALL_PHONE), server.table(game)[0])
    press(page, "How to play")
    width = page.locator(".how").bounding_box()["width"]
    parts = page.locator(".lesson > *").evaluate_all("parts => parts.map((p) => p.scrollWidth)")
    assert parts == [pytest.approx(width, abs=1)] * 18


def test_the_first_load_of_a_table_is_small_and_all_from_this_server(server, device):
    aki, _ = server.table()
    page = sit(device(language="ja"), aki)
    hand(page)
    loaded = page.evaluate(
        "performance.getEntries().filter((e) => 'transferSize' in e).map((e) => e.toJSON())"
    )
    assert all(entry["name"].startswith(server.url) for entry in loaded)
    assert 20_000 < sum(entry["transferSize"] for entry in loaded) < 150_000


def test_the_language_changes_in_the_middle_of_a_game_and_is_remembered(server, device):
    page = sit(device(), server.table()[0])
    press(page, "Menu")
    page.get_by_label("日本語").click()
    expect(page.locator("h1")).to_contain_text("ラウンド1")
    page.reload()
    expect(page.locator(".prompt")).to_have_text("出すカードを選んでください")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
