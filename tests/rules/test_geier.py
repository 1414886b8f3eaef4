import pytest

from seeno.rules import make_rules, new_game
from seeno.rules.geier import PRIZES, GeierRules, settle_game, settle_pot
from tests.support.games import names, random_steps
from tests.support.records import refused


def taker(pot, cards, **rules):
    return settle_pot(pot, cards, GeierRules(**rules)).taker


def played(first_prizes, *turns, **rules):
    prizes = [*first_prizes, *(prize for prize in PRIZES if prize not in first_prizes)]
    state = new_game("geier", names(len(turns[0])), rules).deal({"prizes": prizes})
    for cards in turns:
        state, _ = state.play(dict(enumerate(cards)))
    return state


def test_each_player_holds_1_to_15_and_each_turn_adds_one_of_fifteen_prizes():
    steps = list(random_steps("geier", 3))
    assert steps[0][0].hands == (tuple(range(1, 16)),) * 3
    assert sorted(state.pot[-1] for state, *_ in steps) == [-5, -4, -3, -2, -1, *range(1, 11)]


def test_the_highest_number_takes_a_plus_pot_and_the_lowest_a_minus_pot():
    assert (taker([6], [4, 12, 9]), taker([-2], [9, 12, 4])) == (1, 2)


def test_the_pot_is_the_sum_of_all_its_cards_not_the_newest_or_the_oldest():
    assert taker([1, -5, 2], [4, 12]) == 0
    assert taker([-1, 9, -2], [4, 12]) == 1


def test_equal_numbers_are_left_out():
    assert taker([6], [12, 12, 9, 4]) == 2


def test_three_equal_numbers_all_drop_out():
    assert settle_pot([6], [12, 12, 12, 4], GeierRules()).left_out == (0, 1, 2)


def test_two_separate_pairs_all_drop_out():
    assert taker([6], [14, 14, 10, 10, 5, 3]) == 4


def test_a_lone_survivor_takes_the_pot_whatever_their_number():
    assert taker([-5], [1, 1, 15]) == 2


def test_those_left_out_have_spent_their_cards_but_play_the_next_turn():
    state = played([6, 3], [9, 9, 2])
    assert refused(state.check, 0, 9).code == "already_played"
    assert state.play({0: 15, 1: 1, 2: 3})[0].scores == (3, 0, 6)


def test_with_nobody_left_the_pot_stays_and_the_turn_still_counts():
    state = played([6, -2], [9, 9])
    assert (state.pot, state.board()["turn"], state.scores) == ((6, -2), 1, (0, 0))


def test_a_carried_pot_goes_whole_to_one_player_and_number_cards_score_nothing():
    state = played([6, -2], [9, 9], [13, 1])
    assert (state.scores, state.rounds[0].taken) == ((4, 0), ((6, -2), ()))


def test_a_pot_left_after_the_last_turn_goes_to_nobody_not_to_the_next_round():
    state = played([], *([n, n] for n in range(1, 16)), rounds=2)
    assert (state.scores, state.needs_deal) == ((0, 0), True)
    assert state.deal({"prizes": [3]}).pot == (3,)


def test_the_house_rule_discard_throws_the_pot_away():
    assert played([6, -2], [9, 9], no_taker="discard").pot == (-2,)


def test_a_zero_pot_is_taken_by_the_highest_or_by_house_rule_the_lowest():
    assert (taker([3, -3], [4, 12]), taker([3, -3], [4, 12], zero_pot="lowest")) == (1, 0)
    assert played([3, -3, 7], [9, 9], [4, 12]).pot == (7,)


@pytest.mark.parametrize(
    ("scores", "best_prizes", "rule", "winners"),
    [
        ([12, 8, 8], [5, 9, 10], "exclude", (0,)),
        ([10, 10, 8], [5, 9, 10], "exclude", (2,)),
        ([10, 10, 8, 8, -3], None, "exclude", (4,)),
        ([10, 10], [5, 9], "exclude", ()),
        ([10, 10, 8], [5, 9, 10], "best_prize", (1,)),
        ([10, 10, 8], [9, 9, 10], "best_prize", (0, 1)),
        ([10, 10, 8], [5, 9, 10], "shared", (0, 1)),
    ],
)
def test_equal_final_totals_are_settled_by_the_tie_rule(scores, best_prizes, rule, winners):
    assert settle_game(scores, best_prizes, rule).winners == winners


def test_the_best_prize_counts_in_any_round_and_any_pot():
    state = new_game("geier", names(2), {"rounds": 2, "final_tie": "best_prize"})
    state, _ = state.tally([5, 0], [[10, -5], []])
    state, _ = state.tally([0, 5], [[], [5]])
    assert state.outcome.winners == (0,)


def test_the_edition_sets_the_seats_and_whether_used_cards_are_open():
    mobius, amigo = make_rules("geier"), make_rules("geier", {"edition": "amigo"})
    assert (mobius.seats[-1], mobius.used_cards) == (6, "hidden")
    assert (amigo.seats[-1], amigo.used_cards) == (5, "open")


def test_hidden_used_cards_leave_the_board_but_not_the_view_until_the_round_is_over():
    state = played([6], [9, 4])
    assert (state.board()["spent"], state.history_is_open) == (None, False)
    assert state.view(0)["turns"] == [{"prize": 6, "cards": [9, 4]}]
    assert played([6], [9, 4], used_cards="open").board()["spent"] == [[9], [4]]
    assert played([], *([n, n] for n in range(1, 16))).history_is_open


def test_only_the_unconfirmed_rules_that_decided_something_are_marked():
    assert played([6], [9, 4]).rests_on() == ()
    assert played([3, -3], [9, 9], [4, 12]).rests_on() == ("carry_over", "zero_pot")
    assert played([3, -3], [9, 9], [4, 12], edition="amigo").rests_on() == ()
    all_equal = played([], *([n, n] for n in range(1, 16)))
    assert all_equal.rests_on() == ("carry_over", "last_turn", "final_tie")


@pytest.mark.parametrize("scores", [[50, 6], [-10, -6]])
def test_totals_beyond_the_prize_cards_are_refused(scores):
    assert refused(new_game("geier", names(2)).tally, scores).code == "too_many_points"
