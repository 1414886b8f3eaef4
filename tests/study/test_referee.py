import pytest

from seeno.errors import SeenoError
from seeno.study.referee import NamesAndRules, judge_geier, judge_nimmt, judge_tie
from seeno.text import LANGUAGES
from tests.support.games import cases

ANYONE = NamesAndRules()
ROWS = [[12, 14], [37], [43], [58]]


def told(ruling, language="en"):
    return [[line.render(language) for line in step.lines] for step in ruling.steps]


@pytest.mark.parametrize("case", cases("turns.jsonl"))
def test_each_shared_turn_is_ruled_as_expected_and_told_in_both_languages(case):
    if case["game"] == "geier":
        ruling = judge_geier(case["pot"], case["cards"], ANYONE)
        titles = [step.title.key.removeprefix("referee.step_") for step in ruling.steps]
        assert titles == ["pot", "left_out", "rest", "moves"]
    else:
        ruling = judge_nimmt(case["rows"], case["cards"], case["take"], ANYONE)
        assert [step.title.params["card"] for step in ruling.steps] == sorted(case["cards"])
    assert ruling.facts == case["expect"]
    for language in LANGUAGES:
        assert all(lines and all(lines) for lines in told(ruling, language))


def test_two_pairs_and_a_flipped_sign_are_spelled_out():
    ruling = judge_geier([2, -5], [3, 3, 7, 7, 13, 9], NamesAndRules(["Aki", "Ben"]))
    assert told(ruling)[:3] == [
        [
            "All its cards count: +2 and −5 make −3.",
            "The pot is −3: the lowest number has to take it.",
        ],
        [
            "Aki and Ben played the same number, 3, and are left out.",
            "C and D played the same number, 7, and are left out.",
        ],
        ["Still in: E 13, F 9.", "The lowest is F's 9."],
    ]
    assert told(ruling)[3][0] == "To F: +2 and −5. That scores −3."


@pytest.mark.parametrize(
    ("pot", "cards", "last_turn", "given", "marked"),
    [
        ([6], [1, 2], False, ANYONE, ()),
        ([6], [2, 2], False, ANYONE, ("carry_over",)),
        ([6], [2, 2], True, ANYONE, ("last_turn",)),
        ([4, -4], [1, 2], False, ANYONE, ("carry_over", "zero_pot")),
        ([4, -4], [1, 2], False, NamesAndRules(confirmed=["zero_pot"]), ("carry_over",)),
        ([4, -4], [1, 2], False, NamesAndRules(options={"edition": "amigo"}), ()),
    ],
)
def test_only_the_unconfirmed_rules_that_decided_are_marked(pot, cards, last_turn, given, marked):
    assert judge_geier(pot, cards, given, last_turn).unconfirmed == marked


def test_a_ruling_stops_at_the_card_that_must_choose_a_row():
    ruling = judge_nimmt(ROWS, [44, 3], [], ANYONE)
    assert ruling.facts == {"rows": ROWS, "points": [0, 0], "chooser": 1}
    assert len(ruling.steps) == 1


def test_the_rules_in_force_decide_where_a_card_fits():
    given = NamesAndRules(options={"both_ends": True})
    assert judge_nimmt(ROWS, [11, 60], [], given).facts["rows"][0] == [11, 12, 14]


def test_an_unconfirmed_tie_is_never_simply_won():
    ruling = judge_tie("geier", [10, 10, 8], [7, 9, 8], ANYONE)
    assert ruling.verdict[0].render() == "A tie at the top"
    assert ruling.answer() == {
        "winners": [2],
        "tied": [0, 1],
        "by_tie_rule": {"exclude": [2], "best_prize": [1], "shared": [0, 1]},
        "unconfirmed": ["final_tie"],
    }


def test_a_confirmed_tie_is_won_and_still_shows_the_other_rules():
    given = NamesAndRules(options={"final_tie": "best_prize"}, confirmed=["final_tie"])
    ruling = judge_tie("geier", [10, 10, 8], [7, 9, 8], given)
    assert (ruling.verdict[0].render(), ruling.unconfirmed) == ("B wins!", ())
    assert len(told(ruling)[1]) == 3


BY_BEST_PRIZE = {"edition": "amigo", "final_tie": "best_prize"}


def test_the_only_ten_wins_whatever_the_others_hold():
    ruling = judge_tie(
        "geier", [14, 14, 12], [10, None, None], NamesAndRules(options=BY_BEST_PRIZE)
    )
    assert [line.render() for line in ruling.verdict] == ["A wins!"]
    assert ruling.facts["by_tie_rule"]["best_prize"] == [0]


@pytest.mark.parametrize(
    ("best", "rounds", "asked"),
    [(None, 1, "A and B"), ([9, None, None], 1, "B"), ([10, None, None], 2, "B")],
)
def test_cards_that_could_decide_are_asked_for(best, rounds, asked):
    given = NamesAndRules(options={**BY_BEST_PRIZE, "rounds": rounds})
    ruling = judge_tie("geier", [14, 14, 12], best, given)
    assert [line.render() for line in ruling.verdict] == [
        "A tie at the top",
        f"What is the highest plus card taken by {asked}?",
    ]
    assert (ruling.facts["winners"], ruling.facts["undecided"]) == ([], [0, 1])
    assert "share" not in " ".join(told(ruling)[0])


@pytest.mark.parametrize(
    ("card", "take", "verdict"),
    [
        (44, [], "A's 44 goes after 43 in row 3."),
        (3, [], "A's 3 is lower than the end of every row, so A must take a row."),
        (3, [1], "A's 3 fits nowhere, so A takes row 2: 1 bullhead."),
    ],
)
def test_a_single_card_is_told_where_it_goes(card, take, verdict):
    ruling = judge_nimmt(ROWS, [card], take, ANYONE)
    assert [line.render() for line in ruling.verdict] == [verdict]
    assert (ruling.players, ruling.facts["points"]) == (("A",), [len(take)])


def test_equal_totals_below_the_top_rest_on_no_tie_rule():
    ruling = judge_tie("geier", [12, 8, 8], None, ANYONE)
    assert ruling.answer() == {"winners": [0], "tied": [], "by_tie_rule": {}, "unconfirmed": []}


def test_the_fewest_bullheads_share_the_win():
    assert judge_tie("nimmt", [20, 70, 20], None, ANYONE).facts["winners"] == [0, 2]


@pytest.mark.parametrize(
    ("judge", "arguments", "code"),
    [
        (judge_geier, ([], [1, 2], ANYONE), "empty_pot"),
        (judge_geier, ([0], [1, 2], ANYONE), "no_such_prize"),
        (judge_geier, ([3, 3], [1, 2], ANYONE), "prize_twice"),
        (judge_geier, ([3], [1, 16], ANYONE), "bad_card"),
        (judge_geier, ([3], [1], ANYONE), "player_count"),
        (judge_geier, ([3], [1] * 40, ANYONE), "player_count"),
        (judge_geier, ([3], [1, 2], NamesAndRules("xyz")), "too_many_names"),
        (judge_geier, ([3], [1, 2], NamesAndRules(confirmed=["tie"])), "unknown_check"),
        (
            judge_geier,
            ([3, 4], [1, 2], NamesAndRules((), {"no_taker": "discard"})),
            "pot_without_carry",
        ),
        (judge_nimmt, (ROWS[:3], [1, 2], [], ANYONE), "row_count"),
        (judge_nimmt, ([[14, 12], *ROWS[1:]], [60, 61], [], ANYONE), "row_order"),
        (judge_nimmt, (ROWS, [37, 60], [], ANYONE), "card_twice"),
        (judge_nimmt, (ROWS, [60, 61], [], NamesAndRules((), {"deck": "tactics"})), "no_such_card"),
        (judge_nimmt, (ROWS, [60, 61], [0], ANYONE), "needless_take"),
        (judge_nimmt, (ROWS, [3, 61], [-1], ANYONE), "no_such_row"),
        (judge_tie, ("geier", [40, 40], None, ANYONE), "too_many_points"),
        (judge_tie, ("geier", [9, 9], [9, 9], ANYONE), "prize_twice"),
        (judge_tie, ("geier", [9, 9], [9], ANYONE), "one_each"),
        (judge_tie, ("geier", [9, 9], [9, -2], ANYONE), "bad_best"),
        (judge_tie, ("nimmt", [9, -9], None, ANYONE), "negative_bullheads"),
        (judge_tie, ("nimmt", [9, 9], [1, 2], ANYONE), "no_prizes_here"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_its_cause(judge, arguments, code):
    with pytest.raises(SeenoError) as refusal:
        judge(*arguments)
    assert refusal.value.code == code
    assert all(refusal.value.explain(language) for language in LANGUAGES)


@pytest.mark.parametrize(("best", "code"), [([0, None], "best_missing"), ([5, 4], "best_too_low")])
def test_a_highest_plus_card_that_cannot_make_the_total_is_refused(best, code):
    with pytest.raises(SeenoError) as refused:
        judge_tie("geier", [14, 14], best, ANYONE)
    assert refused.value.code == code
