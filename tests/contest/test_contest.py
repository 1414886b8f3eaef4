import itertools
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from distributed import LocalCluster

from seeno.arena.entrants import enter
from seeno.arena.players import LevelPlayer
from seeno.arena.process import MisbehaviourError
from seeno.contest.contestant import Contestant
from seeno.contest.limits import make_limits
from seeno.contest.store import open_store
from seeno.records.replay import replay
from seeno.rules import new_game
from tests.support.contest import (
    ANY_CARD,
    HIGHEST,
    by_name,
    command,
    contest,
    entry,
    program,
    write,
)

# No game of the check has these players.
MEETS_AKI = '"aki" in view["players"]'


def test_faults_cost_their_entry_those_games_and_the_contest_goes_on(tmp_path, capsys):
    is_losing = f'{MEETS_AKI} and view["scores"][view["seat"]] >= 8'
    files = {
        "aki.py": HIGHEST,
        "raises.py": entry(f"assert not ({is_losing})"),
        "cheats.py": entry(f"if {is_losing}: return 999"),
        **program("quits", f"if {is_losing}: sys.exit(3)"),
        "broken.py": "def play(",
    }
    out = tmp_path / "my results"
    words = "--games", 24, "--players", 4, "--seed", 1
    result = contest(capsys, "nimmt", write(tmp_path / "class 1", files), out, *words)
    entries = by_name(result)
    assert [one["place"] for one in result["entries"]] == [1, 2, 3, 4, None]
    assert (entries["aki"]["place"], entries["aki"]["faults"]) == (1, 0)
    assert (entries["broken"]["games"], entries["broken"]["mean"]) == (0, None)
    assert "SyntaxError" in entries["broken"]["fault"]
    assert (out / "index.html").exists()
    totals = dict.fromkeys(["aki", "raises", "cheats", "quits"], 0)
    faults = dict(totals)
    with open_store(out) as store:
        for game in store.games():
            played = replay(store.record(game.number))
            assert played.state.finished
            for seat, name in enumerate(played.state.players):
                has_fault = any(mover == seat for _, mover in played.covered)
                totals[name] += 171 if has_fault else played.state.scores[seat]
                faults[name] += has_fault
    for name, total in totals.items():
        assert (entries[name]["games"], entries[name]["faults"]) == (24, faults[name])
        assert entries[name]["mean"] == pytest.approx(total / 24)
        assert name == "aki" or 0 < faults[name] < 24


@pytest.mark.parametrize(("every", "waits", "not_asked"), [(1, 3, 57), (4, 3, 48), (15, 4, 0)])
def test_only_an_entry_that_keeps_hanging_is_no_longer_asked(monkeypatch, every, waits, not_asked):
    moves = itertools.count(1)

    def move(self, view):
        if next(moves) % every == 0:
            raise MisbehaviourError("arena.hung", seconds="2")
        return view["legal"][0]

    monkeypatch.setattr(LevelPlayer, "move", move)
    contestant = Contestant(make_limits(2, 1, 1, None), *enter(["random"]))
    state = new_game("geier", ["a", "b"])
    state, causes = state.deal(state.shuffle(Random(0))), Counter()
    for seed in range(60):
        contestant.begin(seed)
        assert contestant.move(state, 0) in state.view(0)["legal"]
        causes.update(fault.cause.key for fault in contestant.faults)
    assert (causes["arena.hung"], causes["contest.not_asked"]) == (waits, not_asked)


def test_a_seed_gives_the_same_result_on_any_workers_and_on_dask(tmp_path, capsys):
    remembers = "seen = set()\n" + entry(
        'deal = view["step"] or str(view["start"])',
        'assert view["step"] or deal not in seen',
        "seen.add(deal)",
        'return view["legal"][len(seen) % len(view["legal"])]',
    )
    folder = write(tmp_path / "in", {"aki.py": ANY_CARD, "ben.py": remembers})

    def play(out, *words, seed=7):
        asked = "--games", 30, "--players", 2, "--landmark", "easy", "--seed", seed, *words
        result = contest(capsys, "nimmt", folder, tmp_path / out, *asked)
        return result, (tmp_path / out / "games.csv").read_bytes()

    alone = play("alone")
    assert [one["faults"] for one in alone[0]["entries"]] == [0, 0, 0]
    assert by_name(alone[0])["easy"]["landmark"]
    assert play("two", "--workers", 2) == alone
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(**local, protocol="tcp", scheduler_kwargs={"dashboard": False}) as cluster:
        assert play("dask", "--scheduler", cluster.scheduler_address) == alone
    assert play("other", seed=8)[1] != alone[1]


@pytest.mark.parametrize(
    "code",
    [
        entry("import numpy", 'return numpy.random.choice(view["legal"])'),
        "import numpy\nliking = numpy.random.rand(16)\n"
        + entry('return max(view["legal"], key=liking.item)'),
    ],
    ids=["imported in a move", "drawn while loading"],
)
def test_numpy_follows_the_seed(code, tmp_path, capsys):
    folder = write(tmp_path / "in", {"aki.py": code, "ben.py": HIGHEST})

    def cards(out, seed):
        words = "--games", 2, "--players", 2, "--seed", seed
        contest(capsys, "geier", folder, tmp_path / out, *words)
        with open_store(tmp_path / out) as store:
            game, _ = store.games()
            record = store.record(game.number)
        assert game.faults == (None, None)
        seat = record["players"].index("aki")
        return [turn["cards"][seat] for turn in record["rounds"][0]["turns"]]

    assert cards("first", 7) == cards("again", 7) != cards("other", 8)


def test_too_few_entries_still_give_a_result(tmp_path, capsys):
    folder = write(tmp_path / "in", {"ben.py": "import no_such_module\nplay = 1"})
    (nobody,) = contest(capsys, "geier", folder, tmp_path / "o", "--games", 4)["entries"]
    assert nobody["place"] is None
    write(folder, {"aki.py": HIGHEST})
    words = "--out", tmp_path / "o", "--games", 4, "--review", 0, "--workers", 1
    status, output, errors = command(capsys, "contest", "geier", folder, *words)
    assert status == 0
    assert "ModuleNotFoundError" in errors
    assert "ben never played" in output
    assert "took the empty seats" in " ".join(output.split())


def test_the_games_of_another_contest_are_kept_until_a_restart_is_asked_for(tmp_path, capsys):
    keeps_a_log = entry('if "(easy 1)" in view["players"]: open("log.txt", "a").write(".")')
    folder, out = (
        write(
            tmp_path / "in",
            {"aki/bot.py": keeps_a_log, "aki/log.txt": "", "cho/bot.py": "import more\n" + HIGHEST},
        ),
        tmp_path / "o",
    )
    asked = "--games", 4, "--players", 2
    first = contest(capsys, "geier", folder, out, *asked)
    written = (folder / "aki" / "log.txt").read_text()
    assert written
    assert contest(capsys, "geier", folder, out, *asked) == first
    assert (folder / "aki" / "log.txt").read_text() == written

    def refusal(*words):
        status, output, errors = command(capsys, "contest", "geier", folder, "--out", out, *words)
        assert (status, output) == (2, "")
        return errors

    assert "--games was 4, and is now 6" in refusal("--games", 6, "--players", 2)
    with open_store(out):
        assert "Another contest is running" in refusal(*asked)
    write(folder, {"cho/more.py": ""})
    assert "have been mended (cho)" in refusal(*asked)
    write(folder, {"aki/bot.py": ANY_CARD})
    assert contest(capsys, "geier", folder, out, *asked, "--ignore-changes") == first
    assert "files have changed (aki/bot.py)" in refusal(*asked)
    write(folder, {"ben.py": HIGHEST})
    assert "entries have come or gone (ben)" in refusal(*asked)
    assert len(contest(capsys, "geier", folder, out, *asked, "--restart")["entries"]) == 3
    with closing(sqlite3.connect(out / "games.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "later Seeno" in refusal(*asked)
    (out / "games.sqlite").write_text("This is no database, but it is long enough to be read.")
    assert "Cannot use" in refusal(*asked)


def test_the_first_format_of_stored_games_still_opens_whole(tmp_path, capsys):
    kept = shutil.copytree(Path(__file__).parents[1] / "fixtures" / "contest-1", tmp_path / "kept")
    words = "--players", 2, "--games", 4, "--review", 1
    result = contest(capsys, "geier", kept / "entries", kept, *words)
    expected = json.loads((kept / "result.json").read_text())
    keys = "name", "place", "games", "faults", "mean", "points"
    assert result["seed"] == expected["seed"]
    assert [[one[key] for key in keys] for one in result["entries"]] == [
        [one[key] for key in keys] for one in expected["entries"]
    ]
    (page,) = kept.glob("pages/entry-*-ben.en.html")
    assert "It answered 99" in page.read_text("utf-8")
    assert "behind the coach" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("nowhere --out o", "Cannot read the folder of entries, nowhere"),
        ("site --out o", "There is no entry in site"),
        ("in --out in", "would take the entries' place"),
        ("nest --out nest/ben/o", "would take the entries' place"),
        ("in --out o --sandbox no-such-jail", "no such program"),
        ("in --out site", "already has index.html"),
        ("in --out in/aki.py/o", "Cannot write"),
        ("in --out o --games 3", "--games must be at least 4"),
        ("in --out o --players 11", "11"),
        ("in --out o --landmark best", '"best"'),
        ("in --out o --rank wins", "--rank must be score or points"),
        ("in --out o --review -1", "--review must be 0 or more"),
        ("in --out o --timeout 0", "--timeout"),
        ("in --out o --memory-mb 0", "--memory-mb"),
        ("in --out o --workers 0", "--workers"),
        ("in --out o --sandbox '", "--sandbox must be a command line"),
    ],
)
def test_bad_input_exits_2_with_the_cause(tmp_path, capsys, monkeypatch, words, message):
    monkeypatch.chdir(
        write(
            tmp_path, {"in/aki.py": HIGHEST, "nest/ben/bot.py": HIGHEST, "site/index.html": "mine"}
        )
    )
    status, output, errors = command(capsys, "contest", "nimmt", *words.split())
    assert (status, output) == (2, "")
    assert message in errors
    assert (tmp_path / "site" / "index.html").read_text() == "mine"
