"""A small evening. `python -m benchmarks.club_evening` holds one for thirty in the same way."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, axe_violations, scrolls_sideways
from tests.support.club import Person
from tests.support.club_page import BrowserEvening
from tests.support.server import Player, play_out


def test_phones_and_a_pad_count_alike_and_the_big_screen_shows_both(device, server):
    evening = BrowserEvening(device, [server])
    evening.add_people(["Gran"], without_phone=True)
    evening.add_people(["<i>Aki"])
    evening.arrive("<i>Aki")
    others = {name: evening.onlooker.guest(name) for name in ("Ben", "Cho")}
    desk, phone = evening.desk, evening.phones["<i>Aki"]
    games = evening.start("nimmt", 2, 4)
    screen = device(size=LAPTOP)
    screen.goto(f"{server.url}/club/{evening.code}?tv")
    expect(screen.locator(".club-game.playing")).to_have_count(2)
    assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for page in (desk, screen):
        assert (axe_violations(page), scrolls_sideways(page)) == ([], False)

    # Whichever table Aki was given, the phone leads there and back.
    token = phone.evaluate("Object.values(JSON.parse(localStorage['seeno.clubs']))[0].member")
    people = {**others, "<i>Aki": Person(server, evening.code, token)}
    own = next(game for game in games if evening.phones_at(game))
    if own["played_with"] == "phones":
        play_out([Player(server, own["code"], people[seat["name"]].token) for seat in own["seats"]])
    evening.finish([own])
    expect(phone.locator(".club-standings .own")).to_contain_text("<i>Aki")
    expect(screen.locator(".club-standings tbody tr")).to_have_count(2)
    evening.check_the_season_page()
