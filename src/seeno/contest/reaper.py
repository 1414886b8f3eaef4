"""Ends the entries' processes if their referee is killed, as one that hangs would run for ever.

It is a script that imports nothing of Seeno. It reads a group's id as the group starts, and the
same id with a minus once it has ended.
"""

import contextlib
import os
import signal
import sys

if __name__ == "__main__":
    groups: set[int] = set()
    for number in map(int, sys.stdin):
        if number > 0:
            groups.add(number)
        else:
            groups.discard(-number)
    for group in groups:
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)
