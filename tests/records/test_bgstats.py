"""Plays from BG Stats are read as Seeno counts, and what is written reads back the same."""

import json
from datetime import datetime
from random import Random
from uuid import UUID

import pytest

from seeno.errors import RecordError
from seeno.records.bgstats import MOST_BYTES, Play, PlayScore, read_plays, write_plays
from seeno.records.reading import read_game
from seeno.records.sheets.checking import is_difference
from seeno.records.sheets.understanding import Understanding
from seeno.text import LANGUAGES
from tests.support.games import CASES
from tests.support.records import random_record, record, refused, run

CASE = CASES / "sheets/bgstats.json"
GAMES = [
    {"id": 1, "name": "Our bull game", "bggId": 432, "highestWins": True},
    {"id": 2, "name": "ハゲタカのえじき", "bggId": 0, "highestWins": True},
    {"id": 3, "name": "Take 5", "bggId": 99},
]
NAMES = ("Aki", "Ben", "Chie", "Dai")
PLAYERS = [{"id": n, "name": name} for n, name in enumerate(NAMES, 1)]


def play(*scores, won=(0,), game=1, day=10, **more):
    seats = [
        {"playerRefId": seat + 1, "score": score, "winner": seat in won, "rank": 0}
        for seat, score in enumerate(scores)
    ]
    return {"gameRefId": game, "playDate": f"2026-01-{day} 20:00:00", "playerScores": seats, **more}


def file(*plays, players=PLAYERS):
    return json.dumps({"games": GAMES, "players": players, "plays": plays}).encode()


def causes(findings):
    assert all(finding.render(language) for finding in findings for language in LANGUAGES)
    return [f.params.get("cause", f).key.removeprefix("bgstats.") for f in findings]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_countdown_gives_its_rounds(encoding):
    data = CASE.read_text().encode(encoding)
    (one,), findings = read_plays(data)
    assert one[1:] == ("nimmt", datetime(2026, 1, 10, 20), (("Aki", 70, 2), ("Ben", 29, 1)))
    assert one.id == str(UUID(one.id)) == read_plays(CASE.read_bytes()).plays[0].id
    reading = read_game(data)
    summary = reading.replay.summary()
    assert [r["scores"] for r in summary["rounds"]] == [[30, 4], [21, 16], [19, 9]]
    assert (summary["finished"], summary["winners"]) == (True, [1])
    assert reading.replay.state.rules.changed() == {}
    assert causes(findings) == causes(reading.findings) == ["counted_down"]


@pytest.mark.parametrize(
    ("entry", "scores", "places", "remarks"),
    [
        (play("12", "40", "12", won=(0, 2)), [12, 40, 12], [1, 3, 1], []),
        (play("12", "40", won=(), scoringSetting=2), [12, 40], [1, 2], []),
        (play("５＋７+", 40.0), [12, 40], [1, 2], []),
        (play("-12", "-30-10", "0", won=(2,)), [12, 40, 0], [2, 3, 1], ["minus_points"]),
        (play("54", "-4", "26"), [12, 70, 40], [1, 3, 2], ["points_left"]),
        (play("54", "26"), [12, 40], [1, 2], ["points_left"]),
        (play("100", "100-70-31"), [0, 101], [1, 2], ["counted_down"]),
        (play("70", "12"), [70, 12], [1, 2], ["winner_kept"]),
        (play("80", "-3"), [None, None], [1, 2], ["unread_scores"]),
        (play("2**9", "3"), [None, None], [1, 2], ["unread_scores"]),
        (play(None, "", "", won=(1,)), [None] * 3, [2, 1, 2], ["winners_only"]),
        (play("-3", "20+2", "8", won=(), game=2), [-3, 22, 8], [3, 1, 2], []),
    ],
)
def test_scores_are_read_as_the_table_kept_them(entry, scores, places, remarks):
    (one,), findings = read_plays(file(entry))
    assert one.scores == tuple(zip(NAMES, scores, places, strict=False))
    assert causes(findings) == remarks


def test_a_play_that_cannot_be_used_costs_only_itself():
    uuid = "0A1B2C3D-0000-4000-8000-00000000000F"
    good = [play("1", "2", day=12, uuid=uuid), play("3", "4"), play("3", "4")]
    bad = {
        "repeated": good[0],
        "ignored": play("1", "2", ignored=True),
        "in_teams": play("1", "2", usesTeams=True),
        "no_date": play("1", "2", day=99),
        "player_count": play("1"),
        "no_result": play("1", "", won=()),
        "damaged_play": play(*"12345"),
        "other_games": play("1", "2", game=3),
    }
    plays, findings = read_plays(file(*good, *bad.values(), None))
    assert [one.scores[0].score for one in plays] == [3, 3, 1]
    assert len({one.id for one in plays}) == 3
    assert plays[-1].id == uuid.lower()
    assert causes(findings) == list(bad)
    assert findings[-2].render().startswith("2 plays (the first: 2026-01-10 20:00)")


def test_names_within_a_play_are_distinct_and_harmless():
    players = [{"id": 1, "name": "Aki\x1b"}, {"id": 2, "name": "aki"}]
    players.append({"id": 3, "name": "Anonymer Spieler", "isAnonymous": True})
    entry = play(*"12345")
    entry["playerScores"][3]["playerRefId"] = 3
    entry["playerScores"][4] |= {"playerRefId": 3, "anonymousName": "Emi"}
    (one,), findings = read_plays(file(entry, players=players))
    names = ["Aki", "aki 2", "Anonymous player", "Anonymous player 2", "Emi"]
    assert [score.name for score in one.scores] == names
    assert causes(findings) == ["namesakes", "anonymous"]


REFUSALS = {
    "not_bg_stats": lambda: b"round,Aki,Ben\n1,2,3",
    "damaged_file": lambda: CASE.read_bytes()[:-20],
    "no_plays": lambda: file(play("1", "2", game=3)),
    "no_usable_play": lambda: file(play("1", "2", ignored=True)),
    "too_big": lambda: CASE.read_bytes().ljust(MOST_BYTES + 1),
    "too_many_plays": lambda: file(*[play(*["1+" * 1000] * 4)] * 26),
}


@pytest.mark.parametrize("code", REFUSALS)
def test_a_refusal_names_its_cause(code):
    assert refused(read_plays, REFUSALS[code]()).code == code


def test_a_record_with_a_key_of_bg_stats_is_still_a_record():
    assert read_game(json.dumps({**record("geier"), "highestWins": True}).encode()).findings == ()


def test_an_export_may_be_larger_than_a_record():
    assert len(read_plays(CASE.read_bytes().ljust(3_000_000)).plays) == 1


def test_any_value_in_any_place_is_read_or_refused():
    rng, seen = Random(1), set()
    odd = [None, True, -1, 10**30, 1e999, "", "x", "\ud800", "99999", [], [[]], {}, {"id": 1}]
    for _ in range(400):
        value = json.loads(file(play("66-3", "66-9", uuid="", rounds=1, scoringSetting=0)))
        entry = value["plays"][0]
        parts = [value, value["games"][0], value["players"][0], entry, *entry["playerScores"]]
        for part in rng.sample(parts, 2):
            part[rng.choice(list(part))] = rng.choice(odd)
        try:
            json.dumps(read_game(json.dumps(value).encode()).replay.record()).encode()
            seen.add("read")
        except RecordError as error:
            seen.update((error.code, error.explain("ja").encode()))
    assert {"read", "no_usable_play", "bad_scores"} <= seen


def test_written_plays_read_back_the_same_and_keep_their_players():
    results = [
        ("nimmt", [("あき", 0, 1), ("Ben", 66, 3), ("Chie", 12, 2)]),
        ("nimmt", [("Ben", 40, 1), ("あき", 3, 2)]),
        ("geier", [("Ben", 20, 2), ("Chie", 20, 2), ("あき", -3, 1)]),
        ("geier", [("Ben", None, 3), ("Chie", None, 1), ("Dai", None, 2)]),
    ]
    plays = [
        Play(str(UUID(int=n)), game, datetime(2026, 3, n), tuple(PlayScore(*s) for s in scores))
        for n, (game, scores) in enumerate(results, 1)
    ]
    data = write_plays(plays, "Fridays")
    assert read_plays(data).plays == plays
    written = json.loads(data)
    assert [(g["bggId"], g["highestWins"]) for g in written["games"]] == [(432, False), (175, True)]
    assert [p["manualWinner"] for p in written["plays"]] == [False, True, True, True]

    def bens_uuid(some, location):
        players = json.loads(write_plays(some, location))["players"]
        return next(player["uuid"] for player in players if player["name"] == "Ben")

    assert bens_uuid(plays, "Fridays") == bens_uuid(plays[3:], "Fridays") != bens_uuid(plays, "Inn")


@pytest.mark.parametrize(
    ("entry", "scores", "rounds", "winners", "remarks"),
    [
        (play("29", "70"), [29, 70], 1, [0], ["totals_only"]),
        (play("41", "101", "101", "99"), [41, 101, 101, 99], 2, [0], ["totals_only"]),
        (play("3+4", "20"), [7, 20], 1, [0], ["totals_only"]),
        (play("3+4", "20+0"), [7, 20], 2, [0], ["ends_after"]),
        (play("70", "12"), [70, 12], 1, [1], ["wrong_winner", "totals_only"]),
        (play("30+25", "10+15", game=2), [55, 25], 2, [0], []),
        (play("10+9", "8-2", game=2), [19, 6], 1, [0], ["totals_only"]),
        (play("90", "-20", "50", game=2), [90, -20, 50], 3, [0], ["totals_only"]),
        (play("15", "15", "9", won=(2,), game=2), [15, 15, 9], 1, [2], ["totals_only"]),
        (play("20", "20", won=(0, 1), game=2), [20, 20], 1, [0, 1], ["tie_rule", "totals_only"]),
        (play("20", "20", game=2), [20, 20], 1, [], ["tie_rule", "tie_unsettled", "totals_only"]),
    ],
)
def test_a_play_becomes_a_finished_record(entry, scores, rounds, winners, remarks):
    reading = read_game(file(entry))
    summary = reading.replay.summary()
    assert (summary["finished"], summary["scores"], summary["winners"]) == (True, scores, winners)
    assert (len(summary["rounds"]), causes(reading.findings)) == (rounds, remarks)
    assert any(map(is_difference, reading.findings)) == ("wrong_winner" in remarks)


def test_what_a_person_says_is_not_guessed():
    both = file(play("54", "26"), play("30", "10", game=2), play("9", "8", game=2))
    assert "holds 3 plays" in str(refused(read_game, both))
    assert read_game(both, "nimmt").replay.state.scores == (12, 40)
    told = Understanding(counting="rounds")
    assert read_game(both, "nimmt", told=told).replay.state.scores == (54, 26)
    assert refused(read_game, CASE, "geier").code == "other_game"
    assert not read_game(CASE, rules={"end_score": 100}).replay.state.finished
    assert "no score for Ben" in str(refused(read_game, file(play("3", ""))))
    assert "--counting rounds" in run("import", "-", input=file(play("54", "26"))).errors


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_a_finished_game_is_exported_with_its_rounds(game, tmp_path):
    source, target = tmp_path / "game.json", tmp_path / "game.bgsplay"
    source.write_text(json.dumps(random_record(game, 3)))
    assert run("export", source, "-o", target).status == 0
    assert run("export", source, "--format", "bgsplay").data == target.read_bytes()
    assert (
        read_game(target).replay.summary()["rounds"] == read_game(source).replay.summary()["rounds"]
    )
    assert read_game(target).findings == ()
    ran = run("export", "-", "--format", "bgsplay", input=json.dumps(record(game)))
    assert (ran.status, "not finished" in ran.errors) == (2, True)
