import json

import pytest

from seeno.cli import main
from tests.support.cli import seeno
from tests.support.games import cases

ROWS = ("--rows", "12 14/37/43/58")


@pytest.fixture
def judge(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["--lang", "en", "judge", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("case", cases("turns.jsonl"))
def test_each_shared_turn_passes_on_the_command_line(judge, case):
    if case["game"] == "geier":
        position = ["--pot=" + ",".join(map(str, case["pot"]))]
    else:
        position = ["--rows", "/".join(" ".join(map(str, row)) for row in case["rows"])]
        position += [f"--take={row + 1}" for row in case["take"]]
    code, out, _ = judge(case["game"], *position, "--json", *case["cards"])
    answer = json.loads(out)
    assert isinstance(answer.pop("unconfirmed"), list)
    assert (code, answer) == (0, case["expect"])


def test_the_real_command_explains_in_japanese():
    done = seeno("judge", "geier", "--lang=ja", "--pot=4,-4", "--names=あき、べん", 4, 8)
    assert done.returncode == 0
    assert done.stdout.startswith("べんの 8 がいちばん大きいので")
    assert "残った数字：あきは 4、べんは 8。" in done.stdout
    assert "お手元の説明書" in done.stdout


@pytest.mark.parametrize("pot", ["２、▲５", "+2 −5", "2,(5)", " 2 , ー5 "])
def test_numbers_may_be_typed_in_any_usual_way(judge, pot):
    _, out, _ = judge("geier", "--pot", pot, "--json", "４，８", "11")
    assert json.loads(out)["pot_sum"] == -3


def test_a_pot_given_card_by_card_is_added_up(judge):
    _, out, _ = judge("geier", "--pot", 6, "--pot", -5, "--json", 4, 8)
    assert (json.loads(out)["pot_sum"], json.loads(out)["taker"]) == (1, 1)


def test_a_final_tie_takes_negative_totals(judge):
    _, out, _ = judge("tie", 10, 10, -3, "--confirmed", "final_tie", "--json")
    answer = json.loads(out)
    assert (answer["winners"], answer["unconfirmed"]) == ([2], [])


@pytest.mark.parametrize(
    ("best", "said"), [("10,x,x", "A wins!"), ("？、９、10", "B wins!"), ("9 x x", "with --best")]
)
def test_a_best_prize_may_be_unknown(judge, best, said):
    code, out, _ = judge(
        "tie", 14, 14, 12, "--best", best, "--rule=edition=amigo", "--rule=final_tie=best_prize"
    )
    assert (code, said in out) == (0, True)


def test_a_terminal_is_asked_for_the_row_until_it_names_one(judge, monkeypatch):
    answers = iter(["5", "x", "２"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    code, out, _ = judge("nimmt", *ROWS, 3, 44)
    assert code == 0
    assert "A takes row 2: 1 bullhead" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("nimmt", *ROWS, "--json", 3, 44), "Add --take with its number: 1 (2 bullheads)"),
        (("nimmt", *ROWS, 3, 44), "A's 3 fits nowhere"),
        (
            ("nimmt", *ROWS, "--take", 0, 3, 44),
            "--take 0: the row taken must be one of the four rows",
        ),
        (("nimmt", "--rows", "12//43/58", 60, 61), "Row 2 has 0 cards"),
        (("geier", "--pot", "six", 1, 2), '--pot: "six" is not a whole number'),
        (("geier", "--pot", 6, "--rule", "edition=amigo", 1, 2, 3, 4, 5, 6), "2 to 5 players"),
    ],
)
def test_bad_input_is_one_message_and_exit_2(judge, arguments, cause):
    code, out, err = judge(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_name_cannot_steer_the_terminal(judge):
    _, out, _ = judge("geier", "--pot", 6, "--names", "\x1b[2J,[bold]B", 1, 2)
    assert "\x1b" not in out
    assert "[bold]B takes +6" in out


def test_a_marker_implies_its_variant_and_the_answer_says_where_it_ends(judge):
    turn = (*ROWS, "--marker", "１", "--take", 1, 15, 44)
    assert json.loads(judge("nimmt", *turn, "--json")[1])["marker"] == 1
    assert judge("nimmt", *turn)[1].splitlines()[-3].endswith("[Odd only]")


@pytest.mark.parametrize("flags", [("--marker", 0), ("--marker", "x"), ("--rule", "even_odd=true")])
def test_a_bad_or_missing_marker_is_refused_by_its_flag(judge, flags):
    code, _, err = judge("nimmt", *ROWS, *flags, 15, 44)
    assert (code, "--marker" in err) == (2, True)
