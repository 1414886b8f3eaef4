"""A club's evening as its people have it, in browsers."""

import json
from itertools import cycle
from random import Random

from playwright.sync_api import expect

from tests.support.club import Person, check_standings, names_at, result_at, scores_for
from tests.support.table_page import act, play_to_the_end
from tests.support.tapping import press

FAST = {"speed": "fast", "motion": "reduced"}
_TITLES = {"nimmt": "6 nimmt!", "geier": "Hol's der Geier"}


class BrowserEvening:
    """``device`` opens a new browser. Phones are spread over the ``servers``."""

    def __init__(self, device, servers):
        self.device, self.servers, self.homes = device, servers, cycle(servers)
        self.phones, self.results, self.rng = {}, [], Random(0)
        self.desk = desk = device(prefs=FAST)
        desk.goto(f"{servers[0].url}/club")
        desk.get_by_label("The club's name").fill("Thursday")
        press(desk, "Create the club")
        expect(desk.locator("dialog .recovery")).to_be_visible()
        press(desk, "Close")
        [self.code] = json.loads(desk.evaluate("localStorage['seeno.clubs']"))
        self.onlooker = Person(servers[-1], self.code)

    def add_people(self, names, *, without_phone=False):
        press(self.desk, "Add people")
        self.desk.get_by_label("Names, one on each line").fill("\n".join(names))
        self.desk.get_by_label("without a phone").set_checked(without_phone)
        press(self.desk, "Add")
        expect(self.desk.locator("dialog")).to_have_count(0)

    def arrive(self, name):
        """By the code on the front page, and a tap on their name if it is listed."""
        self.phones[name] = page = self.device(prefs=FAST, hurried=True)
        page.goto(f"{next(self.homes).url}/")
        page.get_by_label("Table code").fill(self.code.lower())
        page.keyboard.press("Enter")
        page.locator("input[name=name]").wait_for()
        if page.get_by_role("button", name=name, exact=True).count():
            press(page, name)
        else:
            page.locator("input[name=name]").fill(name)
            press(page, "I'm here")
        expect(page.locator(".between-games")).to_contain_text(f"Hello, {name}")
        assert page.locator(".between-games").bounding_box()["height"] < 320

    def leave(self, name):
        press(self.phones[name], "Leave, or take a break")
        expect(self.phones[name].locator(".between-games")).to_contain_text("will not be seated")

    def start(self, game, size, people):
        """One round of it. Everyone who has a phone goes where it says. Answers with the games."""
        desk = self.desk
        desk.get_by_label(_TITLES[game], exact=True).check()
        desk.get_by_label("At each table").select_option(label=f"About {size} players")
        if game == "nimmt":
            desk.evaluate("document.querySelector('.seating details').open = true")
            desk.locator(".seating details .choice input").last.check()
        press(desk, f"Seat the {people} who are waiting")
        press(desk, "Start the games")
        expect(desk.locator(".club-game.playing").first).to_be_visible()
        games = self.onlooker.in_play()
        for game in games:
            for page in self.phones_at(game):
                expect(page.locator(".go-to h2")).to_have_text(f"Table {game['table']}")
                if game["played_with"] == "phones":
                    page.locator(".go-to button").click()
        return games

    def phones_at(self, game):
        return [self.phones[name] for name in names_at(game) if name in self.phones]

    def make_a_move(self, games):
        for game in games:
            for page in self.phones_at(game) if game["played_with"] == "phones" else ():
                page.locator(".prompt.yours").wait_for()
                act(page)

    def finish(self, games):
        for game in games:
            pages = self.phones_at(game)
            if game["played_with"] == "phones":
                play_to_the_end(*pages)
            else:
                pages = [self._keep_the_pad(pages[0], game)]
            for page in pages:
                page.get_by_role("link", name="Back to the club").click()
            self.results.append(result_at(self.servers[-1], game))

    def _keep_the_pad(self, page, game):
        page.locator(".go-to button").click()
        page.get_by_role("button", name="Type ").click()
        fields = page.locator("dialog input")
        expect(fields).to_have_count(len(game["seats"]))
        for field, score in zip(fields.all(), scores_for(game, self.rng), strict=True):
            field.fill(str(score))
        press(page, "Save")
        return page

    def correct_the_first_game(self):
        first, desk = self.onlooker.look()["games"][0], self.desk
        desk.locator(".results summary").click()
        expect(desk.locator(".results .club-game")).to_have_count(len(self.results))
        desk.locator(".results .club-game").last.get_by_role("button", name="Correct").click()
        for seat, name in enumerate(names_at(first)):
            desk.locator("dialog").get_by_label(name, exact=True).fill(str(100 - seat))
        desk.get_by_label("Why").fill("Read upside down")
        press(desk, "Save the result")
        expect(desk.locator(".trace")).to_contain_text("Read upside down")
        self.results[0] = {name: 100 - seat for seat, name in enumerate(names_at(first))}

    def check_the_season_page(self):
        rows = self.onlooker.look("standings")["standings"]
        check_standings(rows, self.results)
        self.desk.get_by_role("link", name="The season, printing and files").click()
        expect(self.desk.locator(".rated tbody .name")).to_have_text([row["name"] for row in rows])
        shown = self.desk.locator("tbody .points").all_inner_texts()
        assert all(
            abs(float(text) - row["points"]) < 0.06 for text, row in zip(shown, rows, strict=True)
        )
        return rows
