"""Every main action under a double tap of a finger, and every screen through a reload."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import everywhere
from tests.support.pads import Keeper, entry
from tests.support.server import eventually, play_out
from tests.support.table_page import hand, sit


def tap(page, name, times=2, apart=120):
    """Touch the same spot, whatever comes to lie there meanwhile."""
    target = page.get_by_role("button", name=name).first if isinstance(name, str) else name
    target.hover()  # It waits until the target can be tapped.
    box = target.bounding_box()
    for _ in range(times):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(apart)


def posts(page, pattern):
    """A list that fills with the page's POSTs to matching addresses."""
    sent = []
    page.on(
        "request", lambda r: r.method == "POST" and re.search(pattern, r.url) and sent.append(r)
    )
    return sent


def held_back(page, pattern):
    """A slow network: a list that fills with matching requests, which wait to be let through."""
    waiting = []
    page.route(pattern, lambda route: waiting.append(route))
    return waiting


def survives_reload(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    before = page.locator(selector).all_inner_texts()
    page.reload()
    expect(page.locator(selector)).to_have_text(before, use_inner_text=True)


@pytest.fixture
def phone(device):
    return device(has_touch=True, prefs={"speed": "fast", "motion": "reduced"})


@pytest.mark.parametrize("slow", ["**/api/tables", "**/t/*"])
def test_impatient_taps_on_a_slow_network_make_one_table(phone, site, slow):
    made, waiting = posts(phone, "/api/tables$"), held_back(phone, slow)
    phone.goto(f"{site}/")
    # No finger can be sent while a page is loading, so the page taps for itself.
    phone.get_by_role("button", name="Play with bots").first.evaluate(
        "button => [0, 500, 1000].forEach((ms) => setTimeout(() => button.click(), ms))"
    )
    eventually(lambda: phone.wait_for_timeout(1300) or waiting)
    for route in waiting:
        route.continue_()
    assert len(hand(phone)) == 10
    assert len(made) == 1


def test_a_request_whose_answer_was_lost_is_not_carried_out_again(phone, server):
    host = server.create()
    sit(phone, host)
    phone.route("**/bots", lambda route: (route.fetch(), route.abort()), times=1)
    tap(phone, "Add a bot", times=1)
    expect(phone.locator(".toasts")).to_contain_text("cannot be reached")
    with phone.expect_response("**/bots"):
        tap(phone, "Add a bot", times=1)
    assert len(host.look()["seats"]) == 2


def test_a_table_from_its_making_to_the_next_game(phone, device, server, site):
    made = posts(phone, "/api/tables$|/bots$|/moves$")
    phone.goto(f"{site}/")
    tap(phone, phone.get_by_role("button", name="Play with friends").last)
    phone.locator("dialog").get_by_label("Your name").fill("Aki")
    tap(phone, "Create the table")
    tap(phone, "Add a bot")
    expect(phone.get_by_role("heading", name=re.compile(r"\b2\b"))).to_be_visible()

    guest = device(has_touch=True)
    guest.goto(phone.url)
    guest.locator("input[name=name]").fill("Ben")
    tap(guest, "Sit down")
    expect(phone.get_by_role("heading", name=re.compile(r"\b3\b"))).to_be_visible()
    survives_reload(guest, ".lobby .name")

    tap(phone, "Start the game")
    assert len(hand(phone)) == 15
    expect(phone.locator(".hand [aria-pressed=true]")).to_have_count(0)
    tap(phone, phone.locator(".hand button").nth(4))
    tap(phone, phone.locator(".confirm"))
    expect(phone.locator(".hand .picked")).to_have_text("5")
    expect(phone.locator("dialog")).to_have_count(0)
    survives_reload(phone, ".hand .picked")
    assert [request.url.rpartition("/")[2] for request in made] == ["tables", "bots", "moves"]

    tap(phone, "Menu")
    expect(phone.locator("dialog[open]")).to_have_count(1)
    tap(phone, "Close")
    expect(phone.locator("dialog[open]")).to_have_count(0)

    stranger = device(has_touch=True)
    claims = posts(stranger, "/claims$")
    stranger.goto(phone.url)
    tap(stranger, "Ben")
    tap(phone, "Let them in")
    assert len(hand(stranger)) == 15
    assert len(claims) == 1


def test_play_again_makes_one_game_and_picks_nothing_in_it(phone, server):
    (host,) = server.table("geier", ["Aki"], bots=["easy"])
    play_out([host])
    asked = posts(phone, "/api/tables/")
    sit(phone, host)
    survives_reload(phone, ".verdict, .standings")
    tap(phone, "Play again")
    assert len(hand(phone)) == 15
    expect(phone.locator(".hand [aria-pressed=true]")).to_have_count(0)
    assert [request.url.rpartition("/")[2] for request in asked] == ["rematch", "start"]


def test_a_pad_is_made_once_and_so_is_the_next(phone, site):
    made = posts(phone, "/api/pads$|/again$")
    phone.goto(f"{site}/pad")
    tap(phone, "Start scoring")
    phone.wait_for_url(re.compile(r"/pad/\w+"))
    assert len(made) == 1
    keeper = Keeper(site).append(entry("scores", scores=[3, 4]), entry("scores", scores=[70, 1]))
    phone.goto(keeper.link_for_writing)
    survives_reload(phone, ".verdict")
    tap(phone, "Play again")
    phone.wait_for_url(lambda url: keeper.code not in url)
    assert len(made) == 2


def test_an_answer_and_the_next_question_take_one_tap_each(phone, site):
    calls = posts(phone, "/api/practice/(answer|question)")
    phone.goto(f"{site}/practice?game=nimmt")
    tap(phone, "Start")
    tap(phone, phone.locator(".answer").last)
    expect(phone.locator("#verdict")).to_be_visible()
    tap(phone, phone.locator("#next"))
    expect(phone.locator(".answer:enabled").first).to_be_visible()
    assert [call.url.rpartition("/")[2] for call in calls] == ["question", "answer", "question"]


@everywhere
@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("referee?game=geier&pot=6_3&cards=4_9_12", ".ruling li"),
        ("paper?game=nimmt", ".questions"),
        ("practice?game=geier&lesson=two_pairs", ".quiz .picture"),
    ],
)
def test_a_reload_shows_what_was_there(phone, site, address, shown):
    phone.goto(f"{site}/{address}")
    survives_reload(phone, shown)


def test_a_held_enter_presses_once(device, server):
    host = server.create()
    page = sit(device(), host)
    added = posts(page, "/bots$")
    page.get_by_role("button", name="Add a bot").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
        page.wait_for_timeout(150)
    assert len(added) == 1
