"""Even/Odd and Tournament, a rule at a time. The conformance tests cover every variant."""

import pytest

from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.rules import make_rules, new_game
from seeno.rules.events import MarkerMoved, MustChoose, PassedRow, Placed
from tests.support.games import cases, names, random_game, random_steps
from tests.support.variants_of_rules import NIMMT_OPTIONS

EVEN_ODD = make_rules("nimmt", {"even_odd": True})
TOURNAMENT = {"deck": "tactics", "draft": True, "tournament": True}


def refusal(call, *arguments):
    with pytest.raises(SeenoError) as raised:
        call(*arguments)
    return raised.value.code


@pytest.mark.parametrize("case", cases("variants.jsonl"))
def test_every_shared_game_of_a_variant_replays_to_its_answer(case):
    summary = replay(case["record"]).summary()
    assert {key: summary[key] for key in case["expect"]} == case["expect"]


def test_the_marker_starts_beside_the_lowest_starting_card():
    state = new_game("nimmt", names(2), {"even_odd": True}).deal({"start": [37, 43, 12, 58]})
    assert state.view(0)["marker"] == 2
    assert [row.get("marker") for row in state.board()["rows"]] == [None, None, "even", None]


def test_the_marked_row_takes_a_card_that_is_even_as_its_last_one_is():
    rows = EVEN_ODD.rows([[12], [30], [43], [58]], marker=1)
    assert rows.place([32]).events == (Placed(0, 32, 1, "back", 30),)


def test_any_other_card_goes_to_the_nearest_of_the_other_rows():
    rows = EVEN_ODD.rows([[12], [30], [43], [58]], marker=1)
    assert rows.place([31]).events == (PassedRow(0, 31, 1, "even"), Placed(0, 31, 0, "back", 12))


def test_a_card_that_only_the_marked_row_suits_fits_nowhere():
    placing = EVEN_ODD.rows([[13], [30], [43], [58]], marker=0).place([14])
    assert placing.events == (PassedRow(0, 14, 0, "odd"), MustChoose(0, 14, "no_row_takes"))


@pytest.mark.parametrize(("taken", "marker", "word"), [(0, 1, "even"), (3, 3, "odd")])
def test_after_a_take_the_marker_moves_to_the_lowest_of_the_other_three_rows(taken, marker, word):
    placing = EVEN_ODD.rows([[12], [30], [43], [58]], marker=0).place([3], take=[taken])
    assert (placing.rows.marker, placing.events[-1]) == (marker, MarkerMoved(marker, word))


def test_a_sixth_card_moves_the_marker_too():
    rows = EVEN_ODD.rows([[12], [30], [43], [50, 51, 52, 53, 54]], marker=0)
    assert rows.place([60]).rows.marker == 1


def test_several_cards_of_one_turn_can_fit_nowhere():
    rows = EVEN_ODD.rows([[12], [30], [43], [58]], marker=0)
    assert rows.place([3, 4], take=[3]).chooser == 1


def test_in_a_tournament_the_hands_pass_on_and_the_rows_start_as_before():
    first, second, third = random_game("nimmt", 3, TOURNAMENT).rounds
    assert second.hands == (first.hands[2], first.hands[0], first.hands[1])
    assert third.hands == (first.hands[1], first.hands[2], first.hands[0])
    assert random_game("nimmt", 3, TOURNAMENT).board()["drafted_by"] == [1, 2, 0]
    assert first.start == second.start == third.start
    assert (len(first.draft), second.draft, third.draft) == (30, None, None)


def test_a_tournament_has_as_many_rounds_as_players_whatever_the_end_score():
    assert len(random_game("nimmt", 4, {**TOURNAMENT, "end_score": 1}).rounds) == 4


def test_a_tournament_tells_how_each_player_did_with_each_hand():
    state = random_game("nimmt", 3, TOURNAMENT)
    for played in state.rounds:
        for seat, hand in enumerate(played.hands):
            drafter = state.rounds[0].hands.index(hand)
            assert state.scores_by_hand[seat][drafter] == played.scores[seat]


@pytest.mark.parametrize(
    ("players", "options", "code"),
    [
        (3, {"tournament": True}, "tournament_needs_draft"),
        (6, TOURNAMENT, "player_count"),
        (3, {**TOURNAMENT, "rounds": 2}, "rounds_are_fixed"),
        (3, {"even_odd": True, "both_ends": True}, "not_together"),
    ],
)
def test_a_table_that_a_variant_rules_out_is_refused(players, options, code):
    assert refusal(new_game, "nimmt", names(players), options) == code


def test_a_record_may_leave_out_what_a_tournament_settles_but_not_contradict_it():
    state = random_game("nimmt", 2, TOURNAMENT)
    record = write_record(state)
    first, second = record["rounds"]

    def with_second(**changes):
        return {**record, "rounds": [first, {"turns": second["turns"], **changes}]}

    assert replay(with_second()).state == state
    for changes, cause in [
        ({"hands": first["hands"]}, "record.passed_hand"),
        ({"start": second["start"][::-1]}, "record.passed_start"),
        ({"draft": first["draft"]}, "record.draft_once"),
    ]:
        with pytest.raises(SeenoError) as raised:
            replay(with_second(**changes))
        assert raised.value.cause.key == cause


@pytest.mark.parametrize("options", NIMMT_OPTIONS, ids=str)
def test_the_searches_shortcuts_place_cards_as_a_game_does(options):
    for state, moves, after, _ in random_steps("nimmt", 5, options, seed=1):
        if state.ask == "card" and after.ask != "row":
            points = list(state.scores)
            assert state.rows.play_cheaply(list(moves.values()), points) == after.rows
            assert tuple(points) == after.scores
        elif state.ask == "row" and after.ask != "row":
            ((seat, row),) = moves.items()
            revealed = state.open_turn.cards
            rows, taken = state.rows.finish_after_taking(revealed[seat:] + revealed[:seat], row)
            gained = [new - old for old, new in zip(state.scores, after.scores, strict=True)]
            assert (rows, taken) == (after.rows, gained[seat:] + gained[:seat])
