import asyncio
import tracemalloc
from unittest.mock import Mock

import pytest

from seeno.server import live_table
from seeno.server.store import PAGE_ROWS
from seeno.tables.errors import StorageError
from tests.support.growth import noted_game
from tests.support.tables import running_tables, started, store


@pytest.fixture
def db(tmp_path):
    return tmp_path / "seeno.db"


def test_a_tenth_of_the_longest_game_reopens_whole_in_a_tenth_of_50_mb(db):
    game = noted_game("geier", 6, rounds=10, text="🐮" * 500)
    store(db, game)

    async def scenario():
        async with running_tables(db) as open_tables:
            tracemalloc.start()
            try:
                return (await open_tables.find("TABLE")).table, tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    table, peak = asyncio.run(scenario())
    assert table == game.table
    assert len(table.notes) == 10 * 15 * 6
    assert peak < 5_000_000


@pytest.mark.parametrize("size", [PAGE_ROWS - 1, PAGE_ROWS, PAGE_ROWS + 1, 3 * PAGE_ROWS])
def test_a_log_is_read_to_its_end_wherever_a_page_ends(db, size):
    def lengthen(change):
        while change.table.size < size:
            change.add({"do": "settings", "hints": not change.table.hints})

    store(db, started("geier"))

    async def scenario():
        async with (
            running_tables(db) as one,
            running_tables(db) as behind,
            running_tables(db) as fresh,
        ):
            here, there = await one.find("TABLE"), await behind.find("TABLE")
            await here.run(lengthen)
            await there.catch_up()
            assert here.table.size == size
            assert here.table == there.table == (await fresh.find("TABLE")).table

    asyncio.run(scenario())


@pytest.mark.parametrize("where", ["apply", "Store.read"])
def test_running_out_of_memory_is_not_called_damage(db, where):
    store(db, started("geier"))

    async def scenario():
        async with running_tables(db) as open_tables:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(f"{live_table.__name__}.{where}", Mock(side_effect=MemoryError))
                with pytest.raises(StorageError, match="out of memory"):
                    await open_tables.find("TABLE")
            assert (await open_tables.find("TABLE")).table.status == "playing"

    asyncio.run(scenario())
