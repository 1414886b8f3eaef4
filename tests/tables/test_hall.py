import asyncio
import sqlite3
from contextlib import closing
from functools import partial
from itertools import pairwise
from unittest.mock import Mock

import pytest

from seeno.tables import log, playing, seating, steward
from seeno.tables.errors import ConflictError, NotFoundError, TooManyError
from seeno.tables.room import now_ms, replay_rows
from tests.support.tables import finish, key, lobby, running_hall, soon, started, store

DAY_MS = 86_400_000


@pytest.fixture
def db(tmp_path):
    return tmp_path / "seeno.db"


def move(room, name, card, step=0):
    return room.run(partial(playing.move, key=key(name), step=step, move=card, attempt=None))


def stored_codes(db):
    with closing(sqlite3.connect(db)) as connection:
        return {code for (code,) in connection.execute("SELECT code FROM entries")}


def test_picks_of_one_instant_share_one_commit_and_nothing_shows_before_it(db):
    store(db, started("geier", list("ABCDEF")))

    async def scenario():
        async with running_hall(db) as hall:
            room = await hall.find("TABLE")
            moves = asyncio.gather(*(move(room, name, 5) for name in "ABCDEF"))
            await asyncio.sleep(0)
            assert not any(seat["picked"] for seat in room.show(None)["seats"])
            await moves
            assert (hall.journal.commits, room.table.state.step) == (1, 1)

    asyncio.run(scenario())


def test_a_repeat_is_not_acknowledged_before_the_move_that_it_repeats_is_stored(db):
    store(db, started("geier"))

    async def scenario():
        async with running_hall(db) as hall:
            room = await hall.find("TABLE")
            first = asyncio.create_task(move(room, "Aki", 5))
            await asyncio.sleep(0)
            await move(room, "Aki", 5)
            assert room.table.picks[0].move == 5
            await first

    asyncio.run(scenario())


def test_of_two_processes_the_slower_reads_the_log_and_decides_again(db):
    store(db, started("geier"))

    async def scenario():
        async with running_hall(db) as one, running_hall(db) as other:
            here, there = await one.find("TABLE"), await other.find("TABLE")
            await move(here, "Aki", 5)
            await move(there, "Ben", 6)
            assert there.table.played == ({0: 5, 1: 6},)
            with pytest.raises(ConflictError):
                await move(here, "Aki", 7)

    asyncio.run(scenario())


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = '{' WHERE code = 'HURT' AND number = 3",
        """UPDATE entries SET body = '{"do": "new"}' WHERE code = 'HURT' AND number = 3""",
        "UPDATE entries SET body = CAST(x'ff' AS TEXT) WHERE code = 'HURT' AND number = 3",
        "DELETE FROM entries WHERE code = 'HURT' AND number = 2",
        "DELETE FROM entries WHERE code = 'HURT' AND number = 0",
    ],
)
def test_one_damaged_table_does_not_stop_the_others(db, damage):
    store(db, started("geier", code="HURT"), started("geier"))
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(damage)

    async def scenario():
        async with running_hall(db) as hall:
            with pytest.raises(ConflictError, match="damaged"):
                await hall.find("HURT")
            await move(await hall.find("TABLE"), "Aki", 5)

    asyncio.run(scenario())
    assert stored_codes(db) == {"HURT", "TABLE"}


def test_a_table_that_cannot_be_shown_does_not_hold_up_its_commit(db):
    store(db, started("geier", code="HURT"), started("geier"))

    async def scenario():
        async with running_hall(db) as hall:
            rooms = [await hall.find(code) for code in ("HURT", "TABLE")]
            broken = Mock(key=None, send=Mock(side_effect=TypeError))
            rooms[0].audience.watchers.append(broken)
            await asyncio.wait_for(asyncio.gather(*(move(room, "Aki", 5) for room in rooms)), 30)
            assert all(room.table.picks for room in rooms)
            broken.close.assert_called_once()

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("keep_days", "kept"),
    [
        (None, {"FRESH", "TOUCHED", "PAUSED", "OVER", "RECENT"}),
        (30, {"FRESH", "TOUCHED", "RECENT"}),
    ],
)
def test_abandoned_lobbies_expire_and_games_only_under_a_retention_setting(db, keep_days, kept):
    now = now_ms()
    long_ago = now - 40 * DAY_MS
    touched = lobby(code="TOUCHED", at=long_ago)
    touched.at = now
    touched.add("settings", clock=30)
    store(
        db,
        lobby(code="STALE", at=now - 2 * DAY_MS),
        lobby(code="FRESH", at=now),
        touched,
        started(code="PAUSED", at=long_ago),
        finish(started("geier", code="OVER", at=long_ago)),
        finish(started("geier", code="RECENT", at=now - 20 * DAY_MS)),
    )

    async def scenario():
        async with running_hall(db, keep_days) as hall:
            await hall.expire()
            with pytest.raises(NotFoundError):
                await hall.find("STALE")

    asyncio.run(scenario())
    assert stored_codes(db) == kept


def test_a_full_hall_refuses_a_table_until_an_idle_one_can_make_way(db):
    store(db, started(code="ONE"), started(code="TWO"))

    async def scenario():
        async with running_hall(db, tables=1) as hall:
            room = await hall.find("ONE")
            with pytest.raises(TooManyError):
                await hall.find("TWO")
            room.used_at -= 60
            assert [await hall.find("TWO")] == hall.rooms

    asyncio.run(scenario())


def test_bots_alone_keep_the_screens_pace_and_rest_while_nobody_looks(db, monkeypatch):
    monkeypatch.setattr(steward, "RETURN_SECONDS", 0)
    monkeypatch.setattr(log, "STEP_MS", 500)
    monkeypatch.setattr(log, "EVENT_MS", 0)
    change = started("geier", ["Aki"], bots=["easy"], at=now_ms() - log.STEP_MS)
    seating.leave(change, key("Aki"), ())
    store(db, change)

    async def scenario():
        async with running_hall(db) as hall:
            room = await hall.find("TABLE")
            await asyncio.sleep(0.3)
            assert room.table.waiting == [0, 1]
            room.visit(None)
            await soon(lambda: len(room.table.played) >= 2)
            return replay_rows("TABLE", None, await hall.store.read("TABLE"))

    entries = asyncio.run(scenario())
    for before, entry in pairwise(entries):
        if entry.body["do"] == "pick":
            assert entry.at >= before.table.ready_at - 1  # Milliseconds are rounded down.


def test_a_clock_that_ran_out_while_the_server_was_down_allows_time_to_reconnect(db, monkeypatch):
    monkeypatch.setattr(steward, "RESTART_GRACE_SECONDS", 0.5)
    store(db, started("geier", clock=1))

    async def scenario():
        async with running_hall(db) as hall:
            room = await hall.find("TABLE")
            await move(room, "Aki", 5)
            await soon(lambda: room.table.played)
            assert [seat.covered for seat in room.table.seats] == [False, True]

    asyncio.run(scenario())
