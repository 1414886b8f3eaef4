import os
import signal
import subprocess
import sys
import time

import psutil

from seeno.contest.store import open_store
from tests.support.cli import running
from tests.support.contest import ANY_CARD, contest, entry, only_on_linux, write


def wait_until(is_true):
    deadline = time.monotonic() + 120
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def hear_ctrl_c():
    """A shell starts a background job, and so all that it starts, with Ctrl-C ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@only_on_linux
def test_it_goes_on_after_ctrl_c_and_after_a_kill_with_the_same_result(tmp_path, capsys):
    # While `stop` exists, ben hangs from the 31st game that it begins in a run.
    waits = entry(
        'if os.path.exists("../stop") and not view["step"]:',
        '    with open("../begun", "ab", 0) as file: begun = file.write(b".") and file.tell()',
        "    if begun > 30: time.sleep(600)",
    )
    folder = write(tmp_path / "in", {"aki.py": ANY_CARD, "ben.py": waits})
    words = ["--games", "100", "--players", "2", "--timeout", "200"]
    out, begun = tmp_path / "stopped", tmp_path / "begun"
    line = [sys.executable, "-m", "seeno", "contest", "geier", folder, "--out", out, *words]
    line += ["--lang", "en", "--rule", "rounds=1", "--review", "0", "--workers", "2"]
    (tmp_path / "stop").touch()
    kept = [0]
    for stop, more in ((signal.SIGINT, ["--seed", "5"]), (signal.SIGKILL, [])):
        begun.write_text("")
        how = {"stderr": subprocess.PIPE, "start_new_session": True, "preexec_fn": hear_ctrl_c}
        with running([*line, *more], **how) as process:
            wait_until(lambda: begun.stat().st_size >= 32)  # Both workers wait for ben.
            time.sleep(0.3)
            started = psutil.Process(process.pid).children(recursive=True)
            (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
            errors = process.communicate()[1].decode()
        if stop == signal.SIGINT:
            assert process.returncode == 130
            assert errors.endswith("Run the same command to go on.\n")
        wait_until(lambda started=started: all(map(has_ended, started)))
        with open_store(out) as store:
            kept.append(store.count_games())
    assert kept[0] < kept[1] < kept[2] < 100
    (tmp_path / "stop").unlink()
    whole = contest(capsys, "geier", folder, tmp_path / "whole", *words, "--seed", 5)
    assert contest(capsys, "geier", folder, out, *words) == whole
    assert [one["faults"] for one in whole["entries"]] == [0, 0]
    assert (out / "games.csv").read_bytes() == (tmp_path / "whole" / "games.csv").read_bytes()
