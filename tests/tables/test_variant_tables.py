from random import Random

import pytest

from seeno.application.guide import prospects
from seeno.application.tables import playing, seating, setup
from seeno.errors import SeenoError
from seeno.records.history import history
from seeno.records.replay import replay
from seeno.rules import make_rules
from seeno.server.watchers import Watcher, Watchers
from seeno.tables import snapshot
from seeno.tables.log import Change
from seeno.text import Message
from tests.support.tables import finish, key, lobby, pick, sender, shown, sit, started
from tests.support.variants_of_rules import NIMMT_OPTIONS

TOURNAMENT = {"deck": "tactics", "draft": True, "tournament": True}
THREE = ("Aki", "Ben", "Cho")
# The marker starts beside the 10, so the first row takes even cards only.
DEAL = {
    "start": [10, 30, 50, 70],
    "hands": [[5, 11, 12, 29, 31, 33, 35, 37, 39, 41], list(range(80, 90))],
}


def refusal(command, *arguments, **options):
    with pytest.raises(SeenoError) as caught:
        command(*arguments, **options)
    return caught.value.code


def draft(change):
    while change.table.state.ask == "draft":
        pick(change, change.table.seats[change.table.waiting[0]].name)
    return change


def test_a_tournament_seats_five_at_most():
    change = lobby(names=list("ABCDE"), **TOURNAMENT)
    assert shown(change)["seat_limit"] == [2, 5]
    assert refusal(sit, change, "F") == "table_full"
    six = lobby(names=list("ABCDEF"))
    assert refusal(setup.configure, six, sender("A"), TOURNAMENT) == "too_many_seated"


def test_a_tournament_has_a_round_for_each_who_is_seated_at_the_start():
    change = lobby(names=(*THREE, "Dai"), **TOURNAMENT)
    seating.leave(change, sender("Dai"))
    assert shown(change)["rules"]["rounds"] is None
    playing.start(change, sender("Aki"))
    assert shown(change)["rules"]["rounds"] == 3
    table = shown(finish(change))
    assert len(table["board"]["past_rounds"]) == 3
    assert [sum(row) for row in table["result"]["by_hand"]] == table["result"]["scores"]


@pytest.mark.parametrize("rounds", [1, 6])
def test_rounds_that_no_tournament_can_have_are_refused_at_once(rounds):
    assert refusal(lobby, **TOURNAMENT, rounds=rounds) == "rounds_are_fixed"


def test_rounds_that_do_not_suit_the_lobby_refuse_the_start_and_leave_it_a_lobby():
    change = lobby(names=THREE, **TOURNAMENT, rounds=2)
    before = change.table
    assert refusal(playing.start, change, sender("Aki")) == "rounds_are_fixed"
    assert change.table is before


@pytest.mark.parametrize("rounds", [None, 2])
def test_the_rematch_of_a_tournament_takes_another_number_of_people(rounds):
    over = finish(started(**TOURNAMENT, rounds=rounds)).table
    again = Change.opening("AGAIN", setup.rematch_opening(over, {1, 2}), 0)
    sit(again, "Cho")
    playing.start(again, sender("Aki"))
    assert shown(again)["rules"]["rounds"] == 3


def test_the_rematch_of_any_other_game_keeps_its_rounds():
    assert setup.rematch_opening(finish(started(rounds=1)).table, ())["rules"]["rounds"] == 1


def test_the_hands_pass_on_by_themselves_and_the_clock_waits_for_the_rounds_result():
    change = draft(started(**TOURNAMENT, clock=10))
    hands = [shown(change, name)["view"]["hand"] for name in ("Aki", "Ben")]
    while change.table.state.round == 0:
        pick(change, change.table.seats[change.table.waiting[0]].name)
    table = shown(change, "Aki")
    assert (table["view"]["ask"], table["view"]["hand"]) == ("card", hands[1])
    assert table["clock"]["starts_in_ms"] == 1500 + 900 * len(table["last"]["events"]) + 3000


def test_the_clock_waits_while_a_card_passes_the_marked_row_and_the_marker_moves():
    change = started(deal=DEAL, clock=10, even_odd=True)
    pick(change, "Aki", 11)
    pick(change, "Ben", 80)
    asked = shown(change)
    assert [event["type"] for event in asked["last"]["events"]][1:] == ["passed_row", "must_choose"]
    assert asked["clock"]["starts_in_ms"] == 1500 + 900 + 1300 + 900
    pick(change, "Aki", 3)
    taken = shown(change)
    assert [event["type"] for event in taken["last"]["events"]][3:5] == ["took_row", "marker_moved"]
    assert taken["clock"]["starts_in_ms"] == 1500 + 900 + 1300 + 900


@pytest.mark.parametrize(
    ("options", "card", "row", "begins"),
    [
        ({}, 11, 0, "11 would go after 10 in row 1."),
        ({}, 5, None, "5 is lower than the end of every row"),
        ({"both_ends": True}, 29, 1, "29 would go before 30 in row 2."),
        ({"even_odd": True}, 12, 0, "12 would go after 10 in row 1."),
        ({"even_odd": True}, 31, 1, "31 would go after 30 in row 2."),
        ({"even_odd": True}, 11, None, "Row 1 is marked “Even only”. 11 fits in no row"),
        ({"even_odd": True}, 5, None, "5 is lower than the end of every row"),
    ],
)
def test_the_guide_says_what_a_card_would_do_under_the_rules_in_force(options, card, row, begins):
    view = shown(started(deal=DEAL, **options), "Aki")["view"]
    prospect = prospects(view)["cards"][str(card)]
    assert prospect["row"] == row
    assert english(prospect["say"]).startswith(begins)


def english(sentence):
    params = {
        name: english(value) if isinstance(value, dict) else value
        for name, value in sentence["params"].items()
    }
    return Message(sentence["key"], **params).render("en")


def all_that_others_get(options, world):
    """Ben picks differently in each world, and unless the hands lie open he holds other cards."""
    rules = make_rules("nimmt", options)
    if rules.dealing.open_hands:
        change = draft(started(names=THREE, **options))
    else:
        deck = list(rules.cards(3))
        rest = Random(world).sample(deck[14:], 20)
        deal = {"start": deck[:4], "hands": [deck[4:14], sorted(rest[:10]), sorted(rest[10:])]}
        change = started(names=THREE, deal=deal, **options)
    sent, watchers = [], Watchers()
    watchers.sockets += [Watcher(who, sent.append, lambda: None) for who in (key("Aki"), None)]
    before, known = change.table, len(change.entries)
    for card in shown(change, "Ben")["view"]["hand"][:world]:
        pick(change, "Ben", card)
    watchers.push(before, change.entries[known:], 0)
    for name, seat in (("Aki", 0), (None, None)):
        record = snapshot.record(change.table, seat)
        sent += [shown(change, name), record, history(replay(record), seat)]
    return [*sent, prospects(shown(change, "Aki")["view"])], shown(change, "Ben")["picked"]


@pytest.mark.parametrize("options", NIMMT_OPTIONS, ids=str)
def test_no_variant_lets_a_hidden_hand_or_a_sealed_pick_reach_anyone_else(options):
    (one, bens_in_one), (other, bens_in_other) = (all_that_others_get(options, w) for w in (1, 4))
    assert one == other
    assert bens_in_one != bens_in_other
