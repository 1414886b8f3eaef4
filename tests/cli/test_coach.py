import json
import shlex

import pytest

from seeno.cli.app import main
from tests.support.cli import seeno
from tests.support.coach import cut, record_of, report_of
from tests.support.games import CASES

RECORD = {**record_of("nimmt", 2), "players": ["[red]Aki", "Ben"]}
RECORD["rounds"][0]["turns"][0]["notes"] = [{"seat": 0, "guess": [None, 5], "text": "hm\x1b[2J"}]
ROWS = '--rows "10 20 22 30 33/55/77/91"'


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(RECORD), "utf-8")
    return path


@pytest.fixture
def run(capsys, monkeypatch):
    """In this process, which has already loaded the kernels."""
    monkeypatch.setenv("SEENO_LANG", "en")
    monkeypatch.setattr("seeno.cli.language._chosen", None)

    def run(line, *more):
        with pytest.raises(SystemExit) as ended:
            main([*shlex.split(line), *map(str, more)])
        return ended.value.code, *capsys.readouterr()

    return run


def test_the_json_is_the_contracts_and_the_same_in_another_process(file):
    done = seeno("review", file, "--player", "ben", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    review, here = json.loads(done.stdout), report_of(RECORD, 1)
    assert (review["engine"], review["unit"]) == (here["engine"], "bullheads")
    for told, found in zip(review["decisions"], here["decisions"], strict=True):
        assert {"round", "turn", "ask", "played", "loss", "options"} <= told.keys()
        assert {"move", "value", "error", "weight"} <= told["options"][0].keys()
        spelled = {part: [line.render() for line in found[part]] for part in ("why", "why_first")}
        assert told == {**found, **spelled}


def test_the_review_leads_with_what_mattered_and_shows_users_text_as_text(run, file):
    status, out, _ = run("review --player 1", file)
    assert (status, out.splitlines()[0]) == (0, "Review for [red]Aki")
    assert out.count("That gave up about") == 3
    assert out.index("mattered most") < out.index("Skill and luck") < out.index("hm\\x1b[2J")


def test_a_sheet_is_reviewed_in_japanese_decision_by_decision(run):
    status, out, _ = run("review --player 1 --all --lang ja", CASES / "geier.csv")
    assert status == 0
    assert out.partition("1手ずつ見る")[2].count("そのあと起きたこと") == 15


def test_advice_names_cards_and_rows_as_people_do(run):
    assert run(f"advise nimmt {ROWS} --players 3 ３４ 78")[1].startswith(
        "The coach would choose the 78."
    )
    rows = run(f"advise nimmt {ROWS} --players 2 --revealed 3,99")[1]
    assert rows.startswith("The coach would choose row 4.")
    advice = json.loads(run('advise geier --prize ▲3 --players 2 --turn "9: 15 1" --json')[1])
    assert [option["move"] for option in advice["options"]] == list(range(1, 15))


def test_the_marker_is_typed_from_1_and_drawn_in_a_review(run, tmp_path):
    advice = run("advise nimmt --rows 60/2/70/80 --players 2 --rule even_odd=true --marker 2 3")
    assert "the marker keeps the 3 out of row 2" in advice[1]
    record = cut(record_of("nimmt", 2, even_odd=True), 1, hands_of=[0])
    (path := tmp_path / "marked.json").write_text(json.dumps(record), "utf-8")
    word = "Odd" if min(record["rounds"][0]["start"]) % 2 else "Even"
    assert f"{word} only" in run("review --player 1 --all", path)[1].partition("Every decision")[2]


def test_a_turn_that_rests_on_an_unconfirmed_rule_is_marked(run, tmp_path):
    def marks(**more):
        turns = [{"prize": p, "cards": c} for p, c in ((3, [1, 1]), (-3, [2, 5]), (9, [7, 8]))]
        record = {**record_of("geier", 2), "rounds": [{"turns": turns}], **more}
        (path := tmp_path / "zero.json").write_text(json.dumps(record), "utf-8")
        turns = run("review --player 1 --all", path)[1].partition("Every decision")[2]
        told = turns.partition("A lead is")[0].split("What then happened")[1:]
        return ["confirmed" in turn for turn in told]

    assert marks()[1:] == [True, False]
    assert marks(confirmed=["carry_over", "zero_pot"]) == [False, False, False]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("review FILE", "--player. The players are [red]Aki and Ben."),
        ("review FILE --player Cho", 'called "Cho"'),
        (f"advise nimmt {ROWS} --players 3 5 x", '"x"'),
        ("advise geier --prize 2,3 --players 3", "just the prize"),
    ],
)
def test_bad_input_is_one_message_and_exit_2(run, file, line, cause):
    status, out, error = run(line.replace("FILE", shlex.quote(str(file))))
    assert (status, out, len(error.splitlines())) == (2, "", 1)
    assert cause in error
