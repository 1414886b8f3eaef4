"""Each tip's moves in positions made by hand, and the games in which tips are measured."""

import pytest

from benchmarks.strategy_players import Company, big_for_big, lead_per_round, play
from benchmarks.strategy_tips import GEIER, NIMMT, TRIALS, Trial, measure
from seeno.study.advice.typed import geier_position, nimmt_position
from seeno.study.strategy import geier_tips as geier
from seeno.study.strategy import nimmt_tips as nimmt

ROWS = [[10, 12, 14], [30, 33, 35, 41], [60, 61, 62, 63, 64], [80]]


def table(hand, rows=ROWS, players=4, **more):
    return {**nimmt_position(players, rows, hand, **more), "start": [row[0] for row in rows]}


@pytest.mark.parametrize(
    ("tip", "hand", "follow"),
    [
        (nimmt.safe_row, [3, 24, 25, 42, 65, 90, 91], [24, 90]),
        (nimmt.fifth_card, [15, 45, 46, 65], [45]),
        (nimmt.keep_for_end, [3, 25, 26, 84, 85], [25, 85]),
        (nimmt.cheap_row, [3, 5, 50, 70], [3]),
        (nimmt.cheap_row, [3, 42, 70], []),
        (nimmt.cheap_row, [50, 70], []),
        (nimmt.row_that_hurts, [3, 50], []),
    ],
)
def test_a_tip_of_nimmt_gives_the_cards_that_follow_it(tip, hand, follow):
    assert tip(table(hand)) == follow


def test_a_gap_is_counted_without_the_cards_that_are_held_or_gone():
    assert nimmt.count_gap(table([43, 45])) == []
    assert nimmt.count_gap(table([43, 45], seen=[42])) == [43]
    assert nimmt.count_gap(table([43, 45], seen=[42, 44])) == [43, 45]


def test_a_row_is_chosen_to_hurt_only_if_it_is_nearly_the_cheapest():
    def choice(last_row):
        rows = [[11], [31], [60, 61, 62, 63, 64], last_row]
        return nimmt.row_that_hurts(table([50], rows, players=2, revealed=[2, 95]))

    assert (choice([81, 82]), choice([81, 82, 83])) == ([3], [])


def pot(prize, *turns):
    return geier_position(2, prize, turns)


@pytest.mark.parametrize(
    ("tip", "view", "follow"),
    [
        (geier.card_worth, pot(4), [12, 13, 14, 15]),
        (geier.card_worth, pot(3), list(range(1, 12))),
        (geier.card_worth, pot(-5), []),
        (geier.minus_pot, pot(-4, [1, 8, 2]), [7, 9]),
        (geier.sure_card, pot(10), []),
        (geier.sure_card, pot(10, [1, 1, 15]), [15]),
        (geier.sure_card, pot(9, [1, 1, 15]), list(range(2, 15))),
        (geier.sure_card, pot(9, [1, 1, 15], [2, 2, 14]), [14]),
        (geier.let_it_go, pot(6), []),
        (geier.let_it_go, pot(6, [1, 15, 2]), [1]),
        (geier.carried_pot, pot(6, [5, 3, 3]), [15]),
        (geier.carried_pot, pot(4, [5, 3, 3]), []),
        (geier.mix, pot(9), [13, 14, 15]),
        (geier.mix, pot(1), [1, 2]),
    ],
)
def test_a_tip_of_geier_gives_the_cards_that_follow_it(tip, view, follow):
    assert tip(view) == follow


@pytest.mark.parametrize(
    ("game", "tips", "plain"), [("nimmt", NIMMT, nimmt.takes_least), ("geier", GEIER, big_for_big)]
)
def test_learners_who_share_a_game_end_as_each_would_alone(game, tips, plain):
    company, learners = Company(game, ("easy", "easy")), [(tip, plain) for tip in tips]

    def leads(group):
        ends = (end for end in play(company, group, 7) if end[0].finished)
        return {learner: lead_per_round(state) for state, alike in ends for learner in alike}

    together = leads(learners)
    assert together == {learner: leads([learner])[learner] for learner in learners}
    assert len(set(together.values())) > 1


def test_a_tip_that_changes_no_move_gains_nothing_and_mixing_changes_some():
    def silent(view):
        return []

    company, plain = Company("geier", ("easy",)), TRIALS["geier"]["reader"].plain
    trial = Trial(company, 4, plain, (silent, geier.mix))
    found = {tip: figures for tip, _, figures in measure("two", trial, range(trial.deals))}
    assert (found[silent]["gain"], found[silent]["margin"]) == (0, 0)
    assert found[geier.mix]["margin"] > 0
