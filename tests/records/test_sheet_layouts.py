"""Sheets as families and guides lay them out: what is guessed, what is asked, what is corrected."""

from itertools import accumulate
from random import Random

import pytest

from seeno.records.reading import read_game
from seeno.records.sheets.checking import facts, is_difference
from seeno.records.sheets.understanding import SheetError, Understanding, parse_understanding
from seeno.text import LANGUAGES, Message
from tests.records.test_sheet_import import GEIER, NIMMT, SAVED, joined
from tests.support.games import CASES, random_game
from tests.support.records import refused, run

TOTALS = {
    "article-columns": ("geier", "cards", (0, 0, 17, 0)),
    "countdown-with-start": ("nimmt", "countdown", (17, 20, 20)),
    "running-totals": ("nimmt", "running", (26, 20)),
    "players-as-rows": ("nimmt", "rounds", (26, 20, 31)),
    "geier-totals": ("geier", "rounds", (49, 28, 3)),
}


def sheet(name):
    return (CASES / "sheets" / f"{name}.csv").read_text("utf-8")


def read(text, rules=None, **told):
    return read_game(text.encode(), rules=rules, told=parse_understanding(**told))


def scores(text, **told):
    return read(text, **told).replay.state.scores


def differences(reading):
    return [finding.render() for finding in reading.findings if is_difference(finding)]


@pytest.mark.parametrize("name", TOTALS)
def test_an_ordinary_sheet_is_understood_with_or_without_its_game(name):
    game, counting, totals = TOTALS[name]
    for reading in (read(sheet(name)), read(sheet(name), game=game)):
        assert (reading.understood.game, reading.understood.counting) == (game, counting)
        assert reading.replay.state.scores == totals
        assert reading.replay.state.finished == (name == "geier-totals")
        assert name == "article-columns" or differences(reading) == []


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", TOTALS)
def test_every_layout_reads_the_same_however_it_was_saved(name, way):
    assert read_game(SAVED[way](sheet(name))).replay == read(sheet(name)).replay


@pytest.mark.parametrize("name", TOTALS)
def test_what_was_understood_gives_the_same_game_when_it_is_told(name):
    reading = read(sheet(name))
    assert read_game(sheet(name).encode(), told=reading.understood).replay == reading.replay


def test_the_guides_columns_are_checked_and_seat_nobody():
    text = sheet("article-columns")
    taker, amount = differences(read(text))
    assert taker.startswith("Cell G4 (Round 1, turn 3): The sheet names だい as the taker")
    assert amount == "Cell H4 (Round 1, turn 3): The points taken are +9, not +3."
    one_turn = read("\n".join(text.splitlines()[:2]))
    assert one_turn.understood.players == ["あき", "べん", "ちえ", "だい"]
    assert (
        "gives 8 as repeated, but it is 8 and 12"
        in differences(read(text.replace("・十二", "")))[0]
    )


def test_columns_under_words_that_no_list_holds_are_known_by_their_contents():
    text = "Karte,Aki,Ben,Chie,doppelt,an,Betrag\n" + joined(
        [
            [8, 15, 15, 11, 15, "Chie", 8],
            [6, 8, 8, 8, 8, "", 0],
            [3, 14, 13, 10, "", "Aki", 9],
            [-2, 1, 2, 2, 2, "Aki", -2],
            [5, 3, 4, 5, "", "Ben", 5],
        ]
    )
    reading = read(text)
    kinds = [column["kind"] for column in reading.understood.columns]
    assert kinds == ["prize", "player", "player", "player", "repeated", "taker", "points"]
    assert [finding[:7] for finding in differences(reading)] == ["Cell F6"]
    assert read(NIMMT.replace("start", "Anfang")).replay == read(NIMMT).replay


@pytest.mark.parametrize(
    "text",
    [
        "Aki,Ben\n12,3\n5,17\n9,0\n26,20",
        "date,Aki,Ben,memo\n1/10,12,3,fun\n1/17,5,17,\n1/24,9,0,",
        ",Aki,Ben\nRound 1,12,3\nTotal,12,3\nRound 2,5,17\nTotal,17,20\nRound 3,9,0\nRound 4,,",
        "round,Aki,Ben\n,12,3\n,5,17\n,9,0",
        "Player,R1,R2,R3,Remarks\n,-,-,-,-\nAki,12,5,9,checked\nBen,3,17,0,checked",
        "Spiel,Aki,Ben\n1,12,3\n2,5,17\n3,5+3+1,0",
        "round,Aki,Ben\n0,0,0\n1,12,3\n2,17,20\n3,26,20\nTotal,26,20",
        "round,Aki,Ben\nStart,66,66\n1,54,63\n2,49,46\n3,40,46\nLeft,40,46",
        "round,Aki,Ben\nStart,66,66\n1,-12,-3\n2,-5,-17\n3,-9,0\nTotal,40,46",
        "12,5,9,Aki\n3,17,0,Ben",
        "R1,R2,R3,Total,Name\n12,5,9,26,Aki\n3,17,0,20,Ben",
        "1回戦 2回戦 3回戦 名前\n12 5 9 Aki\n3 17 0 Ben",
        "Round,1,2,3,Points\nAki,12,5,9,26\nBen,3,17,0,20",
        "No,Name,R1,R2,R3,Average\n1,Aki,12,5,9,8.7\n2,Ben,3,17,0,6.7",
        "ニムト大会\n名前,1回戦,2回戦,3回戦,合計,順位\nAki,十二,五,九,26,2\nBen,3,17,0,20,1",
    ],
)
def test_totals_may_be_laid_out_in_many_ways(text):
    reading = read(text)
    assert [played.scores for played in reading.replay.state.rounds] == [(12, 3), (5, 17), (9, 0)]
    assert (reading.understood.players, differences(reading)) == (["Aki", "Ben"], [])


@pytest.mark.parametrize(
    ("text", "told", "right"),
    [
        (sheet("countdown"), {"counting": "countdown"}, (17, 20, 20)),
        ("round,Aki,Ben\n1,12,3\n2,17,20\n3,26,20", {"counting": "running"}, (26, 20)),
        ("round,Aki,Ben\n1,9,14\n2,28,15", {"counting": "running"}, (28, 15)),
        ("round,A,B,C\n1,21,10,4\n2,6,28,6\n3,31,0,9", {"game": "nimmt"}, (58, 38, 19)),
        ("round,Aki,Ben\n1,30,10", {"game": "geier"}, (30, 10)),
        ("Spiel,Aki,Ben\n1,12,3\n2,5,17", {"columns": ["A=round"]}, (17, 20)),
        ("prize,Aki,Ben,x1\n6,9,4,\n3,5,6,0\n2,1,2,12", {"columns": ["D=aside"]}, (6, 5)),
    ],
)
def test_a_close_call_is_asked_and_an_answer_settles_it(text, told, right):
    error = refused(read, text)
    ((part, answer),) = told.items()
    assert error.question["part"] == part.removesuffix("s")
    assert (answer[0][2:] if part == "columns" else answer) in error.question["answers"]
    assert scores(text, **told) == right


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_no_way_of_keeping_a_real_games_totals_names_a_wrong_winner(game):
    rng, answered = Random(0), 0
    for seed in range(25):
        rules = {"rounds": rng.randint(1, 4)} if game == "geier" else None
        state = random_game(game, rng.randint(2, 6), rules, seed)
        rounds = [played.scores for played in state.rounds]
        running = list(zip(*map(accumulate, zip(*rounds, strict=True)), strict=True))
        left = [[66 - total for total in row] for row in running]
        for rows in (rounds, running, left)[: 3 if game == "nimmt" else 2]:
            text = joined([["round", *state.players], *([n, *r] for n, r in enumerate(rows, 1))])
            try:
                found = read(text).replay.state
            except SheetError as error:
                if not error.question:
                    raise
                continue
            assert (found.game, found.scores) == (game, state.scores), text
            answered += 1
    assert answered >= 25


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_a_stray_nul_is_named_with_its_line(encoding):
    data = "回,あき,べん\n1,12,3\n2,5,\x0017\n3,9,0".encode(encoding)
    assert str(refused(read_game, data)).startswith("Line 3 holds an invisible NUL")


def test_rounds_out_of_order_do_not_make_a_player_of_the_word_name():
    error = refused(read, "Name,R3,R2,R1\nAki,9,5,12\nBen,0,17,3")
    assert str(error) == "Cell B1: Round 1 should come here, not round 3."


def test_a_fault_left_of_the_names_is_found_in_its_own_cell():
    assert str(refused(read, "12,5,9,Aki\n3,1.5,0,Ben")).startswith("Cell B2:")


@pytest.mark.parametrize(
    ("text", "as_rounds", "as_running"),
    [
        ("round,Aki,Ben\n1,9,14\n2,28,15", (37, 29), "Aki 28 and Ben 15"),
        ("round,Aki,Ben\n1,3,5\n2,7,8\n3,12,10", (22, 23), "Aki 12 and Ben 10"),
    ],
)
def test_rising_columns_are_read_for_a_script_with_the_doubt_stated(text, as_rounds, as_running):
    reading = read(text, game="nimmt")
    assert reading.replay.state.scores == as_rounds
    assert as_running in reading.findings[-1].render()
    assert "--counting" in run("import", "-", "--game", "nimmt", input=text).errors
    in_person = Understanding("nimmt", can_answer=True)
    assert refused(read_game, text.encode(), told=in_person).question["part"] == "counting"


def test_points_left_are_asked_about_even_where_the_game_is_named():
    assert refused(read, sheet("countdown"), game="nimmt").question["part"] == "counting"


def test_each_part_can_be_corrected():
    text = "Pot,Aki,Memo,Ben,luck,said\n2,5,5,5,3,hm\n6,9,1,2,7,"
    told = ["A=pot", "Memo=player:Chie", "luck=aside", "F=note:Chie"]
    game = read(text, columns=told).replay
    assert (game.state.players, game.state.scores) == (("Aki", "Chie", "Ben"), (6, 0, 0))
    assert game.notes[0, 0][0]["seat"] == 1
    assert scores("Points,Aki,Ben\n1,12,3\n2,5,7", counting="rounds", columns=["A=round"]) == (
        17,
        10,
    )
    square = "x,Aki,Ben\nChie,12,3\nDai,5,1"
    assert (scores(square), scores(square, direction="across")) == ((17, 4), (15, 6))


@pytest.mark.parametrize(
    ("told", "message"),
    [
        ({"counting": "up"}, "Use one of: cards, rounds, running, countdown"),
        ({"columns": ["B"]}, "PLACE=KIND"),
        ({"columns": ["Z=aside"]}, 'no column "Z"'),
        ({"columns": ["A=note:Dad"]}, '"Dad" is not one of the players'),
        ({"counting": "countdown", "game": "geier"}, "Only 6 nimmt!"),
        ({"counting": "running"}, "Cell B3 (Round 2): Counted this way, Aki would give"),
        ({"counting": "cards"}, "needs a column for the prize"),
    ],
)
def test_a_correction_that_cannot_be_right_is_refused(told, message):
    assert message in str(refused(read, "round,Aki,Ben\n1,12,3\n2,5,17", **told))


def test_a_late_joiner_is_named_and_can_be_left_out():
    reading = read(sheet("late-nimmt"))
    assert reading.findings[-1].render().startswith("Cell E2: Dai has no score before round 3,")
    assert reading.understood.players == ["Aki", "Ben", "Chie", "Dai"]
    assert scores(sheet("late-nimmt"), columns=["Dai=aside"]) == (69, 42, 25)


def test_a_memo_or_a_date_is_no_difference():
    reading = read("date,prize,Aki,Ben,memo\n2026-01-02,6,9,4,close")
    assert (len(reading.findings), differences(reading)) == (2, [])


@pytest.mark.parametrize("cell", ["5+3+1", "=5+3+1", "５＋３＋１", "10 + (-1)", "=12-3"])
def test_a_cell_may_hold_a_sum(cell):
    assert scores(f"round,Aki,Ben\n1,{cell},0") == (9, 0)


@pytest.mark.parametrize("cell", ["3-4", "=3*3", "=SUM(5;4)", "=B1+2", "5+", "2**3", "1 2+3"])
def test_no_other_formula_is_computed(cell):
    assert "is not a whole number" in str(refused(read, f"round,Aki,Ben\n1,{cell},0\n2,1,1\n3,0,0"))


def test_a_pot_may_be_spelled_out_card_by_card():
    for title in ("pot", "prize"):
        assert scores(f"{title},Aki,Ben\n2,5,5\n2+6,9,1") == (8, 0)


def typed_from_paper(language, with_numbers):
    """The game of ``GEIER``, under the printed sheet's own words."""

    def say(*names):
        return [Message(f"paper.{name}").render(language) for name in names]

    game = read(GEIER).replay
    players, (played,) = game.state.players, game.state.rounds
    after = ("column_repeated", "column_taker", "column_received", "column_guess")
    rows = [[*say("turn", "column_pot"), *players, *say("name", *after)]]
    for number, (turn, moves) in enumerate(zip(game.turns, played.turns, strict=True), 1):
        truth, pot = facts(turn), "+".join(map(str, turn.before.pot))
        cards = moves.cards if with_numbers else [""] * len(players)
        taker = "".join(players[seat] for seat in truth.takers)
        repeated = " ".join(map(str, truth.repeated)) if with_numbers else ""
        rows.append([number, pot, *cards, "", repeated, taker, sum(truth.points), "Ben: 15?"])
    plus = [sum(card for card in pile if card > 0) for pile in played.taken]
    return [*rows, [*say("plus_sum"), "", *plus], [*say("total"), "", *game.state.scores]]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("with_numbers", [True, False])
def test_the_printed_geier_sheet_can_be_typed_in(language, with_numbers):
    rows = typed_from_paper(language, with_numbers)
    assert any("+" in str(row[1]) for row in rows)
    reading = read(joined(rows))
    assert (reading.replay.state.scores, differences(reading)) == ((14, -10, 36), [])
    kinds = [column["kind"] for column in reading.understood.columns]
    assert kinds[-4:] == ["repeated", "taker", "points", "guess"]


def test_takers_alone_tell_nothing_of_an_unfinished_round():
    rows = typed_from_paper("en", with_numbers=False)
    del rows[15]
    assert "has 14 of its 15 turns" in str(refused(read, joined(rows)))
