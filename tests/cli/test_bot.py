import json
import subprocess
import sys

import pytest

from seeno import Game
from tests.support.cli import running
from tests.support.records import run

NIMMT, GEIER = (Game(game, ["あき", "Ben"], seed=1).view(0) for game in ("nimmt", "geier"))


def lines(*views):
    return "".join(json.dumps(view) + "\n" for view in views)


def test_a_bot_answers_each_ask_at_once_through_two_games_and_nothing_else():
    command = [sys.executable, "-m", "seeno", "bot", "easy", "--seed", "1"]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        for name in ("nimmt", "geier"):
            game = Game(name, ["Aki", "Ben"], {"rounds": 1}, seed=1)
            while not game.finished:
                seat = game.waiting[0]
                bot.stdin.write(lines(game.view(seat)))
                bot.stdin.flush()
                game.move(seat, int(bot.stdout.readline()))
            bot.stdin.write(lines(game.view(0)))
        assert bot.communicate()[0] == ""
    assert bot.returncode == 0


def test_a_seed_repeats_the_answers_and_blank_lines_are_passed_over():
    first = run("bot", "random", "--seed", "７", input=lines(*[GEIER] * 20)).text
    again = run(
        "bot", "Random", "--seed", 7, input=lines(*[GEIER] * 20).replace("\n", "\r\n\n")
    ).text
    assert first == again
    assert len(set(first.split())) > 5


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        ([], "needs an object"),
        ({**GEIER, "seat": 2}, "no seat 2"),
        ({**GEIER, "ask": "row"}, '"ask" cannot hold "row"'),
        ({**GEIER, "legal": []}, '"legal" is missing'),
        ({**GEIER, "pot": [11]}, "no prize card +11"),
        ({**GEIER, "turns": [{"prize": 1, "cards": [1, 16]}]}, '"cards" cannot hold 16'),
        ({**NIMMT, "hand": [105]}, '"hand" cannot hold 105'),
        ({**NIMMT, "rows": [[1], [2]]}, "four rows"),
        ({**NIMMT, "ask": "row", "legal": [0]}, '"revealed" is missing'),
    ],
)
def test_a_bad_view_is_refused_with_its_line(view, cause):
    ran = run("bot", "easy", input=lines(GEIER, view))
    assert (ran.status, len(ran.text.split())) == (2, 1)
    assert ran.errors.startswith("seeno: Input line 2: ")
    assert cause in ran.errors


def test_a_line_that_is_no_json_is_named_by_its_place_in_the_stream():
    ran = run("bot", "easy", input="\n\nnope\n")
    assert ran.errors.startswith("seeno: Input line 3: this is not valid JSON")
