"""A shared screen, in a browser that also holds a seat, is led everywhere that it can be."""

import json
import re
from collections import deque
from urllib.parse import urlsplit

from tests.support.browser import LAPTOP
from tests.support.server import Player, play_out
from tests.support.table_page import hand, press, sit

SECRET = "for my eyes only"
# Pages that know nothing of tables. One of each is opened, and its links are followed.
APART = re.compile(r"/(how|referee|pad|practice|paper|puzzles|strategy|club)\b")

# Each control in front, named so that the cards of a board or the days of a list count as one.
_CONTROLS = """() => {
    const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document
    window.controls = new Map()
    for (const control of front.querySelectorAll("a[href], button:enabled")) {
        const words = (control.ariaLabel ?? control.textContent).replace(/[+−]?\\d+/g, "#")
        window.controls.set(control.href ?? words, control)
    }
    return [...window.controls.keys()]
}"""
_REPORT = """{
    const look = () => document.querySelector("[class*=hand] .card") && report("a hand on screen")
    new MutationObserver(look).observe(document, {subtree: true, childList: true})
    const real = fetch
    window.pending = 0
    fetch = async (path, call) => {
        window.pending++
        try {
            await report(JSON.stringify(call?.headers ?? {}))
            // The coach is slow, and learns no more than its request carries.
            if (/^api.*review/.test(path)) throw new TypeError()
            const answer = await real(path, call)
            if (/^api/.test(path)) await report(await answer.clone().text())
            return answer
        } finally {
            setTimeout(() => window.pending--, 500)
        }
    }
}"""
# A page that would go elsewhere says where, and is taken there later.
_STAY = """navigation.addEventListener("navigate", (event) => {
    if (event.destination.sameDocument) return
    event.preventDefault()
    wantsToOpen(event.destination.url)
})"""
_AT_REST = """() => document.querySelector("main") && !window.pending"""


class Walk:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.addresses = deque()
        self.opened = set()
        self.offered = set()
        self.pressed = set()
        page.expose_function("wantsToOpen", lambda address: self._note(address))
        page.add_init_script(_STAY)

    def everywhere_from(self, address):
        self._note(address)
        while self.addresses:
            address = self.addresses.popleft()
            # A press may hide other controls, so the page is opened again for those.
            while self._press_on(address):
                pass

    def _note(self, address):
        kind = apart[0] if (apart := APART.search(address)) else address
        if address.startswith(self.site) and kind not in self.opened:
            self.opened.add(kind)
            self.addresses.append(address)

    def _press_on(self, address):
        self.page.goto(address)
        count = len(self.pressed)
        self.offered.clear()
        while name := self._next_button():
            self.pressed.add((self._place(), name))
            self.page.evaluate("name => window.controls.get(name).click()", name)
        return len(self.pressed) > count and not self.offered <= self.pressed

    def _place(self):
        """The same control on the same kind of page is pressed once."""
        return re.sub(r"/t/\w+", "/t", urlsplit(self.page.url).path)

    def _next_button(self):
        self.page.wait_for_function(_AT_REST, polling=10)
        names = self.page.evaluate(_CONTROLS)
        for name in names:
            self._note(name)
        buttons = [name for name in names if not name.startswith("http") and name != "日本語"]
        fresh = [name for name in buttons if (self._place(), name) not in self.pressed]
        self.offered.update((self._place(), name) for name in fresh)
        if not fresh and "Close" in buttons:
            return "Close"
        fresh.sort(key=lambda name: name == "Close")
        return fresh[0] if fresh and not APART.search(self.page.url) else None


def leaks(page, player):
    """A set that grows with each sign of this player's secrets in this tab."""
    cards = json.dumps(player.look()["view"]["hand"], separators=(",", ":"))[1:-1]
    signs = {"key": player.token, "note": SECRET, "cards": cards, "hand": "a hand on screen"}
    found = set()

    def report(text):
        found.update((secret, page.url) for secret, sign in signs.items() if sign in text)

    page.on("websocket", lambda live: live.on("framereceived", report))
    page.on("popup", lambda tab: found.add(("a tab that is no shared screen", tab.url)))
    page.expose_function("report", report)
    page.add_init_script(_REPORT)
    return found


def test_no_link_or_button_of_a_shared_screen_leads_to_a_hand(server, device):
    before = server.table(rules={"rounds": 1}, settings={"hints": True})
    before[0].do("notes", round=0, turn=0, text=SECRET)
    play_out(before)
    code = before[0].do("rematch")["code"]
    aki, ben = (Player(server, code, player.token) for player in before)
    aki.do("start")
    play_out([aki, ben], until=lambda table: len(table["view"]["turns"]) == 2)
    for turn in (0, 2):
        aki.do("notes", round=0, turn=turn, text=SECRET)

    own = device(size=LAPTOP, hurried=True, reduced_motion="reduce")
    in_own_tab = leaks(own, aki)
    sit(own, before[0])
    press(own, "Join the next game")
    dealt = hand(own)
    press(own, "Menu")
    address = own.get_by_role("link", name="Shared screen").evaluate("link => link.href")
    assert {secret for secret, _ in in_own_tab} == {"key", "note", "cards", "hand"}
    own.goto("about:blank")

    screen = own.context.new_page()
    found = leaks(screen, aki)
    walk = Walk(screen, server.url)
    walk.everywhere_from(address)
    # A puzzle's hand is nobody's.
    assert {(what, url) for what, url in found if what != "hand" or "/puzzles" not in url} == set()
    assert {"/", "/t", "/t/replay", "/review"} <= {place for place, _ in walk.pressed}
    assert any(before[0].code in opened for opened in walk.opened)

    own.goto(f"{server.url}/t/{code}")
    assert hand(own) == dealt
