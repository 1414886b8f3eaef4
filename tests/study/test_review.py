from copy import deepcopy
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from seeno.bots import LEVELS
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.rules import new_game
from seeno.rules.geier import NUMBERS, PRIZES
from seeno.study.advice import advise
from seeno.study.review.decisions import find_seat, with_hands
from seeno.study.review.guesses import notes_for, reading
from seeno.study.review.habits import habits
from seeno.study.review.hands import luck_of_hands
from seeno.study.review.prize_order import luck_of_prize
from seeno.study.review.report import Review
from seeno.study.review.skill import level_losses, on_skill
from seeno.study.review.winning import ending_after, on_winning
from tests.support.coach import cut, record_of, report_of, variant_record, words
from tests.support.games import names

NIMMT, GEIER = record_of("nimmt", rounds=2), record_of("geier", 2)


@pytest.fixture(scope="module", params=[NIMMT, GEIER], ids=["nimmt", "geier"])
def whole(request):
    return request.param, report_of(request.param)


def test_a_turn_is_judged_alike_when_the_record_stops_there_without_the_other_hands(whole):
    record, report = whole
    short = report_of(cut(record, 4, hands_of=[0]))
    assert short["decisions"][-1]["turn"] == 3
    assert short["decisions"] == report["decisions"][: len(short["decisions"])]
    assert short["outcomes"][-1] is None


def test_a_turn_is_judged_alike_whatever_the_others_held_or_played_in_it():
    record = record_of("nimmt", 2)
    hand = record["rounds"][0]["hands"][0]
    firsts = []
    for seed in (1, 2):
        dealt = with_hands(replay(cut(record, 0, hands_of=[0])), Random(seed)).record()
        other = dealt["rounds"][0]["hands"][1]
        dealt["rounds"][0]["turns"] = [{"cards": [hand[-1], other[-1]]}]
        firsts.append((other[-1], report_of(dealt)["decisions"][0]))
    assert firsts[0][0] != firsts[1][0]
    assert firsts[0][1] == firsts[1][1]


def test_the_totals_are_the_real_lead_the_first_forecasts_and_the_losses(whole):
    record, report = whole
    own, *others = replay(record).state.scores
    ahead = own - sum(others) / len(others)
    totals = report["totals"]
    assert totals["lead"] == pytest.approx(ahead if record is GEIER else -ahead, abs=0.01)
    assert totals["loss"] == pytest.approx(sum(d["loss"] for d in report["decisions"]), abs=0.01)
    decisions = Review.of(replay(record), 0).decisions
    firsts = [d for d in decisions if (d.step.turn, d.step.before.ask) == (0, "card")]
    assert totals["expected"] == pytest.approx(sum(advise(d.view).value for d in firsts), abs=0.01)


def test_a_loss_is_the_players_own_slip_and_luck_is_the_opponents():
    """Both hold 14 and 15 for the +4, with the +6 to come, in the first of two rounds."""
    prizes = [prize for prize in PRIZES if prize not in (4, 6)]
    turns = [{"prize": p, "cards": [n, n % 13 + 1]} for n, p in enumerate(prizes, 1)]

    def outcomes(own, other):
        last = [{"prize": 4, "cards": [own, other]}, {"prize": 6, "cards": [29 - own, 29 - other]}]
        record = {**GEIER, "rules": {"rounds": 2}, "rounds": [{"turns": turns + last}]}
        return [(o["loss"], o["luck"], o["lead"]) for o in report_of(record)["outcomes"][-2:]]

    # Keeping the 15 for the +6 is right for both: equal cards give 0, and spending it early −2.
    assert outcomes(14, 14) == [(0, 0, 0), (0, 0, 0)]
    assert outcomes(15, 14) == [(2, 0, 4), (0, 0, -6)]
    assert outcomes(14, 15) == [(0, 2, -4), (0, 0, 6)]
    assert outcomes(15, 15) == [(2, 2, 0), (0, 0, 0)]


def test_the_three_costliest_decisions_come_first_with_their_reasons(whole):
    _, report = whole
    key = [report["decisions"][place] for place in report["key"]]
    costs = sorted(((d["win_loss"], d["loss"]) for d in report["decisions"]), reverse=True)
    assert [(decision["win_loss"], decision["loss"]) for decision in key] == costs[:3]
    assert all(words(decision["why"], "ja") for decision in key)


def test_a_hand_is_read_from_a_finished_round_and_an_unfinished_one_says_what_is_missing():
    report = report_of(cut(NIMMT, 4), seat=1)
    first_round = report_of({**NIMMT, "rounds": NIMMT["rounds"][:1]}, seat=1)
    assert report["decisions"] == first_round["decisions"]
    assert words(report["missing"]).startswith("Round 2 is unfinished and P2's hand was not noted")


@pytest.mark.parametrize(
    ("rounds", "cause"),
    [
        ([], "no finished turn"),
        ([{"scores": [3, 0, 9]}], "Only the totals were kept for Round 1"),
        (cut(record_of("nimmt"), 9)["rounds"], "P1's hand was not noted"),
    ],
)
def test_a_record_with_nothing_to_review_says_why(rounds, cause):
    with pytest.raises(SeenoError, match=cause):
        report_of({**NIMMT, "rounds": rounds})


def test_a_player_is_found_by_name_as_typed_or_by_seat():
    game = replay({**NIMMT, "players": ["Aki", "3", "aki "]})
    assert [find_seat(game, name) for name in ("Aki", "aki ", "３", "1")] == [0, 2, 1, 0]
    with pytest.raises(SeenoError, match="they sit at 1 and 3"):
        find_seat(game, "ＡＫＩ")
    with pytest.raises(SeenoError, match="The players are Aki, 3 and"):
        find_seat(game, "Ben")


def noted(offset, **more):
    record = deepcopy(GEIER)
    for turn in record["rounds"][0]["turns"]:
        guess = (turn["cards"][1] + offset - 1) % len(NUMBERS) + 1
        turn["notes"] = [{"seat": 0, "guess": [None, guess], **more}]
    return record


def test_notes_change_no_figure():
    plain, with_notes = (report_of(cut(record, 3)) for record in (GEIER, noted(0, text="Hm")))
    assert len(with_notes["notes"]) == 3
    assert {**with_notes, "notes": [], "reading": []} == plain


def test_a_reading_is_measured_against_blind_guessing():
    sharp, blind = (words(reading(replay(noted(offset)), 0)) for offset in (0, 7))
    assert sharp.startswith("15 cards were guessed: 15 exactly")
    assert sharp.endswith("is clearly better than chance.")
    assert "0 exactly, and 0 more" in blind
    assert "not clearly better than chance" in blind


def test_a_6_nimmt_guess_is_close_when_it_aims_at_the_same_row():
    note = {"seat": 0, "guess": [None, 39, 44, 60, 10**30]}
    turn = {"cards": [13, 42, 59, 60, 61], "notes": [note]}
    rounds = [{"start": [12, 37, 43, 58], "turns": [turn]}]
    game = replay({**NIMMT, "players": list("ABCDE"), "rounds": rounds})
    assert [guess["mark"] for guess in notes_for(game, 0)[0]["guesses"]] == ["near", "off", "exact"]


def test_another_player_sees_a_note_only_if_it_was_shared():
    assert notes_for(replay(noted(0)), 1) == []
    assert len(notes_for(replay(noted(0, shared=True)), 1)) == 15
    assert reading(replay(noted(0, shared=True)), 1) == []


def test_a_habit_is_found_where_there_is_one_and_seldom_in_random_play():
    order = Random(1).sample(PRIZES, len(PRIZES))
    turns = [
        {"prize": prize, "cards": [PRIZES.index(prize) + 1, number]}
        for prize, number in zip(order, NUMBERS, strict=True)
    ]
    game = replay({**GEIER, "rounds": [{"turns": turns}]})
    assert words(habits(game, 0)).startswith("Played the pot's number plus 5")
    assert words(habits(game, 1)).startswith("Played the lowest card in hand (14 of 14 times).")
    randoms = [replay(record_of(name, seed=s)) for name in ("nimmt", "geier") for s in range(20)]
    assert sum(words(habits(game, 0)).startswith("No clear") for game in randoms) >= 32


def test_the_headline_counts_a_loss_within_the_noise_in_full():
    # As the first of many rounds, so that no move is a gamble.
    report = report_of({**cut(record_of("nimmt", 2), 5, hands_of=[0]), "rules": {"rounds": 9}})
    gaps = [
        max(values.values()) - values[decision["played"]]
        for decision in report["decisions"]
        if (values := {option["move"]: option["value"] for option in decision["options"]})
    ]
    assert report["loss_per_decision"]["mean"] == pytest.approx(fmean(gaps), abs=0.001)
    assert sum(gaps) > report["totals"]["loss"] + 0.1
    assert report["say"][0].key == "review.loss_per_choice"


@pytest.mark.parametrize(
    ("low", "high", "said"),
    [
        (1.1, 2.0, "That is further behind than any of the bots."),
        (0.4, 1.5, "The bots from Random to Normal play in that range."),
        (0.6, 0.9, "That lies between the Random and Normal bots."),
        (0.3, 0.9, "The Normal bot plays in that range."),
        (0.0, 0.1, "That is closer to the coach than any of the bots."),
        (0.204, 0.496, "The bots from Normal to Expert play in that range."),
    ],
)
def test_every_level_that_the_interval_allows_is_named(low, high, said):
    means = {"random": 1.0, "normal": 0.5, "expert": 0.2}
    levels = [{"level": level, "mean": mean} for level, mean in means.items()]
    skill = {"decisions": 9, "mean": (low + high) / 2, "low": low, "high": high, "levels": levels}
    assert on_skill(skill, "nimmt")[-1].render() == said


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(("game", "most"), [("nimmt", 10), ("geier", 6)])
def test_the_levels_are_measured_for_every_table_and_random_play_loses_most(game, most, quick):
    for players in range(2, most + 1):
        levels = [bot["level"] for bot in level_losses(new_game(game, names(players)), quick=quick)]
        assert (levels[0], {*levels}) == ("random", {*LEVELS})


def test_the_split_has_the_real_lead_the_losses_and_the_luck_of_the_shuffle(whole):
    record, report = whole
    total, first = report["split"]["total"], report["split"]["rounds"][0]
    assert total["lead"] == pytest.approx(report["totals"]["lead"], abs=0.01)
    assert total["choices"] <= -report["totals"]["loss"] < 0
    assert report["win_share"] == (replay(record).state.outcome.winners == (0,))
    if record is NIMMT:
        luck = luck_of_hands(replay(record).steps[0].before, 0, quick=False)
        assert (first["deal"], first["chance"]) == pytest.approx(luck, abs=0.051)
    else:
        assert first["deal"] is None
        assert first["chance"]


def quick_report(record, seat=0):
    review = Review.of(replay(record), seat)
    return review.report([advise(decision.view, quick=True) for decision in review.decisions])


def test_the_parts_add_up_as_shown_when_the_lead_falls_between_two_tenths():
    record = record_of("nimmt", 5, seed=1)
    reports = [quick_report(record, seat) for seat in (0, 1)]
    assert any(report["totals"]["lead"] % 0.5 for report in reports)
    for report in reports:
        *parts, lead = report["split"]["total"].values()
        assert [round(part, 1) for part in (*parts, lead)] == [*parts, lead]
        assert sum(parts) == pytest.approx(lead)
        assert lead == pytest.approx(report["totals"]["lead"], abs=0.051)


@pytest.mark.parametrize(
    ("later", "final_tie", "ending"),
    [
        ([], "shared", "shared"),
        ([], "exclude", "no_winner"),
        ([{"scores": [30, 10]}], "shared", None),
    ],
)
def test_the_chance_of_winning_ends_on_the_result_only_if_the_review_reaches_it(
    later, final_tie, ending
):
    turns = [{"prize": prize, "cards": [n, n]} for prize, n in zip(PRIZES, NUMBERS, strict=True)]
    rules = {"rounds": 1 + len(later), "final_tie": final_tie}
    game = replay({**GEIER, "rules": rules, "rounds": [{"turns": turns}, *later]})
    assert game.state.finished
    assert ending_after(Review.of(game, 0).decisions[-1], game.state) == ending


def test_the_course_of_the_game_keeps_its_turning_points():
    chances = [0.5, 0.9, 0.1, *[0.5] * 30]
    assert words(on_winning(chances, "won")).endswith(
        ": 50% → 90% → 10% → 50% → 50% → 50% → 50% → 50% → 50% The game ended in a win."
    )


@pytest.mark.parametrize("quick", [False, True])
def test_a_rivals_hopeless_hand_is_good_luck_and_ones_own_is_a_bad_deal(quick):
    hands = [[31, 32, 51, 52, 71, 72, 91, 92, 103, 104], list(range(1, 11))]
    dealt = new_game("nimmt", names(2)).deal({"start": [30, 50, 70, 90], "hands": hands})
    (deal, chance), (their_deal, _) = (
        luck_of_hands(dealt, seat, quick=quick) for seat in dealt.seats
    )
    assert min(deal, chance) > 0 > their_deal


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("players", [2, 3])
def test_the_luck_of_a_prize_averages_zero_over_all_that_could_have_come(players, quick):
    record = cut(record_of("geier", players), 12)
    state = replay(record).state
    left = [prize for prize in PRIZES if all(prize != t.prize for t in state.rounds[-1].turns)]
    orders = (tuple(left[first:] + left[:first]) for first in range(len(left)))
    lucks = [luck_of_prize(replace(state, prizes=order), 0, quick=quick) for order in orders]
    assert sum(lucks) == pytest.approx(0, abs=1e-6)
    assert max(lucks) > 0.01


def test_the_chance_of_winning_follows_the_totals_before_geiers_last_round():
    def first_chance(scores):
        rounds = [{"scores": scores}, *cut(GEIER, 1)["rounds"]]
        return report_of({**GEIER, "rules": {"rounds": 3}, "rounds": rounds})["decisions"][0]["win"]

    assert first_chance([5, 35]) < 0.2 < first_chance([20, 20]) < 0.8 < first_chance([35, 5])


def test_a_move_that_a_bot_made_for_the_player_is_not_judged_as_theirs(whole):
    record, plain = whole
    worst = plain["key"][0]
    step = Review.of(replay(record), 0).decisions[worst].step.before.step
    others = [[]] * (len(record["players"]) - 1)
    report = report_of({**record, "covered": [[step], *others]})
    judged, lost = report["decisions"][worst], plain["decisions"][worst]["loss"]
    assert (judged["verdict"], judged["loss"], report["key"][0]) == ("covered", 0, plain["key"][1])
    assert report["totals"]["luck"] == pytest.approx(plain["totals"]["luck"] - lost, abs=0.01)
    assert "A bot made 1 more move in this seat" in words(report["say"])


def test_a_seat_that_a_bot_played_throughout_gets_no_praise():
    report = report_of({**GEIER, "covered": [list(range(15)), []]})
    assert (report["say"][0].key, report["key"]) == ("review.play_none", [])


def test_a_tournaments_draft_alone_gets_no_figure():
    record = variant_record("tournament", 2)
    report = report_of({**record, "rounds": [{**record["rounds"][0], "turns": []}]})
    assert [line.key for line in report["say"]] == ["review.no_choices"]
    assert (report["loss_per_decision"], report["split"], report["winning"]) == (None, None, [])


def test_a_player_who_was_read_is_told_of_the_habit():
    order = Random(1).sample(PRIZES, len(PRIZES))
    bids = [PRIZES.index(prize) + 1 for prize in order]
    turns = [{"prize": p, "cards": [bid, bid % 15 + 1]} for p, bid in zip(order, bids, strict=True)]
    said = words(report_of({**GEIER, "rounds": [{"turns": turns}]})["say"])
    assert "vary one habit: Played the pot's number plus 5" in said
