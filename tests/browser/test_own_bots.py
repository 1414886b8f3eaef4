"""The owner's own bots in the lobby's list."""

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, scrolls_sideways
from tests.support.own_bots import spy
from tests.support.server import Player, Server, play_out
from tests.support.table_page import hand, press, sit

NAME = "<b>WWWWWWWWWWWWWWWWWWWWW"


def test_an_own_bot_is_chosen_in_the_lobby_and_stays_for_the_rematch(tmp_path, device):
    file = spy(tmp_path / "pots.py", "view['pot']")
    with Server(tmp_path, "--bot", f"{NAME}={file}") as server:
        aki = server.create("geier")
        page = sit(device(size=SMALL_PHONE, hurried=True, reduced_motion="reduce"), aki)
        page.get_by_role("combobox").select_option(label=f"{NAME} · custom bot")
        press(page, "Add a bot")
        expect(page.locator(".seat-words").last).to_have_text(f"{NAME}custom bot")
        assert not scrolls_sideways(page)
        press(page, "Switch to 6 nimmt!")
        expect(page.locator(".seat-words").last).to_contain_text("playing at Easy for now")
        expect(page.get_by_role("option")).to_have_count(5)
        press(page, "Switch to Hol's der Geier")
        expect(page.get_by_role("option")).to_have_count(6)
        press(page, "Start the game")
        hand(page)
        play_out([aki])
        page.reload()
        press(page, "Play again")
        expect(page.locator("h1")).to_contain_text("Turn 1/15")
        expect(page.locator(".player").last).to_contain_text(NAME)
        assert Player(server, aki.look()["next"]).look()["seats"][1]["bot"] == NAME

        page.goto(f"{server.url}/you")
        page.get_by_label("Your name").fill("Aki")
        press(page, "Start")
        press(page, "Add earlier games")
        press(page, "Count them")
        expect(page.locator(".played-game")).to_contain_text(f"Against {NAME} (custom bot)")
        assert not scrolls_sideways(page)

        page.goto(f"{server.url}/")
        expect(page.get_by_role("combobox").locator("option:checked")).to_have_text("Easy")
