import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from seeno.study.practice.puzzle import Setting
from seeno.study.practice.questions import LESSONS, make_question
from tests.support.browser import LAPTOP, SMALL_PHONE, axe_violations, everywhere, scrolls_sideways
from tests.support.legibility import NARROW_PHONE, illegible
from tests.support.practice import hard_kanji

BY_NAME = {lesson.name: lesson for lesson in LESSONS}
# The table's sentences that lessons show.
TOLD = "^(placed|too_low|took|pot_|left|carried|disc|unc|why_(tied|ex|best|sh)|under|tie_)"


def asked_by(page, action):
    """The question that the page shows after an action, made again here."""
    # The history entry keeps it. The pocket site makes no request that could be watched.
    action()
    shown = page.wait_for_function("() => history.state?.kept").json_value()
    expect(page.locator(".answer:enabled").first).to_be_visible()
    return make_question(BY_NAME[shown["lesson"]], shown["seed"], Setting())


def open_lesson(page, site, game, lesson):
    return asked_by(page, lambda: page.goto(f"{site}/practice?game={game}&lesson={lesson}"))


def answer(page, index):
    page.locator(".answer").nth(index).click()
    expect(page.locator("#verdict")).to_be_focused()


@everywhere
def test_two_right_answers_by_keyboard_open_the_next_lesson_and_the_stars_stay(device, site):
    page = device(size=LAPTOP)
    page.goto(f"{site}/practice?game=geier")
    expect(page.locator(".lesson")).to_have_count(15)
    assert axe_violations(page) == []
    page.get_by_role("button", name="Start").focus()
    for _ in range(2):
        question = asked_by(page, lambda: page.keyboard.press("Enter"))
        expect(page.locator("#lesson")).to_be_focused()
        for key in ["Tab"] * (question.right + 2) + ["Enter"]:
            page.keyboard.press(key)
        expect(page.locator("#verdict")).to_contain_text("Right!")
        page.keyboard.press("Tab")
    expect(page.locator("#verdict")).to_contain_text("Lesson passed!")
    assert asked_by(page, lambda: page.keyboard.press("Enter")).lesson.name == "no_equals"
    page.go_back()
    page.reload()
    expect(page.locator(".lesson").first).to_contain_text("2 of 2 right")
    page.get_by_role("button", name="Start again").click()
    page.get_by_role("dialog").get_by_role("button", name="Start again").click()
    expect(page.get_by_role("img", name="0 of 3 stars")).to_have_count(15)


@everywhere
def test_the_amigo_edition_is_remembered_and_has_no_unconfirmed_marks(device, site):
    page = device(size=SMALL_PHONE)
    open_lesson(page, site, "geier", "carry_over")
    expect(page.locator(".lesson-rule")).to_contain_text("Unconfirmed")
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("radio", name="AMIGO").check()
    expect(page.locator("a[href='paper?game=geier&edition=amigo']")).to_be_visible()
    open_lesson(page, site, "geier", "carry_over")
    expect(page.locator(".lesson-rule")).not_to_contain_text("Unconfirmed")


@everywhere
def test_a_wrong_answer_is_met_with_its_misunderstanding_and_counts_once(device, site):
    page = device(size=SMALL_PHONE)
    question = open_lesson(page, site, "geier", "three_alike")
    wrong = [choice.mistake for choice in question.choices].index("third_stays")
    page.locator(".answer").nth(wrong).dblclick()
    correction = "Three equal numbers all drop out, not two of them."
    expect(page.locator(".correction")).to_have_text(correction)
    expect(page.locator(".correction")).to_be_in_viewport()
    expect(page.locator(".spoken")).to_contain_text(correction)
    expect(page.locator(".is-out")).to_have_count(3)
    expect(page.locator(".answer").nth(question.right)).to_contain_text("the right answer")
    assert axe_violations(page) == []
    stored = json.loads(page.evaluate("localStorage['seeno.practice']"))
    assert stored["lessons"] == {"three_alike": {"stars": 0, "asked": 1, "right": 0}}


def test_rows_fit_a_small_phone_in_the_dark_and_hard_kanji_have_furigana(device, site):
    page = device(size=SMALL_PHONE, language="ja", dark=True)
    question = open_lesson(page, site, "nimmt", "low_card_first")
    answer(page, question.right - 1)
    assert axe_violations(page) == []
    assert not scrolls_sideways(page)
    bare = page.evaluate(
        """async (told) => {
          const { words } = await import("./static/js/practice/words.js");
          const { game } = await (await fetch("text/ja?wanted=game")).json();
          const line = document.createElement("p");
          for (const name of Object.keys(game).filter((name) => name.match(told))) {
            line.append(...words({ key: `game.${name}`, params: {} }).flat().filter(Boolean));
          }
          for (const ruby of line.querySelectorAll("ruby")) ruby.remove();
          return line.textContent;
        }""",
        TOLD,
    )
    assert "同じ数字" in bare
    assert hard_kanji(bare) == set()


@everywhere
def test_my_box_sets_the_rule_and_clears_the_mark(device, site):
    unchecked = device()
    open_lesson(unchecked, site, "geier", "final_tie")
    answer(unchecked, 0)
    expect(unchecked.locator("#verdict .caution")).to_contain_text("equal final totals")
    assert axe_violations(unchecked) == []
    box = {"confirmed": ["final_tie"], "rules": {"final_tie": "best_prize"}}
    checked = device(prefs={"box": box})
    open_lesson(checked, site, "geier", "final_tie")
    answer(checked, 0)
    expect(checked.locator(".steps")).to_contain_text("The highest plus card taken decides")
    expect(checked.locator(".caution")).to_have_count(0)


def test_each_mishap_has_a_message_and_a_way_on(device, site):
    page = device()
    page.goto(f"{site}/practice?game=nimmt&lesson=<b>")
    expect(page.get_by_role("alert")).to_contain_text('no lesson "<b>"')
    page.evaluate("localStorage['seeno.practice'] = '{\"version\": 99}'")
    page.get_by_role("button", name="Lessons").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be read")
    page.get_by_role("button", name="Start again").click()
    question = asked_by(page, page.get_by_role("button", name=re.compile("Which row")).click)
    assert page.evaluate("localStorage['seeno.practice.unread']") == '{"version":99}'
    page.context.set_offline(True)
    page.locator(".answer").nth(question.right).click()
    expect(page.locator(".toasts")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    answer(page, question.right)
    expect(page.locator("#verdict")).to_contain_text("Right!")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"choice": 4}, "no_such_choice"),
        ({"lesson": "which_row"}, "no_such_lesson"),
        ({"rules": {"zero_pot": "nobody"}}, "bad_choice"),
        ({"progress": {"version": 1, "lessons": {"two_pairs": None}}}, "bad_progress"),
    ],
)
def test_an_answer_that_makes_no_sense_is_refused(site, body, code):
    usual = {"game": "geier", "lesson": "two_pairs", "seed": 1, "choice": 0}
    reply = httpx.post(f"{site}/api/practice/answer", json=usual | body, trust_env=False)
    assert (reply.status_code, reply.json()["error"]) == (400, code)


@everywhere
def test_the_learner_marks_who_is_left_out_and_then_names_the_taker(device, site):
    page = device(size=NARROW_PHONE, language="ja", hurried=True)
    question = open_lesson(page, site, "geier", "two_steps")
    left_out, taker = question.puzzle.to_mark(), question.puzzle.settling.taker
    for seat in (*left_out, taker):
        page.locator(".answer").nth(seat).click()
    assert illegible(page) == []
    page.locator(".onward .primary").click()
    page.locator(".quiz .quiet").click()
    page.locator(".answer").nth(taker).click()
    page.locator(".onward .primary").click()
    expect(page.locator(".is-out")).to_have_count(len(left_out))
    answer(page, question.right)
    expect(page.locator("#verdict.right")).to_be_visible()


def test_the_totals_of_four_players_stay_inside_their_panel(device, site):
    page = device(size=NARROW_PHONE, language="ja")
    while len(open_lesson(page, site, "geier", "final_tie").puzzle.scores) < 4:
        page.goto("about:blank")  # The same address would be a reload, which keeps the question.
    felt, table = (page.locator(part).bounding_box() for part in (".felt", ".felt table"))
    assert felt["x"] <= table["x"] <= table["x"] + table["width"] <= felt["x"] + felt["width"]
    answer(page, 0)
    expect(page.locator(".unconfirmed-note")).to_have_count(2)
    expect(page.locator(".ask-for-box:visible")).to_have_count(1)
