import json

import pytest

from seeno.records.replay import read_record
from tests.support.games import CASES
from tests.support.records import random_record, run

GEIER = (CASES / "geier.csv").read_text("utf-8")


def test_import_prints_the_record_alone_and_lists_misjudgements_apart():
    ran = run("import", "-", "--game", "geier", input=f"{GEIER}total,14,-10,35")
    assert (ran.status, read_record(ran.data).state.scores) == (0, (14, -10, 36))
    assert ran.errors.startswith("Cell D17: The sheet gives Chie +35, but by the rules it is +36.")


@pytest.mark.parametrize(
    ("name", "begins"), [("g.XLSX", b"PK"), ("g.csv", "\ufeffラウンド".encode())]
)
def test_an_export_takes_its_format_from_its_name_and_imports_again(name, begins, tmp_path):
    given = random_record("nimmt", 3, {"rounds": 2, "both_ends": True})
    ran = run("export", "-", "-o", tmp_path / name, "--lang", "ja", input=json.dumps(given))
    assert ran.status == 0
    assert (tmp_path / name).read_bytes().startswith(begins)
    assert json.loads(run("import", tmp_path / name).text) == given


def test_a_failure_leaves_the_output_file_as_it_was(tmp_path):
    file = tmp_path / "game.csv"
    file.write_text(GEIER)
    assert "overwrite" in run("export", file, "-o", file).errors
    assert "no format" in run("export", "-", "-o", file, "--format", "pdf").errors
    assert "Cell B2" in run("import", "-", "-o", file, input="prize,A,B\n1,16,2").errors
    assert file.read_text() == GEIER


def test_a_question_names_the_flags_that_answer_it():
    file = CASES / "sheets/countdown.csv"
    asked = run("replay", file, "--game", "nimmt")
    assert (asked.status, asked.errors.count("\n")) == (2, 1)
    assert asked.errors.endswith("--counting rounds | --counting countdown\n")
    answered = run("replay", file, "--json", "--counting", "countdown", "--column", "C=aside")
    assert json.loads(answered.text)["scores"] == [17, 20]
    assert "Only the totals" in run("review", file, "--player=Aki", "--counting=countdown").errors


def test_import_explains_what_it_understood_as_flags():
    lines = run("import", CASES / "sheets/players-as-rows.csv", "--explain").errors.splitlines()
    assert lines[:3] == [
        "Understood as: --game nimmt --counting rounds --direction across",
        "  --column 1=round  (Player)",
        "  --column 2=player:Aki  (Aki)",
    ]
