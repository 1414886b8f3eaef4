import os
import re
import signal
import sys

import psutil
import pytest

from seeno.records.replay import read_record
from tests.support.cli import running
from tests.support.records import run
from tests.support.server import eventually

# Someone who tries every number in turn finds a card, or a row, that may be played.
TRY_ALL = "".join(f"{number}\n" for number in range(1, 25)) * 80


@pytest.mark.parametrize(
    "arguments",
    [
        "geier --rule rounds=2 --rule edition=amigo",
        "ハゲタカのえじき --lang ja --players ６",
        "nimmt --bot random --rule deck=tactics --rule end_score=20 --lang ja",
        "nimmt --players 2 --rule deck=tactics --rule draft=true --rule both_ends=true"
        " --rule rounds=1",
    ],
)
def test_a_game_is_played_to_its_result_and_saved(arguments, tmp_path):
    file = tmp_path / "game.json"
    ran = run(
        "play", *arguments.split(), "--seed", 1, "--name", "[b]あき", "--save", file, input=TRY_ALL
    )
    state = read_record(file).state
    assert (ran.status, ran.errors, state.finished, state.players[0]) == (0, "", True, "[b]あき")
    winner = state.players[state.outcome.winners[0]]
    assert f"{winner} wins!" in ran.text or f"{winner}の勝ち！" in ran.text


def test_the_person_chooses_the_row_after_seeing_the_reveal(tmp_path):
    ran = run("play", "nimmt", "--seed", 3, "--save", tmp_path / "g", input="２\n5\n３列目\n")
    assert ran.text.index("Se-no!") < ran.text.index("Which row do you take")
    assert "must take one of the four rows" in ran.text
    assert read_record(tmp_path / "g").state.rounds[0].turns[0].take == (2,)


def test_a_mistyped_answer_is_explained_and_asked_again():
    told = run("play", "geier", input=b"ten\n\xff\n16\n\n9\n9\n?\nQ\n8\n").text
    assert '"ten" is not a number' in told
    assert "the cards run from 1 to 15" in told
    assert "already been played" in told
    assert "Everyone who plays the same number" in told
    assert told.count("Se-no!") == 1


def test_used_cards_are_shown_only_where_the_rules_allow():
    assert "stay hidden" in run("play", "geier", input="9\n12\nu\n").text
    shown = run("play", "geier", "--rule", "used_cards=open", input="9\n12\nu\n").text
    assert "Player    9  12" in shown


def test_leaving_keeps_the_turns_played_and_leaving_at_once_overwrites_nothing(tmp_path):
    file = tmp_path / "game.json"
    assert run("play", "geier", "--save", file, input="9\n").status == 0
    assert run("play", "geier", "--save", file).status == 0
    assert len(read_record(file).turns) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", 7], "2 to 6 players"),
        (["--players", 2, "--bot", "easy,easy"], "more than 2 players"),
        (["--bot", "genius"], "no bot level"),
        (["--name", "\x1b[2J"], "cannot be a name"),
        (["--save", "no/such/folder/game.json"], "cannot be written"),
    ],
)
def test_a_bad_setting_is_refused_before_the_deal(arguments, cause):
    ran = run("play", "geier", *arguments)
    assert (ran.status, ran.text) == (2, "")
    assert cause in ran.errors


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colour_and_a_screen_of_its_own_which_ctrl_c_gives_back(tmp_path):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "seeno", "play", "geier", "--fast", "--save", tmp_path / "g"]
    env = {**os.environ, "TERM": "xterm-256color", "SEENO_LANG": "en", "NO_COLOR": ""}

    def read_until(wanted):
        shown = b""
        while wanted not in shown:
            shown += os.read(ours, 4096)
        return shown.decode(errors="replace")

    with running(
        command,
        stdin=theirs,
        stdout=theirs,
        env=env,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as game:
        assert "\x1b[?1049h" in read_until(b"Your card")
        for card in (b"9\n", b"12\n"):
            os.write(ours, card)
            screen = read_until(b"Your card").rpartition("\x1b[2J")[2]
        # Python misses a signal that comes in the instant before it starts to read.
        eventually(lambda: psutil.Process(game.pid).status() == psutil.STATUS_SLEEPING)
        game.send_signal(signal.SIGINT)
        assert "\x1b[?1049l" in read_until(b"The record is in")
    os.close(ours)
    os.close(theirs)
    assert "48;" in screen
    assert ("Player 12" in screen, "Player 9" in screen) == (True, False)
    assert (game.returncode, len(read_record(tmp_path / "g").turns)) == (0, 2)


def test_the_marker_is_drawn_told_and_explained_in_play_and_in_the_replay(tmp_path):
    rules = "--rule deck=tactics --rule rounds=1 --rule even_odd=true --players 2 --seed 1"
    played = run("play", "nimmt", *rules.split(), "--save", tmp_path / "g", input="?\n" + TRY_ALL)
    assert "Even/Odd: the marker starts" in played.text
    told = run("replay", tmp_path / "g").text
    game = read_record(tmp_path / "g")
    wanted = [
        (turn.before.rows.marker, f"<{turn.before.rows.marker_word().title()} only>")
        for turn in game.turns
    ]
    drawn = [line.split(" / ") for line in told.splitlines() if " / " in line]
    assert [word in rows[row] for rows, (row, word) in zip(drawn, wanted, strict=True)] == [
        True
    ] * 10
    assert told.count(" only>") == 10
    assert re.search(rf"^Row {wanted[0][0] + 1} .*{wanted[0][1]}$", played.text, re.MULTILINE)
    assert played.text.count("The marker moves") == told.count("The marker moves") > 0


def test_a_tournament_shows_how_each_player_did_with_each_hand(tmp_path):
    rules = "--rule deck=tactics --rule draft=true --rule tournament=true --players 2 --seed 1"
    played = run("play", "nimmt", *rules.split(), "--save", tmp_path / "g", input=TRY_ALL)
    first, second = (past.scores for past in read_record(tmp_path / "g").state.rounds)
    assert "2 rounds in all" in played.text
    for text in (played.text, run("replay", tmp_path / "g", "--brief").text):
        table = text.rpartition("Bullheads with each hand")[2].splitlines()[1:4]
        assert [line.split() for line in table] == [
            ["Player", "Momo"],
            ["Player", str(first[0]), str(second[0])],
            ["Momo", str(second[1]), str(first[1])],
        ]
