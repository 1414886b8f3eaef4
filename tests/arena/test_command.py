import csv
import json
import sys
from dataclasses import replace
from unittest.mock import patch

import pytest

from seeno import extras
from seeno.arena.run import run_arena
from seeno.cli import main
from seeno.cli.standings import MatchOutputs
from tests.support.cli import seeno


@pytest.fixture
def arena(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main(["--lang=en", "arena", "--workers=1", *words])
        return stop.value.code, *capsys.readouterr()

    return run


def test_json_has_the_contracts_shape_with_seeno_bot_as_a_program():
    program = f'cmd:"{sys.executable}" -m seeno bot easy'
    done = seeno("arena", "nimmt", program, "random", "random", "--games", 2, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout)
    assert result["games"] == 2
    assert [bot["name"] for bot in result["bots"]] == [program, "random", "random"]
    assert all(bot["low"] <= bot["mean"] <= bot["high"] for bot in result["bots"])
    assert sum(bot["win_share"] for bot in result["bots"]) == pytest.approx(1)


def test_the_table_ranks_the_bots_and_says_which_gaps_are_noise(arena, tmp_path):
    match = ["nimmt", "random", "easy", "random", "--games=900", "--seed=1", "--rule=rounds=1"]
    status, output, _ = arena(*match, "--csv=r.csv", "--plot=r.svg")
    lines = [
        " ".join(line.split()) for line in output.splitlines() if "random" in line or "easy" in line
    ]
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        easy = list(csv.DictReader(file))[1]
    assert status == 0
    assert lines[0].startswith(f"easy {float(easy['mean']):.2f} {float(easy['low']):.2f} to ")
    assert [line.split()[-1] for line in lines[3:]] == ["real", "real", "noise"]
    assert "Bullheads a game" in (tmp_path / "r.svg").read_text("utf-8")


def test_the_files_are_written_although_nobody_reads_the_table(tmp_path):
    result = run_arena("geier", ["easy", "easy"], 2, workers=1)
    with patch("sys.stdout.write", side_effect=BrokenPipeError), pytest.raises(BrokenPipeError):
        MatchOutputs(True, tmp_path / "r.csv", None).show(result)
    assert (tmp_path / "r.csv").read_text("utf-8-sig").count("\neasy") == 2


def test_unconfirmed_rules_are_listed_in_either_language(arena):
    match = ["geier", "easy", "random", "--games=4"]
    assert "final_tie" in json.loads(arena(*match, "--json")[1])["unconfirmed"]
    assert json.loads(arena(*match, "--json", "--rule=edition=amigo")[1])["unconfirmed"] == []
    assert "未確認" in arena(*match, "--lang=ja")[1].replace("\n", "")


def test_a_crash_in_a_module_of_the_current_folder_shows_its_output_and_view(arena, tmp_path):
    (tmp_path / "mine.py").write_text("def bot(view):\n    print('\\x1b[2J[red]hm')\n    1 / 0\n")
    status, output, errors = arena("geier", "easy", "mine:bot", "--games=2")
    assert (status, output) == (2, "")
    assert "Bot 2 (mine:bot) stopped the match in game 1, round 1, turn 1, seat 2." in errors
    assert "\\x1b[2J[red]hm" in errors
    assert "ZeroDivisionError" in errors
    assert json.loads(errors.splitlines()[-1])["legal"] == list(range(1, 16))


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    result = run_arena("geier", ["easy", "easy"], 1)
    replace(result, bots=(replace(result.bots[0], name="=1+1"),)).write_csv(tmp_path / "r.csv")
    assert (tmp_path / "r.csv").read_text("utf-8").splitlines()[1].startswith("'=1+1,easy #1,1,")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("easy", "at least 2 bots, not 1"),
        ("easy easy --players=3", "at least 3 bots, not 2"),
        ("easy easy --players=1", "2 to 6 players, not 1"),
        ("easy esay", 'no bot "esay"'),
        ("easy cmd:", "must be followed by a command line"),
        ("easy cmd:no-such-program", "Bot 2 (cmd:no-such-program) cannot play"),
        ("easy no_such_module:Bot", "No module named 'no_such_module'"),
        ("easy json:Bot", "has no attribute 'Bot'"),
        ("easy easy --games=0", "games must be a whole number from 1 up"),
        ("easy easy --timeout=nan", "timeout must be more than 0"),
        ("easy easy --work=5 --think-ms=5", "not both"),
        ("easy easy easy easy --players=2 --games=5", "6 tables"),
        ("easy easy --csv=nowhere/r.csv", "Cannot write"),
        ("easy easy --plot=r.doc", "must end in one of"),
        ("easy easy --records=old", "already holds the records"),
        ("easy easy --scheduler=nonsense://", "Cannot reach a Dask scheduler"),
    ],
)
def test_bad_input_exits_2_with_the_cause(arena, tmp_path, words, message):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "game-1.json").touch()
    status, output, errors = arena("geier", *words.split())
    assert (status, output) == (2, "")
    assert message in errors


@pytest.mark.parametrize(("option", "extra"), [("--plot=r.png", "plot"), ("--scheduler=", "dask")])
def test_a_missing_extra_says_how_to_install_it(arena, monkeypatch, option, extra):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    status, _, errors = arena("geier", "easy", "easy", option)
    assert status == 2
    assert f'pip install -e ".[{extra}]"' in errors
