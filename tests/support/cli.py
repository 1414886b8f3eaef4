"""Runs the real command in a process of its own."""

import os
import subprocess
import sys


def seeno(*arguments, input=None, env=None, timeout=200):
    return subprocess.run(
        [sys.executable, "-m", "seeno", *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "SEENO_LANG": "en", "PYTHONUTF8": "1", **(env or {})},
        timeout=timeout,
        check=False,
    )
