"""A full table with long names, on the smallest phones and on a TV."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, TV
from tests.support.legibility import LONG_NAMES, NARROW_PHONE, illegible
from tests.support.server import play_out
from tests.support.table_page import pick, sit

CALM = {"hurried": True, "reduced_motion": "reduce"}
FULL_TABLES = {"nimmt": LONG_NAMES, "geier": LONG_NAMES[:2] + LONG_NAMES[4:8]}
LOW_LANDSCAPE = (750, 300)
UPRIGHT = (NARROW_PHONE, SMALL_PHONE)


class FullTable:
    """Made on a TV, which has the host's buttons. So has the first player's phone."""

    def __init__(self, server, game, **rules):
        self.screen = server.create(game, None, rules=rules)
        self.host, *self.guests = map(self.screen.invite, FULL_TABLES[game])

    def look(self, device, language):
        self.phone = sit(device(language=language, **CALM), self.host)
        self.tv = device(size=TV, language=language, **CALM)
        # As on a home network, where the QR code is shown.
        invite = {"url": f"http://192.168.100.200:8000/t/{self.host.code}", "reachable": True}
        self.tv.route("**/api/tables/*/invite*", lambda route: route.fulfill(json=invite))
        sit(self.tv, self.screen, "?tv", screen=True)

    @contextmanager
    def unwatched(self):
        """Pages that are away do not have to draw each turn."""
        urls = {page: page.url for page in (self.phone, self.tv)}
        for page in urls:
            page.goto("about:blank")
        yield
        for page, url in urls.items():
            page.goto(url)

    def start(self):
        """Bots cover for the guests, which is quicker than a request for each of their moves."""
        self.screen.do("start")
        for guest in self.guests:
            self.screen.do("cover", id=guest.id, on=True)

    def play_to(self, round, turn):
        wanted = {"round": round, "turn": turn, "ask": "card"}
        play_out([self.host], until=lambda table: wanted.items() <= table["board"].items())

    def faults(self, ready, sizes=UPRIGHT):
        expect(self.tv.locator(ready).first).to_be_visible()
        expect(self.phone.locator(ready).first).to_be_visible()
        found = [f"TV: {fault}" for fault in illegible(self.tv, tv=True)]
        for width, height in sizes:
            self.phone.set_viewport_size({"width": width, "height": height})
            found += [f"{width}: {fault}" for fault in illegible(self.phone)]
        return found


@pytest.mark.parametrize(("game", "language"), [("nimmt", "ja"), ("geier", "en")])
def test_a_full_table_can_be_read_from_its_lobby_to_its_result(server, device, game, language):
    table = FullTable(server, game, rounds=7)
    table.look(device, language)
    expect(table.tv.locator(".qr")).to_be_visible()
    assert table.faults(".seat") == []

    with table.unwatched():
        table.start()
        table.play_to(round=6, turn=8)
    assert table.faults(".player", (*UPRIGHT, LOW_LANDSCAPE)) == []

    table.phone.locator(".act .icon-button").last.click()
    table.phone.set_viewport_size({"width": NARROW_PHONE[0], "height": NARROW_PHONE[1]})
    expect(table.phone.locator(".guess-fields")).to_be_visible()
    assert illegible(table.phone) == []

    with table.unwatched():
        play_out([table.host])
    assert table.faults(".ending:has(.chart)") == []
    for page in (table.phone, table.tv):
        expect(page.locator(".standings td.round")).to_have_count(7 * len(FULL_TABLES[game]))


def test_the_scores_between_rounds_can_be_read(server, device):
    table = FullTable(server, "nimmt", rounds=2)
    table.start()
    table.play_to(round=0, turn=9)
    table.look(device, "en")
    assert table.faults(".player") == []
    table.play_to(round=1, turn=0)
    assert table.faults("dialog .standings") == []


def test_every_card_of_a_draft_for_ten_can_be_read_and_taken(server, device):
    table = FullTable(server, "nimmt", deck="tactics", draft=True)
    table.screen.do("start")
    table.look(device, "ja")
    assert table.faults(".pool", (LOW_LANDSCAPE, *UPRIGHT)) == []
    assert pick(table.phone, -1) == 104
    expect(table.phone.locator(".hand .figure")).to_have_text("104")


def test_the_guide_and_its_furigana_can_be_read(site, device):
    page = device(size=NARROW_PHONE, language="ja", **CALM)
    page.goto(f"{site}/")
    page.get_by_role("button", name="はじめて").first.click()
    for _ in range(3):
        expect(page.locator("dialog rt").first).to_be_visible()
        assert illegible(page) == []
        page.locator("dialog .primary").click()
    page.locator(".hand button").last.click()
    expect(page.locator(".advice rt").first).to_be_visible()
    assert illegible(page) == []
    page.locator(".confirm").click()
    expect(page.locator(".tip rt").first).to_be_visible()
    assert illegible(page) == []


def test_a_chart_makes_room_for_its_widest_figure(site, device):
    page = device(size=NARROW_PHONE)
    page.goto(f"{site}/pad")
    expect(page.locator("h1")).to_be_visible()
    page.evaluate("""async () => {
        const { lineChart } = await import("./static/js/board/chart.js")
        const lines = [{ name: "Luck", seat: 0, values: [0, 30, -1000] }]
        const panel = Object.assign(document.createElement("div"), { className: "panel" })
        panel.append(lineChart("Chart", lines, [{ at: 2, label: "Turn 15" }]))
        document.body.replaceChildren(panel)
    }""")
    expect(page.locator(".chart")).to_contain_text("−1000")
    assert illegible(page) == []


def test_the_measure_finds_each_kind_of_fault(device):
    cut = "display:block;width:3.5em;overflow:hidden;white-space:pre"
    short = f"<b class='name short' style='{cut}'>"
    samples = {
        "text of 10.0 px": "<small style='font-size:10px'>Small</small>",
        "furigana of 7.5 px": "<ruby>牛<rt style='font-size:7.5px'>うし</rt></ruby>",
        "target of 25x34 px": "<button style='width:25px;height:34px'>1</button>",
        "cut off": f"<p style='{cut}'>おじいちゃん</p>",
        'two names read "山田家"': f"{short}山田家の父</b>{short}山田家の母</b>",
        "outside its panel": "<p class=panel style='width:40px;white-space:pre'>Far too long</p>",
        "scrolls sideways": "<p style='width:400px'>Wide</p>",
    }
    page = device()
    for fault, html in samples.items():
        page.set_content(f"<!doctype html>{html}")
        assert [line.split(":")[0] for line in illegible(page)] == [fault]
    page.set_content("<!doctype html><p style='height:200vh;font-size:16px'>Tall</p>")
    assert [line.split(":")[0] for line in illegible(page, tv=True)] == [
        "text of 16.0 px",
        "scrolls",
    ]
