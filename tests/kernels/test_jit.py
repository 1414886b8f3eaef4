import importlib
import os
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest
from numba.core import caching

import seeno
from seeno.kernels import jit
from seeno.kernels.nimmt_search import lookahead

CALLEE = "from seeno.kernels.jit import njit\n@njit\ndef number():\n    return {}\n"
CALLER = """
from seeno.kernels.jit import njit
from callee import number
@njit
def read(array):
    return array[number()]
"""
RUN = """
import numpy, caller
try:
    print(caller.read(numpy.arange(9)[:3]), len(caller.read.stats.cache_hits))
except IndexError:
    print("checked")
"""


STORE_PYTHON = PureWindowsPath(
    "C:/Users/twenty-letters-at-it/AppData/Local/Packages",
    "PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0",
    "LocalCache/local-packages/Python313/site-packages",
)
LONGEST_WINDOWS_PATH = 259


@pytest.fixture
def run(tmp_path):
    def run(boundscheck="0"):
        env = {"NUMBA_BOUNDSCHECK": boundscheck, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", RUN]
        return subprocess.check_output(command, cwd=tmp_path, env={**os.environ, **env}).split()

    (tmp_path / "caller.py").write_text(CALLER)
    return run


def test_cached_code_is_reused_until_a_callee_changes_and_never_by_a_checked_run(tmp_path, run):
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert run() == [b"1", b"0"]
    (tmp_path / "unrelated.py").write_text(CALLEE.format(2))
    assert run() == [b"1", b"1"]
    (tmp_path / "callee.py").write_text(CALLEE.format(5))
    assert run() == [b"5", b"0"]
    assert len(list(tmp_path.glob("cache/*/*.nbc"))) == 2
    assert run(boundscheck="1") == [b"checked"]


def test_cached_code_follows_a_rule_that_is_compiled_in_and_no_other(tmp_path, run):
    (tmp_path / "rules").mkdir()
    rules = tmp_path / "rules" / "rows.py"
    table = "import numpy\nfrom rules.rows import limit\nLIMITS = numpy.array([limit()])\n"
    (tmp_path / "callee.py").write_text(CALLEE.format("LIMITS[0]") + table)
    rules.write_text("def limit():\n    return 1\n")
    assert run() == [b"1", b"0"]
    rules.write_text("OTHER = 3\ndef limit():\n    return 1\n")
    assert run() == [b"1", b"1"]
    rules.write_text("def limit():\n    return 2\n")
    assert run() == [b"2", b"0"]


def test_the_row_limit_is_part_of_what_names_a_6_nimmt_kernel(monkeypatch):
    def fingerprint():
        return jit._Files(Path(), "", jit._sources(lookahead.__name__))._fingerprint

    before = fingerprint()
    monkeypatch.setattr("seeno.kernels.nimmt_search.table.ROW_LIMIT", 4)
    assert fingerprint() != before


def test_every_file_of_the_cache_can_be_written_under_windows_store_python(tmp_path, monkeypatch):
    written, replace = [], os.replace

    def note_and_replace(temporary, final):
        written.append(Path(temporary).name)
        replace(temporary, final)

    monkeypatch.setattr(caching.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(caching.os, "replace", note_and_replace)
    assert load(tmp_path, monkeypatch, "a_kernel_module_with_a_long_name").number() == 7
    assert len(written) == 2
    packages = Path(seeno.__file__).parents[1]
    for source in packages.glob("seeno/kernels/**/*.py"):
        folder = STORE_PYTHON / source.parent.relative_to(packages) / "__pycache__"
        assert max(len(str(folder / name)) for name in written) <= LONGEST_WINDOWS_PATH


def load(tmp_path, monkeypatch, name):
    (tmp_path / f"{name}.py").write_text(CALLEE.format(7))
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module(name)


def test_kernels_run_where_no_folder_is_writable(tmp_path, monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert load(tmp_path, monkeypatch, "read_only_kernel").number() == 7
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_damaged_cache_is_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setattr(caching.config, "CACHE_DIR", str(tmp_path / "cache"))
    module = load(tmp_path, monkeypatch, "damaged_kernel")
    assert module.number() == 7
    files = list(tmp_path.rglob("*.nb[ic]"))
    assert len(files) == 2
    for file in files:
        file.write_bytes(np.arange(9).tobytes())
    assert importlib.reload(module).number() == 7
    assert importlib.reload(module).number() == 7
    assert module.number.stats.cache_hits
