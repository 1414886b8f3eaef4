import importlib
import os
import subprocess
import sys

import numpy as np
from numba.core import caching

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


def test_cached_code_is_reused_until_a_callee_changes_and_never_by_a_checked_run(tmp_path):
    def run(boundscheck="0"):
        env = {"NUMBA_BOUNDSCHECK": boundscheck, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", RUN]
        return subprocess.check_output(command, cwd=tmp_path, env={**os.environ, **env}).split()

    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    assert run() == [b"1", b"0"]
    (tmp_path / "unrelated.py").write_text(CALLEE.format(2))
    assert run() == [b"1", b"1"]
    (tmp_path / "callee.py").write_text(CALLEE.format(5))
    assert run() == [b"5", b"0"]
    assert len(list(tmp_path.glob("cache/*/caller.*.nbc"))) == 1
    assert run(boundscheck="1") == [b"checked"]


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
