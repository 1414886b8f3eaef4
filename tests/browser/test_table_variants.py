import pytest
from playwright.sync_api import expect

from seeno.rules.nimmt.variants import VARIANTS
from tests.support.browser import everywhere
from tests.support.legibility import NARROW_PHONE, illegible
from tests.support.server import play_out
from tests.support.table_page import pick, press, sit

# Notes each time that a copy of the marker takes flight.
WATCH_FLIGHTS = """() => {
  window.flights = 0;
  const count = (changes) => changes.flatMap((change) => [...change.addedNodes])
    .filter((node) => node.matches?.(".row-marker.flying")).length;
  new MutationObserver((changes) => { flights += count(changes) })
    .observe(document.body, { childList: true });
}"""


def even_odd_table(server):
    """The rows are 10, 20, 22 and 24. Aki's lowest card is 3, and Ben holds 4."""
    aki, ben = server.table(rules={"deck": "tactics", "draft": True, "even_odd": True})
    cards = [3, 1, 5, 4, 7, 6, 9, 8, 11, 12, 13, 14, 15, 16, 17, 18, 19, 21, 23, 2]
    for step, card in enumerate(cards):
        (ben if step % 2 else aki).do("moves", step=step, move=card)
    return aki, ben


def marked_row(page):
    return page.locator(".row:has(.row-marker) > .sr-only")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 2), ("reduce", 0)])
def test_the_marker_is_drawn_moved_and_spoken_through_two_row_choices(
    server, device, motion, flights
):
    aki, ben = even_odd_table(server)
    page = sit(device(size=NARROW_PHONE, hurried=True, reduced_motion=motion), aki)
    expect(marked_row(page)).to_have_text("Row 1: 10. 3 bullheads. Marker: Even only.")
    page.evaluate(WATCH_FLIGHTS)
    ben.do("moves", step=20, move=4)
    assert pick(page) == 3

    expect(page.locator("button.row")).to_have_count(4)
    assert illegible(page) == []
    pick(page, 3)
    expect(page.locator(".prompt")).to_have_text("Waiting for Ben.")
    expect(marked_row(page)).to_have_text("Row 4: 3. 1 bullhead. Marker: Odd only.")
    spoken = page.locator(".spoken")
    expect(spoken).to_contain_text("The marker moves to row 4, which now takes odd cards only.")
    expect(spoken).to_contain_text("takes odd cards only, so not Ben's 4.")
    expect(page.locator(".players .place [data-card]")).to_have_text(["4"])

    ben.do("moves", step=22, move=1)
    expect(page.locator(".prompt.yours")).to_have_text("Pick a card")
    expect(marked_row(page)).to_have_text("Row 2: 4. 1 bullhead. Marker: Even only.")
    assert page.evaluate("flights") == flights


def test_a_tournament_is_set_up_in_the_lobby_and_ends_with_the_scores_by_hand(server, device):
    aki = server.create(rules={"rounds": 4})
    ben = aki.invite("Ben")
    page = sit(device(size=NARROW_PHONE, hurried=True, reduced_motion="reduce"), aki)
    press(page, "Change the rules")
    page.get_by_label("Tournament").click()
    expect(page.get_by_label("Logic")).to_be_checked()
    expect(page.get_by_text("The game ends", exact=True)).to_have_count(0)
    press(page, "Done")
    expect(page.get_by_role("heading", name="Players (2 of up to 5)")).to_be_visible()
    expect(page.locator(".in-force")).not_to_contain_text("66")
    press(page, "How to play")
    variants = page.locator(".variant-index button")
    expect(variants).to_have_text(["Tactics", "Logic", "Tournament"])
    expect(page.locator(".how")).not_to_contain_text("66")

    page.goto("about:blank")
    aki.do("start")
    play_out([aki, ben], until=lambda table: table["board"]["round"] == 1)
    press(sit(page, aki), "Next round")
    expect(page.locator(".caption")).to_contain_text("You hold the hand that Ben drafted.")

    page.goto("about:blank")
    by_hand = play_out([aki, ben])["result"]["by_hand"]
    sit(page, aki)
    cells = page.locator(".by-hand tbody td")
    expect(cells).to_have_count(4)
    assert [int(text.split()[0]) for text in cells.all_inner_texts()] == [*by_hand[0], *by_hand[1]]
    best = {min(scores) for scores in zip(*by_hand, strict=True)}
    assert set(map(int, page.locator(".by-hand mark").all_inner_texts())) == best
    assert illegible(page) == []


@everywhere
def test_a_visitor_finds_every_variant_with_furigana(site, device):
    page = device(size=NARROW_PHONE, language="ja")
    page.goto(f"{site}/how/nimmt")
    for name in ("deck", *VARIANTS):
        expect(page.locator(f".lesson#{name} p ruby").first).to_be_visible()
    page.get_by_role("button", name="偶数奇数").click()
    expect(page.locator(".lesson .row-marker")).to_be_in_viewport()
    assert illegible(page) == []
