import json
from collections import Counter
from dataclasses import replace

import pytest

from seeno.contest.coaching import (
    clean_games,
    games_to_review,
    review_game,
    sampled_games,
    worst_games,
)
from tests.support.coach import report_of
from tests.support.contest_site import made_up_result


@pytest.fixture(scope="module")
def result():
    return made_up_result(names=["Aki", "Ben"], deals=10)


def samples(result, rounds):
    return sampled_games(replace(result, coached_rounds=rounds))


def reviewed(result, rounds):
    return games_to_review(replace(result, coached_rounds=rounds))


def test_without_rounds_or_games_there_is_no_coach(result):
    assert reviewed(result, 0) == []
    assert reviewed(replace(result, games=()), 12) == []
    assert samples(result, 0) == {0: [], 1: [], 3: []}


def test_only_an_entrys_games_without_a_fault_are_reviewed_each_on_another_deal(result):
    for number, seat in reviewed(result, 1000):
        game = result.games[number]
        assert game.faults[seat] is None
        assert not result.standings[game.entries[seat]].is_landmark
    deals = {
        entry: sorted(one.game.deal for one in sample)
        for entry, sample in samples(result, 1000).items()
    }
    assert deals == {0: [*range(1, 10)], 1: [*range(10)], 3: []}


@pytest.mark.parametrize(("rounds", "games"), [(1, 1), (6, 2), (12, 4)])
def test_the_sample_has_about_so_many_rounds_and_at_least_a_game(rounds, games):
    result = made_up_result(names=["Aki", "Ben"], deals=6, rules={"rounds": 3})
    assert [len(samples(result, rounds)[entry]) for entry in (0, 1)] == [games, games]
    assert len(reviewed(result, rounds)) <= 2 * (games + 1)


def test_the_sample_does_not_lean_to_the_worst_games_that_are_reviewed_beside_it(result):
    drawn = Counter(
        one.key for seed in range(600) for one in samples(replace(result, seed=seed), 2)[1]
    )
    played = clean_games(result)[1]
    assert set(drawn) == {one.key for one in played}
    assert drawn.total() == 2 * 600
    assert 20 <= drawn[worst_games(result, played)[0].key] <= 60


@pytest.mark.parametrize(("game", "worst_of"), [("nimmt", max), ("geier", min)])
def test_the_worst_games_are_the_worst_of_three_deals(game, worst_of):
    result = made_up_result(game, names=["Aki", "Ben"], deals=6)
    played = clean_games(result)[1]
    by_deal = [worst_of(one.score for one in played if one.game.deal == n) for n in range(6)]
    worst = worst_games(result, played)
    assert [one.score for one in worst] == sorted(by_deal, reverse=worst_of is max)[:3]
    assert {one.key for one in worst} <= set(reviewed(result, 12))


def test_a_review_is_plain_json_with_the_figures_of_seeno_review(result):
    record = result.record(4)
    review = review_game(record, 1)
    assert json.loads(json.dumps(review)) == review
    expected = report_of(record, 1)["loss_per_decision"]
    assert review["report"]["loss_per_decision"] == expected
    kept = review["kept"]["review"]
    assert kept["loss"] / kept["decisions"] == pytest.approx(expected["mean"], abs=0.01)
