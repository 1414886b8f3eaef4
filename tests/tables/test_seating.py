import sys

import pytest
import regex

from seeno.application.tables import Sender, playing, seating, setup
from seeno.errors import SeenoError
from seeno.tables import codes, names
from seeno.tables.limits import Limits
from seeno.tables.log import CLAIMS_KEPT, TOKENS_PER_SEAT, first_table
from tests.support.tables import finish, key, lobby, pick, sender, shown, sit, started

THREE = ("Aki", "Ben", "Cho")


def refused(code, command, *arguments):
    with pytest.raises(SeenoError) as caught:
        command(*arguments)
    assert caught.value.code == code


@pytest.mark.parametrize(
    "name", ["あき", "محمد", "👨‍👩‍👧‍👦" * 24, "🇯🇵" * 24, "<b>x</b>", "=1+1", "山田　太郎", "x" * 24]
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert names.clean_name(f" {name}\n", 24) == name


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", "name_empty"),
        ("\u3000\u200b\u3164", "name_empty"),
        ("x" * 25, "name_too_long"),
        ("e" + "\u0301" * 40, "name_too_long"),
        ("a\nb", "name_unprintable"),
        ("a\0", "name_unprintable"),
        ("\u202eikA", "name_unprintable"),
    ],
)
def test_a_name_that_cannot_be_shown_is_refused(name, code):
    refused(code, names.clean_name, name, 24)


@pytest.mark.parametrize("twin", ["aki", "ＡＫＩ", "A\u200bki"])
def test_a_name_that_looks_like_another_is_taken(twin):
    refused("name_taken", sit, lobby(), twin)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_full_table_of_bots_has_a_name_for_each(language):
    change = lobby(names=["Mochi"])
    for _ in range(9):
        seating.add_bot(change, sender("Mochi", language=language), "easy")
    assert len({seat.name for seat in change.table.seats}) == 10
    refused("table_full", sit, change, "Late")


def test_codes_have_no_characters_that_are_mistaken_for_each_other():
    assert not set(codes.ALPHABET) & set("0O1IL2Z5S8B")
    assert set(codes.new_code(200)) <= set(codes.ALPHABET)


def test_seats_shift_in_the_lobby_and_ids_do_not():
    change = lobby(names=THREE)
    seating.remove(change, sender("Aki"), 2)
    assert [(seat.id, seat.name) for seat in change.table.seats] == [(1, "Aki"), (3, "Cho")]
    assert shown(change, "Cho")["you"]["seat"] == 1
    refused("bad_token", change.table.check_known, key("Ben"))


def test_a_lobby_that_everyone_left_belongs_to_the_next_to_come():
    change = lobby(names=["Aki"])
    seating.leave(change, sender("Aki"))
    sit(change, "Ben")
    assert shown(change, "Ben")["you"]["host"]


def test_a_leaving_host_is_succeeded_by_someone_who_is_there():
    change = started(names=THREE)
    seating.leave(change, sender("Aki", online={1, 3}))
    assert change.table.hosts == (3,)


def test_a_tv_shares_its_powers_with_the_first_person_only():
    change = lobby(tv=True)
    assert [shown(change, who)["you"]["host"] for who in ("TV", "Aki", "Ben")] == [1, 1, 0]
    playing.start(change, sender("Aki"))
    assert shown(change, "TV")["view"] is None
    refused("no_seat", playing.move, change, sender("TV"), 0, 1, None)
    seating.leave(change, sender("TV", online={2}))
    assert change.table.hosts == (2,)


def test_rules_for_fewer_players_than_are_seated_are_refused():
    change = lobby("geier", list("ABCDEF"))
    options = {"edition": "amigo"}
    refused("too_many_seated", setup.configure, change, sender("A"), options)


@pytest.mark.parametrize("options", [{"rounds": 101}, {"end_score": 1001}])
def test_a_game_longer_than_the_limit_is_refused(options):
    with pytest.raises(SeenoError):
        setup.opening("nimmt", options, None, Limits())


def test_hints_are_on_by_default_only_when_alone_with_bots():
    change = lobby(names=["Aki"], bots=["easy"])
    assert change.table.hints_allowed
    sit(change, "Ben")
    assert not change.table.hints_allowed
    setup.configure(change, sender("Aki"), settings={"hints": True})
    assert change.table.hints_allowed


def test_a_removed_player_cannot_be_handed_the_table_or_the_seat():
    change = started(names=THREE)
    seating.remove(change, sender("Aki"), 2)
    refused("was_removed", seating.hand_over, change, sender("Aki"), 2)
    refused("was_removed", seating.cover, change, sender("Aki"), 2, False)
    refused("wrong_recovery", seating.recover, change, Sender(None), "Ben-CODE")


def test_a_claim_ends_with_its_seat():
    change = lobby(names=THREE)
    claimant = codes.digest(seating.claim(change, Sender(None), 1)["token"])
    seating.leave(change, sender("Ben"))
    assert change.table.claims[claimant].denied
    assert shown(change)["claims"] == []


def test_claims_and_tokens_cannot_pile_up():
    change = started()
    for _ in range(60):
        seating.claim(change, Sender(None), 0)
        seating.recover(change, Sender(None), "ben code")
    assert len(change.table.claims) == CLAIMS_KEPT
    assert len(change.table.tokens) == 1 + TOKENS_PER_SEAT


def test_a_rematch_drops_whoever_was_removed_and_does_not_wait_for_whoever_left():
    change = started("geier", (*THREE, "Dai"))
    pick(change, "Aki")
    seating.remove(change, sender("Aki"), 2)
    seating.leave(change, sender("Cho"))
    seating.cover(change, sender("Dai"), 4, True)
    table = first_table("AGAIN", setup.rematch_opening(finish(change).table, online={1, 4}))
    seats = [(seat.name, seat.covered) for seat in table.seats]
    assert seats == [("Aki", False), ("Cho", True), ("Dai", False)]


def test_a_name_is_blank_to_us_exactly_when_unicode_says_so():
    blank = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")
    points = map(chr, range(sys.maxunicode + 1))
    assert [p for p in points if bool(blank.match(p)) != bool(names._IGNORABLE.match(p))] == []
