"""Stands in for ``seeno.server.thinking`` in a real worker, and needs no compiling.

As `expert` it always plays its highest card, and at other levels its lowest.
It writes what it was asked into ``$THINKING``.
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


def warm_up(game, options, players):
    _wait_while("compiling")


def think(identity, level, view, think_ms):
    _tell(identity=identity, level=level, think_ms=think_ms)
    _wait_while(f"stuck {level}")
    return view["legal"][-1 if level == "expert" else 0]


def game_over(identity, view):
    _tell(identity=identity, finished=view["finished"])
