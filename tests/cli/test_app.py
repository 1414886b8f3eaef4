import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from seeno.cli.plain_values import read_plainly
from tests.support.cli import seeno
from tests.support.games import CASES
from tests.support.records import run

HEAVY = {"numpy", "numba", "fastapi", "starlette", "uvicorn", "sqlalchemy", "pydantic", "openpyxl"}


@pytest.mark.parametrize(
    "arguments", [["--help"], ["replay", CASES / "geier.csv", "--rule", "rounds=1"]]
)
def test_help_and_replay_import_neither_numpy_nor_the_web_stack(arguments):
    ran = seeno(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert ran.returncode == 0
    assert "typer" in imported
    assert imported & HEAVY == set()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], 'There is no command "dance"'),
        (["play"], "GAME is missing"),
        (["play", "chess"], 'There is no game "chess"'),
        (["play", "nimmt", "--colour"], 'There is no option "--colour"'),
        (["play", "nimmt", "--seed"], "--seed needs a value"),
        (["play", "nimmt", "--seed", "x"], "--seed needs a whole number"),
        (["play", "nimmt", "--fast=1"], "--fast takes no value"),
        (["play", "nimmt", "now"], '"now" is more than'),
        (["play", "nimmt", "--rule", "draft"], "NAME=VALUE"),
        (["bot", "easy", "--think-ms", "ー１"], "--think-ms must be more than 0, not -1"),
        (["arena", "geier", "easy", "easy", "--timeout", "soon"], "--timeout needs a number"),
        (["judge"], "Name one of: "),
        (["replay", "no\x1b[2Jsuch.json"], r"There is no file no\x1b[2Jsuch.json"),
    ],
)
def test_bad_input_is_exit_2_and_one_message_in_the_chosen_language(arguments, cause):
    english, japanese = run(*arguments), run("--lang", "ja", *arguments)
    assert cause in english.errors
    assert japanese.errors.endswith("。\n")
    for ran in (english, japanese):
        assert (ran.status, ran.text, ran.errors.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("seed", [["--seed", "１，２３４"], ["--seed=１２３４"]])
def test_commands_run_the_same_without_the_short_cut_through_typer(seed, monkeypatch):
    line = ["play", "geier", "--rule", "rounds=2", "--name", "１号"]
    quick = run(*line, "--seed", 1234, input="9\n")
    monkeypatch.setattr("seeno.cli.app.read_plainly", lambda _: None)
    slow = run(*line, *seed, input="9\n")
    assert (slow.status, slow.text) == (0, quick.text)
    assert "１号" in slow.text


def test_a_typer_with_other_internals_reads_its_values_itself():
    def param(**described):
        info = SimpleNamespace(parser=None, min=None, max=None)
        described = SimpleNamespace(parameter_info=info, **described)
        return SimpleNamespace(
            callback=None, type_descriptor=described, process_value=lambda *_, **__: "Typer's"
        )

    bare, renamed, usual = SimpleNamespace(), param(), param(validation_annotation=str)
    read_plainly(SimpleNamespace(params=[bare, renamed, usual]))
    assert vars(bare) == {}
    assert usual.process_value("context", "ours") == "ours"
    assert renamed.process_value("context", "ours") == "Typer's"
    assert usual.process_value("ours") == usual.process_value("context", value="ours") == "Typer's"


def test_the_version_is_shown():
    assert run("--version").text.startswith("seeno 0.")


def test_help_lists_the_commands_and_each_has_a_page_that_fits():
    listing = run("--help").text.partition("Commands:\n")[2].partition("\n\n")[0]
    commands = [line.split()[0] for line in listing.splitlines() if line[2] != " "]
    assert commands[:4] == ["serve", "play", "judge", "practice"]
    assert {"replay", "import", "export", "bot"} <= set(commands)
    for command in commands:
        page = run(command, "-h").text
        assert page.startswith(f"Usage: seeno {command} ")
        assert max(map(len, page.splitlines())) < 80


def test_help_follows_the_systems_language():
    page = seeno("play", "--help", env={"SEENO_LANG": "", "LC_ALL": "ja_JP.UTF-8"}).stdout
    assert page.startswith("使い方：")
    assert "nimmt または geier" in page


def test_a_narrow_console_keeps_its_minus_signs():
    ran = seeno("replay", CASES / "geier-excel-ja.csv", env={"PYTHONIOENCODING": "ascii"})
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "The pot is -2" in ran.stdout


@pytest.mark.parametrize("command", ["replay", "import"])
def test_a_closed_pipe_gives_no_traceback(command):
    reading, writing = os.pipe()
    os.close(reading)
    line = [sys.executable, "-m", "seeno", command, CASES / "geier.csv"]
    buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
    ran = subprocess.run(line, stdout=writing, stderr=subprocess.PIPE, env=buffered, check=False)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")
