"""Stands in for ``seeno.server.thinking`` in a real worker, and needs no compiling.

It always plays its highest card, and writes what it was asked into ``$THINKING``.
"""

import json
import os
import time
from pathlib import Path


def _folder():
    return Path(os.environ["THINKING"])


def _wait_while(flag):
    while (_folder() / flag).exists():
        time.sleep(0.01)


def _tell(**facts):
    with (_folder() / "told").open("a") as told:
        print(json.dumps({"pid": os.getpid(), **facts}), file=told)


def warm_up(game, options, players, level):
    _wait_while("compiling")


def think(identity, level, view, think_ms):
    _tell(identity=identity, think_ms=think_ms)
    _wait_while("stuck")
    return view["legal"][-1]


def game_over(identity, view):
    _tell(identity=identity, finished=view["finished"])
