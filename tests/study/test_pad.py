import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from seeno.application.pads import decoded, encoded
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.study.pad.entries import MOST_ENTRIES, Pad, SetupChange, Splice, StaleEditError
from seeno.study.pad.showing import record, show
from tests.support.games import names, random_game
from tests.support.pads import checked, entries_of, entry, splice
from tests.support.released import FIXTURES


def pad_of(game, entries, players=2, **rules):
    return checked(
        Pad, game=game, setup={"players": names(players), "rules": rules}, entries=entries
    )


def lines(shown):
    return [line for played in shown["rounds"] for line in played["lines"]]


def statuses(shown):
    return [line["status"] for line in lines(shown)]


def causes(shown):
    return [line["say"][0]["key"] for line in lines(shown) if line["status"] == "misfit"]


def geier_turns(*turns):
    return [entry("deal"), *(entry("turn", prize=p, cards=cards) for p, *cards in turns)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("nimmt", 5, {}),
        ("nimmt", 3, {"both_ends": True, "deck": "tactics", "rounds": 2}),
        ("geier", 2, {"rounds": 2}),
        ("geier", 6, {"no_taker": "discard"}),
    ],
)
def test_a_game_followed_turn_by_turn_yields_its_full_record(game, players, rules, seed):
    state = random_game(game, players, rules, seed)
    expected = write_record(state)
    for played in expected["rounds"]:
        played.pop("hands", None)
    pad = pad_of(game, entries_of(expected), players, **rules)
    shown = show(pad, keeper=True)
    assert record(pad, keeper=True) == expected
    assert (shown["totals"], shown["ended"], shown["flagged"]) == (list(state.scores), True, 0)
    assert shown["result"]["winners"] == list(state.outcome.winners)


def test_the_pad_counts_bullheads_shows_the_distance_and_calls_the_end():
    rounds = [entry("taken", taken=[[55, 10, 3], []]), entry("scores", scores=[50, 4])]
    shown = show(pad_of("nimmt", rounds), keeper=True)
    assert (shown["totals"], shown["to_end"], shown["result"]) == ([61, 4], [5, 62], None)
    pad = pad_of("nimmt", [*rounds, entry("scores", scores=[5, 0])])
    assert show(pad, keeper=True)["result"]["winners"] == [1]
    assert replay(record(pad, keeper=True)).summary()["scores"] == [66, 4]


def test_prizes_show_their_plus_sum_minus_sum_and_total():
    shown = show(pad_of("geier", [entry("taken", taken=[[10, -3, 2, -1], [5]])]), keeper=True)
    assert (shown["plus"], shown["minus"], shown["totals"]) == ([12, 5], [-4, 0], [8, 5])


def test_a_round_still_being_played_counts_but_ends_nothing():
    pad = pad_of("geier", [entry("taken", taken=[[5], [2, 3]], open=True)])
    shown = show(pad, keeper=True)
    assert (shown["totals"], shown["ended"], shown["result"]) == ([5, 5], False, None)
    assert (shown["unconfirmed"], record(pad, keeper=True)["rounds"]) == ([], [])


def test_a_correction_recomputes_what_follows():
    entries = geier_turns((6, 4, 5), (-2, 1, 9))
    assert show(pad_of("geier", entries), keeper=True)["totals"] == [-2, 6]
    entries[1]["cards"] = [5, 5]
    shown = show(pad_of("geier", entries), keeper=True)
    assert (shown["totals"], shown["unconfirmed"]) == ([0, 4], ["carry_over"])


def test_later_entries_that_no_longer_fit_are_kept_and_flagged():
    entries = geier_turns((6, 7, 5), (2, 1, 9), (3, 7, 2), (4, 8, 3))
    pad = pad_of("geier", entries)
    shown = show(pad, keeper=True)
    assert statuses(shown) == ["ok", "ok", "ok", "misfit", "waiting"]
    assert (causes(shown), shown["flagged"]) == (["rules.already_played"], 1)
    assert lines(shown)[-1]["entry"]["cards"] == [8, 3]
    assert len(record(pad, keeper=True)["rounds"][0]["turns"]) == 2


def test_rounds_after_a_broken_one_still_count_but_nobody_has_won_yet():
    entries = [
        entry("deal", start=[10, 20, 30, 40]),
        entry("turn", cards=[1, 50], take=[0]),
        entry("taken", taken=[[5], [5]]),
        entry("scores", scores=[70, 2]),
    ]
    shown = show(pad_of("nimmt", entries), keeper=True)
    assert (shown["totals"], shown["flagged"], shown["result"]) == ([73, 2], 2, None)
    assert shown["rounds"][0]["gap"]["params"] == {"n": 1, "turns": 10}


def test_a_round_after_the_end_is_flagged_and_the_result_stands():
    entries = [entry("scores", scores=[66, 9]), entry("scores", scores=[0, 80])]
    shown = show(pad_of("nimmt", entries), keeper=True)
    assert (causes(shown), shown["result"]["winners"]) == (["rules.game_over"], [1])


def test_a_turn_that_needs_a_row_says_whose_choice_it_is():
    entries = [entry("deal", start=[10, 20, 30, 40]), entry("turn", cards=[50, 1])]
    line = lines(show(pad_of("nimmt", entries), keeper=True))[-1]
    assert (line["status"], line["chooser"], line["rows"][0]["bullheads"]) == ("misfit", 1, 3)


START = entry("deal", start=[10, 20, 30, 40])


@pytest.mark.parametrize(
    ("game", "entries", "cause"),
    [
        ("nimmt", [entry("taken", taken=[[7], [7]])], "rules.taken_twice"),
        ("nimmt", [entry("taken", taken=[[105], []])], "rules.no_such_card"),
        ("nimmt", [entry("taken", taken=[[1]])], "rules.one_each"),
        ("nimmt", [entry("scores", scores=[100, 72])], "rules.too_many_bullheads"),
        ("nimmt", [entry("scores", scores=[-3, 0])], "rules.negative_bullheads"),
        ("nimmt", [entry("deal", start=[1, 2, 3])], "rules.row_count"),
        ("nimmt", [entry("turn", cards=[1, 2])], "pad.no_round"),
        ("nimmt", [START, entry("turn", cards=[50, 50])], "rules.same_card"),
        ("nimmt", [START, entry("turn", cards=[50, 20])], "rules.on_table"),
        ("nimmt", [START, *[entry("turn", cards=[50, 51])] * 2], "rules.already_played"),
        ("nimmt", [START, entry("turn", cards=[50, 51], take=[1])], "rules.needless_take"),
        ("nimmt", [START, entry("turn", cards=[50, 1], take=[4])], "rules.no_such_row"),
        ("nimmt", [START, entry("turn", cards=[50, 51], prize=3)], "pad.other_game"),
        ("geier", [START], "pad.other_game"),
        ("geier", [entry("taken", taken=[[-2], [-2]])], "rules.taken_twice"),
        ("geier", geier_turns((6, 1, 2), (6, 3, 4)), "rules.prize_twice"),
        ("geier", geier_turns((0, 1, 2)), "rules.no_such_prize"),
        ("geier", geier_turns((None, 1, 2)), "pad.other_game"),
        ("geier", geier_turns((6, 1, 2, 3)), "rules.one_each"),
    ],
)
def test_what_cannot_be_is_caught(game, entries, cause):
    assert causes(show(pad_of(game, entries), keeper=True)) == [cause]


def test_a_sixteenth_turn_is_one_too_many():
    entries = entries_of(write_record(random_game("geier", 2)))
    shown = show(pad_of("geier", [*entries, entry("turn", prize=1, cards=[1, 2])]), keeper=True)
    assert causes(shown) == ["pad.surplus_turn"]


def test_followers_see_only_the_latest_numbers_while_used_cards_are_hidden():
    entries = geier_turns((6, 4, 5), (-2, 1, 9))
    hidden = pad_of("geier", entries)
    first, latest = lines(show(hidden, keeper=False))[1:]
    assert (first["entry"]["cards"], first["say"], latest["entry"]["cards"]) == ([], [], [1, 9])
    with pytest.raises(SeenoError, match="hidden"):
        record(hidden, keeper=False)
    opened = pad_of("geier", entries, used_cards="open")
    assert show(opened, keeper=False) == show(opened, keeper=True)


FIRST, SECOND = entry("scores", scores=[1, 2]), entry("scores", scores=[3, 4])


def test_edits_to_different_entries_do_not_get_in_each_others_way():
    pad = pad_of("nimmt", [FIRST])
    pad = pad.edited(checked(Splice, **splice(was=[FIRST], now=[{**FIRST, "scores": [9, 9]}])))
    pad = pad.edited(checked(Splice, **splice(now=[SECOND], after=FIRST["id"])))
    assert [written.scores for written in pad.entries] == [(9, 9), (3, 4)]


def test_an_edit_sent_again_changes_nothing_even_after_a_later_one():
    adding = checked(Splice, **splice(now=[FIRST]))
    pad = pad_of("nimmt", []).edited(adding).edited(checked(Splice, **splice(was=[FIRST])))
    assert pad.edited(adding).entries == ()


@pytest.mark.parametrize(
    "edit",
    [
        splice(now=[entry("scores", scores=[0, 0])], after=FIRST["id"]),
        splice(now=[entry("scores", scores=[0, 0])]),
        splice(was=[{**FIRST, "scores": [7, 7]}], now=[FIRST]),
        splice(was=[entry("scores", scores=[1, 2])]),
        splice(now=[FIRST], after=SECOND["id"]),
    ],
)
def test_an_edit_never_overwrites_or_doubles_what_it_did_not_see(edit):
    with pytest.raises(StaleEditError):
        pad_of("nimmt", [FIRST, SECOND]).edited(checked(Splice, **edit))


def test_names_and_rules_can_change_but_not_the_number_of_players():
    pad = pad_of("nimmt", [FIRST])
    new = {"players": ["Aki", "Ben"], "rules": {"end_score": 2}}
    changed = pad.edited(checked(SetupChange, **splice(old=pad.setup, new=new)))
    assert show(changed, keeper=True)["result"]["winners"] == [0]
    with pytest.raises(StaleEditError):
        changed.edited(checked(SetupChange, **splice(old=pad.setup, new=new)))
    with pytest.raises(SeenoError, match="number of players"):
        pad.edited(checked(SetupChange, **splice(old=pad.setup, new={"players": names(3)})))


def test_a_full_pad_refuses_more():
    full = [entry("scores", scores=[0, 0]) for _ in range(MOST_ENTRIES)]
    with pytest.raises(SeenoError, match="start a new one"):
        pad_of("nimmt", full).edited(checked(Splice, **splice(now=[FIRST], after=full[-1]["id"])))


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_however_entries_are_muddled_all_are_kept_and_the_record_is_sound(game):
    rng = Random(1)
    whole = entries_of(write_record(random_game(game, 3, {"rounds": 2})))
    strays = [entry("scores", scores=[9, 3, 0]), entry("taken", taken=[[1], [2], []], open=True)]
    for _ in range(60):
        entries = list(whole)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(entries))
            entries[at : at + rng.randint(0, 2)] = rng.sample(whole + strays, rng.randint(0, 2))
        pad = pad_of(game, entries, 3, rounds=2)
        shown, summary = show(pad, keeper=True), replay(record(pad, keeper=True)).summary()
        assert [line["entry"]["id"] for line in lines(shown)] == [e["id"] for e in entries]
        assert summary["finished"] == (shown["result"] is not None)
        if not shown["flagged"] and not entries[-1].get("open"):
            assert summary["scores"] == shown["totals"]


def test_a_tie_kept_by_totals_has_no_winner_until_the_cards_are_named():
    rules = {"edition": "amigo", "final_tie": "best_prize"}
    pad = pad_of("geier", [entry("scores", scores=[14, 14, 12])], players=3, **rules)
    assert (show(pad, True)["result"]["winners"], show(pad, True)["ask_best_of"]) == ([], [0, 1])
    summary = replay(record(pad, True)).summary()
    assert (summary["winners"], summary["undecided"]) == ([], [0, 1])

    named = replace(pad.setup, best_prizes=(7, 9, None))
    pad = pad.edited(checked(SetupChange, id="k", old=pad.setup, new=named))
    assert show(pad, True)["result"]["winners"] == [1]
    assert replay(record(pad, True)).summary()["winners"] == [1]
    assert pad.again().setup.best_prizes == ()


def test_a_pad_stored_by_the_first_release_opens_whole():
    body = (
        '{"game":"geier","setup":{"players":["Aki","Ben"],"rules":{"edition":"mobius","rounds":2,'
        '"no_taker":"carry","zero_pot":"highest","final_tie":"exclude","used_cards":"hidden"},'
        '"confirmed":[]},"entries":[{"id":"a","kind":"taken","taken":[[8],[-2]],"open":false},'
        '{"id":"b","kind":"deal","start":[]},'
        '{"id":"c","kind":"turn","cards":[4,5],"prize":6,"take":[]}],"edits":["k1"]}'
    )
    shown = show(decoded(body), True)
    assert shown["totals"] == [8, 4]
    assert [line["entry"] for line in lines(shown)] == json.loads(body)["entries"]


def test_each_released_pad_takes_an_edit_of_what_a_page_was_shown():
    database = FIXTURES / "version-1-answers" / "seeno.db"
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        bodies = [body for (body,) in connection.execute("SELECT body FROM pads")]
    assert bodies
    for body in bodies:
        pad = decoded(body)
        assert decoded(encoded(pad)) == pad
        shown = show(pad, keeper=True)
        written = [line["entry"] for line in lines(shown)]
        assert written == json.loads(body).get("entries", [])
        pad = pad.edited(checked(SetupChange, id="same", old=shown["setup"], new=shown["setup"]))
        pad = pad.edited(checked(Splice, id="clear", was=written))
        assert decoded(encoded(pad)).entries == ()
