"""Players who come and go between rounds."""

from random import Random

import pytest

from seeno.errors import SeenoError
from seeno.rules import new_game
from tests.support.games import names


def refusal(action, *arguments):
    with pytest.raises(SeenoError) as caught:
        action(*arguments)
    return caught.value.code


def after(state, *rounds):
    for scores in rounds:
        state, _ = state.tally(scores)
    return state


def test_a_starting_score_is_in_the_total_and_counts_towards_the_end():
    state = after(new_game("nimmt", names(3), absent=[2]), [10, 20, None]).join(2, 60)
    state = after(state, [1, 2, 6])
    assert (state.scores, state.finished, state.rounds[1].scores) == ((11, 22, 66), True, (1, 2, 6))
    assert (state.playing_in(0), state.rounds_of(2)) == ((0, 1), (1,))
    assert [state.totals_after(round) for round in range(2)] == [(10, 20, 0), (11, 22, 66)]


def test_those_who_left_cannot_win_and_come_last_in_the_order_of_their_leaving():
    state = after(new_game("nimmt", names(5)), [0, 1, 9, 9, 9]).leave(0)
    state = after(state, [None, 1, 9, 9, 9]).leave(1)
    assert state.places is None
    state = after(state, [None, None, 2, 2, 50])
    assert (state.outcome.winners, state.places) == ((2, 3), (5, 4, 1, 1, 3))


def test_a_total_that_has_left_ties_with_nobody():
    state = after(new_game("geier", names(4), {"rounds": 2}), [20, 10, 5, 5]).leave(0)
    assert after(state, [None, 10, 5, 1]).outcome.winners == (1,)
    tied = after(state, [None, 10, 15, 1])
    assert (tied.outcome.tied, tied.outcome.winners, tied.places) == ((1, 2), (3,), (4, 2, 2, 1))


def test_whoever_comes_back_has_their_own_total_unless_another_is_agreed():
    state = after(after(new_game("nimmt", names(3)), [5, 6, 7]).leave(0), [None, 9, 9])
    assert [state.join(0).scores[0], state.join(0, 15).scores[0]] == [5, 15]
    assert state.join(0, 15).leave(0).scores == state.scores


def test_the_table_keeps_its_limits_in_every_round():
    full = new_game("geier", names(7), absent=[6])
    assert refusal(full.join, 6) == "player_count"
    assert full.leave(0).join(6).playing == (1, 2, 3, 4, 5, 6)
    assert refusal(new_game("nimmt", names(2)).leave, 0) == "player_count"
    assert refusal(new_game, "nimmt", ["A"] * 21, {}, range(15)) == "too_many_seats"


def test_what_cannot_be_is_refused():
    state = after(new_game("nimmt", names(4), absent=[3]), [1, 2, 3, None])
    assert [refusal(state.join, 3, score) for score in (-1, 66)] == ["bad_start"] * 2
    assert refusal(state.leave(0).join, 0, 9) == "needless_start"
    assert refusal(state.join, 0) == "already_playing"
    assert refusal(state.leave, 3) == refusal(state.tally, [1, 2, 3, 4]) == "not_playing"
    assert refusal(state.tally, [1, None, 3, None]) == "nothing_for"
    assert refusal(state.deal, state.shuffle(Random(0))) == "turns_need_everyone"
    dealt = state.join(3).deal(state.shuffle(Random(0)))
    assert refusal(dealt.leave, 0) == "round_not_over"
    assert refusal(new_game("nimmt", names(3), {"deck": "tactics"}).leave, 0) == "players_fixed"
