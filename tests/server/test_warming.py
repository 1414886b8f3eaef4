import asyncio
import os
import time
from functools import partial
from itertools import product
from unittest.mock import AsyncMock, Mock

import psutil
import pytest

from seeno.rules import GAMES
from seeno.server import botpool, warming
from seeno.server.workers import Worker, WorkerLostError
from tests.support import thinking as stand_in
from tests.support.server import Server, eventually
from tests.support.tables import lobby, running_tables, soon, started, store


def test_a_bot_thinks_on_while_its_worker_compiles_for_a_new_lobby(tmp_path, monkeypatch):
    monkeypatch.setenv("THINKING", str(tmp_path))
    monkeypatch.setattr(botpool, "thinking", stand_in)
    running = started("geier", ["Aki"], bots=["expert"]).table
    new = lobby("nimmt", ["Aki"], bots=["expert"], code="NEW").table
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


def test_a_launch_compiles_at_the_lowest_priority_and_leaves_no_process_behind(tmp_path):
    env = {"SEENO_NO_WARM_UP": "0", "NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": ""}
    with Server(tmp_path, env=env) as server:
        children = psutil.Process(server.process.pid).children
        eventually(lambda: any(child.nice() == 19 for child in children()))
        started_by_it = children()
        server.kill()
    eventually(lambda: all(map(has_ended, started_by_it)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_launchs_compiler_covers_expert_and_coach_in_both_games_and_then_ends(monkeypatch):
    compiler = Mock(call=AsyncMock())
    monkeypatch.setattr(warming, "Worker", Mock(return_value=compiler))
    asyncio.run(warming.fill_kernel_cache())
    steps = [call.args[0] for call in compiler.call.call_args_list]
    assert {(step.func.__name__, step.args[0]) for step in steps} == set(
        product(("warm_up", "warm_up_coach"), GAMES)
    )
    compiler.stop.assert_called_once()
