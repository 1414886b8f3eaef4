"""The table's screen: what it shows of notes and results, and what it does with taps and keys."""

from itertools import count

import pytest
from playwright.sync_api import expect

from seeno.records.scenes import result
from tests.support.browser import LAPTOP, SMALL_PHONE
from tests.support.games import random_game
from tests.support.legibility import NARROW_PHONE, illegible
from tests.support.server import eventually, play_out
from tests.support.table_page import hand, pick, press, sit

CALM = {"hurried": True, "reduced_motion": "reduce"}


def notes_of(player, turn=0):
    return player.look("record")["rounds"][0]["turns"][turn]["notes"]


def test_a_shared_note_is_shown_with_the_cards_and_a_private_one_is_not(server, device):
    aki, ben, chie = server.table("geier", ["Aki", "Ben", "Chie"])
    page = sit(device(size=NARROW_PHONE, **CALM), aki)
    ben.do("notes", round=0, turn=0, text="<b>Aki goes high", guess=[15, None, None], shared=True)
    chie.do("notes", round=0, turn=0, text="My secret")
    ben.pick(), chie.pick()
    expect(page.locator(".plays .card-back")).to_have_count(2)
    assert "goes high" not in page.content()
    pick(page, 2)
    expect(page.locator(".toasts")).to_have_text("Ben's note: “<b>Aki goes high”")
    press(page, "Notes on the last turn")
    expect(page.locator(".shared-note")).to_have_text(
        "Ben<b>Aki goes highGuessed 15 for Aki, who played 3."
    )
    assert illegible(page) == []


def test_typed_words_outlast_a_reload_and_the_reveal_but_the_guess_does_not(server, device):
    aki, ben = server.table("geier")
    page = sit(device(size=NARROW_PHONE, **CALM), aki)
    aki.pick()
    press(page, "Guess and note")
    page.get_by_label("Ben", exact=True).fill("1")
    page.get_by_label("A line for later").fill("He starts")
    page.reload()
    expect(page.get_by_label("Ben", exact=True)).to_have_value("1")
    page.get_by_label("A line for later").press("End")
    ben.pick()
    expect(page.get_by_role("dialog")).to_contain_text("too late to guess")
    assert illegible(page) == []
    page.keyboard.type(" low")
    press(page, "Save")
    expect(page.locator("body > .toasts")).to_contain_text("Your words are saved")
    assert notes_of(aki) == [{"seat": 0, "shared": False, "text": "He starts low"}]
    press(page, "Guess and note")
    expect(page.get_by_label("A line for later")).to_have_value("")


def test_a_note_that_the_reveal_overtakes_on_its_way_keeps_its_words(server, device):
    aki, ben = server.table("geier")
    page = sit(device(**CALM), aki)
    page.route("**/notes", lambda route: (aki.pick(), ben.pick(), route.continue_()), times=1)
    press(page, "Guess and note")
    page.get_by_label("Ben", exact=True).fill("1")
    page.get_by_label("A line for later").fill("Just in time")
    press(page, "Save")
    expect(page.locator("body > .toasts")).to_contain_text("Your words are saved")
    assert notes_of(aki) == [{"seat": 0, "shared": False, "text": "Just in time"}]


def test_a_shared_device_keeps_an_unsaved_note_until_its_writer_s_hand_is_open(server, device):
    aki, ben = server.table("geier")
    page = sit(device(**CALM), aki, others=[ben])
    page.locator(".go-on").click()
    press(page, "Guess and note")
    page.get_by_label("A line for later").fill("Aki's secret")
    page.reload()
    aki.pick()
    press(page, "I'm Ben")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Guess and note")
    expect(page.get_by_label("A line for later")).to_have_value("")


def test_a_shared_device_offers_each_covered_player_a_way_back(server, device):
    aki, ben, chie = server.table("geier", ["Aki", "Ben", "Chie"])
    page = sit(device(size=NARROW_PHONE, **CALM), aki, others=[ben, chie])
    for away in (ben, chie):
        aki.do("cover", id=away.id, on=True)
    press(page, "Take a seat back")
    for away in (ben, chie):
        aki.do("cover", id=away.id, on=False)
    expect(page.get_by_role("dialog")).to_have_count(0)
    for away in (ben, chie):
        aki.do("cover", id=away.id, on=True)
    press(page, "Take a seat back")
    press(page, "Take back Chie's seat")
    expect(page.locator(".way-back")).to_contain_text("Ben")
    assert illegible(page) == []
    press(page, "Take back Ben's seat")
    expect(page.locator(".way-back")).to_have_count(0)
    assert not any(seat["covered"] for seat in aki.look()["seats"])


def test_a_shared_device_names_whose_draft_pick_it_is(server, device):
    names = ["Aki", "Ben", "Chie"]
    aki, ben, chie = server.table(names=names, rules={"deck": "tactics", "draft": True})
    page = sit(device(size=NARROW_PHONE, **CALM), aki, others=[ben, chie])
    aki.do("cover", id=chie.id, on=True)
    for name in names[:2]:
        expect(page.locator(".prompt")).to_have_text(f"{name}: Pick a card from the table")
        expect(page.get_by_role("button", name="Take a seat back")).to_be_visible()
        assert illegible(page) == []
        pick(page)


def test_an_arrow_reaches_the_hand_without_a_tab(server, device):
    aki, _ = server.table()
    page = sit(device(size=LAPTOP), aki)
    cards = hand(page)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert eventually(lambda: aki.look()["picked"]) == cards[1]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("turn", "then"), [(3, ".prompt.yours"), (14, ".verdict")])
def test_quick_play_works_and_a_double_tap_on_skip_only_skips(server, device, turn, then):
    aki, ben = server.table("geier", rules={"rounds": 1})
    play_out([aki, ben], until=lambda table: table["board"]["turn"] == turn)
    ben.pick()
    page = sit(device(size=SMALL_PHONE, has_touch=True, prefs={"speed": "slow"}), aki)
    hand(page)
    # With the page's timers stopped, every tap is a quick one however slow this machine is.
    page.evaluate("() => { setTimeout = () => 0 }")
    card = middle(page.locator(".hand button").first)
    for _ in range(2):
        page.touchscreen.tap(*card)
    page.touchscreen.tap(*middle(page.locator(".confirm")))
    skip = middle(page.get_by_role("button", name="Skip"))
    page.touchscreen.tap(*skip)
    expect(page.locator(then)).to_be_visible()
    page.evaluate("addEventListener('click', ({ target }) => { hit = target.className }, true)")
    page.touchscreen.tap(*skip)
    assert page.evaluate("window.hit") == "shield"


def test_a_move_is_sent_again_while_the_server_cannot_store_it(server, device):
    aki, _ = server.table()
    page = sit(device(**CALM), aki)
    full = {"error": "not_stored", "message": "The disk is full."}
    page.route("**/moves", lambda route: route.fulfill(status=503, json=full), times=2)
    card = pick(page)
    expect(page.locator(".option.picked")).to_have_attribute("data-move", str(card))
    expect(page.locator(".toasts p")).to_have_text(["The disk is full."])


def show(page, player, table):
    """The page is told this snapshot, and any change to it, in place of the server's."""
    page.route_web_socket("**/live", lambda socket: None)
    page.route(f"**/api/tables/{player.code}", lambda route: route.fulfill(json=table))
    return sit(page, player)


def test_a_seat_is_marked_with_the_level_that_stands_in_for_its_bot(server, device):
    [aki] = server.table("geier", ["Aki"], bots=["easy"] * 3)
    table = aki.look()
    table["seats"][1] |= {"stand_in": True, "stand_in_level": "hard"}
    table["seats"][2] |= {"stand_in": True, "stand_in_level": "easy"}
    page = show(device(size=NARROW_PHONE), aki, table)
    expect(page.locator('[data-seat="1"] .stand_in')).to_contain_text("Hard")
    expect(page.locator('[data-seat="2"] .stand_in')).to_contain_text("Easy")
    assert illegible(page) == []
    table["seats"] = aki.look()["seats"]
    expect(page.locator(".stand_in")).to_have_count(0)


def test_the_standings_agree_with_the_verdict_when_the_tie_rule_decides(server, device):
    [aki] = server.table("geier", ["Aki"], bots=["easy"] * 2)
    games = (random_game("geier", 3, {"rounds": 1}, seed) for seed in count())
    tied = next(game for game in games if game.outcome.why == "exclude")
    [last] = tied.outcome.winners
    assert tied.scores[last] == min(tied.scores)
    table = aki.look() | {"status": "finished", "board": tied.board(), "result": result(tied)}
    page = show(device(), aki, table)
    expect(page.locator(".verdict h2")).to_have_text("A tie at the top")
    expect(page.locator(".standings caption")).to_contain_text("the rule for ties decides")
    expect(page.locator(".standings .won")).to_have_count(0)
    table["result"] = result(tied, confirmed=["final_tie"])
    expect(page.locator(".standings .won .name")).to_have_text(table["seats"][last]["name"])
