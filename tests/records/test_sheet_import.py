import csv
import datetime
import io
import zipfile
from random import Random

import openpyxl
import pytest

from seeno.errors import RecordError
from seeno.records.reading import read_game
from tests.support.games import CASES, cases
from tests.support.records import refused

GEIER, NIMMT = ((CASES / name).read_text("utf-8") for name in ("geier.csv", "nimmt.csv"))
WIDE = str.maketrans("0123456789-,", "０１２３４５６７８９－，")


def read(text, *arguments):
    return read_game(text.encode(), *arguments)


def findings(text):
    found = read(text).findings
    assert all(finding.render("ja") for finding in found)
    return [finding.render() for finding in found]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def joined(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("case", cases("sheets.jsonl"), ids=lambda case: case["file"])
def test_every_shared_sheet_replays_to_its_totals(case):
    for game in (case["game"], None):
        reading = read_game(CASES / case["file"], game)
        assert (list(reading.replay.state.scores), reading.findings) == (case["scores"], ())


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 with tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "cp932 full-width": lambda text: text.translate(WIDE).encode("cp932"),
    "semicolons": lambda text: ("sep=;\r\n" + text.replace(",", " ; ")).encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "markdown": lambda text: ("|" + text.replace(",", "|").replace("\n", "|\n|")).encode(),
    "title": lambda text: f'[Friday] "Our" prize night, 2026\n\n{text}'.encode(),
    "margins": lambda text: ("\n,," + text.replace(",", ",,").replace("\n", ",\n,,\n,,")).encode(),
    "index": lambda text: joined(
        [n - 1 if n else "", *r] for n, r in enumerate(cells(text))
    ).encode(),
    "turned": lambda text: joined(zip(*cells(text), strict=True)).encode(),
    "header again": lambda text: (text + text.splitlines()[0]).encode(),
    "xlsx": lambda text: workbook(
        [[float(c) if c.lstrip("-").isdigit() else c for c in row] for row in cells(text)]
    ),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("text", [GEIER, NIMMT], ids=["geier", "nimmt"])
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(text, way):
    assert read_game(SAVED[way](text)) == read(text)


@pytest.mark.parametrize(
    "three", ["−3", "ー３", "▲3", "△ 3", "(3)", "3-", "マイナス3", "-3点", "'-3", "-3.0", "-3E+00"]
)
def test_minus_is_read_in_any_spelling(three):
    assert read(f"prize,Aki,Ben\n{three},1,2").replay.state.scores == (-3, 0)


@pytest.mark.parametrize("name", ["Renée", "Jürgen", "O’Brien"])
def test_a_western_name_is_not_taken_for_japanese(name):
    assert read_game(f"prize;{name};Ben\n1;2;3".encode("cp1252")).replay.state.players[0] == name


def test_headers_may_come_in_any_order_and_either_language():
    state = read("Ben,選んだ列,あき,最初の４枚,TURN\n3,2列目,44,12/37/43/58,1回目").replay.state
    assert (state.players, state.rows.cards) == (("Ben", "あき"), ((12,), (3,), (43, 44), (58,)))


@pytest.mark.parametrize(
    "text",
    [
        "start,Aki,Ben\n12 37 43 58,,\n,14,61\n,15,62",
        "start,Aki,Ben\n12 37 43 58,14,61\n12 37 43 58,15,62",
        "row 1,row 2,row 3,row 4,Aki,Ben\n12,37,43,58,14,61\n,,,,15,62",
        "round,turn,start,Aki,Ben\n1,1,12-37-43-58,14,61\n,2,,15,62\n,3,,,\n,4,,,",
    ],
)
def test_the_start_may_be_written_in_several_ways(text):
    assert read(text).replay.state.rows.cards == ((12, 14, 15), (37,), (43,), (58, 61, 62))


def test_a_round_column_that_counts_reveals_is_read_as_turns():
    assert read("ラウンド,得点,あき,べん\n1,5,3,4\n2,-2,1,2").replay.state.scores == (-2, 5)


def test_rounds_follow_one_another_without_a_round_column():
    state = read(GEIER + GEIER.partition("\n")[2]).replay.state
    assert (state.scores, state.finished) == ((28, -20, 72), True)


def test_a_pot_column_that_holds_sums_is_understood_and_said_so():
    text = GEIER.replace("prize", "pot").replace("-3,3,3,2", "-2,3,3,2")
    assert read(text).replay == read(GEIER).replay
    assert findings(text) == [
        "Cell A3: This column was read as the pot's sum, with what was carried over."
    ]


def test_a_pot_column_that_could_hold_either_is_read_as_cards_and_said_so():
    text = "pot,Aki,Ben\n2,5,5\n6,9,1"
    assert read(text).replay.state.scores == (8, 0)
    assert "new prize card alone" in findings(text)[0]


def test_rules_given_override_those_of_the_sheet():
    text = "prize,Aki,Ben,rules\n2,5,5,no_taker = discard\n6,9,1,"
    assert read(text).replay.state.scores == (6, 0)
    assert read(text, "geier", {"no_taker": "carry"}).replay.state.scores == (8, 0)


def test_each_misjudged_pot_is_listed_and_the_rules_decide():
    text = "prize,Aki,Ben,Chie,taker\n6,9,9,4,Aki\n-2,1,2,3,aki\n3,5,5,5,持ち越し\n4,6,7,8,B"
    first, second, unconfirmed = findings(text)
    assert first == (
        "Cell E2 (Round 1, turn 1): The sheet names Aki as the taker, but by the rules it is Chie. "
        "Only Chie is left, so Chie takes +6."
    )
    assert second.startswith("Cell E5 (Round 1, turn 4): The sheet names Ben")
    assert "Check the leaflet" in unconfirmed
    assert read(text).replay.state.scores == (-2, 0, 13)


def test_a_blank_taker_means_nobody_only_where_takers_are_usually_written():
    assert "names nobody" in findings("prize,Aki,Ben,taker\n1,1,2,Ben\n2,2,3,\n3,3,4,Ben")[0]
    assert findings("prize,Aki,Ben,taker\n1,1,2,Ben\n2,2,3,\n3,3,4,") == []


@pytest.mark.parametrize("label", ["Total", "合計", ""])
def test_a_row_of_totals_is_checked_and_not_played(label):
    assert findings(f"{GEIER}{label},14,▲10,36") == []
    wrong = findings(f"{GEIER}{label},14,10,36")
    assert wrong[0] == "Cell C17: The sheet gives Ben +10, but by the rules it is −10."


def test_bullheads_may_be_totalled_with_a_minus():
    assert findings(f"{NIMMT}total,,-15,-3,-28,") == []
    assert len(findings(f"{NIMMT},,15,3,27,")) == 1


def test_pots_points_and_those_left_out_are_checked_too():
    text = "prize,pot,Aki,Ben,Chie,left out,points,Aki's total\n6,7,9,9,4,Aki,4,6"
    assert [finding[:7] for finding in findings(text)] == [
        "Cell B2",
        "Cell F2",
        "Cell G2",
        "Cell H2",
    ]
    assert findings(text.replace("7,9,9,4,Aki,4,6", "6,9,9,4,Aki & Ben,6,0")) == []


def test_guesses_and_notes_go_to_their_writers():
    text = "prize,あき,べん,べんの予想,メモ,Note (べん)\n6,9,4,あき 15,あき：大きく,=弱気"
    assert read(text).replay.notes[0, 0] == (
        {"seat": 0, "text": "大きく", "shared": False},
        {"seat": 1, "guess": [15, None], "text": "=弱気", "shared": False},
    )


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("prize,Aki,Ben,date\n6,9,4,2026-01-02", 'Cell D1: The column "date" was left aside'),
        ("prize,Aki,Ben,Chie\n6,9,4,", 'Cell D1: The column "Chie" is empty'),
        ("prize,Aki,Ben\n6,9,4\nGood game!", 'Cell A3: The line with "Good game!"'),
        ("prize,Aki,Ben\n6,9,4\n2026/12/24", 'Cell A3: The line with "2026/12/24"'),
        ("prize,Aki,Ben,note\n6,9,4,close", "Cell D2: Notes that name no writer are kept as Aki's"),
        ("prize,Aki,Ben,taker\n6,9,4,Dad", '"Dad" is none of the players'),
        (
            "step,prize,Aki,Ben\n" + joined([n, n, n, 9 + n] for n in range(1, 6)),
            "read as a player",
        ),
    ],
)
def test_whatever_is_left_aside_or_assumed_is_said(text, finding):
    (found,) = findings(text)
    assert finding in found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prize,Aki,Ben\n6,9,4\n5,1o,3", 'Cell B3: "1o" is not a whole number'),
        ("prize,Aki,Ben\n6,9,4.5", 'Cell C2: "4.5" is not a whole number'),
        ("prize,Aki,Ben\n6,9,4\n5,8,", "Cell C3: Ben's number is missing"),
        ("prize,Aki,Ben\n6,9,4\n,8,3", "Cell A3: The prize card is missing"),
        ("title\n\nprize,Aki,Ben\n6,9,4\n5,8,4", "Cell C5 (Round 1, turn 2): Ben cannot play 4"),
        ("prize,Aki,Ben\n3,9,4\n3,8,5", "Cell A3 (Round 1, turn 2): The prize card +3 appears"),
        ("turn,prize,Aki,Ben\n1,3,9,4\n3,4,8,5", "Cell A3: Turn 2 should come here, not turn 3"),
        ("prize,Aki,Ben\n6,9,4,7", "Cell D2: This number has no header"),
        ("prize,Aki,Aki\n6,9,4", 'Cell C1: Two players are called "Aki"'),
        ("prize,Aki,Ben,Prize\n6,9,4,5", 'Cell D1: "Prize" means the same as the header in A1'),
        ("prize,Aki,Ben,Memo\n6,9,4,1\n5,8,3,2\n4,7,2,3", 'write "Player: Memo"'),
        ('prize,Aki,Ben,note\n6,9,4,"oh\n5,8,3,', "Cell D2: A quotation mark"),
        ('prize,Aki,Ben,note\n6,9,4,"\n5,8,3,"\n4,7,2,', "Cell D2: A quotation mark"),
        ("prize,A,B,C,D,E,F,G\n1,1,2,3,4,5,6,7", "2 to 6 players, not 7"),
        (
            "start,Aki,Ben,take\n12 37 43 58,3,44,",
            "Cell D2 (Round 1, turn 1): Aki's 3 fits nowhere",
        ),
        ("start,Aki,Ben,take\n12 37 43 58,3,44,0", "Cell D2 (Round 1, turn 1): Aki must take one"),
        ("start,Aki,Ben\n12 37 43,14,44", "Cell A2 (Round 1): There must be four rows, not 3"),
        ("start,Aki,Ben\n,14,44", "Cell A2 (Round 1): The four cards that start the rows"),
        (NIMMT.replace("1,,20", "1,1 2 3 4,20"), "Cell B3: This round already began"),
        ("prize,Aki,Ben", "no turns"),
        ("3,4\n1,2", "No header was found"),
    ],
)
def test_a_sheet_that_cannot_be_read_names_the_cell_and_the_cause(text, message):
    assert message in str(refused(read, text))


def test_a_sheet_of_the_other_game_is_refused():
    assert str(refused(read, GEIER, "nimmt")).endswith("Hol's der Geier, not of 6 nimmt!.")


def test_a_number_that_excel_made_a_date_is_refused():
    data = workbook([["prize", "Aki", "Ben"], [datetime.date(2026, 1, 2), 3, 4]])
    assert "Cell A2" in str(refused(read_game, data))


def test_of_several_games_in_a_workbook_the_first_is_read_and_the_others_named():
    reading = read_game(workbook([["Hello"]], cells(GEIER), cells(NIMMT)))
    assert reading.replay == read(GEIER).replay
    assert reading.findings[0].render() == 'The sheet "Sheet2" was read. Not read: "Sheet3".'


def test_a_workbook_that_is_damaged_or_unpacks_too_far_is_refused():
    data = workbook(cells(GEIER))
    assert refused(read_game, data[:-300]).code == "not_xlsx"
    assert refused(read_game, b"\xd0\xcf\x11\xe0" + bytes(500)).code == "not_xlsx"
    with zipfile.ZipFile(swollen := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(11 * 1024 * 1024))
    assert refused(read_game, swollen.getvalue()).code == "unpacks_too_far"
    assert refused(read_game, workbook([["x" * 32_000] * 400])).code == "unpacks_too_far"


def test_a_sheet_of_endless_cells_is_refused():
    assert refused(read, GEIER + "," * 600_000).code == "too_many_cells"
    assert refused(read, GEIER + "1,2,3,4\n" * 30_000).code == "too_large"


def test_any_damaged_cell_gives_a_record_error_or_a_game():
    rng = Random(1)
    junk = [
        "",
        "0",
        "-1",
        "99",
        "x",
        '"',
        "合計",
        "合計のみ",
        "1 2 3 4",
        "1,2",
        "\n",
        "round",
        "pot",
    ]
    junk += ["start", "take", "taker", "hand Aki", "Aki total", "guess", "draft", "rules", "-", "?"]
    errors = 0
    for _ in range(600):
        rows = cells(rng.choice([GEIER, NIMMT]))[: rng.choice([2, 4, 20])]
        rows = [
            [*row, rng.choice(junk) if row is rows[0] else rng.choice(["", "1"])] for row in rows
        ]
        rows = rows if rng.random() < 0.5 else [row[:-1] for row in rows]
        for row in rng.choices(rows, k=2):
            row[rng.randrange(len(row))] = rng.choice(junk)
        try:
            findings(joined(rows))
        except RecordError as error:
            errors += bool(error.explain("en") and error.explain("ja"))
    assert 300 < errors < 600


FAMILY = "回,得点カード,パパ,ママ,ゆうと,取った人\n1,6,9,9,4,ゆうと\n2,-2,1,12,3,パパ\n"
TYPED = {
    "counters": FAMILY.replace("\n1,", "\n1回戦,").replace("\n2,", "\n2ターン目,"),
    "kanji": FAMILY.replace("\n1,", "\n第一回,").replace("12", "十二"),
    "plus in words": FAMILY.replace(",6,", ",プラス６,"),
    "honorific": FAMILY.replace("4,ゆうと", "4,ゆうとくん"),
    "hiragana": FAMILY.replace("回,得点カード", "かい,とくてん").replace("取った人", "とったひと"),
    "whose number": FAMILY.replace("パパ,ママ", "パパの数字,ママ's card"),
    "merged header": "回,得点カード,出した数字,,,勝ち\n,,パパ,ママ,ゆうと,\n"
    + FAMILY.partition("\n")[2],
    "our own paper": FAMILY + "3,,,,,\nプラスの合計,,0,0,6\nマイナスの合計,,2,,0\n合計,,-2,0,6",
}


@pytest.mark.parametrize("way", TYPED)
def test_a_sheet_as_a_family_types_it_reads_like_a_clean_one(way):
    assert read(TYPED[way]) == read(FAMILY)


@pytest.mark.parametrize("title", ["持ち越し", "残り", "獲得", "Carried"])
def test_a_column_of_working_is_not_seated_as_a_player(title):
    text = f"prize,Aki,Ben,{title}\n6,9,4,14\n3,5,6,13"
    assert read(text).replay.state.scores == (6, 3)
    assert f'"{title}" was left aside' in findings(text)[0]


def test_plus_and_minus_sums_are_checked_and_a_ranking_is_left_aside():
    assert findings("prize,Aki,Ben\n6,9,4\n-2,1,2\nPlus,4,0\nMinus,3,0\nRank,1,2") == [
        'Cell A6: The line with "Rank" holds no turn, and was left aside.',
        "Cell B4: The sheet gives Aki +4, but by the rules it is +6.",
        "Cell B5: The sheet gives Aki −3, but by the rules it is −2.",
    ]


def test_a_remark_beside_a_turn_does_not_make_it_a_sum():
    assert read("prize,kind,Aki,Ben\n6,plus,9,4\n-2,minus,1,2").replay.state.scores == (4, 0)


def test_a_turn_typed_with_another_separator_is_refused_and_not_skipped():
    error = refused(read, "得点,パパ,ママ\n6,9,4\n-2、1、2、パパ\n3,5,6")
    assert str(error).startswith('Cell A3: "-2、1、2、パパ" looks like a whole turn in one cell')


def test_the_table_heads_the_starting_cards_where_it_holds_four():
    assert read("場,あき,べん\n12 37 43 58,14,61").replay.state.rows[0] == (12, 14)


@pytest.mark.parametrize("numbering", ["ラウンド", "回"])
def test_bullheads_alone_are_read_by_round_when_the_game_is_named(numbering):
    text = f"{numbering},パパ,ママ\n1,12,0\n2,-3,20\n合計,15,21"
    reading = read(text, "nimmt")
    assert [played.scores for played in reading.replay.state.rounds] == [(12, 0), (3, 20)]
    assert [finding.key for finding in reading.findings] == ["sheet.by_totals", "sheet.in_cell"]
    assert refused(read, text).question["part"] == "game"


def test_a_card_that_started_a_row_is_said_to_be_on_the_table():
    assert "already on the table" in str(refused(read, "start,Aki,Ben\n12 37 43 58,37,61"))
