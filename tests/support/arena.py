"""Bots for the arena's tests, well behaved and otherwise."""

import os
import random
import time
from pathlib import Path

NAME = "tests.support.arena"


def lowest(view):
    print("A bot may print what it likes.")
    return view["legal"][0]


class Lowest:
    def move(self, view):
        return view["legal"][0]


instance = Lowest()


def factory():
    return Lowest()


def any_card(view):
    return random.choice(view["legal"])


class Seeded:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def move(self, view):
        return self.rng.choice(view["legal"])


_deals_seen = set()


class Remembering:
    """Fails if its process meets a deal twice. Plays its highest card only in its first game."""

    games = 0

    def move(self, view):
        if view["step"] == 0:
            assert tuple(view["start"]) not in _deals_seen
            _deals_seen.add(tuple(view["start"]))
        return view["legal"][0 if self.games else -1]

    def game_over(self, view):
        assert view["finished"]
        self.games += 1


class Faulty:
    """In a series, goes wrong in the fourth turn of its third game."""

    def __init__(self, fault):
        self.fault, self.games = fault, 0

    def move(self, view):
        if self.games < 2 or len(view["turns"]) < 3:
            return view["legal"][0]
        if self.fault == "exits":
            os._exit(7)
        if self.fault == "hangs":
            Path("hanging").write_text(str(os.getpid()))
            time.sleep(600)
        return {"repeats": 1, "forgets": None, "agrees": True}[self.fault]

    def game_over(self, view):
        self.games += 1


def hanging():
    return Faulty("hangs")
