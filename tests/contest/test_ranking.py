import numpy as np
import pytest

from seeno.contest.plan import seat_games
from seeno.contest.ranking import Scoring, rank
from seeno.contest.result import ContestGame

SCORING = Scoring(3, (0, 171), fewest_wins=True)


def game(number, scores, faults=(None,) * 3, entries=(0, 1, 2)):
    places = tuple(1 + sum(other < own for other in scores) for own in scores)
    return ContestGame(number, number, entries, scores, places, faults)


def test_a_fault_costs_the_worst_result_and_leaves_the_others_theirs():
    clean = rank([game(0, (0, 5, 9)), game(1, (2, 6, 7))], SCORING, "score")
    faulty = rank([game(0, (0, 5, 9), ("hung", None, None)), game(1, (2, 6, 7))], SCORING, "score")
    assert (clean[0].score.mean, clean[0].points.mean, clean[0].place) == (1, 100, 1)
    assert (faulty[0].score.mean, faulty[0].points.mean, faulty[0].place) == (86.5, 50, 3)
    assert (faulty[0].faults, faulty[0].clean_score) == (1, 2)
    for other in (1, 2):
        assert faulty[other].score == clean[other].score
        assert faulty[other].points == clean[other].points


def test_where_points_are_good_the_forfeit_is_the_lowest_score():
    scoring = Scoring(3, (-15, 55), fewest_wins=False)
    figures = rank([game(0, (30, 4, 6), ("hung", None, None))], scoring, "score")
    assert [(one.score.mean, one.place) for one in figures.values()] == [(-15, 3), (4, 2), (6, 1)]


def test_points_may_rank_otherwise_than_scores_and_equals_share_a_place():
    games = [game(0, (0, 1, 1)), game(1, (0, 1, 1)), game(2, (30, 1, 1))]
    assert [one.place for one in rank(games, SCORING, "score").values()] == [3, 1, 1]
    assert [one.place for one in rank(games, SCORING, "points").values()] == [1, 2, 2]


def test_one_deal_claims_nothing_and_a_filler_is_not_ranked():
    figures = rank([game(0, (0, 5, 9), entries=(4, None, 7))], SCORING, "score")
    assert list(figures) == [4, 7]
    assert (figures[4].score, figures[4].likely_places) == ((0, 0, 171), (1, 2))


def test_intervals_and_likely_places_cover_where_hands_and_rivals_matter():
    rng, bots, seats = np.random.default_rng(0), 7, 3
    skills, harms = np.arange(bots), np.array([0, 4, 1, 0, 3, 0, 2])
    truth = 60 + skills + (harms.sum() - harms) * (seats - 1) / (bots - 1)
    true_places = 1 + (truth[:, None] > truth).sum(axis=1)
    covered, placed, widths = [], [], []
    for seed in range(150):
        hands, noise = rng.normal(0, 8, (60, seats)), rng.normal(0, 3, (360, seats))
        games = []
        for planned in seat_games(bots, seats, 360, seed):
            table = list(planned.bots)
            luck = hands[planned.deal] + noise[planned.number]
            scores = np.rint(60 + skills[table] + harms[table].sum() - harms[table] + luck)
            played = game(planned.number, tuple(map(int, scores)), entries=planned.bots)
            games.append(played._replace(deal=planned.deal))
        for entry, one in rank(games, SCORING, "score").items():
            covered.append(one.score.low <= truth[entry] <= one.score.high)
            placed.append(one.likely_places[0] <= true_places[entry] <= one.likely_places[1])
            widths.append(one.likely_places[1] - one.likely_places[0])
    assert np.mean(covered) == pytest.approx(0.95, abs=0.035)
    assert np.mean(placed) >= 0.95
    assert np.mean(widths) < 4  # A range of every place would hold too.
