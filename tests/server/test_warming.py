import asyncio
import os
import time
from functools import partial

import pytest

from seeno.server import botpool
from seeno.server.workers import Worker, WorkerLostError
from tests.support import thinking as stand_in
from tests.support.tables import lobby, running_tables, soon, started, store


def test_a_bot_thinks_on_while_its_worker_compiles_for_a_new_lobby(tmp_path, monkeypatch):
    monkeypatch.setenv("THINKING", str(tmp_path))
    monkeypatch.setattr(botpool, "thinking", stand_in)
    running = started("geier", ["Aki"], bots=["expert"]).table
    new = lobby("nimmt", ["Aki"], bots=["hard"], code="NEW").table
    store(tmp_path / "db", started())

    async def scenario():
        async with running_tables(
            tmp_path / "db", bot_workers=1, bot_think_ms=10_000
        ) as open_tables:
            await soon(lambda: open_tables.bots.prepare(running, running.seats[1]))
            (tmp_path / "compiling").touch()
            for _ in range(3):
                assert not open_tables.bots.prepare(new, new.seats[1])
                answer = await open_tables.bots.move(
                    running, running.seats[1], running.state.view(1)
                )
                assert answer == (15, None)
            (tmp_path / "compiling").unlink()
            await soon(lambda: open_tables.bots.prepare(new, new.seats[1]))

    asyncio.run(scenario())


def test_work_in_the_background_that_fails_dies_or_hangs_is_reported():
    async def scenario():
        worker = Worker(0)
        try:
            with pytest.raises(ValueError, match="invalid literal"):
                await worker.call_in_background(partial(int, "x"), 60)
            with pytest.raises(WorkerLostError):
                await worker.call_in_background(partial(os._exit, 1), 60)
            with pytest.raises(WorkerLostError):
                await worker.call_in_background(partial(time.sleep, 600), 0.5)
            assert worker.losses == 2
        finally:
            worker.stop()

    asyncio.run(scenario())
