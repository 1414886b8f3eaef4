"""A player's level, habits and results over many games."""

import json
from itertools import islice
from random import Random

import pytest

from benchmarks.progress_habits import game_of, planted_games
from seeno.bots import LEVELS
from seeno.records.replay import replay
from seeno.rules import GAMES, make_rules
from seeno.study.advice import advise
from seeno.study.progress import ladder
from seeno.study.progress.checking import checked_review
from seeno.study.progress.ladder import place_on_ladder
from seeno.study.progress.mistakes import KINDS
from seeno.study.progress.predictability import predictability
from seeno.study.progress.results import result_of
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.study.progress.shapes import Reviewed
from seeno.study.progress.summary import game_progress
from seeno.study.review.report import Review
from seeno.text import LANGUAGES, Message
from tests.support.coach import record_of, words

SHARES = json.loads(ladder.SHARES_FILE.read_bytes())


def review_at(share, decisions=50):
    """A game in which `random` would slip 1 each time, and the player 0 or twice the share."""
    return {
        "engine": "test",
        "quick": False,
        "decisions": decisions,
        "left_out": 0,
        "loss": decisions * 2 * share**2,
        "loss_squares": decisions * 8 * share**4,
        "slips": decisions * share,
        "blind": decisions,
        "blind_squares": decisions,
        "slips_by_blind": decisions * share,
        "mistakes": [],
        "picks": [],
    }


def games_like(level, count, game="nimmt", players=4, decisions=50):
    review = review_at(SHARES[game]["full"]["players"][str(players)][level], decisions)
    seats = [{}] * players
    return [{"id": str(n), "at": n, "seats": seats, "review": review} for n in range(count)]


@pytest.mark.parametrize("game", GAMES)
def test_the_ladder_rises_for_both_coaches_and_spans_every_table(game):
    seats = make_rules(game).seats
    for coach in ("full", "quick"):
        by_size = SHARES[game][coach]["players"]
        assert {str(seats[0]), str(seats[-1])} <= set(by_size)
        for shares in by_size.values():
            assert [shares[level] for level in LEVELS] == sorted(set(shares.values()), reverse=True)


@pytest.mark.parametrize(
    ("level", "next_bots"), [("random", "easy"), ("normal", "normal"), ("expert", "expert")]
)
def test_there_is_no_level_at_first_and_then_one_whose_interval_narrows(level, next_bots):
    first, some, many = (
        game_progress("nimmt", games_like(level, n), dated=False) for n in (1, 2, 99)
    )
    assert (first["level"], first["ladder"], first["next_bots"]) == (None, None, "easy")
    assert "1 more game," in words(first["say"])
    assert (many["level"], many["next_bots"]) == (level, next_bots)
    assert f"like the {level.title()} bot" in words(many["say"])
    wide, narrow = (one["ladder"]["high"] - one["ladder"]["low"] for one in (some, many))
    assert wide > narrow > 0


def test_a_level_between_two_bots_is_told_so_and_sends_the_player_to_the_stronger():
    games = games_like("normal", 40) + games_like("hard", 40)
    progress = game_progress("nimmt", games, dated=False)
    assert "between Normal and Hard" in words(progress["say"])
    assert progress["next_bots"] == "hard"


def test_the_level_follows_a_learner_and_the_chart_ends_on_it():
    games = games_like("easy", 990) + games_like("hard", 10)
    progress = game_progress("nimmt", games, dated=True)
    assert (progress["level"], progress["games"], progress["decisions"]) == ("hard", 1000, 50_000)
    *earlier, last = progress["chart"]
    assert (last["games"], last["step"]) == (1000, progress["ladder"]["step"])
    assert {round(point["step"]) for point in earlier if point["step"]} == {1}
    assert game_progress("nimmt", games, dated=False)["level"] == "easy"


def test_a_level_that_rests_mostly_on_geier_duels_says_that_it_may_be_low():
    def warns(games, game="geier", *, dated=False):
        say = game_progress(game, games, dated=dated)["say"]
        assert all(message.render(language) for message in say for language in LANGUAGES)
        return "two-player games, where even the Normal and Hard bots" in words(say)

    duel, crowd = (games_like("normal", 1, "geier", players) for players in (2, 4))
    assert warns(duel * 3 + crowd * 2)
    assert not warns(duel * 2 + crowd * 2)
    assert not warns(duel), "There is no level yet."
    assert not warns(games_like("normal", 5, "nimmt", 2), "nimmt")
    assert not warns(games_like("normal", 5, "geier", 2, decisions=10) + crowd * 2)
    assert not warns(duel * 30 + crowd * 9, dated=True)
    assert warns(crowd * 30 + duel * 9, dated=True)


@pytest.mark.parametrize(("kind", "games"), [("highest_first", 3), ("minus_too_low", 4)])
def test_a_planted_habit_is_the_costliest(kind, games):
    results = list(islice(planted_games(kind, 0, {"rounds": 1}, quick=True), games))
    habits = game_progress(game_of(kind), results, dated=True)["mistakes"]
    assert habits[0]["kind"] == kind
    mistakes = {(one["id"], m["decision"]): m for one in results for m in one["review"]["mistakes"]}
    assert sum(habit["count"] for habit in habits) == sum(
        bool(m["kinds"]) for m in mistakes.values()
    )
    for position in habits[0]["positions"]:
        assert kind in mistakes[position["game"], position["decision"]]["kinds"]
    for result in results:
        assert checked_review(result["game"], result["review"]) == result["review"]


def test_a_fixed_card_for_each_pot_lowers_the_level_of_sound_cards_and_mixing_does_not():
    rng, hand = Random(0), list(range(1, 16))

    def place(stray):
        picks = [
            {"pot": pot, "card": pot + stray(), "hand": hand, "top": 0.3, "rules": []}
            for pot in list(range(1, 11)) * 12
        ]
        review = {**review_at(SHARES["geier"]["full"]["players"]["4"]["hard"], 200), "picks": picks}
        games = [Reviewed(4, review)]
        return predictability(games), place_on_ladder("geier", games)["step"]

    (fixed, lowered), (mixed, kept) = place(lambda: 3), place(lambda: rng.randrange(5))
    assert (fixed["rule"], fixed["guessed"], mixed["given_away"]) == ("same_for_pot", 1, 0)
    assert kept == pytest.approx(3)
    assert lowered < 2


def test_hinted_and_covered_moves_are_left_out_as_the_review_leaves_them_out():
    record = {**record_of("geier", 2), "hinted": [[0, 1], [2]], "covered": [[3], []]}
    decisions = decisions_to_judge(replay(record), 0)
    advice = [advise(decision.view, quick=True) for decision in decisions]
    kept = kept_review("geier", decisions, advice, quick=True)
    report = Review.of(replay(record), 0).report(advice)
    assert (kept["decisions"], kept["left_out"]) == (report["loss_per_decision"]["decisions"], 3)
    assert kept["loss"] / 11 == pytest.approx(report["loss_per_decision"]["mean"], abs=1e-3)
    assert not {0, 1, 3} & {mistake["decision"] for mistake in kept["mistakes"]}
    assert "2 more moves followed a hint" in words(report["say"])


@pytest.mark.parametrize(
    ("game", "scores", "places"),
    [("nimmt", [9, 4, 9, 20], [2, 1, 2, 4]), ("geier", [15, 15, 8, 2], [2, 2, 1, 4])],
)
def test_the_winner_has_the_first_place_even_when_a_tie_has_put_others_out(game, scores, places):
    record = {**record_of(game, 4), "rounds": [{"scores": scores}]}
    result = result_of(replay(record).state, record, 0, "file", 0)
    assert [seat["place"] for seat in result["seats"]] == places


def test_every_kind_of_mistake_has_its_name_and_its_advice():
    keys = [
        f"progress.{part}_{kind}"
        for part in ("habit", "instead")
        for kinds in KINDS.values()
        for kind in kinds
    ]
    assert all(Message(key).render(language) for key in keys for language in LANGUAGES)
