import json
import sys

from tests.support.contest import HIGHEST, PROGRAM, command, entry, only_on_linux, program, write


def check(capsys, game, folder, *words):
    status, output, _ = command(capsys, "check", game, *sorted(folder.iterdir()), "--json", *words)
    return status, {
        one["name"]: (one["may_play"], [fault["error"] for fault in one["faults"]])
        for one in json.loads(output)["entries"]
    }


def test_every_fault_of_every_entry_is_reported_at_once(tmp_path, capsys, monkeypatch):
    files = {
        "random.py": HIGHEST,
        "wrapped.py": HIGHEST + "inner = play\nplay = lambda *views: inner(*views)",
        "async.py": "async " + HIGHEST,
        "exits.py": "raise SystemExit(0)",
        "syntax.py": "def play(view)",
        "no play.py": "def move(view): ...",
        "two.py": entry('view["turns"][-1]', 'if view["ask"] == "row": return 9'),
        "text.py": entry('return "14"'),
        "quits.py": entry("os._exit(3)"),
        "hangs.py": entry("time.sleep(600)"),
        "floods.py": entry('while True: print("x" * 999)'),
        "lost/command.txt": "no-such-program",
        **program("chatty", 'print("thinking", flush=True)'),
        **program("eager"),
        "eager/p.py": PROGRAM.format("pass") + "    else: print(0, flush=True)",
    }
    monkeypatch.chdir(write(tmp_path, files))  # Its random.py must not be taken for Python's.
    status, found = check(capsys, "nimmt", tmp_path, "--rule", "rounds=1", "--timeout", 1)
    assert status == 1
    may_play, errors = found.pop("chatty")
    assert (may_play, set(errors) <= {"flooded", "not_a_number"}) == (False, True)
    assert found == {
        "random": (True, []),
        "wrapped": (True, []),
        "async": (False, ["load_raised"]),
        "exits": (False, ["load_raised"]),
        "syntax": (False, ["load_raised"]),
        "no play": (False, ["no_play"]),
        "two": (False, ["raised", "illegal"]),
        "text": (False, ["not_a_number"]),
        "quits": (False, ["exited"]),
        "hangs": (False, ["hung"]),
        "floods": (False, ["too_much_output"]),
        "lost": (False, ["no_program" if sys.platform == "linux" else "cannot_start"]),
        "eager": (False, ["answered_last_view"]),
    }
    assert not (tmp_path / "__pycache__").exists()


def test_a_carried_pot_is_always_tried_and_the_report_shows_output_as_text(tmp_path, capsys):
    write(tmp_path, {"a.py": entry(r'print("\x1b[2J")', '(prize,) = view["pot"]')})
    status, output, _ = command(capsys, "check", "geier", tmp_path / "a.py", "--players", 6)
    assert status == 1
    assert "Round 1, turn 2, choosing a card: It raised ValueError: too many values" in output
    assert r"| \x1b[2J" in output
    assert len(json.loads(output.split("Its view:")[1].splitlines()[0])["pot"]) == 2


@only_on_linux
def test_memory_is_limited(tmp_path, capsys):
    write(tmp_path, {"a.py": entry("bytearray(400 << 20)")})
    assert check(capsys, "geier", tmp_path, "--memory-mb", 300) == (
        1,
        {"a": (False, ["out_of_memory"])},
    )


@only_on_linux
def test_an_entry_runs_in_its_own_folder_and_through_the_sandbox(tmp_path, capsys):
    asserts = (
        'assert os.environ["JAIL"] == os.getcwd()',
        'open("my data.txt").close()',
        "import more, bot",
        "assert bot.play is play",
    )
    files = {"a b/bot.py": entry(*asserts), "a b/my data.txt": "", "a b/more.py": ""}
    found = check(capsys, "geier", write(tmp_path, files), "--sandbox", "env JAIL={folder}")
    assert found == (0, {"a b": (True, [])})
