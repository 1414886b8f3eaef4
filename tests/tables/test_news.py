"""What a table tells its players: names, stand-ins and shared notes."""

from unittest.mock import Mock

import orjson
import pytest

from seeno.application.tables import playing, seating
from seeno.server.watchers import Watcher, Watchers
from seeno.tables import snapshot
from seeno.tables.errors import ConflictError, ForbiddenError
from tests.support.tables import finish, key, lobby, pick, sender, shown, started


def notices(change):
    return [notice["say"]["key"].removeprefix("notice.") for notice in change.table.notices]


def test_a_name_is_corrected_by_its_player_or_the_host_to_one_that_is_free():
    change = lobby(names=("Aki", "Bne", "Cho"))
    seating.rename(change, sender("Bne"), 2, "ben")
    seating.rename(change, sender("Aki"), 2, "Ben")
    with pytest.raises(ForbiddenError):
        seating.rename(change, sender("Cho"), 2, "Fool")
    with pytest.raises(ConflictError, match="already called"):
        seating.rename(change, sender("Cho"), 3, "ＢＥＮ")
    assert [seat.name for seat in change.table.seats] == ["Aki", "Ben", "Cho"]
    assert notices(change) == []


def test_a_name_corrected_in_play_is_announced_and_stands_everywhere():
    change = started("geier", ("Aki", "Bne"))
    pick(change, "Aki", 1)
    pick(change, "Bne", 2)
    seating.rename(change, sender("Bne"), 2, "Ben")
    table = shown(change, "Aki")
    assert table.pop("notices")[-1]["say"]["params"] == {"old": "Bne", "name": "Ben"}
    assert b"Bne" not in orjson.dumps([table, snapshot.record(change.table, 0)])


def test_a_finished_game_keeps_its_names():
    with pytest.raises(ConflictError, match="is over"):
        seating.rename(finish(started("geier")), sender("Aki"), 1, "Akiko")


@pytest.mark.parametrize(
    ("excuses", "levels", "announced"),
    [
        (
            ["expert_cold", "expert_cold", None, "expert_busy", None, "expert_cold"],
            ["hard", "hard", None, "hard", None, "hard"],
            ["expert_cold", "bot_ready", "expert_cold"],
        ),
        (
            ["expert_busy", "bot_busy", "expert_busy", "bot_busy", None],
            ["hard", "easy", "hard", "easy", None],
            ["expert_busy", "bot_busy"],
        ),
        (  # As the first release logged them.
            ["bot_cold", "bot_cold", None, "bot_busy", None, "bot_cold"],
            ["easy", "easy", None, "easy", None, "easy"],
            ["bot_cold", "bot_ready", "bot_cold"],
        ),
    ],
)
def test_a_seat_shows_which_level_stands_in_while_that_lasts(excuses, levels, announced):
    change = started("geier", ["Aki"], bots=["expert"])
    for step, (excuse, level) in enumerate(zip(excuses, levels, strict=True)):
        playing.bot_move(change, 1, step, step + 1, excuse)
        seat = shown(change)["seats"][1]
        assert (seat["stand_in"], seat.get("stand_in_level")) == (level is not None, level)
        pick(change, "Aki")
    assert notices(change) == announced


def test_a_shared_note_comes_with_the_reveal_and_no_sooner():
    change = started("geier")
    for turn in range(2):
        playing.write_note(change, sender("Aki"), 0, turn, text=f"open {turn}", shared=True)
        playing.write_note(change, sender("Ben"), 0, turn, text="private")
        pick(change, "Aki")
        assert f"open {turn}" not in str(shown(change))
        pick(change, "Ben")
        assert shown(change)["last"]["notes"] == [
            {"seat": 0, "shared": True, "text": f"open {turn}"}
        ]


def test_a_late_note_keeps_its_text_but_not_a_guess_and_is_pushed_only_if_shared():
    change = started("geier")
    pick(change, "Aki")
    pick(change, "Ben")
    watchers, send = Watchers(), Mock()
    watchers.sockets.append(Watcher(key("Ben"), send, Mock()))

    def write(turn, **fields):
        before = change.table
        playing.write_note(change, sender("Aki"), 0, turn, **fields)
        watchers.push(before, change.entries[-1:], 0)

    for turn, fields in [(0, {"guess": [None, 1]}), (2, {}), (-1, {})]:
        with pytest.raises(ConflictError, match="A guess can only"):
            write(turn, text="late", **fields)
    write(0, text="late", guess=None)
    assert snapshot.record(change.table, 0)["rounds"][0]["turns"][0]["notes"][0]["text"] == "late"
    send.assert_not_called()
    write(0, shared=True)
    assert orjson.loads(send.call_args.args[0])["last"]["notes"][0]["text"] == "late"
