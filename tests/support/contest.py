"""Entries for a contest's tests, and ways to run them."""

import json
import sys
from pathlib import Path

import pytest

from seeno.cli import main

HIGHEST = 'def play(view):\n    return view["legal"][-1]\n'
ANY_CARD = 'import random\ndef play(view):\n    return random.choice(view["legal"])\n'
PROGRAM = """\
import json, sys
for view in map(json.loads, sys.stdin):
    if view["ask"]:
        {}
        print(view["legal"][0], flush=True)
"""


def entry(*lines):
    """A Python entry that runs these lines before it plays its highest card."""
    body = "".join(f"    {line}\n" for line in lines)
    return f'import os, sys, time\ndef play(view):\n{body}    return view["legal"][-1]\n'


def program(name, line="pass"):
    return {f"{name}/command.txt": "python -S p.py", f"{name}/p.py": PROGRAM.format(line)}


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def command(capsys, *words):
    """The status, the output and the errors of `seeno`, run in this process."""
    with pytest.raises(SystemExit) as exit:
        main(["--lang", "en", *map(str, words)])
    return exit.value.code, *capsys.readouterr()


def contest(capsys, game, folder, out, *words):
    quickly = ["--review", 0, "--workers", 1, "--rule", "rounds=1"]
    status, output, errors = command(
        capsys, "contest", game, folder, "--out", out, "--json", *quickly, *words
    )
    assert status == 0, errors
    return json.loads(output)


def by_name(result):
    return {one["name"]: one for one in result["entries"]}


only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
