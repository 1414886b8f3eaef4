import asyncio
import json
import os
from unittest.mock import Mock

import psutil
import pytest

from seeno.application.tables import playing
from seeno.records.game import Game
from seeno.rules import make_rules
from seeno.server import botpool, thinking
from tests.support import thinking as stand_in
from tests.support.tables import key, running_tables, sender, soon, started, store


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("THINKING", str(tmp_path))
    monkeypatch.setattr(botpool, "thinking", stand_in)
    store(tmp_path / "db", started("geier", ["Aki"], bots=["expert"]))
    return tmp_path


def told(folder, level=None):
    lines = (folder / "told").read_text().splitlines() if (folder / "told").exists() else []
    return [said for said in map(json.loads, lines) if level in (None, said.get("level"))]


async def play_turn(live_table):
    """Answers with whether the bot played its highest card, as the worker always does."""
    state = live_table.table.state
    await live_table.run(
        lambda c: playing.move(c, sender("Aki"), state.step, state.legal(0)[0], None)
    )
    await soon(lambda: live_table.table.state.step > state.step)
    return live_table.table.played[-1][1] == state.legal(1)[-1]


def notices(live_table):
    return [notice["say"]["key"] for notice in live_table.table.notices]


async def warm(open_tables, live_table):
    await soon(lambda: open_tables.bots.prepare(live_table.table, live_table.table.seats[1]))


def test_hard_answers_while_experts_worker_is_cold_late_or_dead_and_the_worker_is_replaced(folder):
    (folder / "compiling").touch()

    async def scenario():
        async with running_tables(folder / "db", bot_think_ms=1) as open_tables:
            live_table = await open_tables.find("TABLE")
            await play_turn(live_table)
            assert {line["level"] for line in told(folder)} == {"hard"}
            assert notices(live_table) == ["notice.expert_cold"]
            assert live_table.show(None)["seats"][1]["stand_in_level"] == "hard"

            (folder / "compiling").unlink()
            await warm(open_tables, live_table)
            await play_turn(live_table)
            assert await play_turn(live_table)

            await soon(lambda: live_table.table.picks)
            (folder / "stuck expert").touch()
            stood_in = open_tables.bots.stood_in
            await play_turn(live_table)
            await play_turn(live_table)
            assert open_tables.bots.stood_in > stood_in
            asked = len(told(folder, "expert"))
            await play_turn(live_table)
            await soon(lambda: live_table.table.picks)
            assert (open_tables.bots.queued, len(told(folder, "expert"))) == (1, asked)

            lost = told(folder, "expert")[-1]["pid"]
            psutil.Process(lost).kill()
            (folder / "stuck expert").unlink()
            await soon(lambda: open_tables.bots.losses == 1)
            await warm(open_tables, live_table)
            await play_turn(live_table)
            assert await play_turn(live_table)
            assert told(folder, "expert")[-1]["pid"] != lost
            assert notices(live_table) == ["notice.expert_cold", "notice.bot_ready"]

    asyncio.run(scenario())


def test_a_bot_hears_how_the_game_ended_and_is_the_same_bot_in_the_rematch(folder):
    async def scenario():
        async with running_tables(folder / "db", bot_workers=3) as open_tables:
            live_table = await open_tables.find("TABLE")
            await warm(open_tables, live_table)
            while live_table.table.status == "playing":
                await play_turn(live_table)
            again = await open_tables.find(await open_tables.rematch(live_table, key("Aki")))
            await again.run(lambda change: playing.start(change, sender("Aki")))
            await soon(lambda: again.table.picks)

    asyncio.run(scenario())
    pid = told(folder, "expert")[0]["pid"]
    heard = [line for line in told(folder) if line["pid"] == pid]
    assert heard[-2]["finished"]
    assert {(line["pid"], line["identity"]) for line in told(folder, "expert")} == {
        (pid, heard[-2]["identity"])
    }


def test_oversubscribed_bots_think_less_and_past_each_queue_a_lower_level_answers(folder):
    async def scenario():
        async with running_tables(folder / "db", bot_queue=10, bot_think_ms=1000) as open_tables:
            live_table = await open_tables.find("TABLE")
            await warm(open_tables, live_table)
            await soon(lambda: live_table.table.picks)
            table, stood_in = live_table.table, open_tables.bots.stood_in
            asked = (table, table.seats[1], table.state.view(1))
            await open_tables.bots.move(*asked)
            answers = await asyncio.gather(*(open_tables.bots.move(*asked) for _ in range(25)))
            excuses = [None] * 10 + ["expert_busy"] * 10 + ["bot_busy"] * 5
            assert [answer.excuse for answer in answers] == excuses
            assert [answer.move for answer in answers[:20]] == [15] * 10 + [1] * 10
            assert open_tables.bots.stood_in - stood_in == 15

    asyncio.run(scenario())
    assert [line["think_ms"] for line in told(folder, "expert")[-11:]] == [1000] + [100] * 10


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_plain_level_makes_its_own_first_move_while_the_expert_compiles(folder, level):
    (folder / "compiling").touch()
    table = started("geier", ["Aki"], bots=["expert", level]).table

    async def scenario():
        async with running_tables(folder / "db", bot_workers=1) as open_tables:
            assert not open_tables.bots.prepare(table, table.seats[1])
            assert await open_tables.bots.move(table, table.seats[2], table.state.view(2)) == (
                1,
                None,
            )

    asyncio.run(scenario())
    assert [(line["level"], line["pid"] == os.getpid()) for line in told(folder)] == [
        (level, False)
    ]


@pytest.mark.parametrize(
    ("game", "options", "turns"),
    [
        ("geier", {"rounds": 3}, 15),
        ("nimmt", {}, 10),
        ("nimmt", {"tournament": True, "draft": True, "deck": "tactics"}, 10),
    ],
)
def test_warming_up_plays_one_round_under_the_tables_own_rules(monkeypatch, game, options, turns):
    bot = Mock(move=Mock(side_effect=lambda view: view["legal"][0]))
    monkeypatch.setattr(thinking, "LevelBot", Mock(return_value=bot))
    thinking.warm_up(game, make_rules(game, options).to_json(), 4)
    views = [call.args[0] for call in bot.move.call_args_list]
    assert sum(view["ask"] == "card" for view in views) == turns
    bot.game_over.assert_called_once()


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_a_worker_keeps_a_bounded_number_of_bots(game):
    view = Game(game, ["Aki", "Ben"]).view(0)
    for seat in range(thinking.BOTS_KEPT + 5):
        assert thinking.think(f"TABLE/{seat}", "easy", view, 1) in view["legal"]
    assert len(thinking._bots) == thinking.BOTS_KEPT
