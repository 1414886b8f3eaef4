"""Runs a program until this one's standard input ends, which it does however the parent ends.

It is a script that imports nothing of Seeno: ``python tether.py PROGRAM ARGUMENT...``.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading

# Linux's numbers.
_PR_SET_PDEATHSIG, _SIGKILL = 1, 9


def main(command: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()  # A group of its own, to be ended as one, and out of Ctrl-C's reach.
    before = _die_with_parent if sys.platform == "linux" else None
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, preexec_fn=before)
    except OSError as error:
        sys.exit(str(error))
    threading.Thread(target=_kill_when_let_go, args=(child,), daemon=True).start()
    child.wait()
    _kill(child)


def _die_with_parent() -> None:
    """In case the tether itself is killed."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, _SIGKILL)


def _kill_when_let_go(child: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    _kill(child)


def _kill(child: subprocess.Popen[bytes]) -> None:
    """The program may be a launcher, so whatever it has started goes too."""
    if sys.platform == "win32":
        child.kill()
    else:
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(sys.argv[1:])
