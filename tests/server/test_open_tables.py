import asyncio
import sqlite3
from contextlib import closing
from functools import partial
from itertools import pairwise
from unittest.mock import Mock

import pytest

from seeno.application.tables import playing, seating
from seeno.server import scheduler
from seeno.server.live_table import now_ms, replay_rows
from seeno.tables import log
from seeno.tables.errors import ConflictError, NotFoundError, TooManyError
from tests.support.tables import finish, lobby, running_tables, sender, soon, started, store

DAY_MS = 86_400_000


@pytest.fixture
def db(tmp_path):
    return tmp_path / "seeno.db"


def move(live_table, name, card, step=0):
    return live_table.run(
        partial(playing.move, sender=sender(name), step=step, move=card, attempt=None)
    )


def stored_codes(db):
    with closing(sqlite3.connect(db)) as connection:
        return {code for (code,) in connection.execute("SELECT code FROM entries")}


def test_picks_of_one_instant_share_one_commit_and_nothing_shows_before_it(db):
    store(db, started("geier", list("ABCDEF")))

    async def scenario():
        async with running_tables(db) as open_tables:
            live_table = await open_tables.find("TABLE")
            moves = asyncio.gather(*(move(live_table, name, 5) for name in "ABCDEF"))
            await asyncio.sleep(0)
            assert not any(seat["picked"] for seat in live_table.show(None)["seats"])
            await moves
            assert (open_tables.journal.commits, live_table.table.state.step) == (1, 1)

    asyncio.run(scenario())


def test_a_repeat_is_not_acknowledged_before_the_move_that_it_repeats_is_stored(db):
    store(db, started("geier"))

    async def scenario():
        async with running_tables(db) as open_tables:
            live_table = await open_tables.find("TABLE")
            first = asyncio.create_task(move(live_table, "Aki", 5))
            await asyncio.sleep(0)
            await move(live_table, "Aki", 5)
            assert live_table.table.picks[0].move == 5
            await first

    asyncio.run(scenario())


def test_of_two_processes_the_slower_reads_the_log_and_decides_again(db):
    store(db, started("geier"))

    async def scenario():
        async with running_tables(db) as one, running_tables(db) as other:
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
        async with running_tables(db) as open_tables:
            with pytest.raises(ConflictError, match="damaged"):
                await open_tables.find("HURT")
            await move(await open_tables.find("TABLE"), "Aki", 5)

    asyncio.run(scenario())
    assert stored_codes(db) == {"HURT", "TABLE"}


def test_a_table_that_cannot_be_shown_does_not_hold_up_its_commit(db):
    store(db, started("geier", code="HURT"), started("geier"))

    async def scenario():
        async with running_tables(db) as open_tables:
            live_tables = [await open_tables.find(code) for code in ("HURT", "TABLE")]
            broken = Mock(key=None, send=Mock(side_effect=TypeError))
            live_tables[0].watchers.sockets.append(broken)
            await asyncio.wait_for(
                asyncio.gather(*(move(live_table, "Aki", 5) for live_table in live_tables)), 30
            )
            assert all(live_table.table.picks for live_table in live_tables)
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
    touched.add({"do": "settings", "clock": 30})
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
        async with running_tables(db, keep_days) as open_tables:
            await open_tables.expire()
            with pytest.raises(NotFoundError):
                await open_tables.find("STALE")

    asyncio.run(scenario())
    assert stored_codes(db) == kept


def test_a_full_server_refuses_a_table_until_an_idle_one_can_make_way(db):
    store(db, started(code="ONE"), started(code="TWO"))

    async def scenario():
        async with running_tables(db, tables=1) as open_tables:
            live_table = await open_tables.find("ONE")
            with pytest.raises(TooManyError):
                await open_tables.find("TWO")
            live_table.used_at -= 60
            assert [await open_tables.find("TWO")] == open_tables.live_tables

    asyncio.run(scenario())


def test_bots_alone_keep_the_screens_pace_and_rest_while_nobody_looks(db, monkeypatch):
    monkeypatch.setattr(scheduler, "RETURN_SECONDS", 0)
    monkeypatch.setattr(log, "STEP_MS", 500)
    monkeypatch.setattr(log, "EVENT_MS", 0)
    change = started("geier", ["Aki"], bots=["easy"], at=now_ms() - log.STEP_MS)
    seating.leave(change, sender("Aki"))
    store(db, change)

    async def scenario():
        async with running_tables(db) as open_tables:
            live_table = await open_tables.find("TABLE")
            await asyncio.sleep(0.3)
            assert live_table.table.waiting == [0, 1]
            live_table.visit(None)
            await soon(lambda: len(live_table.table.played) >= 2)
            return replay_rows("TABLE", None, await open_tables.store.read("TABLE"))

    entries = asyncio.run(scenario())
    for before, entry in pairwise(entries):
        if entry.body["do"] == "pick":
            assert entry.at >= before.table.ready_at - 1  # Milliseconds are rounded down.


def test_a_clock_that_ran_out_while_the_server_was_down_allows_time_to_reconnect(db, monkeypatch):
    monkeypatch.setattr(scheduler, "RESTART_GRACE_SECONDS", 0.5)
    store(db, started("geier", clock=1))

    async def scenario():
        async with running_tables(db) as open_tables:
            live_table = await open_tables.find("TABLE")
            await move(live_table, "Aki", 5)
            await soon(lambda: live_table.table.played)
            assert [seat.covered for seat in live_table.table.seats] == [False, True]

    asyncio.run(scenario())
