"""A pad on which players come and go, and one that counts down."""

import pytest

from seeno.application import pads
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.study.pad.entries import SetupChange, Splice
from seeno.study.pad.reckoning import reckon
from seeno.study.pad.showing import record, show
from tests.study.test_pad import causes, geier_turns, lines, pad_of
from tests.support.games import random_game
from tests.support.pads import checked, entries_of, entry, splice


def scores(*by_seat):
    return entry("scores", scores=by_seat)


def edited(pad, shape=Splice, **edit):
    stored = pads.StoredPad("CODE", "key", 0, pads.encoded(pad))
    return pads.preview(stored, checked(shape, **splice(**edit)), 20).pad()


def refusal(pad, shape=Splice, **edit):
    with pytest.raises(SeenoError) as caught:
        edited(pad, shape, **edit)
    return caught.value.code


def evening():
    return [
        scores(20, 2, 9),
        entry("join", name="Dai", score=10),
        entry("leave", seat=1),
        entry("taken", taken=[[55], None, [], [10]]),
        scores(39, None, 11, 14),
    ]


def test_the_totals_the_result_the_record_and_the_next_game_follow_the_players():
    pad = pad_of("nimmt", evening(), 3)
    shown, played = show(pad, keeper=False), replay(record(pad, keeper=True))
    assert (shown["totals"], shown["playing"], shown["flagged"]) == ([66, 2, 20, 27], [0, 2, 3], 0)
    assert shown["result"]["winners"] == played.summary()["winners"] == [2]
    assert played.state.scores == reckon(pad).sound.scores == (66, 2, 20, 27)
    assert lines(shown)[1]["usual_starts"] == {"average": 10, "last": 20}
    again = pad.again(reckon(pad).latest.playing)
    assert again.players == (pad.players[0], pad.players[2], "Dai")


def test_a_correction_keeps_an_agreed_score_and_moves_an_own_total():
    first, *rest = evening()
    pad = pad_of("nimmt", [first, *rest[:3], entry("return", seat=1), scores(1, 1, 1, 1)], 3)
    pad = edited(pad, was=[first], now=[{**first, "scores": [20, 30, 9]}])
    assert show(pad, keeper=True)["totals"] == [28, 31, 10, 14]


def test_a_correction_that_ends_the_game_sooner_leaves_the_newcomer_out_of_it():
    pad = pad_of("nimmt", [scores(70, 2, 9), *evening()[1:]], 3)
    assert causes(show(pad, keeper=True)) == ["rules.game_over"] * 4
    assert (reckon(pad).sound.places, record(pad, keeper=True)["version"]) == ((3, 1, 2), 1)


def test_rounds_that_no_longer_fit_their_players_are_kept_and_flagged():
    written = evening()
    without_leave = edited(pad_of("nimmt", written, 3), was=[written[2]])
    assert causes(show(without_leave, keeper=True)) == ["rules.nothing_for"] * 2
    without_join = edited(pad_of("nimmt", written, 3), was=[written[1]])
    assert causes(show(without_join, keeper=True)) == ["rules.one_each"] * 2


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_a_round_with_an_empty_seat_is_followed_turn_by_turn_and_recorded_by_its_cards(game):
    two, three = (random_game(game, count, {"rounds": 1}, 1) for count in (2, 3))
    first, second = entries_of(write_record(two)), entries_of(write_record(three))
    for turn in first[1:]:
        turn["cards"] = [None, *turn["cards"]]
    second[1]["notes"] = [{"seat": 0, "text": "back"}]
    written = [entry("leave", seat=0), *first, entry("return", seat=0, score=5), *second]
    pad = pad_of(game, written, 3, rounds=2)
    kept = record(pad, keeper=True)
    assert kept["rounds"][0]["taken"] == [None, *map(list, two.rounds[0].taken)]
    assert kept["rounds"][1]["turns"][0]["notes"][0]["text"] == "back"
    totals = [a + b for a, b in zip((5, *two.scores), three.scores, strict=True)]
    assert show(pad, keeper=True)["totals"] == replay(kept).summary()["scores"] == totals


def test_a_row_is_asked_of_the_right_seat_and_used_cards_stay_hidden():
    low = [entry("deal", start=[10, 20, 30, 40]), entry("turn", cards=[None, 50, 3])]
    shown = show(pad_of("nimmt", [entry("leave", seat=0), *low], 3), keeper=True)
    assert lines(shown)[-1]["chooser"] == 2
    pad = pad_of(
        "geier", [entry("leave", seat=0), *geier_turns((6, None, 1, 2), (7, None, 4, 3))], 3
    )
    shown = show(pad, keeper=False)
    assert [line["entry"]["cards"] for line in lines(shown)[2:]] == [[], [None, 4, 3]]
    assert (shown["totals"], record(pad, keeper=False)["rounds"]) == ([0, 7, 6], [])


def test_a_newcomer_needs_a_name_of_their_own_and_keeps_their_seat():
    pad, dai = pad_of("nimmt", []), entry("join", name=" Dai ")
    joined = edited(pad, now=[dai, entry("join", name="Eri")])
    assert joined.players[2:] == ("Dai", "Eri")
    assert edited(edited(pad, now=[dai]), was=[dai]).players == pad.players
    assert refusal(joined, was=[dai]) == "joined_later"
    assert refusal(joined, was=[dai], now=[{**dai, "name": "eri"}]) == "same_name"
    old = joined.setup.to_json()
    assert (
        refusal(joined, SetupChange, old=old, new={**old, "players": ["A", "Dai"]}) == "same_name"
    )
    tactics = {**old, "rules": {"deck": "tactics"}}
    assert refusal(joined, SetupChange, old=old, new=tactics) == "players_fixed"


def test_counting_down_changes_only_how_the_game_is_shown():
    pad = pad_of("nimmt", evening(), 3, end_score=60)
    old = pad.setup.to_json()
    down = edited(pad, SetupChange, old=old, new={**old, "counts_down": True})
    assert [show(one, keeper=True)["count_down_from"] for one in (pad, down)] == [None, 60]
    assert record(down, keeper=True) == record(pad, keeper=True)
    assert down.again().setup.counts_down
    assert "counts_down" not in pads.encoded(pad)
