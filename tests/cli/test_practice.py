import io
import json
from random import Random
from subprocess import CompletedProcess

import pytest

from seeno.cli import main
from seeno.study.practice.puzzle import Setting
from seeno.study.practice.questions import SEEDS, find_lesson, make_question
from tests.support.cli import seeno


def first_question(game, lesson):
    """What ``--seed 1 --lesson …`` asks first."""
    return make_question(find_lesson(game, lesson, Setting()), Random(1).choice(SEEDS), Setting())


@pytest.fixture
def stars(tmp_path):
    return tmp_path / "stars.json"


@pytest.fixture
def practise(monkeypatch, capsys):
    """The command in this process, which is quicker than one of its own."""

    def run(stars, *arguments, typed="", language="en"):
        monkeypatch.setenv("SEENO_LANG", language)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main(["practice", *map(str, (*arguments, "--seed", 1, "--progress", stars))])
        return CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return run


def test_a_wrong_answer_is_met_with_its_misunderstanding_and_is_remembered(stars):
    mistakes = [choice.mistake for choice in first_question("geier", "5").choices]
    typed = "ａｂｃｄ"[mistakes.index("third_stays")]
    words = ("geier", "--lesson", 5, "--seed", 1, "--progress", stars)
    run = seeno("practice", *words, input=f"what\n{typed}\nq\n")
    assert (run.returncode, run.stderr) == (0, "")
    assert '"what" is not one of the answers' in run.stdout
    assert "Not quite. Three equal numbers all drop out, not two of them." in run.stdout
    saved = json.loads(stars.read_text())
    assert saved["lessons"] == {"three_alike": {"stars": 0, "asked": 1, "right": 0}}


def test_an_answer_may_be_typed_as_its_number_and_stars_last_until_a_restart(practise, stars):
    total = first_question("nimmt", "bullheads").puzzle.answer()
    run = practise(stars, "--lesson", "bullheads", "--count", 1, typed=f"a\n{total}\n")
    assert "Right!" in run.stdout
    assert "[*--]  牛の数え方" in practise(stars, "nimmt", "--list", language="ja").stdout
    assert "*" not in practise(stars, "nimmt", "--list", "--restart").stdout


def test_an_unconfirmed_rule_is_marked_until_it_is_confirmed(practise, stars):
    words = ("geier", "--lesson", "final_tie", "--count", 1)
    assert "Unconfirmed" in practise(stars, *words, typed="a\n").stdout
    checked = practise(stars, *words, "--confirmed", "final_tie", typed="a\n")
    assert "Who wins?" in checked.stdout
    assert "Unconfirmed" not in checked.stdout


def test_practice_goes_on_where_the_stars_cannot_be_saved(practise, stars):
    stars.write_text("a file, not a folder")
    run = practise(stars / "inner.json", "geier", "--count", 2, typed="a\na\n")
    assert run.returncode == 0
    assert run.stderr.count("cannot be saved") == 1
    assert "of 2 right" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["geier", "--lesson", "16"], "from 1 to 15"),
        (["nimmt", "--count", "0"], "1 or more"),
        (["nimmt", "--rule", "both_ends=true"], "standard rules"),
    ],
)
def test_bad_input_is_refused_with_its_cause(practise, stars, arguments, cause):
    run = practise(stars, *arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr


def test_a_question_in_two_steps_takes_the_marks_first(practise, stars):
    question = first_question("geier", "two_steps")
    marks = "、".join("abcdef"[seat] for seat in question.puzzle.to_mark()) or "-"
    typed = f"z\n{marks}\n{'abcd'[question.right]}\n"
    run = practise(stars, "geier", "--lesson", 15, "--count", 1, typed=typed)
    assert '"z" is not among' in run.stdout
    assert "Right!" in run.stdout
