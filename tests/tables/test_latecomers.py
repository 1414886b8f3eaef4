"""Taking over a bot's seat, waiting for the next game, and switching to the other one."""

import json

import pytest

from seeno.application.tables import Sender, playing, setup
from seeno.application.tables.commands import decide
from seeno.application.tables.local import table_after
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.tables import codes, snapshot
from seeno.tables.limits import Limits
from seeno.tables.log import Change
from tests.support.device import Tab
from tests.support.tables import finish, key, lobby, pick, sender, shown, started

EVERYONE = range(-100, 100)
AKI, STRANGER = sender("Aki", online=EVERYONE), Sender(None)


def do(change, who, command, **fields):
    return decide(change, who, command, fields)


def refusal(action, *arguments, **fields):
    with pytest.raises(SeenoError) as caught:
        action(*arguments, **fields)
    return caught.value.code


def holder(keys):
    return Sender(codes.digest(keys["token"]), online=EVERYONE)


def seen_by(change, who):
    return snapshot.whole(change.table, who.key, (), change.at)


def names(change):
    return [seat.name if seat.bot is None else seat.bot for seat in change.table.seats]


def approve(change, host=AKI):
    do(change, host, "claims/answer", id=shown(change)["claims"][0]["id"], approve=True)


def take_over(change, name="Dai", seat=1):
    keys = do(change, STRANGER, "claims", seat=seat, name=name)
    approve(change)
    return holder(keys)


def bot_plays(change, seat=1, excuse=None):
    state = change.table.state
    playing.bot_move(change, seat, state.step, state.legal(seat)[-1], excuse)


def wait(change, name):
    return holder(do(change, STRANGER, "queue", name=name))


def again(change, host=AKI, **fields):
    """The rematch's log, once this game is over."""
    opening, command = setup.new_rematch(finish(change).table, host, **fields)
    rematch = Change.opening("AGAIN", opening, change.at)
    setup.point_to_rematch(change, command(rematch), change.table.queue)
    return rematch


def reads_back(change):
    stored = [(entry.at, json.loads(json.dumps(entry.body))) for entry in change.entries]
    return table_after(None, change.table.code, stored) == change.table


def with_bots(game="geier", bots=1, **options):
    return started(game, ["Aki"], bots=["easy"] * bots, **options)


def test_a_bots_seat_becomes_the_askers_only_once_the_host_approves():
    change = with_bots()
    bot = change.table.seats[1]
    keys = do(change, STRANGER, "claims", seat=1, name=" Dai ")
    assert seen_by(change, holder(keys))["view"] is None
    assert shown(change)["claims"][0]["name"] == "Dai"
    assert refusal(do, change, STRANGER, "recover", recovery=keys["recovery"]) == "wrong_recovery"
    assert shown(change)["settings"]["hints"]
    approve(change)
    table = seen_by(change, holder(keys))
    assert (table["view"]["seat"], table["view"]["players"]) == (1, ["Aki", "Dai"])
    assert (table["seats"][1]["id"], table["seats"][1]["bot"]) == (bot.id, None)
    assert table["notices"][-1]["say"]["params"] == {"name": "Dai", "old": bot.name}
    assert not table["settings"]["hints"]
    assert do(change, STRANGER, "recover", recovery=keys["recovery"])["seat"] == 1
    assert reads_back(change)


@pytest.mark.parametrize(
    ("game", "rules"), [("geier", {}), ("nimmt", {"deck": "tactics", "draft": True, "rounds": 1})]
)
def test_the_bots_moves_are_covered_and_the_persons_are_not(game, rules):
    change = with_bots(game, **rules)
    while change.table.state.step < 4:
        if change.table.waiting[0] == 0:
            pick(change, "Aki")
        else:
            bot_plays(change)
    dai = take_over(change)
    while (table := change.table).status == "playing":
        seat = table.waiting[0]
        move = {"step": table.state.step, "move": table.state.legal(seat)[-seat]}
        do(change, (AKI, dai)[seat], "moves", **move)
    record = snapshot.record(change.table, 1)
    assert record["covered"] == [[], [0, 1, 2, 3] if game == "geier" else [1, 3]]
    assert replay(record).state.scores == change.table.state.scores


def test_a_face_down_pick_and_a_late_answer_of_the_bot_are_dropped():
    change = with_bots(clock=30)
    bot_plays(change, excuse="expert_cold")
    change.at += 29_000
    dai = take_over(change)
    bot_plays(change)
    pick(change, "Aki")
    table = seen_by(change, dai)
    assert (table["picked"], table["board"]["step"]) == (None, 0)
    assert not table["seats"][1]["stand_in"]
    assert table["clock"]["left_ms"] == 30_000


def test_an_asker_who_has_gone_is_covered_by_a_bot_that_needs_no_excuse():
    change = with_bots()
    do(change, STRANGER, "claims", seat=1, name="Dai")
    approve(change, sender("Aki"))
    bot_plays(change, excuse="expert_busy")
    seat = shown(change)["seats"][1]
    assert (seat["covered"], seat["picked"], seat["stand_in"]) == (True, True, False)


def test_of_two_who_ask_for_one_seat_the_second_is_denied():
    change = with_bots()
    _, eri = (do(change, STRANGER, "claims", seat=1, name=name) for name in ("Dai", "Eri"))
    second = shown(change)["claims"][1]["id"]
    approve(change)
    assert seen_by(change, holder(eri))["you"]["claim"] == "denied"
    assert refusal(do, change, AKI, "claims/answer", id=second, approve=True) == "no_such_claim"


def test_a_name_is_needed_for_a_bots_seat_and_ignored_for_a_persons():
    change = with_bots()
    assert refusal(do, change, STRANGER, "claims", seat=1) == "is_a_bot"
    assert refusal(do, change, STRANGER, "claims", seat=1, name=" ") == "name_empty"
    assert set(do(change, STRANGER, "claims", seat=0, name="Dai")) == {"token"}
    approve(change)
    assert names(change) == ["Aki", "easy"]


def test_a_name_that_sits_asks_or_waits_is_taken():
    change = with_bots(bots=2)
    do(change, STRANGER, "claims", seat=1, name="Dai")
    wait(change, "Eri")
    for name in ("dai", "ＥＲＩ", change.table.seats[1].name):
        assert refusal(do, change, STRANGER, "claims", seat=2, name=name) == "name_taken"
        assert refusal(wait, change, name) == "name_taken"
        assert refusal(do, change, AKI, "name", id=1, name=name) == "name_taken"
    assert do(change, STRANGER, "claims", seat=1, name="Dai")["token"]


def test_the_end_of_the_game_ends_requests_for_a_bots_seat():
    change = with_bots()
    dai = holder(do(change, STRANGER, "claims", seat=1, name="Dai"))
    rematch = again(change)
    assert seen_by(change, dai)["you"]["claim"] == "denied"
    assert refusal(do, change, STRANGER, "claims", seat=1, name="Eri") == "already_finished"
    assert refusal(rematch.table.check_known, dai.key) == "bad_token"


def test_a_person_starts_without_the_bots_wins_and_stays_through_rematches():
    opening = setup.rematch_opening(with_bots().table, EVERYONE)
    opening["seats"][1]["wins"] = 3
    change = Change.opening("SECOND", opening, 0)
    dai = take_over(change)
    assert shown(change)["tally"]["wins"] == [0, 0]
    do(change, dai, "player", key="d" * 16)
    do(change, AKI, "start")
    do(change, dai, "leave")
    rematch = again(change, game="nimmt")
    assert seen_by(rematch, dai)["you"]["seat"] == 1
    assert rematch.table.players == {2: codes.digest("d" * 16)}


def test_whoever_waits_is_seated_at_the_rematch_and_covered_if_away():
    change = with_bots()
    keys, eri = do(change, STRANGER, "queue", name="Dai"), wait(change, "Eri")
    assert shown(change)["queue"] == [{"id": 3, "name": "Dai"}, {"id": 4, "name": "Eri"}]
    assert seen_by(change, eri)["you"]["queued"]
    rematch = again(change, sender("Aki", online={1, 3}))
    seats = [(seat.id, seat.name, seat.covered) for seat in rematch.table.seats[2:]]
    assert seats == [(3, "Dai", False), (4, "Eri", True)]
    assert (seen_by(rematch, eri)["you"]["seat"], shown(rematch)["queue"]) == (3, [])
    assert do(rematch, STRANGER, "recover", recovery=keys["recovery"])["seat"] == 2
    assert reads_back(change)
    assert reads_back(rematch)


def test_whoever_waits_may_leave_or_be_turned_away_and_has_no_say():
    change = started("geier")
    dai, eri = wait(change, "Dai"), wait(change, "Eri")
    assert refusal(setup.check_rematch, finish(change).table, dai.key) == "no_seat"
    assert refusal(do, change, sender("Ben"), "remove", id=4) == "not_host"
    do(change, dai, "leave")
    do(change, AKI, "remove", id=4)
    for gone in (dai, eri):
        assert refusal(change.table.check_known, gone.key) == "bad_token"
    assert names(again(change)) == ["Aki", "Ben"]


def test_bots_make_way_and_whoever_is_left_over_gets_the_first_free_seat():
    change = started("geier", ["Aki", "Ben", "Cho", "Dai"], bots=["easy", "random"])
    *_, gen = (wait(change, name) for name in ("Eri", "Fumi", "Gen"))
    rematch = again(change)
    assert names(rematch) == ["Aki", "Ben", "Cho", "Dai", "Eri", "Fumi"]
    assert seen_by(rematch, gen)["you"]["queued"]
    do(rematch, sender("Ben"), "leave")
    assert seen_by(rematch, gen)["you"]["seat"] == 5


def test_only_as_many_bots_go_as_must():
    change = started("geier", ["Aki"], bots=["random", "easy", "easy", "easy", "normal"])
    wait(change, "Dai")
    assert names(again(change)) == ["Aki", "random", "easy", "easy", "easy", "Dai"]


def test_the_queue_has_a_limit_counts_a_repeat_once_and_moves_on_with_the_rematch():
    change = started("geier")
    twice = Sender(None, Limits(queue_per_table=1), idempotency_key="once")
    keys = do(change, twice, "queue", name="Dai")
    assert do(change, twice, "queue", name="Dai") == keys
    assert refusal(do, change, twice, "queue", name="Eri") == "queue_full"
    again(change)
    assert refusal(wait, change, "Eri") == "moved_on"
    assert refusal(do, change, holder(keys), "leave") == "moved_on"


def test_nobody_waits_in_a_lobby_that_has_room():
    change = lobby()
    dai = wait(change, "Dai")
    assert seen_by(change, dai)["you"]["seat"] == 2


def test_the_host_switches_the_game_with_the_people_the_clock_and_the_tally():
    change = started("nimmt", bots=["easy"] * 6, clock=30, rounds=1)
    assert refusal(again, change, sender("Ben"), game="geier") == "not_host"
    assert refusal(again, change, game="chess") == "unknown_game"
    wanted = {"rules": {"edition": "amigo"}, "confirmed": ["zero_pot"]}
    table = shown(again(change, game="geier", **wanted), "Ben")
    assert (table["game"], table["rules"]["edition"]) == ("geier", "amigo")
    assert (table["confirmed"], table["settings"]["clock"]) == (["zero_pot"], 30)
    assert (len(table["seats"]), table["you"]["seat"]) == (5, 1)
    assert table["tally"] == {"games": 1, "wins": shown(change)["tally"]["wins"][:5]}


def test_too_many_people_for_the_other_game_are_refused_and_nobody_is_dropped():
    people = ["Aki", *"BCDEFG"]
    change = started("nimmt", people, rounds=1)
    assert refusal(again, change, game="geier") == "too_many_people"
    assert change.table.next is None
    assert refusal(do, lobby("nimmt", people), AKI, "settings", game="geier") == "too_many_people"


def test_a_lobby_switches_and_a_game_in_play_does_not():
    change = lobby("geier", bots=["easy"] * 4)
    do(change, AKI, "settings", confirmed=["zero_pot"])
    dai = wait(change, "Dai")
    do(change, AKI, "settings", game="nimmt")
    do(change, AKI, "start")
    table = seen_by(change, dai)
    assert (table["view"]["game"], table["confirmed"], table["view"]["seat"]) == ("nimmt", [], 6)
    assert refusal(do, change, AKI, "settings", game="geier") == "already_started"
    assert reads_back(change)


def test_a_tv_switches_the_game_too():
    change = started("geier", tv=True)
    assert again(change, Sender(key("TV")), game="nimmt").table.game == "nimmt"


def test_the_pocket_site_switches_the_game():
    tab = Tab()
    seat = tab.start("geier")
    tab.play(seat)
    seat |= tab.ask("POST api/tables/{code}/rematch", {"game": "nimmt"}, **seat)
    tab.ask("POST api/tables/{code}/start", **seat)
    assert Tab(tab.rows).play(seat, moves=2)["view"]["game"] == "nimmt"
