"""Bots as their authors would write them, in a test's own folder."""

import json

import psutil

# It plays its highest card, and notes each view beside itself, by process.
_SPY = """
import json, os, pathlib, sys, time

class play:
    def move(self, view):
        self.game_over(view)
        step = view["step"]
        {fault}
        return max(view["legal"])

    def game_over(self, view):
        with pathlib.Path(__file__).with_name(f"{{os.getpid()}}.seen").open("a") as seen:
            print(json.dumps(view), file=seen)
"""


def spy(file, fault="pass"):
    """``fault`` is a statement that runs before each move."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(_SPY.format(fault=fault), "utf-8")
    return file


def seen(folder):
    """The views that the spies in this folder were shown, by process id."""
    return {
        int(file.stem): [json.loads(line) for line in file.read_text().split("\n")[:-1]]
        for file in folder.glob("*.seen")
    }


def alive(folder):
    return set(filter(psutil.pid_exists, seen(folder)))
