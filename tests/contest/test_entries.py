import os
import unicodedata

import pytest

from seeno.arena.handed_in import entrant_at
from seeno.contest.entries import find_entries, with_landmarks
from seeno.errors import SeenoError
from tests.support.contest import HIGHEST, only_on_linux, write


def test_files_and_folders_are_entries_and_what_they_share_is_not(tmp_path):
    files = {
        "Aki Tanaka.py": "import tools, random\nfrom kit import x\n" + HIGHEST,
        unicodedata.normalize("NFD", "ごろう.py"): HIGHEST,
        "random.py": "def move(view): ...",
        "tools.py": "x = 1",
        "kit/__init__.py": "x = 1",
        "_data/weights.json": "[]",
        "ben.py": HIGHEST,
        "ben/command.txt": "node bot.mjs",
        "cho/cho/Main.py": HIGHEST,
        "cho/cho/more.py": "",
        "cho/cho/bot.py": "x = 1",
        "dai/notes.txt": "",
        "eri.zip": "",
        ".git/config": "",
        "__MACOSX/._ben.py": "",
        "last year/games.sqlite": "",
        "results/x": "",
    }
    found = find_entries(write(tmp_path, files), tmp_path / "results")
    assert {one.name: one.entrant and one.entrant.kind for one in found.entries} == {
        "Aki Tanaka": "python",
        "ben": "program",
        "ben #2": "python",
        "cho": "python",
        "dai": None,
        "random": "python",
        "ごろう": "python",
    }
    assert found.entries[3].entrant.file.endswith("Main.py")
    assert found.passed_over == ["eri.zip"]
    landmarks = with_landmarks(found.entries, ["easy", "random", "easy"])[-2:]
    assert [(one.name, one.entrant.name) for one in landmarks] == [
        ("easy", "easy"),
        ("random #2", "random"),
    ]


@only_on_linux
def test_names_are_readable_even_from_a_japanese_zip(tmp_path):
    write(
        tmp_path,
        {os.fsdecode("山田.py".encode("cp932")): HIGHEST, "a\x1b[2J.py": HIGHEST, " .py": HIGHEST},
    )
    assert {one.name for one in find_entries(tmp_path, tmp_path / "o").entries} == {
        "山田",
        "' .py'",
        r"a\x1b[2J",
    }


@pytest.mark.parametrize(
    "saved",
    [
        b'node "my bot.mjs"',
        b'\xef\xbb\xbfnode "my bot.mjs"\r\n\r\n',
        'node "my bot.mjs"\r\n'.encode("utf-16"),
        '# 起動\r\nnode　"my bot.mjs"'.encode("cp932"),
        "  node “my bot.mjs”\n".encode(),
    ],
)
def test_a_command_reads_the_same_however_it_was_saved(tmp_path, saved):
    write(tmp_path, {"aki/command.txt": saved})
    assert entrant_at(tmp_path / "aki").command == ("node", "my bot.mjs")


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "cannot be read"),
        (b"make\n./bot", "one command line"),
        (b'node "a', "quotes closed"),
        (b"make && ./bot", "no shell"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(tmp_path, saved, message):
    with pytest.raises(SeenoError, match=message):
        entrant_at(write(tmp_path, {"command.txt": saved}))
