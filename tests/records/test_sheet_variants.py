"""Sheets of games under a variant, as a person types them."""

import pytest

from seeno.records.reading import read_game
from seeno.records.replay import replay
from seeno.records.sheets.export import export_sheet
from tests.records.test_sheet_import import joined
from tests.records.test_sheet_layouts import differences, read
from tests.support.records import random_record, refused, run

TOURNAMENT = {"deck": "tactics", "draft": True, "tournament": True}


def spaced(numbers):
    return " ".join(map(str, numbers))


def typed(record, numbered=False):
    """Only the draft, the cards and the rows chosen."""
    rows = [["round"] * numbered + ["draft", *record["players"], "take"]]
    for number, played in enumerate(record["rounds"], 1):
        for index, turn in enumerate(played["turns"]):
            draft = spaced(played.get("draft", ())) if index == 0 else ""
            take = spaced(row + 1 for row in turn.get("take", ()))
            rows.append([number] * numbered + [draft, *turn["cards"], take])
    return joined(rows)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_several_rows_chosen_in_one_turn_are_typed_and_exported_in_one_cell(format):
    # The 3 takes row 2 and draws the marker there, so that row refuses the 4.
    game = read("start,Aki,Ben,take\n12 37 43 58,3,4,2 4", {"even_odd": True}).replay
    assert game.state.rows.cards == ((12,), (3,), (43,), (4,))
    assert read_game(export_sheet(game, format, "ja")).replay == game


@pytest.mark.parametrize("numbered", [False, True])
def test_a_tournament_needs_only_its_draft_and_its_turns(numbered):
    record = random_record("nimmt", 3, TOURNAMENT)
    reading = read(typed(record, numbered), {"tournament": True})
    assert (reading.replay, reading.findings) == (replay(record), ())


@pytest.mark.parametrize("variants", [["tournament"], ["even_odd", "tournament"]])
def test_a_sheet_that_fits_only_variants_is_asked_about_them(variants):
    text = typed(random_record("nimmt", 3, TOURNAMENT | dict.fromkeys(variants, True)))
    assert list(refused(read, text).question["answers"]) == [" ".join(variants)]
    ran = run("import", "-", input=text)
    assert ran.status == 2
    assert " ".join(f"--rule {name}=true" for name in variants) in " ".join(ran.errors.split())
    assert refused(read, text, {"tournament": False}).question is None


def test_a_tournament_without_its_draft_is_told_so():
    error = refused(read, "start,Aki,Ben\n1 2 3 4,5,6", {"tournament": True})
    assert "The draft is missing" in str(error)


def test_a_tournament_kept_by_totals_goes_on_past_66():
    text = "round,Aki,Ben,Chie\n1,35,3,2\n2,33,4,1\n3,2,20,9"
    state = read(text, {"tournament": True}).replay.state
    assert (state.finished, state.scores, state.scores_by_hand[0]) == (
        True,
        (70, 27, 12),
        [35, 2, 33],
    )


def test_differences_that_a_variant_would_explain_are_said_to_be_so():
    # Under Professional the 89 goes in front of the 90, and so is not the first row's sixth card.
    text = "start,Aki,Ben,taker\n10 90 95 99,11,12,nobody\n,13,14,nobody\n,89,100,nobody"
    reading = read(text)
    assert len(differences(reading)) == 1
    assert reading.findings[0].render().startswith('Under "Professional')
    assert read(text, {"both_ends": True}).findings == ()
