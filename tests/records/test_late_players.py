"""Records and sheets of games in which players come and go."""

import io
from random import Random

import pytest
from rich.console import Console

from seeno.application.review import staged_report, views_to_judge
from seeno.cli.transcript import transcript
from seeno.records.narration import announce, comings_and_goings
from seeno.records.reading import read_game
from seeno.records.replay import replay
from seeno.records.sheets.export import export_sheet
from seeno.records.writing import write_record
from seeno.rules import new_game
from seeno.study.advice import advise
from seeno.study.progress.results import fingerprint, result_of
from seeno.study.review.decisions import missing_rounds
from seeno.text import LANGUAGES
from tests.records.test_sheet_layouts import differences, read, sheet
from tests.support.games import random_game
from tests.support.records import refused

HEAD = "round,Aki,Ben,Chie,Dai\n"
LATE = {
    "format": "seeno-record",
    "version": 2,
    "game": "nimmt",
    "players": ["Aki", "Ben", "Chie", "Dai"],
    "rounds": [
        {"scores": [20, 2, 9, None]},
        {"scores": [19, None, 25, 3], "starting_scores": [None, None, None, 10]},
        {"scores": [30, None, 11, 14]},
    ],
}


def changing_game(game, seed):
    """Twelve people, of whom any may sit down or leave before each round."""
    rng, players = Random(seed), ["absent", "Starting score", *"CDEFGHIJKL"]
    state = new_game(game, players, {"rounds": 5}, range(3, 12))
    while not state.finished:
        playing = rng.sample(state.seats, rng.randint(2, 5))
        before = state.playing_in(state.round) if state.rounds else ()
        starts = {seat: rng.randint(0, 30) for seat in playing[1:] if seat not in before}
        state = state.with_lineup({*state.seats} - {*playing}, starts)
        cards = dict(zip(playing[1:], rng.sample(range(1, 11), 4), strict=False))
        piles = [[cards[seat]] if seat in cards else [] for seat in state.seats]
        state = state.tally_piles([p if s in playing else None for s, p in enumerate(piles)])
    return write_record(state)


def test_a_record_tells_who_came_and_went():
    game = replay(LATE)
    summary = game.summary()
    assert (summary["scores"], summary["winners"], summary["absent"]) == ([69, 2, 45, 27], [3], [1])
    assert summary["rounds"] == game.record()["rounds"] == LATE["rounds"]
    assert [line.render() for line in comings_and_goings(game.state)] == [
        "Ben leaves after Round 1.",
        "Dai joins for Round 2, starting from 10.",
    ]
    said = " ".join(line.render() for line in announce(game.state))
    assert "Dai ended on 27, starting score included. Ben left before the end" in said
    assert missing_rounds(game, 3)[0].render() == "Dai did not play in Round 1."
    console = Console(file=io.StringIO(), width=80)
    console.print(*transcript(game), sep="\n")
    rows = [line.split() for line in console.file.getvalue().splitlines()]
    assert ["Ben", "2", "-", "-", "2"] in rows


def test_a_result_has_the_places_and_a_starting_score_makes_it_another_game():
    game = replay(LATE)
    seats = result_of(game.state, game.record(), 0, "file", 0)["seats"]
    assert [(seat["score"], seat["place"]) for seat in seats] == [(69, 3), (2, 4), (45, 2), (27, 1)]
    from_0 = [{"scores": played["scores"]} for played in LATE["rounds"]]
    assert fingerprint(LATE) != fingerprint({**LATE, "rounds": from_0})


def test_version_1_means_what_it_did_and_is_written_wherever_it_can_be():
    rounds = [{"scores": [1, 2, 3, 4], "starting_scores": [9, None, None, None]}]
    assert replay({**LATE, "version": 1, "rounds": rounds}).state.scores == (1, 2, 3, 4)
    assert replay({**LATE, "rounds": rounds}).state.scores == (10, 2, 3, 4)
    assert replay({**LATE, "rounds": [{"scores": [1, 2, 3, 4]}]}).record()["version"] == 1
    assert 'needs "version": 2' in str(refused(replay, {**LATE, "version": 1}))


@pytest.mark.parametrize(
    ("played", "message"),
    [
        ({"scores": [1, None, None, None]}, "Round 2: These rules are for 2 to 10 players, not 1"),
        ({"scores": [1, 1, 1, 1], "starting_scores": [5, None, None, None]}, "Aki cannot have"),
        ({"scores": [1, 1, 1, 1], "starting_scores": [None, None, None, 66]}, "from 0 to 65"),
        ({"scores": [1, 1, 1, 1], "starting_scores": [3]}, "one entry for each"),
        ({"scores": [1, 0, 0, None], "taken": [[1], [], [], [2]]}, "Dai is not at the table"),
        ({"start": [1, 2, 3, 4], "turns": [{"cards": [5, 6, 7, None]}]}, "Give its totals"),
    ],
)
def test_an_impossible_change_is_refused(played, message):
    assert message in str(refused(replay, {**LATE, "rounds": [LATE["rounds"][0], played]}))


@pytest.mark.parametrize("game", ["nimmt", "geier"])
@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_export_reads_back_to_the_same_record(game, format):
    by_turns = write_record(random_game(game, 3, {"rounds": 1}, 0), hands_of=range(3))
    late = {**by_turns["rounds"][0], "starting_scores": [None, None, 7]}
    by_turns |= {"version": 2, "rounds": [{"scores": [4, 9, None]}, late]}
    by_turns["rules"]["rounds"] = 2
    for seed, language in enumerate(LANGUAGES):
        for record in (changing_game(game, seed), by_turns):
            reading = read_game(export_sheet(replay(record), format, language))
            assert (reading.replay.record(), reading.findings) == (record, ())


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_a_round_that_everyone_played_is_reviewed_from_the_agreed_totals(game):
    record = write_record(random_game(game, 3, {"rounds": 1}, 0), hands_of=range(3))
    late = {**record["rounds"][0], "starting_scores": [None, None, 7]}
    late["turns"] = late["turns"][:2]
    record |= {"version": 2, "rules": {"rounds": 2}, "rounds": [{"scores": [4, 9, None]}, late]}
    views = views_to_judge(replay(record), 2)
    report = staged_report(record, 2, [advise(view, quick=True) for view in views])
    assert views[0]["scores"] == report["stages"][0]["board"]["scores"] == [4, 9, 7]
    assert {decision["round"] for decision in report["decisions"]} == {1}
    assert [line.key for line in report["missing"]] == ["game.missed"]


def test_blanks_before_a_first_score_are_a_late_player_who_starts_from_0():
    reading = read(sheet("late-nimmt"))
    summary, finding = reading.replay.summary(), reading.findings[-1].render()
    assert (summary["scores"], summary["winners"]) == ([69, 42, 25, 14], [3])
    assert "starting from 0" in finding
    assert '"Starting score"' in finding


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "1,20,2,9,\nStarting score,,,,10\n2,19,,25,3\n3,30,,11,14\nTotal,69,2,45,27",
        HEAD + "start,,,,10\n1,20,2,9,-\n2,19,-,25,3\n3,30,-,11,14",
        HEAD + "1,20,2,9,不参加\n2,19,欠席,25,3\n3,30,休み,11,14\n開始時の点,,,,１０",
        HEAD + "1,20,2,9,\nstart,,,,10\n2,39,,34,13\n3,69,,45,27\nTotal,69,2,45,27",
        HEAD + "start,66,66,66,\n1,46,64,57,\nstart,,,,56\n2,27,,32,53\n3,-3,,21,39",
        HEAD + "start,66,66,66,56\n1,46,64,57,\n2,27,,32,53\n3,-3,,21,39",
        ",1,Starting score,2,3\nAki,20,,19,30\nBen,2,,,\nChie,9,,25,11\nDai,,10,3,14",
        "Aki,Ben,Chie,Dai,\n20,2,9,,\n,,,10,Starting score\n19,,25,3,\n30,,11,14,\n69,2,45,27,",
    ],
)
def test_a_sheet_gives_a_starting_score_however_it_is_counted(text):
    reading = read(text)
    assert (reading.replay.record()["rounds"], differences(reading)) == (LATE["rounds"], [])


def test_a_remark_beside_a_round_makes_no_starting_score():
    reading = read("round,Aki,Ben,where\n1,12,3,home\n2,5,17,starting score")
    assert reading.replay.record()["rounds"] == [{"scores": [12, 3]}, {"scores": [5, 17]}]


def test_a_late_player_on_a_countdown_starts_from_its_top():
    reading = read(HEAD + "start,50,50,50,\n1,40,45,30,\n2,35,20,29,44")
    assert reading.replay.state.scores == (15, 30, 21, 6)
    assert "starting from 50" in reading.findings[-1].render()


def test_a_departure_and_a_needless_starting_score_are_remarked_on():
    reading = read(HEAD + "1,9,2,9,1\nstart,7,,,\n2,3,,5,3\n3,8,,11,14")
    said = " ".join(finding.render() for finding in reading.findings)
    assert "Cell B3: Aki does not join here" in said
    assert "Cell C4: Ben has no score after round 1" in said


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("1,9,2,9,1\n2,3,,5,3\n3,8,4,11,14", "Cell C3: Ben's score is missing"),
        ("1,9,2,9,1\n2,3,-,5,3\n3,8,4,11,14", "Cell C3: Ben's score is missing"),
        ("1,9,2,9,1\n2,3,4,5,3\n3,8,,11,14", "Cell C4: Ben's score is missing"),
        ("1,9,,,\n2,3,4,5,3", "Cell C2: Ben's score is missing"),
        ("1,9,2,9,\nstart,,,,70\n2,3,1,5,3", "Cell E3 (Round 2): Dai cannot start from 70"),
    ],
)
def test_a_cell_that_is_more_likely_forgotten_or_wrong_is_refused(lines, message):
    assert message in str(refused(read, HEAD + lines))
