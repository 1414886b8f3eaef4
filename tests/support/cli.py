"""Runs the real command in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager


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


@contextmanager
def running(command, **options):
    """As ``Popen``, but a test that fails or times out does not then wait for ever."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        except BaseException:
            process.kill()
            raise
