"""The processes of the owner's own bots: how many there are, and when they end."""

import asyncio
from contextlib import contextmanager

from seeno.application.tables import playing, seating
from seeno.arena import seated
from seeno.arena.handed_in import entrant_at
from seeno.server import own_bots
from seeno.server.own_bots import OwnBot, OwnBots
from seeno.tables.limits import Limits
from tests.support import tables
from tests.support.own_bots import alive, seen, spy
from tests.support.server import eventually


@contextmanager
def offering(file, **limits):
    pool = OwnBots([OwnBot("robo", entrant_at(file), ("geier",))], Limits(**limits))
    try:
        yield pool
    finally:
        pool.stop()
    assert not alive(file.parent)


def game(code, name="Aki"):
    change = tables.lobby("geier", [name], code=code)
    seating.add_bot(change, tables.sender(name, own_bots={"robo": ["geier"]}), "robo")
    playing.start(change, tables.sender(name))
    return change


def move(pool, change):
    return asyncio.run(pool.move(change.table, change.table.seats[1], 1))


def test_past_the_limit_a_table_gets_a_process_only_when_another_can_spare_it(
    tmp_path, monkeypatch, caplog
):
    first, second, third = game("A"), game("B"), game("C")
    with offering(spy(tmp_path / "robo.py"), own_bot_processes=1) as pool:
        assert [move(pool, table) for table in (first, second, first)] == [15, "bot_busy", 15]
        table = tables.finish(first).table
        pool.game_over(table, table.seats[1], table.state.view(1))
        eventually(lambda: move(pool, second) == 15)
        assert move(pool, third) == "bot_busy"
        monkeypatch.setattr(own_bots, "CROWDED_IDLE_SECONDS", 0)
        assert move(pool, third) == 15
        assert (len(seen(tmp_path)), len(alive(tmp_path))) == (3, 1)
    assert caplog.messages == ["own bots are at their limit"]


def test_an_idle_process_ends_and_the_next_move_starts_another(tmp_path):
    with offering(spy(tmp_path / "robo.py"), own_bot_idle_seconds=0) as pool:
        assert move(pool, game("A")) == 15
        pool.end_idle()
        eventually(lambda: not alive(tmp_path))
        assert move(pool, game("A")) == 15


def test_a_hung_bot_holds_up_no_other_table_and_ends_with_the_server(tmp_path):
    file = spy(tmp_path / "robo.py", "if 'Slow' in view['players']: time.sleep(600)")

    async def play(pool):
        slow, other = game("A", "Slow").table, game("B").table
        hung = asyncio.create_task(pool.move(slow, slow.seats[1], 1))
        await tables.soon(lambda: seen(tmp_path))
        return await pool.move(other, other.seats[1], 1), hung.done()

    with offering(file, own_bot_seconds=600) as pool:
        assert asyncio.run(play(pool)) == (15, False)


def test_a_bot_that_keeps_hanging_sits_out_until_the_next_game(tmp_path, monkeypatch):
    monkeypatch.setattr(seated, "LOADING_FACTOR", 300)
    monkeypatch.setattr("seeno.arena.players.START_UP_FACTOR", 1)
    change = game("A")
    with offering(spy(tmp_path / "robo.py", "time.sleep(600)"), own_bot_seconds=0.5) as pool:
        assert [move(pool, change) for _ in range(5)] == ["own_failed"] * 5
        assert len(seen(tmp_path)) == 2
        table = tables.finish(change).table
        pool.game_over(table, table.seats[1], table.state.view(1))
        move(pool, game("A"))
        assert len(seen(tmp_path)) == 3


def test_each_reason_for_a_stand_in_is_announced_once_in_a_game():
    change = game("A")
    for excuse in ("bot_busy", "own_failed", None, "own_failed", "own_absent"):
        state = change.table.state
        playing.bot_move(change, 1, state.step, state.legal(1)[0], excuse)
        assert tables.shown(change)["seats"][1].get("stand_in_level") == (excuse and "easy")
        tables.pick(change, "Aki")
    told = [notice["say"]["key"] for notice in change.table.notices]
    assert told == ["notice.bot_busy", "notice.own_failed", "notice.own_absent"]
