"""The coach where a marker decides, and where the hands go round."""

import pytest

from seeno.application.play_on import play_on
from seeno.errors import SeenoError
from seeno.rules import new_game
from seeno.study.advice import advise
from seeno.study.advice.typed import nimmt_position
from tests.support.coach import DRAFT, variant_record, words

EVEN_ODD = {"even_odd": True}
ROWS = [[2], [60, 61], [70, 71], [80, 81]]


def test_a_card_that_only_the_marker_keeps_out_is_not_called_too_low():
    advice = advise(nimmt_position(2, ROWS, [1, 3, 4], marker=0, rules=EVEN_ODD))
    assert words(advice.option(1).why).startswith("The 1 is too low for every row almost every")
    assert words(advice.option(3).why).startswith(
        "As the rows lie, the marker keeps the 3 out of row 1. The 3 fits nowhere almost every time"
    )
    assert advice.option(4).takes == 0
    elsewhere = advise(nimmt_position(2, ROWS, [1, 3, 4], marker=3, rules=EVEN_ODD))
    assert elsewhere.option(3).takes == 0


def test_a_higher_card_chooses_its_row_once_the_lower_ones_lie_in_the_rows():
    asked = {"revealed": [5, 4], "marker": 0, "rules": EVEN_ODD}
    assert advise(nimmt_position(2, [[2, 4], *ROWS[1:]], [], **asked)).ask == "row"
    with pytest.raises(SeenoError, match="does not get to choose"):
        nimmt_position(2, ROWS, [], **asked)


@pytest.mark.parametrize(
    ("marker", "rules", "code"),
    [
        (None, EVEN_ODD, "marker_missing"),
        (4, EVEN_ODD, "marker_missing"),
        (0, {}, "needless_marker"),
    ],
)
def test_a_marker_that_cannot_be_is_refused(marker, rules, code):
    with pytest.raises(SeenoError) as refusal:
        nimmt_position(2, ROWS, [3], marker=marker, rules=rules)
    assert refusal.value.code == code


def test_no_pick_is_a_fault_where_everyone_will_hold_the_hand():
    def losses(rules):
        state = new_game("nimmt", ["A", "B"], rules).deal({})
        return [option.loss for option in advise(state.view(0)).options]

    assert any(losses(DRAFT))
    assert not any(losses({**DRAFT, "tournament": True}))


def test_playing_on_in_a_tournament_passes_the_hands_and_says_so():
    record = variant_record("tournament", 2)
    drafted, how = record["rounds"][0]["hands"], {"level": "easy", "seed": 1}
    assert play_on(record, 0, 0, **how)["deal"] == "drafted"
    answer = play_on(record, 0, 20, **how)
    assert answer["deal"] == "same"
    while answer["board"]["round"] == 0:
        move = answer["hand"][0] if answer["board"]["ask"] == "card" else 0
        answer = play_on(record, 0, 20, played=answer["played"], move=move, **how)
    assert (answer["deal"], answer["board"]["hands"]) == ("passed", drafted[::-1])
