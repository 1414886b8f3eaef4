"""Ends the bots' processes if Seeno is killed, as one that hangs would run for ever.

This file is also the script that does so, and imports nothing of Seeno. It reads a process group's
id as the group starts, and the same id with a minus once it has ended.
"""

import atexit
import contextlib
import functools
import os
import signal
import subprocess
import sys
import time

# A bot whose input has ended may save what it has learnt.
_SECONDS_TO_EXIT = 1.0


def remember(group: int) -> None:
    _tell(group)


def forget(group: int) -> None:
    _tell(-group)


def _tell(number: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            requests = _reaper().stdin
            assert requests is not None
            requests.write(b"%d\n" % number)


@functools.cache
def _reaper() -> subprocess.Popen[bytes]:
    reaper = subprocess.Popen(
        [sys.executable, "-I", "-S", __file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    atexit.register(_dismiss, reaper)
    return reaper


def _dismiss(reaper: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        reaper.communicate(timeout=2 * _SECONDS_TO_EXIT)


def _reap() -> None:
    groups: set[int] = set()
    for number in map(int, sys.stdin):
        if number > 0:
            groups.add(number)
        else:
            groups.discard(-number)
    if groups:
        time.sleep(_SECONDS_TO_EXIT)
    for group in groups:
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)


if __name__ == "__main__":
    _reap()
