import asyncio
import json
import os
import time

import psutil
import pytest

from seeno.errors import SeenoError
from seeno.records.game import Game
from seeno.rules import make_rules
from seeno.tables import botpool, playing, thinking
from seeno.tables.errors import TooManyError
from seeno.tables.limits import Limits
from seeno.tables.workers import Jobs
from tests.support import thinking as stand_in
from tests.support.tables import key, running_hall, soon, started, store


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("THINKING", str(tmp_path))
    monkeypatch.setattr(botpool, "thinking", stand_in)
    store(tmp_path / "db", started("geier", ["Aki"], bots=["expert"]))
    return tmp_path


def told(folder):
    lines = (folder / "told").read_text().splitlines() if (folder / "told").exists() else []
    return [json.loads(line) for line in lines]


async def play_turn(room):
    """Answers with whether the bot played its highest card, as the worker always does."""
    state = room.table.state
    await room.run(lambda c: playing.move(c, key("Aki"), state.step, state.legal(0)[0], None))
    await soon(lambda: room.table.state.step > state.step)
    return room.table.played[-1][1] == state.legal(1)[-1]


async def warm(hall, room):
    await soon(lambda: hall.bots.prepare(room.table, room.table.seats[1]))


def test_easy_answers_while_a_worker_is_cold_late_or_dead_and_the_worker_is_replaced(folder):
    (folder / "compiling").touch()

    async def scenario():
        async with running_hall(folder / "db", bot_think_ms=1) as hall:
            room = await hall.find("TABLE")
            await play_turn(room)
            assert (hall.bots.stood_in > 0, told(folder)) == (True, [])

            (folder / "compiling").unlink()
            await warm(hall, room)
            await play_turn(room)
            assert await play_turn(room)

            await soon(lambda: room.table.picks)
            (folder / "stuck").touch()
            stood_in = hall.bots.stood_in
            await play_turn(room)
            await play_turn(room)
            assert hall.bots.stood_in > stood_in
            asked = hall.bots.queued
            await play_turn(room)
            assert hall.bots.queued == asked == 1

            lost = told(folder)[-1]["pid"]
            psutil.Process(lost).kill()
            (folder / "stuck").unlink()
            await soon(lambda: hall.bots.losses == 1)
            await warm(hall, room)
            await play_turn(room)
            assert await play_turn(room)
            assert told(folder)[-1]["pid"] != lost

    asyncio.run(scenario())


def test_a_bot_hears_how_the_game_ended_and_is_the_same_bot_in_the_rematch(folder):
    async def scenario():
        async with running_hall(folder / "db", bot_workers=3) as hall:
            room = await hall.find("TABLE")
            await warm(hall, room)
            while room.table.status == "playing":
                await play_turn(room)
            again = await hall.find(await hall.rematch(room, key("Aki")))
            await again.run(lambda change: playing.start(change, key("Aki")))
            await soon(lambda: again.table.picks)

    asyncio.run(scenario())
    assert told(folder)[-2]["finished"]
    assert len({(line["pid"], line["identity"]) for line in told(folder)}) == 1


def test_oversubscribed_bots_think_less_and_past_the_queue_easy_answers(folder):
    async def scenario():
        async with running_hall(folder / "db", bot_queue=10, bot_think_ms=1000) as hall:
            room = await hall.find("TABLE")
            await warm(hall, room)
            await soon(lambda: room.table.picks)
            table, stood_in = room.table, hall.bots.stood_in
            asked = (table, table.seats[1], table.state.view(1))
            await hall.bots.move(*asked)
            await asyncio.gather(*(hall.bots.move(*asked) for _ in range(15)))
            assert hall.bots.stood_in - stood_in == 5

    asyncio.run(scenario())
    assert [line["think_ms"] for line in told(folder)[-11:]] == [1000] + [100] * 10


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_a_worker_keeps_a_bounded_number_of_bots(game):
    thinking.warm_up(game, make_rules(game).to_json(), 3, "easy")
    view = Game(game, ["Aki", "Ben"]).view(0)
    for seat in range(thinking.BOTS_KEPT + 5):
        assert thinking.think(f"TABLE/{seat}", "easy", view, 1) in view["legal"]
    assert len(thinking._bots) == thinking.BOTS_KEPT


def test_jobs_run_elsewhere_at_low_priority_and_are_bounded_in_number_and_time():
    async def scenario():
        jobs = Jobs(Limits(job_workers=1, job_queue=2, job_seconds=60))
        try:
            first = await jobs.run(os.getpid)
            if os.name == "posix":
                assert psutil.Process(first).nice() == min(psutil.Process().nice() + 15, 19)
            with pytest.raises(SeenoError, match="chess"):
                await jobs.run(make_rules, "chess")
            three = [jobs.run(time.sleep, 0.01) for _ in range(3)]
            *done, refused = await asyncio.gather(*three, return_exceptions=True)
            assert (done, refused.code) == ([None, None], "too_busy")
            with pytest.raises(TooManyError, match="did not finish"):
                await jobs.run(os._exit, 1)
            assert await jobs.run(os.getpid) != first
        finally:
            jobs.stop()
        jobs = Jobs(Limits(job_seconds=1))
        with pytest.raises(TooManyError, match="did not finish"):
            await jobs.run(time.sleep, 600)
        await soon(lambda: not any("spawn" in "".join(p.cmdline()) for p in alive()))

    def alive():
        return [child for child in psutil.Process().children() if child.status() != "zombie"]

    asyncio.run(scenario())
