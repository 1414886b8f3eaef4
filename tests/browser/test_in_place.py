"""The pocket site changes pages within one document, and a page that is left leaves nothing."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, axe_violations, pocket_only
from tests.support.coach import record_of
from tests.support.pad_page import expect_totals, type_round
from tests.support.site_nav import find_tool, go_home
from tests.support.table_page import hand, pick, press
from tests.support.tapping import drum

pytestmark = pocket_only

# `running()` is all that the document has going. `hold` keeps Python's messages from the page.
WATCH = """
const going = new Map();
window.running = () => [...going.values()].sort();
const listen = EventTarget.prototype.addEventListener;
EventTarget.prototype.addEventListener = function (type, listener, options) {
  const target = this ?? window;
  const byPage = new Error().stack.match(/static\\/js\\/(?!pocket)/);
  if ((target === window || target === document) && byPage && !options?.once) {
    const id = Symbol();
    going.set(id, type);
    if (options?.signal) listen.call(options.signal, "abort", () => going.delete(id));
  }
  listen.call(target, type, listener, options);
};
const [repeat, stop] = [setInterval, clearInterval];
window.setInterval = (...given) => {
  const id = repeat(...given);
  going.set(id, "interval");
  return id;
};
window.clearInterval = (id) => { going.delete(id); stop(id) };
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  const id = Symbol();
  going.set(id, "wake lock");
  return { release: () => going.delete(id) };
} } });
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    window.workers = (window.workers ?? 0) + 1;
    window.sent = 0;
    let held = null;
    window.hold = () => { held = [] };
    window.held = () => held.length;
    window.release = () => {
      const messages = held;
      held = null;
      for (const event of messages) this.onmessage(event);
    };
    this.addEventListener("message", (event) => {
      if (held?.push(event)) event.stopImmediatePropagation();
    });
  }
  postMessage(message) { sent++; super.postMessage(message) }
};
"""
SHEETS = "[...document.querySelectorAll('link[rel=stylesheet]')].map((link) => link.href)"
TOOLS = {
    "referee": ".referee",
    "pad": ".pad-start",
    "practice": ".lesson",
    "paper": ".questions",
    "review": ".importer",
}


def front_page(device, site, **options):
    page = device(**options)
    page.add_init_script(WATCH)
    page.goto(f"{site}/")
    at_home(page)
    page.on("domcontentloaded", lambda _: page.evaluate("console.error('A real load')"))
    return page


def at_home(page):
    expect(page.locator("#app:not([inert]) .tagline")).to_be_visible()


def state_of(page):
    body = "[...document.body.children].map((child) => `${child.tagName}.${child.className}`)"
    return page.evaluate(f"[running(), {SHEETS}, {body}, document.title, workers]")


def test_every_page_opens_on_the_same_python_and_leaves_nothing_behind(device, site):
    page = front_page(device, site, size=LAPTOP)
    page.locator("html[data-python=started]").wait_for()
    before = state_of(page)
    for tool, content in TOOLS.items():
        find_tool(page, tool).click()
        expect(page.locator(content).first).to_be_visible()
        assert f"/css/{tool}.css" in "".join(page.evaluate(SHEETS))
        go_home(page)
        at_home(page)

    find_tool(page, "pad").click()
    press(page, "Start scoring")
    type_round(page, 1, 2, 3)
    expect_totals(page, 1, 2, 3)
    press(page, "Undo")
    expect(page.locator(".toasts")).to_contain_text("Undone")
    press(page, "Settings")
    assert "wake lock" in page.evaluate("running()")
    page.evaluate("history.go(-3)")
    at_home(page)
    assert page.locator(".toasts p, dialog").count() == 0

    press(page, "Play with bots")
    assert len(hand(page)) == 10
    pick(page, -1)
    assert {"interval", "wake lock"} <= set(page.evaluate("running()"))
    page.wait_for_function("() => document.querySelector('.flying') && (history.back(), true)")
    at_home(page)
    assert state_of(page) == before
    assert before[-1] == 1

    # Longer than a pad's or a table's poll.
    sent, spoken = page.evaluate("sent"), page.get_by_role("log").inner_text()
    page.wait_for_timeout(2500)
    assert (page.evaluate("sent"), page.get_by_role("log").inner_text()) == (sent, spoken)
    assert axe_violations(page) == []


def test_a_late_answer_neither_draws_nor_speaks_nor_leads_away_on_the_next_page(device, site):
    page = front_page(device, site)
    page.locator("html[data-python=started]").wait_for()

    def leave_while_waiting(action):
        page.evaluate("hold()")
        action()
        page.wait_for_function("() => held() > 0")
        page.evaluate("document.querySelector('.brand').click()")
        page.get_by_role("link", name="How to play").first.click()
        expect(page.locator(".how")).to_be_visible()
        shown = [page.url, page.title(), page.locator("body").inner_text()]
        page.evaluate("release()")
        page.wait_for_timeout(700)
        assert [page.url, page.title(), page.locator("body").inner_text()] == shown
        page.go_back()
        at_home(page)

    leave_while_waiting(lambda: press(page, "Play with bots"))  # It would open the table,
    leave_while_waiting(find_tool(page, "paper").click)  # change the address,
    page.get_by_label("Name", exact=True).fill("A" * 200)
    leave_while_waiting(lambda: press(page, "Play with bots"))  # and refuse the name.
    press(page, "Play with bots")
    expect(page.locator(".toasts")).to_contain_text("A name can have at most")


def test_back_and_forward_find_each_page_and_each_step_within_one(device, site):
    page = front_page(device, site, size=(390, 240))  # So low that the link is out of sight.
    tool = find_tool(page, "practice")
    tool.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    tool.click()
    page.locator("#start").wait_for()
    assert page.evaluate("scrollY") == 0 < scrolled
    expect(page.get_by_role("log")).to_have_text("Practice · Seeno")
    page.locator("#start").click()
    question = page.locator(".quiz").inner_text()
    page.go_back()
    expect(page.locator("#start")).to_be_focused()
    page.go_back()
    expect(tool).to_be_visible()
    assert page.evaluate("scrollY") == scrolled
    page.evaluate("history.go(2)")
    expect(page.locator(".quiz")).to_have_text(question, use_inner_text=True)
    page.go_back()

    page.set_viewport_size({"width": 390, "height": 720})
    go_home(page)
    find_tool(page, "referee").click()
    for card in ("+2", "−5"):
        page.locator(".picker.prizes .pick", has_text=card).click()
    for number in (3, 10):
        page.locator(".picker.numbers .pick").nth(number).click()
    decision = page.locator(".decision").inner_text()
    page.get_by_role("link", name="Check my box").click()
    expect(page.locator("#box")).to_be_in_viewport()
    assert page.url == f"{site}/how/geier#box"
    page.go_back()
    expect(page.locator(".decision")).to_have_text(decision)


def test_a_review_is_found_again_by_back_but_not_by_a_fresh_visit(device, site):
    page = front_page(device, site)
    find_tool(page, "review").click()
    content = json.dumps(record_of("geier", 2)).encode()
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_label("Place in the game").fill("6")
    go_home(page)
    find_tool(page, "review").click()
    expect(page.locator(".importer")).to_be_visible()
    assert page.locator(".viewer").count() == 0
    page.evaluate("history.go(-3)")
    expect(page.locator(".viewer-controls strong")).to_have_text("Turn 7/15")


def test_a_double_tap_on_a_link_presses_nothing_on_the_next_page(device, site):
    page = front_page(device, site)
    tool = find_tool(page, "referee")
    page.evaluate("""() => addEventListener("click", ({target}) => {
        (window.clicked ??= []).push(target.closest(".tool, .shield")?.className)
    }, true)""")
    drum(page, tool, tool)
    expect(page.locator(".referee")).to_be_visible()
    assert page.evaluate("clicked") == ["tool", "shield"]


def test_a_shared_screen_is_a_document_of_its_own_and_back_shows_no_hand(device, site):
    page = device()
    page.goto(f"{site}/")
    press(page, "Play with bots")
    hand(page)
    page.evaluate("""() => {
        window.heldAHand = true
        const link = Object.assign(document.createElement("a"), {href: `${location.href}?tv`})
        document.body.appendChild(link).click()
    }""")
    expect(page.locator(".table-screen.tv")).to_be_visible()
    assert page.evaluate("[window.heldAHand, document.querySelector('.hand')]") == [None, None]
    page.go_back()
    expect(page).to_have_url(re.compile(r"/t/\w+$"))
    expect(page.locator(".table-screen.tv")).to_be_visible()
    assert page.locator(".hand").count() == 0


def test_a_game_that_is_left_before_it_has_opened_is_listed(device, site):
    page = front_page(device, site)
    page.locator("html[data-python=started]").wait_for()
    page.evaluate("hold()")
    press(page, "Play with bots")
    page.wait_for_function("() => held() > 0")
    find_tool(page, "referee").click()
    expect(page.locator(TOOLS["referee"])).to_be_visible()
    page.evaluate("release()")
    go_home(page)
    expect(page.locator(".saved-game")).to_have_count(1)
