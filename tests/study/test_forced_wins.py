from random import Random

import pytest

from benchmarks.geier_solver import Solver
from benchmarks.review_endgames import FAILURES, endgame, played_out, survey
from seeno.bots.geier.compiled import judge as compiled
from seeno.bots.geier.plain import judge as plain
from seeno.bots.geier.position import position_of
from seeno.records.writing import write_record
from seeno.study.advice import advise
from seeno.study.advice.typed import geier_position
from tests.support.coach import THROWN_AWAY, report_of, words


def test_the_card_that_threw_the_win_away_is_the_first_key_decision():
    report = report_of(THROWN_AWAY)
    first = report["decisions"][report["key"][0]]
    assert (first["turn"], first["played"], first["coach"]) == (10, 8, 15)
    assert (first["verdict"], first["certain_win"]) == ("miss", "gives_up")
    assert words(first["why"]).startswith("The 15 wins the game outright, whatever follows.")
    assert words(report["say"]).startswith("A certain win was given up")
    options = {option["move"]: option for option in first["options"]}
    # Four of Ben's five cards stop the 8.
    assert options[8]["takes"] < 0.3
    assert first["loss"] > 5
    assert max(options.values(), key=lambda option: option["value"]) is options[15]


def test_the_lost_player_who_played_for_the_slip_is_not_faulted_for_its_price():
    judged = report_of(THROWN_AWAY, seat=1)["decisions"][10]
    assert (judged["played"], judged["verdict"]) == (10, "best")
    assert words(judged["why_first"]).startswith("The 4 shows more points, but the game is all but")


def test_a_win_that_a_bot_gave_up_for_the_player_is_not_held_against_them():
    report = report_of({**THROWN_AWAY, "covered": [[10], []]})
    assert 10 not in report["key"]
    assert report["say"][0].key != "coach.win_given_up"


def test_no_win_is_certain_while_another_round_is_to_come():
    turns = [[turn["prize"], *turn["cards"]] for turn in THROWN_AWAY["rounds"][0]["turns"][:10]]
    for rounds, certain in ((1, {"keeps", "gives_up"}), (2, {None})):
        advice = advise(geier_position(2, 8, turns, rules={"rounds": rounds}))
        assert {option.certain_win for option in advice.options} == certain


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(("players", "cards"), [(2, 5), (3, 3)])
def test_the_coach_agrees_with_an_independent_solver(players, cards, quick):
    found = survey(players, 30, seed=0, most_cards=cards, quick=quick)
    assert found["with a forced win to give up"] >= 2
    assert [name for name in FAILURES if found[name]] == []


@pytest.mark.parametrize(("players", "cards"), [(2, 4), (3, 3), (4, 2)])
def test_the_search_finds_just_the_forced_wins_of_every_seat(players, cards):
    rng = Random(players)
    for _ in range(20):
        state = endgame(players, cards, rng)
        record = write_record(played_out(state, rng))
        for seat in state.seats:
            winning = Solver(record, 15 - cards, seat).winning_cards()
            for judge in (plain, compiled):
                found = judge.certain_wins(position_of(state.view(seat)), seat, 10**6)
                assert found == [card in winning for card in state.hand(seat)]


@pytest.mark.parametrize("judge", [plain, compiled])
def test_a_search_that_is_cut_short_claims_nothing(judge):
    assert set(judge.certain_wins(position_of(geier_position(2, 5)), 0, 15)) == {None}


def test_the_quick_coach_too_faults_the_card_that_threw_the_win_away():
    turns = [[turn["prize"], *turn["cards"]] for turn in THROWN_AWAY["rounds"][0]["turns"][:10]]
    advice = advise(geier_position(2, 8, turns), quick=True)
    assert (advice.favourite.move, advice.option(8).verdict) == (15, "miss")
    assert advice.option(8).takes < 0.3


def test_the_quick_coach_finds_a_duels_forced_win_that_takes_a_long_search():
    view = endgame(2, 7, Random(1)).view(0)
    quick, full = ([o.certain_win for o in advise(view, quick=q).options] for q in (True, False))
    assert quick == full
    assert set(quick) == {"keeps", "gives_up"}
