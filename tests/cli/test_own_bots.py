"""``--bot`` with a bot of one's own: how it is named, and a terminal game with it."""

import subprocess
import sys

import pytest

from seeno.cli.own_bots import read_bots
from seeno.records.replay import read_record
from tests.support.cli import running, seeno
from tests.support.own_bots import alive, seen, spy
from tests.support.records import run
from tests.support.server import eventually

GEIER = "".join(f"{card}\n" for card in range(1, 16))


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("Ｅａｓｙ, hard normal", [(None, "easy"), (None, "hard"), (None, "normal")]),
        ("My Bots, 2/Aki T.py", [("Aki T", "python")]),
        ("My Bots, 2/Aki T.py:play", [("Aki T", "python")]),
        ("あき=~/My Bots, 2/Aki T.py", [("あき", "python")]),
        ("lr=0.1", [("lr=0.1", "python")]),
        ("easy, lr=0.1,Taro=Hard", [(None, "easy"), ("lr=0.1", "python"), ("Taro", "hard")]),
        ("easy.py", [("easy bot", "python")]),
        ("pack.bots:OneUp", [("OneUp", "python")]),
        ("pack.bots:A_name_that_is_far_too_long", [("A_name_that_is_far_too_…", "python")]),
        ("cmd:/bin/python easy.py --key=a,b", [("easy bot", "program")]),
        ("Robo=cmd:./robo --key=a,b", [("Robo", "program")]),
    ],
)
def test_a_bot_is_found_and_named_however_it_is_typed(typed, wanted, tmp_path):
    for path in ("My Bots, 2/Aki T.py", "lr=0.1/bot.py", "easy.py"):
        spy(tmp_path / path)
    found = read_bots([typed], 24)
    assert [(name, getattr(bot, "kind", bot)) for name, bot in found] == wanted


def test_each_seat_has_a_process_that_sees_its_own_hand_and_the_end(tmp_path):
    file = spy(tmp_path / "My Bots, 2" / "Aki.py")
    ran = run("play", "geier", "--bot", "easy", "--bot", file, "--players", 4, "--name", "aki",
              "--save", "game.json", input=GEIER)  # fmt: skip
    state = read_record(tmp_path / "game.json").state
    assert (ran.status, ran.errors) == (0, "")
    assert list(state.players) == ["aki", "Momo", "Aki 2", "Aki 3"]
    assert [turn.cards[2:] for turn in state.rounds[0].turns] == [(n, n) for n in range(15, 0, -1)]
    in_game = [views for views in seen(file.parent).values() if views[-1]["finished"]]
    assert sorted([view["seat"] for view in views] for views in in_game) == [[2] * 16, [3] * 16]
    assert not alive(file.parent)


@pytest.mark.parametrize(
    ("fault", "cause", "output"),
    [
        ("if step in (3, 4): 1 / 0", "It raised ZeroDivisionError", 'aki.py", line 8'),
        ("if step in (3, 4): return 99", "99, which is not a legal move", ""),
        ("if step in (3, 4): sys.exit('no memory')", "exit status 1", "no memory"),
    ],
)
def test_easy_makes_the_moves_that_it_cannot_and_the_cause_is_told(fault, cause, output, tmp_path):
    ran = run("play", "geier", "--bot", spy(tmp_path / "aki.py", fault), input=GEIER)
    assert (ran.status, ran.text.count("The Easy bot moved for aki.")) == (0, 2)
    assert (ran.errors.count(cause), output in ran.errors) == (1, True)
    assert any(views[-1]["finished"] for views in seen(tmp_path).values())


def test_a_bot_that_keeps_crashing_is_not_started_for_every_move(tmp_path):
    ran = run("play", "geier", "--bot", spy(tmp_path / "a.py", "if step: os._exit(3)"), input=GEIER)
    assert (ran.status, "plays the rest of this game for a." in ran.text) == (0, True)
    assert max(view["step"] for views in seen(tmp_path).values() for view in views) == 3


def test_a_program_that_hangs_is_ended(tmp_path):
    (tmp_path / "aki").mkdir()
    (tmp_path / "aki" / "command.txt").write_text(f'"{sys.executable}" -S -u go.py')
    (tmp_path / "aki" / "go.py").write_text(
        "import json, sys, time\n"
        "for view in map(json.loads, sys.stdin):\n"
        "    time.sleep(600) if view['step'] == 14 else print(view['legal'][0])\n"
    )
    ran = run("play", "geier", "--bot", "aki", "--timeout", 1, input=GEIER)
    assert (ran.status, "moved for aki. It was silent for 1 s." in ran.errors) == (0, True)


@pytest.mark.parametrize(
    ("command", "status"), [("play geier", 130), ("serve --no-browser --port 0 --db a.db", 0)]
)
def test_a_bot_that_hangs_at_the_start_ends_when_seeno_is_stopped(command, status, tmp_path):
    file = spy(tmp_path / "aki.py", "time.sleep(600)")
    words = [sys.executable, "-m", "seeno", *command.split(), "--bot", file]
    with running(words, stdin=subprocess.DEVNULL) as process:
        eventually(lambda: alive(tmp_path))
        process.terminate()
    assert (process.returncode, alive(tmp_path)) == (status, set())


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("broken.py", ["broken cannot play", 'broken.py", line 1', "No module named 'nowhere'"]),
        ("Robo=cmd:./nowhere", ["Robo cannot play", "could not be started"]),
        ("rows.py", ["cannot play Hol's der Geier, only the other game", "KeyError: 'rows'"]),
        ("My Bots, 2/aki.py", ['no bot level, file or folder "My Bots, 2/aki.py"']),
        ("\x1b=rows.py", ["--bot \\x1b=rows.py: "]),
    ],
)
def test_a_bot_that_cannot_play_is_refused_before_the_deal(bot, told, tmp_path):
    (tmp_path / "broken.py").write_text("import nowhere")
    spy(tmp_path / "rows.py", "view['rows']")
    ran = run("play", "geier", "--bot", bot)
    assert (ran.status, ran.text) == (2, "")
    assert [words for words in told if words not in ran.errors] == []


@pytest.mark.parametrize(
    ("bots", "told"),
    [
        ("broken:play", 'broken.py", line 1'),
        ("hard", "always offered"),
        ("broken.py\nBROKEN=other:play", 'already called "BROKEN"'),
    ],
)
def test_the_server_does_not_start_with_such_a_bot(bots, told, tmp_path):
    (tmp_path / "broken.py").write_text("import nowhere")
    ran = seeno("--no-browser", "--port", 0, "--db", "seeno.db", env={"SEENO_BOT": bots})
    assert (ran.returncode, ran.stdout, told in ran.stderr) == (2, "", True)
