import os
import subprocess
import sys

import pytest

from tests.support.cli import seeno
from tests.support.games import CASES
from tests.support.records import run

HEAVY = {"numpy", "numba", "fastapi", "starlette", "uvicorn", "sqlalchemy", "openpyxl"}


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["--help"], HEAVY | {"pydantic"}),
        # Typer reads a command's values with Pydantic.
        (["replay", CASES / "geier.csv", "--rule", "rounds=1"], HEAVY),
    ],
)
def test_help_and_replay_import_neither_numpy_nor_the_web_stack(arguments, heavy):
    ran = seeno(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert ran.returncode == 0
    assert "typer" in imported
    assert imported & heavy == set()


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
        (["play", "nimmt", "-x"], 'There is no option "-x"'),
        (["play", "nimmt", "--seed", "1.5"], "--seed needs a whole number"),
        (["play", "nimmt", "now", "--fast", "please"], '"now please" is more than'),
        (["judge", "geier", "4", "8"], "--pot is missing"),
        (["judge", "geier", "--pot", "3"], "CARD... is missing"),
        (["judge", "poker"], 'There is no command "poker"'),
        (["judge", "--pot", "3"], 'There is no option "--pot"'),
        (["export", "-", "-o"], "-o needs a value"),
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
def test_a_number_may_be_full_width_and_a_name_stays_as_typed(seed):
    line = ["play", "geier", "--rule", "rounds=2", "--name", "１号"]
    plain, wide = run(*line, "--seed", 1234, input="9\n"), run(*line, *seed, input="9\n")
    assert (wide.status, wide.text) == (0, plain.text)
    assert "１号" in wide.text


def test_a_bad_value_from_the_environment_is_called_by_its_variable(monkeypatch):
    monkeypatch.setenv("SEENO_LAN", "perhaps")
    ran = run("serve")
    assert (ran.status, ran.errors) == (
        2,
        "seeno: SEENO_LAN must be 1 or 0. See: seeno serve --help\n",
    )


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
