import pytest

from seeno.application.tables import Sender
from seeno.application.tables.commands import decide
from seeno.errors import SeenoError
from seeno.tables import codes
from seeno.tables.limits import Limits
from tests.support.tables import key, lobby, sender, shown, started


def react(change, who, reaction="wow"):
    """Answers with the refusal's code, if there is one."""
    try:
        decide(change, who, "reactions", {"reaction": reaction})
    except SeenoError as error:
        return error.code
    return None


def showing(change):
    return [(one["seat"], one["reaction"]) for one in shown(change)["reactions"]]


def test_each_seats_latest_reaction_shows_for_five_seconds():
    change = started()
    react(change, sender("Aki"))
    react(change, sender("Aki"), "laugh")
    change.at += 4000
    react(change, sender("Ben"), "oh_no")
    assert showing(change) == [(0, "laugh"), (1, "oh_no")]
    assert shown(change)["reactions"][1]["id"] == shown(change)["seq"]
    change.at += 1000
    assert showing(change) == [(1, "oh_no")]


def test_a_reaction_follows_its_seat_in_the_lobby():
    change = lobby()
    for name in ("Aki", "Ben"):
        react(change, sender(name))
    decide(change, sender("Aki"), "leave", {})
    assert showing(change) == [(0, "wow")]


def test_only_a_seat_may_react():
    change = started(tv=True)
    queued = decide(change, Sender(None), "queue", {"name": "Dai"})["token"]
    refusals = [react(change, Sender(who)) for who in (None, key("TV"), codes.digest(queued))]
    assert refusals == ["bad_token", "no_seat", "no_seat"]


def test_a_seat_sends_five_in_ten_seconds_whatever_the_others_do():
    change = started()
    assert [react(change, sender("Aki")) for _ in range(6)] == [None] * 5 + ["reacting_too_fast"]
    assert react(change, sender("Ben")) is None
    change.at += 10_000
    assert react(change, sender("Aki")) is None
    assert len(change.table.reactions) == 1


def test_reactions_run_out_by_themselves_and_use_up_no_other_change():
    change = started()
    limits = Limits(changes_per_table=change.table.size + 1, reactions_per_table=3)
    aki = sender("Aki", limits=limits)
    assert [react(change, aki) for _ in range(4)] == [None] * 3 + ["too_many_reactions"]
    decide(change, aki, "name", {"id": 1, "name": "Akiko"})
    with pytest.raises(SeenoError, match="limit of changes"):
        decide(change, aki, "name", {"id": 1, "name": "Aki"})
