import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from seeno.arena.run import run_arena
from seeno.errors import SeenoError
from tests.support import arena as bots
from tests.support.cli import running
from tests.support.server import eventually

EACH_VIEW = "import sys, json\nfor view in map(json.loads, sys.stdin):\n    "


def program(tmp_path, source):
    (tmp_path / "my bot.py").write_text(source)
    return f'cmd:"{sys.executable}" -u "{tmp_path / "my bot.py"}"'


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("raises", "crashed or quit, with exit status 1"),
        ("exits", "crashed or quit, with exit status 7"),
        ("hangs", "silent for 1.5 s"),
        ("repeats", "answered 1, which is not a legal move. Faulty cannot play 1"),
        ("forgets", 'answered "None", which is not a whole number'),
        ("agrees", 'answered "True", which is not a whole number'),
    ],
)
def test_a_failing_bot_is_named_with_the_position_and_finished_games_are_kept(
    fault, cause, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    timeout = 1.5 if fault == "hangs" else 30
    with pytest.raises(SeenoError) as caught:
        run_arena(
            "geier", ["easy", bots.Faulty(fault)], 20, series=10, timeout=timeout, records="r"
        )
    error = caught.value
    assert str(error).startswith(
        "Bot 2 (Faulty) stopped the match in game 5, round 1, turn 4, seat 2"
    )
    assert cause in str(error)
    assert (len(error.failure.view["turns"]), error.failure.view["seat"]) == (3, 1)
    assert error.result.games == len(list(Path("r").iterdir())) == 4
    if fault == "raises":
        assert "KeyError: 'raises'" in error.__notes__[0]
        assert "host.py" not in error.__notes__[0]
    if fault == "hangs":
        assert not psutil.pid_exists(int(Path("hanging").read_text()))


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("while True: print('x' * 5000, end='')", "flooded"),
        ("import os\nwhile True: os.write(1, b'1\\n' * 99)", "flooded"),
        ("import sys\nwhile True: print('x' * 5000, file=sys.stderr)", "hung"),
        ("import os\nos.write(1, b'\\xff\\xfe\\n')", "not_a_number"),
        (EACH_VIEW + "print(99)", "illegal"),
        ("", "exited"),
    ],
)
def test_a_misbehaving_program_is_stopped(source, code, tmp_path):
    with pytest.raises(SeenoError) as caught:
        run_arena(
            "geier", [program(tmp_path, source), "easy"], 2, timeout=0.2 if code == "hung" else 30
        )
    assert caught.value.failure.cause.key == f"arena.{code}"
    assert len(caught.value.failure.output) <= 2000


def test_a_program_may_answer_as_windows_does_and_sees_each_games_end(tmp_path):
    answer = "sys.stdout.buffer.write(f'\\ufeff {view[\"legal\"][0]} \\r\\n'.encode())"
    end = f"print(view['finished'], file=open({str(tmp_path / 'ends')!r}, 'a'))"
    bot = program(tmp_path, f"{EACH_VIEW}{answer} if view['ask'] else {end}")
    assert run_arena("geier", [bot, "easy"], 1).games == 1
    assert (tmp_path / "ends").read_text() == "True\n"


def test_a_record_that_cannot_be_written_loses_no_result(tmp_path):
    def block_the_last_record(_):
        (tmp_path / "game-8.json").mkdir(exist_ok=True)

    with pytest.raises(SeenoError, match=r"Cannot write .*game-8\.json") as caught:
        run_arena(
            "geier", ["easy"] * 2, 8, workers=1, records=tmp_path, progress=block_the_last_record
        )
    assert caught.value.result.games == 8


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal.")
@pytest.mark.parametrize("ctrl_c", [True, False], ids=["Ctrl-C", "SIGTERM"])
def test_an_interruption_keeps_the_finished_games_and_leaves_no_process(ctrl_c, tmp_path):
    arguments = f"geier {shlex.quote(bots.__file__)}:hanging easy --games 400 --series 100"
    command = [sys.executable, "-m", "seeno", "arena", *shlex.split(arguments), "--lang", "en"]
    with running(
        [*command, "--json", "--workers=2", "--timeout=600", "--csv=kept.csv"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background ignores the signal, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as match:
        try:
            eventually((tmp_path / "hanging").exists, 100)
            children = psutil.Process(match.pid).children(recursive=True)
        finally:
            os.killpg(match.pid, signal.SIGINT) if ctrl_c else match.terminate()
        output, errors = match.communicate(timeout=100)
    result = json.loads(output)
    assert (match.returncode, result["stopped"]["error"]) == (130, "interrupted")
    assert 4 <= result["games"] <= 8
    assert errors.decode().endswith(f"seeno: Interrupted after {result['games']} finished games.\n")
    assert len((tmp_path / "kept.csv").read_text().splitlines()) == 3

    def has_ended(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(lambda: all(map(has_ended, children)))
