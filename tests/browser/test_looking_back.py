"""The stepper's words, private notes, and what a reload or Back finds on the review page."""

import json
import re

import pytest
from playwright.sync_api import expect

from seeno.records.narration import summary
from seeno.records.replay import replay
from seeno.rules.events import Revealed
from tests.browser.test_review import COMPILING, FAST, upload
from tests.support.browser import LAPTOP, everywhere
from tests.support.coach import record_of, words
from tests.support.games import CASES
from tests.support.legibility import LONG_NAMES, NARROW_PHONE, illegible
from tests.support.server import play_out
from tests.support.table_page import press, sit

EVERY_STOP = """() => {
  const slider = document.querySelector(".viewer-controls input");
  const texts = (selector) => [...document.querySelectorAll(`.viewer ${selector}`)].map(
    (element) => element.textContent.replace("−", "-"));
  const numbers = (selector) => texts(selector).map(Number);
  return Array.from({ length: Number(slider.max) + 1 }, (_, place) => {
    slider.value = place;
    slider.dispatchEvent(new Event("input"));
    return {
      heading: texts(".viewer-controls strong")[0],
      words: texts(".study-words")[0],
      table: numbers(":is(.rows, .pot-cards) .figure"),
      cards: numbers(".place .figure"),
      marked: texts(".viewer-doubt").length > 0,
    };
  });
}"""


def on_table(state):
    board = state.board()
    return board["pot"] if state.game == "geier" else [c for r in board["rows"] for c in r["cards"]]


def stops_of(game):
    """Each turn with the table that it was played on, and the table at the end of each round."""
    for turn in game.turns:
        last = turn.before.turns_per_round
        place = f"Round {turn.round + 1} · Turn {turn.turn + 1}/{last}"
        yield place, turn, turn.before
        if turn.turn + 1 == last:
            yield f"{place} · afterwards", turn, turn.after


@pytest.mark.parametrize("name", ["nimmt", "geier"])
def test_every_sentence_of_the_stepper_is_about_the_position_shown(device, site, name):
    record = record_of(name, 2, seed=3, rounds=2)
    game, page = replay(record), device(size=LAPTOP)
    upload(page, site, record)
    page.locator(".viewer").wait_for()
    shown = page.evaluate(EVERY_STOP)
    for stop, (heading, turn, state) in zip(shown, stops_of(game), strict=True):
        assert isinstance(reveal := turn.events[0], Revealed)
        assert (stop["heading"], stop["table"]) == (heading, on_table(state))
        assert words(summary(turn.events, state.players, name)).replace("−", "-") in stop["words"]
        assert ("is over" in stop["words"]) == (state is turn.after)
        assert stop["marked"] == bool(turn.before.turn_rests_on(reveal.cards))
        if state is turn.before:
            assert stop["cards"] == list(reveal.cards)
    assert any(stop["marked"] for stop in shown) == (name == "geier")


def test_seven_rounds_of_a_full_table_can_be_read_on_a_narrow_phone(device, site):
    page = device(size=NARROW_PHONE, language="ja")
    upload(page, site, {**record_of("nimmt", 10, seed=3, rounds=7), "players": LONG_NAMES})
    page.locator(".viewer-controls input").press("End")
    assert illegible(page) == []


@everywhere
def test_a_sheet_of_totals_says_why_there_is_no_review(device, site):
    page = device()
    upload(page, site, {**record_of("nimmt", 2), "rounds": [{"scores": [3, 9]}]})
    expect(page.locator(".no-coach")).to_contain_text("Only the totals were kept")
    expect(page.locator(".standings")).to_contain_text("P2")


def test_a_reload_and_back_keep_the_file_the_place_and_the_game_played_on(device, site):
    page = device(size=LAPTOP, prefs=FAST, hurried=True)
    heading, title = page.locator(".viewer-controls strong"), page.locator("h1")
    record = record_of("geier", 2, seed=1, rounds=2)
    upload(page, site, record)
    press(page, "P2")
    page.locator(".key-decision").first.wait_for(timeout=COMPILING)
    page.get_by_label("Place in the game").fill("14")
    page.reload()
    expect(title).to_have_text("Review for P2")
    expect(heading).to_have_text("Round 1 · Turn 15/15")
    expect(page.locator(".you-tag")).to_have_count(0)
    assert not re.search(r"(?i)\byour?\b", page.locator(".verdict").first.inner_text())

    press(page, "Play on from here")
    expect(page.locator(".retry-side")).to_contain_text("from the real game")
    play_a_card(page)
    play_a_card(page)
    expect(page.locator(".pick-prompt")).to_be_visible()
    expect(page.locator(".retry-side")).to_contain_text("dealt at random")
    position = page.locator(".study-board").inner_text()
    assert "Round 2 · Turn 2/15 The turn before:" in position
    page.reload()
    expect(page.locator(".pick-prompt")).to_be_visible()
    assert page.locator(".study-board").inner_text() == position

    for _ in range(14):
        play_a_card(page)
    played_on = page.locator(".standings").evaluate(
        "table => table.tBodies[0].rows[0].lastChild.textContent"
    )
    press(page, "Review this game")
    expect(title).to_have_text("Review for P2")
    page.reload()
    expect(page.locator(".standings td:last-child").first).to_have_text(played_on)
    assert saved_record(page)["rounds"][1] != replay(record).record()["rounds"][1]
    page.go_back()
    expect(page.get_by_role("button", name="Review this game")).to_be_visible()
    page.go_back()
    expect(heading).to_have_text("Round 1 · Turn 15/15")
    assert saved_record(page) == replay(record).record()


def play_a_card(page):
    page.locator("button[data-move]").first.focus()
    page.keyboard.press("Home")
    with page.expect_response("**/play-on"):
        page.keyboard.press("Enter")


def saved_record(page, button=".downloads button"):
    with page.expect_download() as saving:
        page.locator(button).first.click()
    return json.loads(saving.value.path().read_text("utf-8"))


@pytest.mark.parametrize("address", ["open", "review"])
def test_a_record_that_was_handed_over_outlasts_a_reload_but_not_a_fresh_visit(
    device, site, address
):
    page = device()
    page.goto(f"{site}/")
    module = page.evaluate_handle("import('./static/js/core/address.js')")
    hand_over = "(module, given) => void setTimeout(module.handOver, 100, ...given)"
    module.evaluate(hand_over, [address, record_of("geier")])
    expect(page.locator(".viewer")).to_be_visible()
    page.reload()
    expect(page.locator(".viewer")).to_be_visible()
    page.goto(f"{site}/")
    page.goto(f"{site}/{address}")
    expect(page.locator("input[type=file]")).to_be_attached()
    expect(page.locator(".viewer")).to_have_count(0)


def test_private_notes_on_a_device_that_is_passed_around_are_shown_and_saved_only_if_asked(
    device, server
):
    aki, ben = players = server.table("geier", rules={"rounds": 1})
    for player, text in ((aki, "Aki's secret"), (ben, "Ben's secret")):
        player.do("notes", round=0, turn=0, text=text)
    play_out(players)
    page = sit(device(prefs=FAST, hurried=True), aki, "/replay", others=[ben])
    page.locator(".whose button", has_text="Ben").click()
    page.locator(".viewer-verdict").wait_for(timeout=COMPILING)
    assert "secret" not in page.content()
    press(page, "Show the notes")
    page.locator("dialog .primary").click()
    expect(page.locator(".opinion blockquote")).to_have_text("Ben's secret")
    for name in ("Aki", "Ben"):
        page.locator(".whose button", has_text=name).click()
        expect(page.locator("h1")).to_have_text(f"Review for {name}")
        assert "secret" not in page.content()

    press(page, "Record")
    assert "secret" not in str(saved_record(page, "dialog .primary"))
    press(page, "Record")
    page.get_by_label("private notes of Ben").check()
    notes = saved_record(page, "dialog .primary")["rounds"][0]["turns"][0]["notes"]
    assert [note["text"] for note in notes] == ["Ben's secret"]


def test_a_shared_screen_steps_through_no_hand_and_returns_to_the_shared_screen(device, server):
    aki, _ = players = server.table()
    play_out(players, until=lambda table: table["board"]["turn"] == 2)
    page = sit(device(), aki, "/replay")
    expect(page.locator(".study-hand .card")).to_have_count(10)
    page.goto(f"{server.url}/t/{aki.code}?tv")
    page.locator(".tv").wait_for()
    page.goto(f"{server.url}/t/{aki.code}/replay")
    expect(page.locator(".viewer")).to_be_visible()
    expect(page.locator(".study-hand")).to_have_count(0)
    page.get_by_role("link", name="Back to the table").click()
    page.wait_for_url("**?tv")


@everywhere
def test_throwing_the_win_away_again_does_not_solve_its_puzzle(device, site):
    page = device(prefs=FAST, hurried=True)
    page.goto(f"{site}/review")
    page.locator("input[type=file]").set_input_files(CASES / "thrown-away-win.csv")
    page.locator(".whose button", has_text="Aki").click()
    page.locator(".try-again").click(timeout=COMPILING)
    page.reload()
    for card, answer in ((8, "Not this one"), (15, "a good choice")):
        page.locator(f'[data-move="{card}"]').click()
        press(page, "Choose")
        expect(page.locator(".puzzle-result")).to_contain_text(answer)
