"""The examples, and the code and the commands of the guides, run as they are printed."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from seeno.cli import main
from tests.support.records import run
from tests.support.server import Server, eventually

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def arena(capsys, line):
    with pytest.raises(SystemExit) as stop:
        main([*shlex.split(line)[1:], "--seed=1", "--workers=1", "--json"])
    output, errors = capsys.readouterr()
    assert stop.value.code == 0, errors
    return json.loads(output)


def test_the_guides_first_bot_plays(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("mybot.py").write_text(blocks("write-a-bot.md", "python")[0])
    result = arena(capsys, blocks("write-a-bot.md", "sh")[0].strip() + " --games 8")
    assert result["games"] == 8


def test_the_guides_bots_sit_down_with_people(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("mybot.py").write_text(blocks("write-a-bot.md", "python")[0])
    shutil.copytree(ROOT / "examples", "examples")
    (block,) = [block for block in blocks("write-a-bot.md", "sh") if "seeno play" in block]
    play, serve = (shlex.split(line)[1:] for line in block.splitlines())
    ran = run(*play, input="".join(f"{card}\n" for card in range(1, 105)))
    assert (ran.status, ran.errors) == (0, "")
    assert re.search(r"Se-no!.*mybot 3 \d+", ran.text)
    with Server(tmp_path, *serve) as server:
        (host,) = server.table("geier", ["Aki"], bots=["mybot", "Pot Luck"])
        eventually(lambda: all(seat["picked"] for seat in host.look()["seats"][1:]))
        assert not any(seat["stand_in"] for seat in host.look()["seats"])


@pytest.mark.parametrize(
    ("example", "size"),
    [
        ("first_bot.py:closest", "--games 40"),
        ("first_bot.py:OneUp", "--games 100"),
        ("playout_bot.py", "--games 20"),
        ('bot.mjs" random', "--games 30"),
    ],
)
def test_each_example_beats_its_opponents_in_the_guide(example, size, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    (line,) = [block.strip() for block in blocks("write-a-bot.md", "sh") if example in block]
    # One process for each rotation is enough here.
    result = arena(capsys, f"{line} {size} --series 100")
    mine, *others = (bot["mean"] * (-1 if result["fewest_wins"] else 1) for bot in result["bots"])
    assert mine > max(others)


def test_the_guide_prints_the_javascript_example_as_it_is():
    assert blocks("write-a-bot.md", "js")[0] in (ROOT / "examples" / "bot.mjs").read_text("utf-8")


@pytest.mark.parametrize("page", ["engine.md", "arena.md"])
def test_the_python_in_the_docs_runs(page, capsys):
    code = blocks(page, "python")
    for block in code:
        exec(block, {"__name__": "docs"})
    assert len(capsys.readouterr().out.splitlines()) >= len(code) > 0


def test_the_table_bot_joins_a_live_table_and_plays_to_the_end(tmp_path):
    with Server(tmp_path) as server:
        host = server.create("nimmt", rules={"rounds": 1})
        command = [sys.executable, ROOT / "examples" / "table_bot.py", host.look("invite")["url"]]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
            try:
                eventually(lambda: len(host.look()["seats"]) == 2)
                host.do("start")

                def play_on():
                    if host.look()["picked"] is None:
                        host.pick()
                    return host.look()["status"] == "finished"

                eventually(play_on, 100)
                output, _ = bot.communicate(timeout=30)
            finally:
                bot.kill()
        aki, robo = host.look()["view"]["scores"]
        assert output == f"{ {'Aki': aki, 'Robo': robo} }\n"
