import asyncio
import json

import psutil
import pytest

from seeno.records.game import Game
from seeno.rules import make_rules
from seeno.tables import botpool, playing, thinking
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


def notices(room):
    return [notice["say"]["key"] for notice in room.table.notices]


async def warm(hall, room):
    await soon(lambda: hall.bots.prepare(room.table, room.table.seats[1]))


def test_easy_answers_while_a_worker_is_cold_late_or_dead_and_the_worker_is_replaced(folder):
    (folder / "compiling").touch()

    async def scenario():
        async with running_hall(folder / "db", bot_think_ms=1) as hall:
            room = await hall.find("TABLE")
            await play_turn(room)
            assert (hall.bots.stood_in > 0, told(folder)) == (True, [])
            assert notices(room) == ["notice.bot_cold"]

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
            assert notices(room) == ["notice.bot_cold", "notice.bot_ready"]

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
            answers = await asyncio.gather(*(hall.bots.move(*asked) for _ in range(15)))
            assert [answer.excuse for answer in answers] == [None] * 10 + ["bot_busy"] * 5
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
