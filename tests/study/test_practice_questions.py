"""Each lesson asks what it says, and each wrong choice is what its misunderstanding gives."""

import re
from collections import Counter
from functools import cache

import pytest

from seeno.errors import SeenoError
from seeno.rules import nimmt
from seeno.rules.geier import NUMBERS, GeierRules, check_prizes
from seeno.study.practice import paper
from seeno.study.practice.pots import PointsForPot, PotPuzzle, WhoTakesPot
from seeno.study.practice.puzzle import Setting
from seeno.study.practice.questions import LESSONS, course, find_lesson, make_question
from seeno.study.practice.rows import (
    CostOfCard,
    NextToWhich,
    RowPuzzle,
    WhatHappens,
    WhatOrder,
    WhichRow,
    WhoTakesRow,
)
from seeno.study.practice.totals import BullheadTotal, FinalTie, PrizeTotal
from seeno.text import LANGUAGES, catalogue
from tests.support.practice import hard_kanji

BY_NAME = {lesson.name: lesson for lesson in LESSONS}
USUAL = Setting()
OTHER_BOXES = [
    Setting(rules=GeierRules(edition="amigo", final_tie="best_prize")),
    Setting(rules=GeierRules(zero_pot="lowest", final_tie="shared")),
    Setting(rules=GeierRules(no_taker="discard")),
]
ROWS = nimmt.Rows(((12, 14, 15, 21), (30, 36), (43, 44), (58, 61)))
FULL = nimmt.Rows(((11, 14, 15, 20, 21), (30, 36), (43, 44), (58, 61)))


@cache
def questions(name):
    return [make_question(BY_NAME[name], seed, USUAL) for seed in range(60)]


def groups(turn):
    """How many played each number, from the highest number down."""
    return [count for _, count in sorted(Counter(turn.cards).items(), reverse=True)]


def taken(turn):
    return turn.settling.taker is not None


# Worked out from the rules on paper: position, right answer, and answers by misunderstanding.
WORKED = [
    (PointsForPot(USUAL, (6,), (4, 13, 9)), 6, {"number_scores": [13], "number_added": [19]}),
    (
        PointsForPot(USUAL, (8, -3), (4, 13, 9)),
        5,
        {"newest_only": [-3], "oldest_only": [8], "signs_ignored": [11], "counts_prizes": [2]},
    ),
    (
        WhoTakesPot(USUAL, (6,), (2, 13, 7)),
        (1,),
        {"lowest_always": [(0,)], "nearest_number": [(2,)]},
    ),
    (
        WhoTakesPot(USUAL, (7,), (14, 14, 10, 10, 5)),
        (4,),
        {
            "one_pair_only": [(2, 3)],
            "ties_share": [(0, 1)],
            "tie_unseen": [(0,), (1,)],
            "tie_blocks": ["carried"],
        },
    ),
    (WhoTakesPot(USUAL, (4,), (9, 9, 3, 9)), (2,), {"third_stays": [(0,), (1,), (3,)]}),
    (
        WhoTakesPot(USUAL, (-2,), (9, 5, 12)),
        (1,),
        {"highest_always": [(2,)], "minus_refused": ["carried"]},
    ),
    (WhoTakesPot(USUAL, (-2,), (3, 3, 15)), (2,), {"highest_is_safe": ["carried"]}),
    (
        WhoTakesPot(USUAL, (5,), (3, 3, 3)),
        "carried",
        {"thrown_away": ["discarded"], "replayed": ["replayed"]},
    ),
    (WhoTakesPot(OTHER_BOXES[2], (5,), (3, 3)), "discarded", {"kept": ["carried"]}),
    (WhoTakesPot(USUAL, (5,), (3, 3), last_turn=True), "unclaimed", {"next_game": ["next_game"]}),
    (WhoTakesPot(USUAL, (-5, 2), (4, 8, 15)), (0,), {"newest_decides": [(2,)]}),
    (WhoTakesPot(USUAL, (-2, 5), (4, 8, 15)), (2,), {"oldest_decides": [(0,)]}),
    (
        WhoTakesPot(USUAL, (3, -3), (4, 8, 15)),
        (2,),
        {"zero_stays": ["carried"], "zero_lowest": [(0,)]},
    ),
    (WhoTakesPot(OTHER_BOXES[1], (3, -3), (4, 8, 15)), (0,), {"zero_highest": [(2,)]}),
    (PrizeTotal(USUAL, (6, -4, 7, -1)), 8, {"signs_ignored": [18], "minus_ignored": [13]}),
    (
        FinalTie(USUAL, (10, 10, 8), (7, 9, 8)),
        (2,),
        {"tie_best_prize": [(1,)], "tie_shared": [(0, 1)], "tie_voids": [()]},
    ),
    (FinalTie(OTHER_BOXES[0], (10, 10, 8), (7, 9, 8)), (1,), {"tie_exclude": [(2,)]}),
    (
        BullheadTotal(USUAL, (7, 15, 22, 30, 55)),
        18,
        {
            "plain_55": [16],
            "tens_as_fives": [17],
            "plain_doubles": [8],
            "plain_fives": [11],
            "counts_cards": [5],
            "adds_numbers": [129],
        },
    ),
    (
        WhichRow(USUAL, ROWS, (35,)),
        0,
        {
            "into_the_middle": [1],
            "nearest_either_way": [1],
            "by_first_card": [1],
            "in_front": [2, 3],
        },
    ),
    (WhichRow(USUAL, ROWS, (50,)), 2, {"any_lower_row": [0, 1, 2]}),
    (
        WhichRow(USUAL, ROWS, (47, 3), take=(2,)),
        1,
        {"rows_as_before": [2], "follows_low_card": [2], "after_higher_card": [3]},
    ),
    (WhichRow(USUAL, ROWS, (9, 3), take=(2,)), 2, {"rows_as_before": ["none"]}),
    (
        WhatOrder(USUAL, nimmt.Rows(ROWS.cards[::-1]), (47, 25, 70)),
        (25, 47, 70),
        {
            "seat_order": [(47, 25, 70)],
            "highest_first": [(70, 47, 25)],
            "row_by_row": [(70, 47, 25)],
        },
    ),
    (NextToWhich(USUAL, ROWS, (50, 47)), 47, {"all_at_once": [44], "seat_order": [44]}),
    (
        WhoTakesRow(USUAL, ROWS, (27, 26, 62)),
        (0,),
        {"fifth_takes": [(1,)], "row_holds_six": [()], "seat_order": [(1,)]},
    ),
    (
        CostOfCard(USUAL, FULL, (25,)),
        12,
        {
            "takes_own_card": [14],
            "row_holds_six": [0],
            "sixth_chooses": [2],
            "counts_cards": [5],
            "last_card_only": [1],
        },
    ),
    (
        WhatHappens(USUAL, ROWS, (3,)),
        "any",
        {"in_front": ["front 0"], "must_take_cheapest": ["take 3"], "fifth_row": ["new"]},
    ),
    (WhatHappens(USUAL, ROWS, (40,)), "back 1", {"below_one_row": ["any"]}),
]

ABOUT = {
    "number_not_score": lambda turn: turn.pot[0] > 0 and turn.pot[0] != max(turn.cards),
    "no_equals": lambda turn: turn.pot[0] > 0 and set(groups(turn)) == {1},
    "top_tied": lambda turn: turn.pot[0] > 0 and groups(turn)[:2] == [2, 1],
    "two_pairs": lambda turn: groups(turn)[:3] == [2, 2, 1],
    "three_alike": lambda turn: groups(turn)[:2] == [3, 1],
    "minus_pot": lambda turn: turn.pot[0] < 0 and taken(turn),
    "highest_takes_minus": lambda t: t.pot[0] < 0 and t.cards[t.settling.taker] == max(t.cards),
    "nobody_left": lambda turn: groups(turn).count(1) <= 1 and not turn.last_turn,
    "carry_over": lambda turn: len(turn.pot) > 1 and taken(turn),
    "sign_flips": lambda turn: min(turn.pot[0] * sum(turn.pot), turn.pot[-1] * sum(turn.pot)) < 0,
    "zero_pot": lambda turn: sum(turn.pot) == 0 and taken(turn),
    "last_turn": lambda turn: turn.last_turn,
    "adding_up": lambda pile: min(pile.prizes) < 0 < max(pile.prizes),
    "final_tie": lambda game: game.scores.count(max(game.scores)) > 1 and sum(game.scores) == 40,
    "two_steps": lambda turn: (
        turn.to_mark() == tuple(s for s, n in enumerate(turn.cards) if turn.cards.count(n) > 1)
    ),
    "which_row": lambda turn: len(turn.cards) == 1 and turn.placing.points == (0,),
    "placing_order": lambda turn: len(turn.cards) > 1 and not any(turn.placing.points),
    "sixth_card": lambda turn: any(getattr(e, "why", "") == "sixth" for e in turn.placing.events),
    "too_low": lambda turn: any(turn.card < row[-1] for row in turn.rows),
    "low_card_first": lambda turn: (
        all(min(turn.cards) < row[-1] for row in turn.rows)
        and getattr(turn.rows.find_spot(turn.card), "row", None) != turn.answer()
    ),
    "bullheads": lambda pile: pile.answer() > len(pile.cards),
}


@pytest.mark.parametrize(("puzzle", "right", "expected"), WORKED)
def test_a_misunderstanding_gives_the_answer_worked_out_for_it(puzzle, right, expected):
    assert puzzle.answer() == right
    assert {name: list(puzzle.mistakes()[name]) for name in expected} == expected


def test_every_misunderstanding_in_the_catalogue_has_a_worked_case():
    named = {key[8:] for key in catalogue("en", "practice") if key.startswith("mistake_")}
    assert named == {name for _, _, expected in WORKED for name in expected}


def test_the_lessons_are_those_listed():
    assert set(BY_NAME) == set(ABOUT)


@pytest.mark.parametrize("name", ABOUT)
def test_a_lesson_deals_real_positions_of_its_own_kind(name):
    for puzzle in (question.puzzle for question in questions(name)):
        assert ABOUT[name](puzzle), puzzle
        if isinstance(puzzle, PotPuzzle):
            check_prizes(puzzle.pot)
            assert set(puzzle.cards) <= set(NUMBERS)
        if isinstance(puzzle, RowPuzzle):
            puzzle.rows.check()
            nimmt.check_cards(sum(puzzle.rows, puzzle.cards), range(1, 105))
    assert len({repr(question.puzzle) for question in questions(name)}) > 50


@pytest.mark.parametrize("setting", [USUAL, *OTHER_BOXES])
@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_one_choice_is_right_and_each_other_comes_from_its_misunderstanding(game, setting):
    for lesson in course(game, setting):
        for seed in range(15):
            question = make_question(lesson, seed, setting)
            puzzle, wrong = question.puzzle, [c for c in question.choices if c.mistake]
            assert question.choices[question.right].answer == puzzle.answer()
            assert len(wrong) == len(question.choices) - 1 >= 2
            for choice in wrong:
                assert choice.answer in puzzle.mistakes()[choice.mistake]
                assert choice.answer != puzzle.answer()
            taught = {name for drill in lesson.drills for name in drill.teaches}
            separated = {
                c.mistake for c in wrong if puzzle.answer() not in puzzle.mistakes()[c.mistake]
            }
            assert taught & separated
            assert len(puzzle.picture().get("plays", ())) <= setting.rules.seats[-1]


@pytest.mark.parametrize("name", ABOUT)
def test_all_of_a_question_reads_in_both_languages(name):
    for question in questions(name):
        corrections = [choice.correction for choice in question.choices if choice.mistake]
        for language in LANGUAGES:
            labels = {choice.label.render(language) for choice in question.choices}
            assert len(labels) == len(question.choices)
            for message in (*question.wording, *question.puzzle.steps(), *corrections):
                assert not re.search(r"[{}\[\]|]", message.render(language))


@pytest.mark.parametrize("name", ABOUT)
def test_no_place_among_the_choices_is_a_safe_guess(name):
    places = Counter(question.right for question in questions(name))
    assert max(places.values()) < 0.55 * places.total()


@pytest.mark.parametrize("name", ["nobody_left", "last_turn"])
def test_nobody_is_the_usual_answer_but_not_the_only_one(name):
    with_taker = sum(taken(question.puzzle) for question in questions(name))
    assert 0 < with_taker < len(questions(name)) / 2


def test_three_alike_is_met_with_its_own_misunderstanding():
    (question, *_) = questions("three_alike")
    said = [choice.correction.render() for choice in question.choices if choice.mistake]
    assert "Three equal numbers all drop out, not two of them." in said


def test_a_question_in_two_steps_is_right_only_if_both_are():
    question = next(q for q in questions("two_steps") if len(q.puzzle.to_mark()) == 2)
    first, second = question.puzzle.to_mark()
    stays, names = question.puzzle.settling.taker, question.puzzle.names
    assert question.corrections(question.right, [second, first]) == []
    assert [line.render() for line in question.corrections(question.right, [first, stays])] == [
        f"You did not mark {names[second]}. "
        "Everyone whose number someone else also played is left out.",
        f"Do not mark {names[stays]}. A number that nobody else played stays in.",
    ]
    assert len(question.corrections(question.right - 1, [first, second])) == 1
    with pytest.raises(SeenoError, match="first asks who is left out"):
        question.corrections(question.right)


def test_a_seed_gives_the_same_question_in_either_language():
    for lesson in LESSONS:
        english, japanese = (make_question(lesson, 7, Setting(language)) for language in LANGUAGES)
        assert english.puzzle.answer() == japanese.puzzle.answer()
        assert [c.answer for c in english.choices] == [c.answer for c in japanese.choices]


def test_an_unanswered_question_shows_nothing_of_its_solution():
    shown = questions("two_pairs")[0].to_json()
    assert set(shown["picture"]) == {"kind", "pot", "plays"}
    turn = questions("sixth_card")[0]
    assert turn.to_json()["picture"]["rows"] == [list(row) for row in turn.puzzle.rows]


@pytest.mark.parametrize(
    ("name", "setting", "marks"),
    [
        ("two_pairs", USUAL, ()),
        ("zero_pot", USUAL, ("carry_over", "zero_pot")),
        ("zero_pot", Setting(confirmed=["carry_over"]), ("zero_pot",)),
        ("zero_pot", OTHER_BOXES[0], ()),
        ("final_tie", USUAL, ("final_tie",)),
        ("final_tie", Setting(confirmed=["final_tie"]), ()),
    ],
)
def test_an_answer_is_marked_with_the_unconfirmed_rules_it_rests_on(name, setting, marks):
    assert make_question(BY_NAME[name], 1, setting).unconfirmed == marks


def test_a_tie_in_doubt_is_told_under_each_rule():
    def steps(setting):
        told = make_question(BY_NAME["final_tie"], 1, setting).puzzle.steps()
        return [step.key for step in told if step.key.startswith("game.under_rule")]

    assert len(steps(USUAL)) == 3
    assert steps(Setting(confirmed=["final_tie"])) == []


def test_a_box_that_never_carries_has_no_lessons_about_carrying():
    left = {lesson.name for lesson in course("geier", OTHER_BOXES[2])}
    missing = {lesson.name for lesson in course("geier", USUAL)} - left
    assert missing == {"carry_over", "sign_flips", "zero_pot", "last_turn"}


def test_a_lesson_is_found_by_number_or_name_as_people_type_them():
    assert {find_lesson("geier", typed, USUAL).name for typed in ("４", "Two-Pairs")} == {
        "two_pairs"
    }
    with pytest.raises(SeenoError, match="from 1 to 6"):
        find_lesson("nimmt", "two_pairs", USUAL)


@pytest.mark.parametrize("area", ["practice", "paper"])
def test_every_hard_kanji_has_furigana(area):
    for key, template in catalogue("ja", area).items():
        if not key.startswith("cli_"):
            assert hard_kanji(re.sub(r"\[.*?\]", "", template)) == set(), key


def test_a_worksheet_covers_every_lesson_and_its_number_repeats_it():
    lessons = course("geier", USUAL)
    first, again, other = (paper.worksheet(lessons, n, USUAL) for n in (1234, 1234, 1235))
    assert [question.lesson.name for question in first] == [lesson.name for lesson in lessons]
    assert first[7].puzzle.answer() == "carried"
    assert first == again != other
    assert len(paper.worksheet(lessons[:1], 1234, USUAL)) == 12


@pytest.mark.parametrize("setting", [USUAL, *OTHER_BOXES])
def test_the_ruling_card_and_the_set_up_follow_the_box(setting):
    printed = paper.GeierPapers(setting)
    card, setup = printed.ruling_card(), printed.setup()
    assert card["steps"][3]["text"]["key"].endswith(setting.rules.no_taker)
    assert card["cases"][-1]["text"]["key"].endswith(setting.rules.final_tie)
    assert setup["checklist"] == list(setting.rules.unconfirmed())
    fifteen_turns = list(setting.in_doubt(["last_turn"]))
    assert setup["steps"][-1]["unconfirmed"] == fifteen_turns
    assert printed.score_sheet()["unconfirmed"] == list(
        setting.in_doubt(["carry_over", "used_cards"])
    )
    assert setup["about"]["params"]["high"] == (5 if setting.rules.edition == "amigo" else 6)
