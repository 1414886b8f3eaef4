import pytest

from seeno.rules import make_rules, new_game
from seeno.rules.events import MustChoose, Placed, TookRow
from seeno.rules.nimmt import bullheads, cost
from tests.support.games import names, random_steps
from tests.support.records import refused

ROWS = [[12], [37], [43], [58]]
HANDS = [[1, 3, 14, 20, 30, 44, 60, 70, 80, 90], [2, 15, 21, 31, 45, 55, 61, 71, 81, 91]]


def place_cards(rows, cards, take=(), **options):
    return make_rules("nimmt", options).rows(rows).place(cards, take)


def dealt(**rules):
    return new_game("nimmt", ["Aki", "Ben"], rules).deal(
        {"start": [12, 37, 43, 58], "hands": HANDS}
    )


def tallied(*rounds, **rules):
    state = new_game("nimmt", names(len(rounds[0])), rules)
    for scores in rounds:
        state, _ = state.tally(scores)
    return state


@pytest.mark.parametrize(
    ("card", "heads"), [(55, 7), (11, 5), (99, 5), (10, 3), (100, 3), (5, 2), (95, 2), (104, 1)]
)
def test_a_card_counts_its_bullheads(card, heads):
    assert bullheads(card) == heads


def test_the_deck_holds_171_bullheads():
    assert cost(dealt().deck) == 171


@pytest.mark.parametrize("players", [1, 11])
def test_two_to_ten_play(players):
    assert refused(new_game, "nimmt", names(players)).code == "player_count"


def test_a_round_deals_ten_cards_each_and_starts_four_rows_and_lasts_ten_turns():
    steps = list(random_steps("nimmt", 3, {"rounds": 1}))
    first, last = steps[0][0], steps[-1][2]
    assert [len(first.hand(seat)) for seat in first.seats] == [10, 10, 10]
    assert [len(row) for row in first.rows] == [1, 1, 1, 1]
    assert len(last.rounds[0].turns) == 10


def test_a_card_goes_after_the_nearest_lower_row_end():
    assert place_cards(ROWS, [42, 104]).rows.cards == ((12,), (37, 42), (43,), (58, 104))


def test_cards_are_placed_from_lowest_to_highest_whoever_played_them():
    assert place_cards(ROWS, [16, 14, 15]).rows[0] == (12, 14, 15, 16)


def test_a_card_never_goes_in_front_of_a_row_or_into_its_middle():
    rows = place_cards([[5], [20, 40], [43], [58]], [19, 30]).rows
    assert rows[:2] == ((5, 19, 30), (20, 40))


def test_a_fifth_card_is_safe_and_a_sixth_takes_the_five():
    placing = place_cards([[10, 11, 12, 15], [37], [43], [58]], [17, 16])
    assert placing.events[-1] == TookRow(0, 17, 0, (10, 11, 12, 15, 16), 12, "sixth")
    assert (placing.rows[0], placing.points) == ((17,), (12, 0))


def test_a_card_below_every_row_waits_for_its_player_to_choose_after_the_reveal():
    state, events = dealt().play({0: 3, 1: 45})
    assert events[-1] == MustChoose(0, 3, "too_low")
    assert (state.ask, state.actors, state.legal(0)) == ("row", (0,), (0, 1, 2, 3))
    assert state.view(0)["revealed"] == [3, 45]
    assert (state.view(1)["ask"], state.view(1)["legal"]) == (None, [])


def test_the_row_taken_need_not_be_the_cheapest():
    placing = place_cards([[12], [50, 55], [60], [70]], [3, 71], take=[1])
    assert (placing.rows[1], placing.points) == ((3,), (10, 0))


def test_a_low_card_changes_where_a_later_one_lands():
    assert place_cards(ROWS, [3, 44], take=[2]).rows.cards == ((12,), (37, 44), (3,), (58,))


def test_only_the_lowest_of_two_low_cards_takes_a_row():
    assert place_cards(ROWS, [3, 2], take=[0]).rows[0] == (2, 3)


def test_a_row_choice_is_a_step_of_its_own_and_taken_cards_never_enter_a_hand():
    waiting, _ = dealt().play({0: 3, 1: 45})
    state, _ = waiting.play({0: 1})
    assert (waiting.step, state.step, state.scores) == (1, 2, (1, 0))
    assert 37 not in state.hand(0)
    assert state.view(1)["turns"] == [{"cards": [3, 45], "take": [1]}]


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (0, 15, "not_in_hand"),
        (0, 12, "on_table"),
        (0, 14, "already_played"),
        (0, 105, "bad_card"),
        (0, True, "not_a_move"),
        (0, 20.0, "not_a_move"),
        (2, 20, "no_such_seat"),
        (-1, 21, "no_such_seat"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(seat, move, code):
    state, _ = dealt().play({0: 14, 1: 45})
    assert refused(state.check, seat, move).code == code


def test_nothing_is_revealed_until_the_last_pick_is_in():
    assert refused(dealt().play, {0: 14}).code == "missing_move"


def test_the_game_ends_once_a_total_reaches_66_and_the_fewest_wins():
    assert not tallied([60, 3], [5, 9]).finished
    assert tallied([60, 3], [6, 9]).outcome.winners == (1,)


def test_the_round_in_which_the_end_score_is_reached_is_played_out():
    *_, (_, _, state, _) = random_steps("nimmt", 4, {"end_score": 1})
    assert [len(played.turns) for played in state.rounds] == [10]


def test_an_end_score_of_67_plays_on_at_66():
    assert not tallied([66, 0], end_score=67).finished


def test_a_number_of_rounds_replaces_the_end_score():
    assert not tallied([70, 0], rounds=2).finished
    assert tallied([1, 0], [1, 0], rounds=2).finished


def test_a_tie_shares_the_win():
    assert tallied([70, 9, 9]).outcome.winners == (1, 2)


def test_the_tactics_deck_puts_every_card_in_play():
    state, *_ = next(random_steps("nimmt", 3, {"deck": "tactics"}))
    assert sorted(card for cards in (*state.rows, *state.hands) for card in cards) == [
        *range(1, 35)
    ]


def test_the_draft_needs_the_tactics_deck():
    assert refused(make_rules, "nimmt", {"draft": True}).code == "draft_needs_tactics"


def test_the_draft_goes_in_seat_order_and_its_first_seat_moves_on_each_round():
    steps = random_steps("nimmt", 3, {"deck": "tactics", "draft": True, "rounds": 2})
    order = [state.actors[0] for state, *_ in steps if state.ask == "draft"]
    assert order == [0, 1, 2] * 10 + [1, 2, 0] * 10


def test_the_last_four_cards_of_a_draft_start_the_rows_and_all_hands_are_public():
    state = new_game("nimmt", names(2), {"deck": "tactics", "draft": True}).deal({})
    for card in [n for n in range(24, 0, -1) if n not in (2, 9, 17, 20)]:
        state, _ = state.play({state.actors[0]: card})
    assert state.rows.cards == ((2,), (9,), (17,), (20,))
    assert state.view(1)["hands"][0] == [3, 5, 7, 10, 12, 14, 16, 19, 22, 24]


def test_with_both_ends_the_smallest_difference_decides():
    assert place_cards(ROWS, [36, 13], both_ends=True).rows[:2] == ((12, 13), (36, 37))


def test_with_both_ends_the_back_wins_equal_differences():
    assert place_cards(ROWS, [40], both_ends=True).events == (Placed(0, 40, 1, "back", 37),)


def test_with_both_ends_a_sixth_card_in_front_takes_the_row():
    placing = place_cards([[21, 23, 24, 26, 27], [37], [43], [58]], [20], both_ends=True)
    assert (placing.rows[0], placing.points) == ((20,), (5,))


def test_with_both_ends_a_card_inside_every_row_takes_one_of_its_players_choice():
    rows = [[1, 101], [2, 102], [3, 103], [4, 104]]
    assert place_cards(rows, [50, 60], both_ends=True).chooser == 0
    assert place_cards(rows, [50, 60], take=[3], both_ends=True).rows[3] == (50, 60)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"colour": "red"}, "unknown_option"),
        ({"end_score": 0}, "bad_number"),
        ({"end_score": True}, "bad_number"),
        ({"rounds": "2"}, "bad_number"),
        ({"both_ends": 1}, "bad_choice"),
    ],
)
def test_a_bad_option_is_refused(options, code):
    assert refused(make_rules, "nimmt", options).code == code


@pytest.mark.parametrize(
    ("scores", "taken", "code"),
    [
        ([-3, 0], None, "negative_bullheads"),
        ([100, 72], None, "too_many_bullheads"),
        ([7, 7], [[55], [55]], "taken_twice"),
        ([6, 0], [[55], []], "pile_sum"),
        ([1], None, "one_each"),
    ],
)
def test_totals_that_cannot_be_are_refused(scores, taken, code):
    assert refused(new_game("nimmt", names(2)).tally, scores, taken).code == code


def test_a_view_names_a_later_option_only_when_it_is_on():
    first = {"end_score": 66, "rounds": None, "deck": "full", "draft": False, "both_ends": False}
    assert new_game("nimmt", ["A", "B"]).view(0)["rules"] == first
    with_marker = new_game("nimmt", ["A", "B"], {"even_odd": True})
    assert with_marker.view(0)["rules"] == {**first, "even_odd": True}
