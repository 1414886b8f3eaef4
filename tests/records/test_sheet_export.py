import csv
import io

import openpyxl
import pytest

from seeno.records.reading import Reading, read_game
from seeno.records.replay import replay
from seeno.records.sheets.export import export_sheet
from tests.support.games import CASES
from tests.support.records import GEIER_RULES, NIMMT_RULES, random_record, record

WAYS = [("csv", "en"), ("csv", "ja"), ("xlsx", "en"), ("xlsx", "ja")]
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1", "'=1", "''+1"]
AWKWARD_NAMES = [
    FORMULAS[:3],
    ["Total", "メモ", "nobody"],
    ["Aki", "aki", "Aki"],
    ["Aki", "Aki's note", "Player 1: Aki"],
    ["007", "Round 2", "x"],
    ['A, "B"; C', " 🐮 ", "だれも"],
]


def reads_back(given, format, language):
    game = replay(given)
    assert read_game(export_sheet(game, format, language)) == Reading(game)


def with_notes(given, texts):
    for number, (turn, text) in enumerate(zip(given["rounds"][0]["turns"], texts, strict=False)):
        turn["notes"] = [
            {"seat": 0, "text": text, "shared": bool(number % 2)},
            {"seat": 2, "guess": [None, 15, None], "shared": False},
        ]
    return given


@pytest.mark.parametrize(("format", "language"), WAYS)
@pytest.mark.parametrize(
    ("game", "rules"),
    [*(("nimmt", rules) for rules in NIMMT_RULES), *(("geier", rules) for rules in GEIER_RULES)],
)
def test_an_export_reads_back_to_the_same_game_and_rules(game, rules, format, language):
    reads_back(random_record(game, min(2 + len(rules), 5), rules), format, language)


@pytest.mark.parametrize(("format", "language"), WAYS[1:3])
@pytest.mark.parametrize(
    "given",
    [
        record("nimmt"),
        record("nimmt", {"start": [4, 3, 2, 1], "hands": [None, [*range(5, 15)]], "turns": []}),
        record("nimmt", {"scores": [7, 0], "taken": [[55], []]}, {"scores": [60, 3]}),
        record(
            "geier",
            {"scores": [7, -2], "taken": [[-3, 10], [-2]]},
            {"scores": [0, 0], "taken": [[], []]},
            {"turns": [{"prize": 6, "cards": [4, 4]}]},
            rounds=5,
        )
        | {"confirmed": ["zero_pot", "final_tie"]},
    ],
    ids=["not begun", "just dealt", "totals only", "mixed and unfinished"],
)
def test_a_game_of_any_shape_reads_back(given, format, language):
    reads_back(given, format, language)


@pytest.mark.parametrize(("format", "language"), WAYS[1:3])
@pytest.mark.parametrize("players", AWKWARD_NAMES)
def test_any_names_and_notes_read_back(players, format, language):
    texts = [*FORMULAS, 'two\nlines, "quoted"', "Total", "12", "Ben: hello", "'tis", "a "]
    reads_back(
        with_notes(random_record("geier", 3), texts) | {"players": players}, format, language
    )


def test_names_and_notes_never_become_formulas():
    game = replay(with_notes(random_record("geier", 3), FORMULAS) | {"players": FORMULAS[:3]})
    text = export_sheet(game, "csv", "en").decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    words = [cell for cell in cells if cell and not cell.lstrip("-").isdigit()]
    assert [cell for cell in words if cell[0] in "=+-@＝\t\r "] == []
    sheet = openpyxl.load_workbook(io.BytesIO(export_sheet(game, "xlsx", "en"))).active
    assert {cell.data_type for row in sheet for cell in row} == {"n", "s"}
    assert "=1+1" in [cell.value for row in sheet for cell in row]


def test_control_characters_are_spelled_out():
    game = replay(with_notes(random_record("geier", 3), ["a\x00\x1b[2J"]))
    again = read_game(export_sheet(game, "xlsx", "en")).replay
    assert again.notes[0, 0][0]["text"] == r"a\x00\x1b[2J"


def test_a_csv_for_japanese_excel_has_a_mark_and_a_row_of_facts_for_each_turn():
    data = export_sheet(read_game(CASES / "geier.csv").replay, "csv", "ja")
    lines = data.decode().split("\r\n")
    assert (
        lines[0]
        == "\ufeff局,回,得点カード,中央の得点,Aki,Ben,Chie,外れた人,取った人,取った得点,ルール"
    )
    assert lines[2] == "1,2,-3,-2,3,3,2,Aki、Ben,Chie,-2,"
    assert lines[16] == ",合計,,,14,-10,36,,,,"


CONVERTED = ["True", "false", "Mar 3", "3-4", "7/8", "007", "1e5", "12:30", "3 pm", "50%", "$5"]
CONVERTED += ["(5)", "3月4日", "１／２", "#N/A"]


@pytest.mark.parametrize(("format", "language"), WAYS[:3])
@pytest.mark.parametrize("texts", [CONVERTED, ["'3-4", "''7/8", "'90"]])
def test_text_that_a_spreadsheet_would_convert_is_never_bare_and_reads_back(
    texts, format, language
):
    given = with_notes(random_record("geier", 3), texts) | {"players": ["True", "Mar 3", "零"]}
    reads_back(given, format, language)
    text = export_sheet(replay(given), "csv", language).decode("utf-8-sig")
    assert set(CONVERTED) & {cell for row in csv.reader(io.StringIO(text)) for cell in row} == set()


def test_a_sheet_that_the_first_release_exported_reads_whole():
    game = read_game(CASES / "sheets/exported-by-version-1.csv").replay
    assert game.state.players == ("Received", "重複", "零", "True", "Game 1")
    assert [notes[0]["text"] for notes in game.notes.values()] == ["'90", "3-4", "=1+1", "'3-4"]


def test_the_highest_plus_cards_that_broke_a_tie_read_back():
    given = record("geier", {"scores": [20, 20]}, final_tie="best_prize")
    reads_back(given | {"best_prizes": [10, None]}, "csv", "en")
