"""Playing at the table page as a person does."""

import json
import re

from playwright.sync_api import expect

# What a player can act on next, once the animation has ended.
_RESULT, _ONWARD, _ASKED = ".verdict", "dialog[open] .primary, .go-on", ".prompt.yours"
_NEXT = [_RESULT, _ONWARD, _ASKED]


def sit(page, player, query="", others=(), screen=False):
    """Open the table in a browser that holds this player's key, or a shared ``screen``'s."""
    keys = [
        {"token": held.token, "recovery": held.recovery, "screen": screen}
        for held in (player, *others)
    ]
    saved = json.dumps(json.dumps({player.code: {"keys": keys}}))
    page.add_init_script(f"if (location.host) localStorage['seeno.tables'] ??= {saved}")
    page.goto(f"{player.server.url}/t/{player.code}{query}")
    return page


def press(page, name):
    page.get_by_role("button", name=re.compile(rf"(^| ){re.escape(name)}($|\W)")).first.click()


def join(page, url, name):
    page.goto(url)
    page.locator("input[name=name]").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".lobby")).to_be_visible()


def open_lobby(page, site, game):
    """From the front page to a new table, where Aki sits alone."""
    page.goto(f"{site}/")
    together = re.compile("Play with friends|Pass and play")
    page.locator(f".tile.{game}").get_by_role("button", name=together).click()
    page.get_by_label("Your name").fill("Aki")
    page.keyboard.press("Enter")
    expect(page.locator(".lobby")).to_be_visible()
    return page


def hand(page):
    expect(page.locator(".hand .card").first).to_be_visible()
    return [int(text) for text in page.locator(".hand .figure").all_inner_texts()]


def pick(page, index=0):
    """Select a card or a row, and confirm it. Answers with the move."""
    options = page.locator("button.row, .pool button, .hand button")
    options.first.wait_for()
    moves = options.evaluate_all("all => all.map((option) => Number(option.dataset.move))")
    options.nth(index % len(moves)).click()
    page.locator(".confirm").click()
    return moves[index % len(moves)]


def finish_turn(page):
    """On a rare deal even a hand's highest card is below every row, and a row must be taken."""
    page.locator(".row .fresh, button.row").first.wait_for()
    if page.locator("button.row").count():
        pick(page)


def act(page, index=0):
    """Do the next thing that the page asks for, if anything. True once the result shows."""
    # One question to the browser, as whole games ask it hundreds of times.
    shown = page.evaluate("all => all.find((some) => document.querySelector(some))", _NEXT)
    if shown == _ONWARD:
        page.locator(_ONWARD).last.click()
    elif shown == _ASKED:
        pick(page, index)
    return shown == _RESULT


def play_to_the_end(*pages):
    for _ in range(3000):
        if all([act(page, -number) for number, page in enumerate(pages)]):  # noqa: C419
            return
        if len(pages) == 1:
            pages[0].locator(", ".join(_NEXT)).first.wait_for()
        else:
            pages[0].wait_for_timeout(25)
    raise AssertionError("The game never ended.")


def totals(page):
    """The result's standings, by name."""
    rows = page.locator(".standings tbody tr").all()
    return {
        row.locator(".name").inner_text(): int(
            row.locator("td").last.inner_text().replace("−", "-")
        )
        for row in rows
    }
