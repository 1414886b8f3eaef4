import json

import pytest

from seeno.application.tables import playing, seating
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.server.live_table import replay_rows
from seeno.server.store import Row
from seeno.tables import snapshot
from seeno.tables.errors import ConflictError
from tests.support.tables import finish, pick, sender, shown, started
from tests.support.variants_of_rules import NIMMT_OPTIONS, lasting

DEAL = {"start": [50, 60, 70, 80], "hands": [[*range(1, 10), 51], list(range(91, 101))]}
VARIANTS = [*(("nimmt", lasting(2, rules)) for rules in NIMMT_OPTIONS), ("geier", {"rounds": 2})]


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_a_log_and_a_record_both_replay_to_the_same_game(game, rules):
    change = finish(started(game, ("Aki", "Ben"), bots=["easy"], **rules))
    rows = [Row(n, entry.at, json.dumps(entry.body)) for n, entry in enumerate(change.entries)]
    assert replay_rows("TABLE", None, rows)[-1].table == change.table
    assert replay(snapshot.record(change.table, None)).state.scores == change.table.state.scores


def test_a_late_retry_does_not_undo_a_newer_pick():
    change = started("geier")
    pick(change, "Aki", 3, attempt=2)
    pick(change, "Aki", 9, attempt=1)
    assert shown(change, "Aki")["picked"] == 3
    pick(change, "Aki", 4)
    pick(change, "Aki", 9, attempt=1)
    assert shown(change, "Aki")["picked"] == 4


def test_a_repeated_move_adds_nothing_to_the_log():
    change = started("geier")
    pick(change, "Aki", 3, attempt=1)
    before = change.table
    pick(change, "Aki", 3, attempt=1)
    assert change.table is before


def test_a_row_choice_adds_its_events_to_the_scene_of_the_reveal():
    change = started(deal=DEAL)
    pick(change, "Aki", 1)
    pick(change, "Ben", 91)
    assert (shown(change, "Aki")["view"]["ask"], shown(change, "Ben")["view"]["ask"]) == (
        "row",
        None,
    )
    pick(change, "Aki", 2)
    last = shown(change)["last"]
    assert last["before"]["step"] == 0
    assert [e["type"] for e in last["events"]] == ["revealed", "must_choose", "took_row", "placed"]


def test_the_clock_starts_after_the_animation():
    change = started(deal=DEAL, clock=20)
    change.at = 10_000
    pick(change, "Aki", 51)
    pick(change, "Ben", 91)
    showing = 1500 + 3 * 900
    clock = {"starts_in_ms": showing, "left_ms": showing + 20_000, "total_ms": 20_000}
    assert shown(change)["clock"] == clock


def test_a_time_out_covers_only_those_who_have_not_picked_and_only_once():
    change = started("geier", clock=10)
    pick(change, "Aki")
    change.at = change.table.deadline - 1
    playing.time_out(change)
    assert not any(seat.covered for seat in change.table.seats)
    change.at += 1
    playing.time_out(change)
    playing.time_out(change)
    assert [seat.covered for seat in change.table.seats] == [False, True]
    assert len(change.table.notices) == 1


def test_whoever_returns_to_a_resting_table_gets_a_whole_clock():
    change = started("geier", ["Aki"], bots=["easy"], clock=10)
    seating.leave(change, sender("Aki"))
    assert shown(change)["clock"] is None
    change.at = 3_600_000
    seating.cover(change, sender("Aki"), 1, False)
    assert shown(change)["clock"]["left_ms"] == 10_000


def test_a_bot_never_replaces_a_pick_nor_moves_for_someone_who_is_back():
    change = started("geier", ("Aki", "Ben", "Cho"))
    pick(change, "Aki", 7)
    seating.cover(change, sender("Aki"), 1, True)
    playing.bot_move(change, 0, 0, 1)
    playing.bot_move(change, 1, 0, 1)
    assert {seat: made.move for seat, made in change.table.picks.items()} == {0: 7}


def test_a_note_is_private_until_shared_and_cannot_be_rewritten_after_the_reveal():
    change = started("geier")
    playing.write_note(change, sender("Aki"), 0, 0, guess=[None, 15], text="bold")
    note = {"seat": 0, "shared": False, "guess": [None, 15], "text": "bold"}
    assert shown(change, "Aki")["you"]["note"] == note
    pick(change, "Aki")
    pick(change, "Ben")

    def notes(seat):
        return snapshot.record(change.table, seat)["rounds"][0]["turns"][0].get("notes")

    assert (notes(0), notes(1), notes(None)) == ([note], None, None)
    with pytest.raises(ConflictError):
        playing.write_note(change, sender("Aki"), 0, 0, guess=[None, 1])
    playing.write_note(change, sender("Aki"), 0, 0, shared=True)
    assert notes(1) == [note | {"shared": True}]


def test_a_guess_needs_an_entry_for_each_seat():
    with pytest.raises(SeenoError, match="each of the 2 players"):
        playing.write_note(started("geier"), sender("Aki"), 0, 0, guess=[1])


def test_the_record_tells_which_moves_a_bot_made_for_a_person():
    change = started("geier", ["Aki", "Ben"])
    for step in range(3):
        change.add({"do": "cover", "id": change.table.seats[1].id, "why": "covered"})
        playing.bot_move(change, 1, step, step + 1)
        if step == 1:
            pick(change, "Ben", 2)  # Back in time, and with the same card.
        pick(change, "Aki")
    record = snapshot.record(change.table, None)
    assert record["covered"] == [[], [0, 2]]
    assert replay(record).record()["covered"] == [[], [0, 2]]
    record["rounds"][0]["turns"].pop()
    assert replay(record).record()["covered"] == [[], [0]]
    assert "covered" not in snapshot.record(finish(started(bots=["easy"])).table, None)
